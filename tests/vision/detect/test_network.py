import builtins
import pickle
from types import SimpleNamespace

import numpy as np
import pytest

from vision.detect import network
from vision.detect.network import OnnxNetwork
from vision.errors import ModelError
from vision.weights_folder import WEIGHTS

MODEL = WEIGHTS / "locator.onnx"


def failure(path):
    with pytest.raises(ModelError) as caught:
        OnnxNetwork(path)(no_such_input=np.zeros(1, np.float32))
    return caught.value


def test_a_missing_model_is_named(tmp_path):
    error = failure(tmp_path / "reader.onnx")
    assert (error.code, str(tmp_path / "reader.onnx") in str(error)) == ("missing", True)
    assert str(pickle.loads(pickle.dumps(error))) == str(error)


@pytest.mark.parametrize("length", [0, 5, 50_000])
def test_a_damaged_model_is_named_and_nothing_else_is_printed(tmp_path, capfd, length):
    (tmp_path / "locator.onnx").write_bytes(MODEL.read_bytes()[:length])
    error = failure(tmp_path / "locator.onnx")
    assert (error.code, "locator.onnx is damaged" in str(error)) == ("damaged", True)
    assert tuple(capfd.readouterr()) == ("", "")


def test_a_model_that_takes_other_inputs_is_unsuitable():
    error = failure(MODEL)
    assert (error.code, "\n" in str(error)) == ("unsuitable", False)


@pytest.mark.parametrize(
    ("platform", "cause", "code", "cure"),
    [
        ("win32", "DLL load failed while importing onnxruntime_pybind11_state", "no_visual_cpp", "vc_redist"),
        ("win32", "No module named 'onnxruntime'", "no_runtime", "Install Tanteo again"),
        ("linux", "libstdc++.so.6: cannot open shared object file", "no_runtime", "libstdc++"),
    ],
)
def test_a_runtime_that_does_not_load_is_told_with_its_cure(monkeypatch, platform, cause, code, cure):
    def import_or_fail(name, *arguments, real=builtins.__import__):
        if name == "onnxruntime":
            raise ImportError(cause)
        return real(name, *arguments)

    monkeypatch.setattr(builtins, "__import__", import_or_fail)
    monkeypatch.setattr(network, "sys", SimpleNamespace(platform=platform))
    error = failure(MODEL)
    assert (error.code, cure in str(error)) == (code, True)
