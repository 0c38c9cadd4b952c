"""The family's own laptop: its sockets, disk and models."""

import errno
import http.client
import json
import shutil
import socket
import threading
from contextlib import closing
from types import SimpleNamespace
from typing import get_args

import psutil
import pytest
from click.testing import CliRunner
from waitress import wasyncore

from tanteo.commands import serve as command
from tests.web.helpers import ANA, call, refused, serving, upload
from vision.errors import ModelError, ModelFault
from vision.weights_folder import WEIGHTS
from web.server import listening
from web.server.http import make_server
from web.server.services import services


def test_the_network_is_listened_to_only_while_phones_are_let_in(tmp_path):
    with serving(tmp_path) as (process, port):

        def listened():
            family = [psutil.Process(process.pid), *psutil.Process(process.pid).children()]
            sockets = [found for member in family for found in member.net_connections()]
            return {found.laddr.ip for found in sockets if found.status == "LISTEN"}

        for _ in range(2):
            assert call(port, "/ui/lan/on", "")[1]["on"]
            secret = (tmp_path / "lan-secret").read_text("ascii")
            assert listened() == {"127.0.0.1", "0.0.0.0"}
            assert call(port, "/ui/games")[0] == 403
            with pytest.raises(OSError, match=r"in use|one usage"):
                listening.listen(port)
            assert call(port, f"/ui/lan/off?secret={secret}", "")[0] == 200
            assert listened() == {"127.0.0.1"}


def test_a_port_that_answers_is_in_use_even_where_it_could_be_bound(monkeypatch):
    with socket.create_server(("127.0.0.1", 0)) as other:
        monkeypatch.setattr(listening, "sys", SimpleNamespace(platform="darwin"))
        monkeypatch.setattr(socket.socket, "bind", lambda *_: pytest.fail("it went on to bind"))
        with pytest.raises(OSError, match=r"in use|Unknown error") as refusal:
            listening.listen(other.getsockname()[1])
    assert refusal.value.errno == errno.EADDRINUSE


def test_a_large_upload_on_a_full_disk_is_answered(app, monkeypatch):
    def full(*_arguments):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr("waitress.buffers.TempfileBasedBuffer.newfile", full)
    for setting in ("gc.freeze", "gc.set_threshold", "sys.setswitchinterval"):
        monkeypatch.setattr(setting, lambda *_: None)
    listener = listening.listen(0)
    server = make_server(app, listener)
    (thread := threading.Thread(target=server.run, daemon=True)).start()
    try:
        with closing(http.client.HTTPConnection(*listener.getsockname(), timeout=60)) as connection:
            connection.request("POST", "/ui/archive", bytes(8 << 20), {"Accept-Language": "es"})
            response = connection.getresponse()
            answer = json.load(response)
            assert (response.status, answer["code"], "disco" in answer["error"]) == (507, "disk_full", True)
            connection.request("GET", "/ui/games")
            assert json.load(connection.getresponse())["games"] == []
    finally:
        server.task_dispatcher.shutdown()
        server.trigger.pull_trigger(lambda: wasyncore.close_all(server._map))
        thread.join()


@pytest.mark.parametrize("code", get_args(ModelFault))
def test_a_model_that_cannot_be_used_is_named(app, client, recogniser, code, tmp_path):
    def fail(*_arguments, **_options):
        raise ModelError(code, tmp_path / "reader.onnx")

    recogniser.read = recogniser.warm_up = fail
    said = refused(client.post("/api/read", data=upload(recogniser.picture(ANA))), 503, f"model_{code}")
    assert {"no_visual_cpp": "Visual C++", "no_runtime": "ONNX Runtime"}.get(code, "reader.onnx") in said
    assert "still type" in said

    warnings = []
    services(app).play.warm_up(warnings.append)
    services(app).play.worker.run(bool)
    assert [warning.code for warning in warnings] == [f"model_{code}"]


@pytest.mark.parametrize("fault", ["is missing", "is damaged", "is not the model"])
def test_a_bad_folder_of_models_stops_the_start(tmp_path, fault):
    models = tmp_path / "models"
    models.mkdir()
    for model in WEIGHTS.glob("*.onnx"):
        shutil.copy(model, models)
    (models / "reader.onnx").unlink()
    if fault == "is damaged":
        (models / "reader.onnx").write_bytes(b"not a model")
    elif fault == "is not the model":
        shutil.copy(models / "locator.onnx", models / "reader.onnx")
    flags = ["--port", "0", "--no-browser", "--data", str(tmp_path / "data"), "--weights", str(models)]
    result = CliRunner().invoke(command.serve, flags)
    assert (result.exit_code, result.stderr.count("\n")) == (1, 1)
    assert f"reader.onnx {fault}" in result.stderr
    assert not (tmp_path / "data").exists()
