"""Frames a second from a fixed webcam, through the page in Chromium: grabbed, sent, read and drawn.

    python -m benchmarks.webcam PHOTO [--seconds 10]

The photo, of one hand of Chinchón, is what Chromium's simulated camera shows, with fresh noise in each frame.
Nobody says who closed, so the hand is never taken and the camera keeps reading.
"""

import argparse
import tempfile
import time
from pathlib import Path

import cv2
import numpy as np
import psutil

from benchmarks.browsing import browsing
from benchmarks.serving import serving

#: Frames a second, frames in the loop, and the noise in grey levels: an ordinary laptop's camera.
RATE, FRAMES, NOISE = 30, 15, 2


def write_video(path: Path, photo: Path) -> None:
    pixels, noise = cv2.imread(str(photo)), np.random.default_rng(0)
    if pixels is None:
        raise SystemExit(f"{photo} is not a picture.")
    height, width = pixels.shape[:2]
    with path.open("wb") as video:
        video.write(f"YUV4MPEG2 W{width} H{height} F{RATE}:1 Ip A1:1 C420jpeg\n".encode())
        for _ in range(FRAMES):
            frame = (pixels + noise.normal(0, NOISE, (height, width, 1))).clip(0, 255).astype(np.uint8)
            video.write(b"FRAME\n" + cv2.cvtColor(frame, cv2.COLOR_BGR2YUV_I420).tobytes())


def processor_time(processes: list[psutil.Process]) -> float:
    return sum(sum(process.cpu_times()[:2]) for process in processes)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("photo", type=Path)
    parser.add_argument("--seconds", type=float, default=10)
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder, serving() as (port, server):
        video = Path(folder, "camera.y4m")
        write_video(video, args.photo)
        flags = "--use-fake-device-for-media-stream", f"--use-file-for-fake-video-capture={video}"
        with browsing(port, *flags, permissions=["camera"]) as page:
            game = page.request.post("/api/games", data={"game": "chinchon", "players": ["Ana", "Luis"]})
            page.goto(f"/games/{game.json()['id']}")
            page.get_by_role("button", name="Use the camera").click()
            page.locator(".viewfinder .outline").first.wait_for(timeout=120_000)
            page.wait_for_timeout(2000)

            browser = [each for each in psutil.Process().children(True) if "chrom" in each.name().lower()]
            page.evaluate("performance.clearResourceTimings(); performance.setResourceTimingBufferSize(1e5)")
            before = time.perf_counter(), processor_time([server]), processor_time(browser)
            page.wait_for_timeout(args.seconds * 1000)
            after = time.perf_counter(), processor_time([server]), processor_time(browser)
            sent = page.evaluate("performance.getEntriesByType('resource').map(({ name }) => name)")
            cards = page.locator(".viewfinder .outline").count()
    frames = sum("/frame" in url for url in sent)
    seconds, in_server, in_browser = (end - start for start, end in zip(before, after, strict=True))
    print(
        f"{frames / seconds:.1f} frames a second, with {cards} cards outlined. Processor ms a frame: "
        f"{1000 * in_server / frames:.0f} in the server, {1000 * in_browser / frames:.0f} in the browser."
    )


if __name__ == "__main__":
    main()
