"""The Flask app. A route parses its request, calls `web.play`, and has a view put the answer into words."""
