"""An ONNX model, opened on first use."""

from __future__ import annotations

import os
import sys
import threading
from pathlib import Path
from typing import Any, Protocol

from vision.errors import ModelError
from vision.geometry import Array

# Importing ONNX Runtime stores a device id and starts an uploader, before any call could stop it.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"

#: ONNX Runtime would print each error as well as raise it.
_LOG_ONLY_FATAL = 4


class Network(Protocol):
    def __call__(self, **inputs: Array) -> Array:
        """The model's first output."""


def open_session(path: Path) -> Any:
    try:
        import onnxruntime
    except ImportError as error:
        # Python writes these words itself, in English on any Windows.
        lacks_library = sys.platform == "win32" and "DLL load failed" in str(error)
        raise ModelError("no_visual_cpp" if lacks_library else "no_runtime", path, str(error)) from error

    onnxruntime.disable_telemetry_events()  # Windows' own tracing ignores the variable
    options = onnxruntime.SessionOptions()
    options.log_severity_level = _LOG_ONLY_FATAL
    options.intra_op_num_threads = min(4, os.cpu_count() or 1)
    # Idle threads would spin on the cores that decoding needs, and the arena never gives memory back.
    options.add_session_config_entry("session.force_spinning_stop", "1")
    options.enable_cpu_mem_arena = False
    options.enable_mem_pattern = False
    try:
        model = path.read_bytes()
    except OSError as error:
        raise ModelError("missing", path, error.strerror or str(error)) from error
    try:
        return onnxruntime.InferenceSession(
            model, options, providers=["CPUExecutionProvider"], enable_fallback=False
        )
    except Exception as error:  # ONNX Runtime's errors have no narrower base
        raise ModelError("damaged", path, str(error)) from error


class OnnxNetwork:
    def __init__(self, path: Path) -> None:
        self._path = path
        self._session: Any = None
        self._lock = threading.Lock()

    def __call__(self, **inputs: Array) -> Array:
        with self._lock:
            if self._session is None:
                self._session = open_session(self._path)
            try:
                output: Array = self._session.run(None, inputs)[0]
            except Exception as error:
                # Inputs of other names, types or shapes than the model takes.
                if isinstance(error, ValueError) or type(error).__name__ == "InvalidArgument":
                    raise ModelError("unsuitable", self._path, str(error)) from error
                raise
        return output
