"""The vision package's errors as reasons."""

from scorer.reasons import Reason, reason
from vision.decks.lessons import MAX_LESSONS, MAX_NAME, DeckError
from vision.detect.network import VISUAL_CPP_URL, ModelError
from vision.live.camera import CameraError
from vision.photo import MAX_BYTES, MAX_JPEG_PIXELS, MAX_PIXELS, PhotoError


def vision_fault(error: Exception) -> Reason | None:
    """None for an error that is not the vision package's."""
    if isinstance(error, PhotoError):
        limit = MAX_PIXELS // 10**6 if error.code == "too_many_pixels" else MAX_BYTES >> 20
        return reason(f"{error.code}.photo", limit=limit, jpeg_limit=MAX_JPEG_PIXELS // 10**6)
    if isinstance(error, DeckError):
        limit = MAX_NAME if error.code == "bad_name" else MAX_LESSONS
        return reason(f"deck_{error.code}", limit=limit, detail=str(error))
    if isinstance(error, CameraError):
        return reason(f"camera_{error.code}", why=[reason("without_a_camera")])
    if isinstance(error, ModelError):
        return model_fault(error).adding(why=[reason("without_models")])
    return None


def model_fault(error: ModelError) -> Reason:
    return reason(f"model_{error.code}", file=error.path.name, url=VISUAL_CPP_URL)
