"""The Flask app: pages and JSON routes that join the scorer and the recogniser. Internal."""
