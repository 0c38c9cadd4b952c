"""Moved to `web.server.failures`."""

from web.server.failures import Refusal

__all__ = ["Refusal"]
