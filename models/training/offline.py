"""Ultralytics, kept from the network."""

from __future__ import annotations

import os
from typing import Any


def ultralytics() -> Any:
    """The package, imported so that it fetches nothing, installs nothing and sends no usage data."""
    os.environ |= {
        "YOLO_OFFLINE": "true",
        "YOLO_AUTOINSTALL": "false",
        "YOLO_VERBOSE": "false",
        "ORT_DISABLE_TELEMETRY": "1",
    }
    import ultralytics.nn.tasks

    return ultralytics
