import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from types import SimpleNamespace

import cv2
import numpy as np
import pytest

from vision.errors import CameraError
from vision.live import camera as camera_module
from vision.live.camera import Camera
from vision.photo import Photo
from vision.pixels import encode_jpeg


def grey(level):
    return np.full((48, 64, 3), level, np.uint8)


def fault(camera, **options):
    with pytest.raises(CameraError) as caught:
        camera.frame(**options)
    return caught.value.code


def wait_until(condition):
    deadline = time.monotonic() + 20
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.005)


@pytest.fixture
def open_camera():
    cameras = []

    def open_one(source):
        cameras.append(Camera(str(source)))
        return cameras[-1]

    yield open_one
    for camera in cameras:
        camera.close()


@pytest.fixture
def device(monkeypatch):
    """A webcam in place of OpenCV's, which can be busy, silent or unplugged."""

    class Device:
        busy = silent = unplugged = is_open = False
        sent = seconds_to_open = 0
        backends = (cv2.CAP_ANY, cv2.CAP_DSHOW)

        def __init__(self):
            self.openings, self.settings = [], []

        def open(self, index, backend=cv2.CAP_ANY):
            self.openings.append((backend, threading.current_thread() is threading.main_thread()))
            time.sleep(self.seconds_to_open)
            self.is_open = index == 0 and backend in self.backends and not (self.busy or self.unplugged)
            return self.is_open

        def read(self):
            time.sleep(0.002)
            wait_until(lambda: not self.silent)
            self.sent += 1
            return (False, None) if self.unplugged else (True, grey(0))

        def release(self):
            self.is_open = False

        def get(self, *_):
            return 0

        def set(self, setting, _value):
            self.settings.append(setting)

    webcam = Device()
    monkeypatch.setattr(cv2, "VideoCapture", lambda: webcam)
    return webcam


def test_a_video_file_plays_at_its_own_speed_and_loops(tmp_path, open_camera):
    writer = cv2.VideoWriter(str(tmp_path / "table.avi"), cv2.VideoWriter.fourcc(*"MJPG"), 50, (64, 48))
    for level in range(0, 250, 50):
        writer.write(grey(level))
    writer.release()
    camera, started = open_camera(tmp_path / "table.avi"), time.monotonic()
    frame = camera.frame(after=12)
    assert time.monotonic() - started > 10 / 50
    assert Photo(frame.jpeg()).pixels().mean() == pytest.approx((frame.number - 1) % 5 * 50, abs=6)


def test_a_stream_is_read_until_it_ends(open_camera):
    finish = threading.Event()

    class Stream(BaseHTTPRequestHandler):
        def do_GET(self):
            self.send_response(200)
            self.send_header("Content-Type", "multipart/x-mixed-replace; boundary=frame")
            self.end_headers()
            jpeg = encode_jpeg(np.full((480, 640, 3), 200, np.uint8))
            head = b"--frame\r\nContent-Type: image/jpeg\r\nContent-Length: %d\r\n\r\n" % len(jpeg)
            for _ in range(2000):
                if finish.wait(0.01):
                    break
                self.wfile.write(head + jpeg + b"\r\n")

    with ThreadingHTTPServer(("127.0.0.1", 0), Stream) as server:
        threading.Thread(target=server.handle_request, daemon=True).start()
        camera = open_camera(f"http://127.0.0.1:{server.server_port}/video")
        try:
            assert camera.frame(timeout=30).pixels.mean() == pytest.approx(200, abs=6)
        finally:
            threading.Timer(0.2, finish.set).start()
        assert fault(camera, after=10**6, timeout=30) == "lost"


def test_a_slow_reader_gets_the_newest_frame_and_never_a_queue(device, open_camera):
    camera = open_camera(0)
    first = camera.frame()
    wait_until(lambda: device.sent > first.number + 20)
    assert camera.frame(after=first.number).number >= first.number + 20


