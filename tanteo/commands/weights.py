"""Moved to `tanteo.commands.options`."""

from tanteo.commands.options import weights_option

__all__ = ["weights_option"]
