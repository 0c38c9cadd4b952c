"""A camera on the server's own machine: a device, a network stream or a video file."""

from __future__ import annotations

import itertools
import re
import sys
import threading
import time
from collections.abc import Generator
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

import cv2
import numpy as np

from vision.errors import CameraError, CameraFault
from vision.pixels import Pixels, encode_jpeg

#: With nobody asking for this long the device is let go, so that its light goes out.
IDLE_SECONDS = 15.0
#: How long a picture may take. On Windows some webcams need 20 s to give their first.
FRAME_SECONDS, FIRST_FRAME_SECONDS = 10.0, 40.0
#: How many frames `Camera.frames` takes from each second of a video file.
_FILE_RATE = 10
_STREAM_TIMEOUT_MS = 5000


@dataclass(frozen=True)
class Frame:
    number: int
    pixels: Pixels = field(repr=False, compare=False)

    def jpeg(self) -> bytes:
        return encode_jpeg(self.pixels, quality=80)


@dataclass
class _Session:
    """One opening of the source."""

    newest: Frame | None = None
    fault: CameraFault | None = None


class Camera:
    """Reads without pause on its own thread and keeps only the newest frame, so none ever queues."""

    def __init__(self, source: str) -> None:
        #: The source without any password, fit to show.
        self.label = re.sub(r"(?<=://).*@|\?.*", "", source) if "://" in source else source
        self._source: int | str = source
        self._is_file = False
        if source.isdecimal() and len(source) < 5:
            self._source = int(source)
        elif "://" not in source:
            path = Path(source).expanduser()
            if not path.exists() or path.is_dir():
                raise CameraError("not_found", self.label)
            self._source, self._is_file = str(path.absolute()), path.is_file()
        self._changed = threading.Condition()
        self._session: _Session | None = None
        self._thread: threading.Thread | None = None
        self._count = 0
        self._asked_at = 0.0
        self._waiting = 0
        if isinstance(self._source, int):
            _ask_permission(self._source)

    def frame(self, after: int = 0, timeout: float | None = None) -> Frame:
        """The newest frame with a number above `after`. After an error, the next call opens it afresh."""
        with self._changed:
            session = self._session or self._start()
            if timeout is None:
                timeout = FRAME_SECONDS if session.newest else FIRST_FRAME_SECONDS
            self._waiting += 1
            try:
                self._changed.wait_for(
                    lambda: session.fault or (session.newest and session.newest.number > after), timeout
                )
            finally:
                self._waiting -= 1
                self._asked_at = time.monotonic()
            if session.fault or not session.newest or session.newest.number <= after:
                raise CameraError(session.fault or "no_picture", self.label)
            return session.newest

    def frames(self) -> Generator[tuple[float, Pixels], None, None]:
        """Pictures with their times in seconds: always the newest, or a file's once through, unpaced."""
        if self._is_file:
            yield from self._file_frames()
            return
        number = 0
        try:
            while True:
                frame = self.frame(after=number)
                number = frame.number
                yield time.monotonic(), frame.pixels
        finally:
            self.close()

    def _file_frames(self) -> Generator[tuple[float, Pixels], None, None]:
        capture = cv2.VideoCapture()
        try:
            if not (self._open(capture) and capture.grab()):
                raise CameraError("unavailable", self.label)
            rate = _frame_rate(capture)
            step = max(1, round(rate / _FILE_RATE))
            for number in itertools.count(0, step):
                found, pixels = capture.retrieve()
                if found:
                    yield number / rate, np.asarray(pixels, np.uint8)
                if not all(capture.grab() for _ in range(step)):
                    return
        finally:
            capture.release()

    def close(self) -> None:
        with self._changed:
            self._session, thread = None, self._thread
        if thread:
            thread.join(_STREAM_TIMEOUT_MS / 1000 + 1)

    def _start(self) -> _Session:
        self._session = _Session()
        self._thread = threading.Thread(target=self._run, args=(self._session, self._thread), daemon=True)
        self._thread.start()
        return self._session

    def _run(self, session: _Session, previous: threading.Thread | None) -> None:
        if previous:
            previous.join()  # it may still hold the device
        capture = cv2.VideoCapture()
        try:
            if self._open(capture):
                self._read(capture, session)
        except cv2.error:
            pass  # some drivers raise where others return False; both are reported below
        finally:
            capture.release()
            with self._changed:
                session.fault = "lost" if session.newest else "unavailable"
                if self._session is session:
                    self._session = None
                self._changed.notify_all()

    def _open(self, capture: cv2.VideoCapture) -> bool:
        if isinstance(self._source, str) and "://" in self._source:
            limits = [cv2.CAP_PROP_OPEN_TIMEOUT_MSEC, _STREAM_TIMEOUT_MS]
            limits += [cv2.CAP_PROP_READ_TIMEOUT_MSEC, _STREAM_TIMEOUT_MS]
            return capture.open(self._source, cv2.CAP_FFMPEG, limits)
        return capture.open(self._source) if self._is_file else _open_webcam(capture, self._source)

    def _read(self, capture: cv2.VideoCapture, session: _Session) -> None:
        period = 1 / _frame_rate(capture)
        while self._is_watched(session):
            started = time.monotonic()
            ok, pixels = capture.read()
            if not ok and self._is_file and self._open(capture):  # a file plays in a loop
                ok, pixels = capture.read()
            if not ok:
                return
            with self._changed:
                self._count += 1
                session.newest = Frame(self._count, np.asarray(pixels, np.uint8))
                self._changed.notify_all()
            if self._is_file:
                time.sleep(max(0.0, started + period - time.monotonic()))

    def _is_watched(self, session: _Session) -> bool:
        with self._changed:
            is_idle = not self._waiting and time.monotonic() - self._asked_at >= IDLE_SECONDS
            if self._session is session and is_idle:
                self._session = None  # whoever comes next opens it afresh
            return self._session is session


def _ask_permission(index: int) -> None:
    """macOS asks the user for the camera only if it is first opened on the main thread."""
    if sys.platform == "darwin" and threading.current_thread() is threading.main_thread():
        capture = cv2.VideoCapture()
        with suppress(cv2.error):
            capture.open(index)  # it fails while the question is on the screen, and is tried again later
        capture.release()


def _open_webcam(capture: cv2.VideoCapture, device: int | str) -> bool:
    # Webcams start at 640x480, and most reach 1080p at full speed only as MJPEG.
    mjpeg = [(cv2.CAP_PROP_FOURCC, cv2.VideoWriter.fourcc(*"MJPG"))]
    size = [(cv2.CAP_PROP_FRAME_WIDTH, 1920), (cv2.CAP_PROP_FRAME_HEIGHT, 1080)]
    # Windows' default, Media Foundation, can take seconds to open and as long again for each setting.
    if sys.platform == "win32" and capture.open(device, cv2.CAP_DSHOW):
        settings = size + mjpeg  # DirectShow forgets the format when the size changes
    elif capture.open(device):
        settings = mjpeg + size
    else:
        return False
    for setting, value in settings:
        capture.set(setting, value)
    return True


def _frame_rate(capture: cv2.VideoCapture) -> float:
    rate = capture.get(cv2.CAP_PROP_FPS)
    return rate if 0.1 <= rate <= 240 else 25
