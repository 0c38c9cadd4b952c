"""A round while it is being entered: shared by every device, and kept on disk until it is recorded."""
