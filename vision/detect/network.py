"""An ONNX model, opened on first use."""

from __future__ import annotations

import os
import threading
from pathlib import Path
from typing import Any

from vision.geometry import Array


def open_session(path: Path) -> Any:
    import onnxruntime

    onnxruntime.disable_telemetry_events()
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = min(4, os.cpu_count() or 1)
    # Idle threads would spin on the cores that decoding needs, and the arena never gives memory back.
    options.add_session_config_entry("session.force_spinning_stop", "1")
    options.enable_cpu_mem_arena = False
    options.enable_mem_pattern = False
    return onnxruntime.InferenceSession(path.read_bytes(), options, providers=["CPUExecutionProvider"])


class Network:
    def __init__(self, path: Path) -> None:
        self._path = path
        self._session: Any = None
        self._lock = threading.Lock()

    def __call__(self, **inputs: Array) -> Array:
        with self._lock:
            if self._session is None:
                self._session = open_session(self._path)
            output: Array = self._session.run(None, inputs)[0]
        return output