def test_a_busy_camera_says_so_and_works_once_it_is_free(device, open_camera):
    camera, device.busy = open_camera(0), True
    assert fault(camera) == "unavailable"
    device.busy = False
    assert camera.frame().pixels.shape == (48, 64, 3)


def test_an_unplugged_camera_says_so_and_works_when_plugged_in_again(device, open_camera):
    camera = open_camera(0)
    last = camera.frame()
    threading.Timer(0.2, setattr, (device, "unplugged", True)).start()
    assert fault(camera, after=10**6) == "lost"
    assert fault(camera) == "unavailable"
    device.unplugged = False
    assert camera.frame().number > last.number


def test_a_camera_that_sends_nothing_does_not_hang_its_caller(device, open_camera):
    device.silent = True
    assert fault(open_camera(0), timeout=0.05) == "no_picture"
    device.silent = False


def test_the_device_is_let_go_when_nobody_watches_and_on_closing(device, open_camera, monkeypatch):
    camera = open_camera(0)
    last = camera.frame()
    with monkeypatch.context() as patch:
        patch.setattr(camera_module, "IDLE_SECONDS", 0)
        wait_until(lambda: not device.is_open)
    assert camera.frame().number > last.number
    camera.close()
    assert not device.is_open


def test_a_camera_that_is_slow_to_open_is_waited_for(device, open_camera, monkeypatch):
    device.seconds_to_open = 0.3
    monkeypatch.setattr(camera_module, "FRAME_SECONDS", 0.05)
    monkeypatch.setattr(camera_module, "IDLE_SECONDS", 0.05)
    assert open_camera(0).frame().number > 0


def test_on_a_mac_the_main_thread_opens_it_first_so_that_permission_is_asked(
    device, open_camera, monkeypatch
):
    monkeypatch.setattr(camera_module, "sys", SimpleNamespace(platform="darwin"))
    camera = open_camera(0)
    assert (device.openings, device.is_open) == ([(cv2.CAP_ANY, True)], False)
    assert camera.frame().number > 0


def test_on_windows_directshow_is_tried_first_and_given_the_format_last(device, open_camera, monkeypatch):
    monkeypatch.setattr(camera_module, "sys", SimpleNamespace(platform="win32"))
    camera = open_camera(0)
    camera.frame()
    assert (device.openings, device.settings[-1]) == ([(cv2.CAP_DSHOW, False)], cv2.CAP_PROP_FOURCC)
    camera.close()
    device.backends = (cv2.CAP_ANY,)
    assert camera.frame().number > 0


def test_the_frames_of_a_device_move_on_and_end_by_letting_it_go(device, open_camera):
    frames = open_camera(0).frames()
    times = [next(frames)[0] for _ in range(3)]
    assert (sorted(set(times)), device.is_open) == (times, True)
    frames.close()
    assert not device.is_open


def test_the_frames_of_a_file_come_once_through_with_its_own_times(tmp_path, open_camera):
    writer = cv2.VideoWriter(str(tmp_path / "table.avi"), cv2.VideoWriter.fourcc(*"MJPG"), 30, (64, 48))
    for level in range(0, 240, 30):
        writer.write(grey(level))
    writer.release()
    frames = [(seconds, pixels.mean()) for seconds, pixels in open_camera(tmp_path / "table.avi").frames()]
    assert [seconds for seconds, _ in frames] == pytest.approx([0, 0.1, 0.2])
    assert [level for _, level in frames] == pytest.approx([0, 90, 180], abs=6)


def test_sources_that_are_no_camera(tmp_path, open_camera):
    with pytest.raises(CameraError, match=r"missing\.mp4: There is no such file"):
        open_camera(tmp_path / "missing.mp4")
    (tmp_path / "notes.mp4").write_bytes(b"not a video")
    assert fault(open_camera(tmp_path / "notes.mp4")) == "unavailable"


def test_a_password_is_never_shown():
    assert Camera("rtsp://ana:se@cret@127.0.0.1:8554/live?token=x").label == "rtsp://127.0.0.1:8554/live"
