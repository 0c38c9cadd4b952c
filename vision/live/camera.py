"""A camera on the server's own machine: a device, a network stream or a video file."""

from __future__ import annotations

import re
import threading
import time
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal

import cv2
import numpy as np

from vision.photo import Pixels, encode_jpeg

CameraFault = Literal["not_found", "unavailable", "lost", "no_picture"]

#: With nobody asking for this long the device is let go, so that its light goes out.
IDLE_SECONDS = 15.0
_STREAM_TIMEOUT_MS = 5000
_MESSAGES: dict[CameraFault, str] = {
    "not_found": "there is no such file; give a camera's number, a stream's URL or a video file",
    "unavailable": "it cannot be opened: it is missing, in use by another program, not allowed, or not video",
    "lost": "it stopped sending pictures; check its cable or network",
    "no_picture": "it sent no picture in time",
}


class CameraError(Exception):
    """`code` names the cause."""

    def __init__(self, code: CameraFault, label: str) -> None:
        super().__init__(f"camera {label}: {_MESSAGES[code]}")
        self.code = code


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

    def frame(self, after: int = 0, timeout: float = 10.0) -> Frame:
        """The newest frame with a number above `after`. After an error, the next call opens it afresh."""
        with self._changed:
            self._asked_at = time.monotonic()
            session = self._session or self._start()
            self._changed.wait_for(
                lambda: session.fault or (session.newest and session.newest.number > after), timeout
            )
            if session.fault or not session.newest or session.newest.number <= after:
                raise CameraError(session.fault or "no_picture", self.label)
            return session.newest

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
        if not capture.open(self._source):
            return False
        if not self._is_file:
            # Webcams start at 640x480, and most reach 720p at full speed only as MJPEG.
            capture.set(cv2.CAP_PROP_FOURCC, cv2.VideoWriter.fourcc(*"MJPG"))
            capture.set(cv2.CAP_PROP_FRAME_WIDTH, 1280)
            capture.set(cv2.CAP_PROP_FRAME_HEIGHT, 720)
        return True

    def _read(self, capture: cv2.VideoCapture, session: _Session) -> None:
        rate = capture.get(cv2.CAP_PROP_FPS)
        period = 1 / (rate if 0.1 <= rate <= 240 else 25)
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
            if self._session is session and time.monotonic() - self._asked_at >= IDLE_SECONDS:
                self._session = None  # whoever comes next opens it afresh
            return self._session is session
