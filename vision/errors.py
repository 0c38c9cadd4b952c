"""Why a photo, a model or a camera cannot be used, with the English for each cause."""

from __future__ import annotations

from pathlib import Path
from typing import Literal

from scorer.messages import N_
from scorer.reasons import Reason, reason

PhotoFault = Literal["empty", "not_image", "cut_off", "damaged", "too_large", "too_many_pixels"]
ModelFault = Literal["missing", "damaged", "unsuitable", "no_visual_cpp", "no_runtime"]
CameraFault = Literal["not_found", "unavailable", "lost", "no_picture"]

MAX_BYTES = 80 * 1024 * 1024
#: The most that is ever decoded whole.
MAX_PIXELS = 120_000_000
#: A baseline JPEG can be larger, since it is decoded at a reduced size. Phones save up to 16384 x 12288.
MAX_JPEG_PIXELS = 210_000_000
VISUAL_CPP_URL = "https://aka.ms/vs/17/release/vc_redist.x64.exe"

MESSAGES = {
    "empty.photo": N_("The file is empty."),
    "not_image.photo": N_("That file is not a picture. Send a JPEG, PNG, WebP, HEIC or AVIF photo."),
    "cut_off.photo": N_("The photo is cut off. Send it again."),
    "damaged.photo": N_("The photo is damaged, and cannot be opened."),
    "too_large.photo": N_("The photo is over {limit} MB."),
    "too_many_pixels.photo": N_("The photo has over {limit} megapixels ({jpeg_limit} for an ordinary JPEG)."),
    "model_missing": N_("Photos cannot be read: the model {file} is missing."),
    "model_damaged": N_("Photos cannot be read: the model {file} is damaged. Copy or export it again."),
    "model_unsuitable": N_(
        "Photos cannot be read: {file} is not the model that Tanteo needs under that name."
    ),
    "model_no_runtime": N_("Photos cannot be read: ONNX Runtime does not load. Install Tanteo again."),
    "model_no_visual_cpp": N_(
        "To read photos, install Microsoft’s Visual C++ runtime from {url} and start Tanteo again."
    ),
    "camera_not_found": N_("There is no such file. Give a camera’s number, a stream’s URL or a video file."),
    "camera_unavailable": N_(
        "The camera cannot be opened: it is unplugged, in use, not allowed, or not video."
    ),
    "camera_lost": N_("The camera stopped sending pictures: check its cable."),
    "camera_no_picture": N_("The camera sent no picture in time."),
}


def _english(why: Reason) -> str:
    return MESSAGES[why.code].format_map(why.facts)


class PhotoError(ValueError):
    """A file that cannot be used as a photo. `code` names the cause."""

    def __init__(self, code: PhotoFault) -> None:
        super().__init__(code)
        self.code = code

    @property
    def reason(self) -> Reason:
        limit = MAX_PIXELS // 10**6 if self.code == "too_many_pixels" else MAX_BYTES >> 20
        return reason(f"{self.code}.photo", limit=limit, jpeg_limit=MAX_JPEG_PIXELS // 10**6)

    def __str__(self) -> str:
        return _english(self.reason)


class ModelError(Exception):
    """A model that cannot be loaded or run, whatever the photo. `code` names the cause."""

    def __init__(self, code: ModelFault, path: Path, detail: str = "") -> None:
        super().__init__(code, path, detail)
        self.code, self.path, self.detail = code, path, " ".join(detail.split())

    @property
    def reason(self) -> Reason:
        return reason(f"model_{self.code}", file=self.path.name, url=VISUAL_CPP_URL)

    def __str__(self) -> str:
        """For a programmer, with the whole path and the library's own words."""
        said = _english(self.reason.adding(file=self.path))
        return f"{said} ({self.detail})" if self.detail else said


class CameraError(Exception):
    """A camera, stream or video file that gives no pictures. `code` names the cause."""

    def __init__(self, code: CameraFault, label: str) -> None:
        super().__init__(code, label)
        self.code, self.label = code, label

    @property
    def reason(self) -> Reason:
        return reason(f"camera_{self.code}")

    def __str__(self) -> str:
        return f"{self.label}: {_english(self.reason)}"
