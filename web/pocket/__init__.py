"""Tanteo on a phone alone: a static site that runs the same Python and the same page under Pyodide."""
