"""A Tanteo process to test against, and the pictures and videos to show it."""

import re
import subprocess
import sys
from pathlib import Path

import cv2

ROOT = Path(__file__).resolve().parents[2]
LAPTOP = {"width": 1280, "height": 800}
PHONE = {"width": 360, "height": 740}
#: A screen that is held in the hand, whose big button takes a photo.
HANDHELD = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True}
#: Milliseconds. Long, because it is only ever waited out by a test that fails.
PATIENCE = 30_000


class Server:
    def __init__(self, data, *flags, program=("-m", "tanteo")):
        self.command = [sys.executable, *program, "serve", "--no-browser", "--data", str(data), *flags]
        self.port = "0"

    def start(self):
        """After `kill`, it comes back on the same port."""
        self.process = subprocess.Popen(
            [*self.command, "--port", self.port], cwd=ROOT, stdout=subprocess.PIPE
        )
        line = self.process.stdout.readline().decode(errors="replace")
        address = re.search(r"http://127\.0\.0\.1:(\d+)(\S*)", line)
        if not address:
            self.kill()
            raise AssertionError(f"Tanteo did not start: {line!r}")
        self.port, self.entry = address[1], address[2]
        self.url = f"http://127.0.0.1:{self.port}"

    def kill(self):
        self.process.kill()
        self.process.wait()
        self.process.stdout.close()

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *_error):
        self.kill()


def as_file(pixels):
    """A picture as a file chooser takes it."""
    return {
        "name": "photo.jpg",
        "mimeType": "image/jpeg",
        "buffer": cv2.imencode(".jpg", pixels)[1].tobytes(),
    }


def write_video(path, pictures, seconds_each=4):
    """The pictures one after another, in the raw format that Chromium's fake camera plays on a loop."""
    height, width = pictures[0].shape[:2]
    with path.open("wb") as video:
        video.write(f"YUV4MPEG2 W{width} H{height} F2:1 Ip A1:1 C420jpeg\n".encode())
        for picture in pictures:
            frame = b"FRAME\n" + cv2.cvtColor(picture, cv2.COLOR_BGR2YUV_I420).tobytes()
            video.write(frame * 2 * seconds_each)
