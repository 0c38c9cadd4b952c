"""Card faces for the scene generator."""
