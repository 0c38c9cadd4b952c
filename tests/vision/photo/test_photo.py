import io
import pickle
import re
import struct
import zlib

import cv2
import numpy as np
import pillow_heif
import pytest
from PIL import ExifTags, Image, ImageFile, ImageOps

from vision.errors import MAX_BYTES, PhotoError
from vision.photo import Photo

FORMATS = ["JPEG", "PNG", "WEBP", "HEIF", "AVIF"]
pillow_heif.register_heif_opener()


def quarters(width=96, height=64):
    """Four flat colours, so that every turn and mirror image is a different picture."""
    colours = np.array([[(220, 30, 30), (30, 200, 30)], [(30, 30, 220), (230, 220, 40)]], np.uint8)
    return Image.fromarray(colours).resize((width, height), Image.Resampling.NEAREST)


def saved(image, kind, **options):
    file = io.BytesIO()
    image.save(file, kind, **options)
    return file.getvalue()


def exif(orientation):
    tags = Image.Exif()
    tags[ExifTags.Base.Orientation] = orientation
    tags[ExifTags.Base.Make] = "Telefonino"
    tags[ExifTags.IFD.GPSInfo] = {ExifTags.GPS.GPSLatitude: (40.0, 25.0, 0.0)}
    return tags.tobytes()


def assert_shows(bgr, image):
    expected = np.asarray(image.convert("RGB"))[..., ::-1]
    assert (bgr.shape, bgr.dtype) == (expected.shape, np.uint8)
    assert np.abs(bgr.astype(int) - expected).mean() < 8


def refusal(data):
    with pytest.raises(PhotoError) as caught:
        Photo(data)
    return caught.value.code


@pytest.mark.parametrize("kind", FORMATS)
@pytest.mark.parametrize("orientation", range(1, 9))
def test_every_orientation_comes_out_upright(kind, orientation):
    upright = ImageOps.exif_transpose(
        Image.open(io.BytesIO(saved(quarters(), "PNG", exif=exif(orientation))))
    )
    photo = Photo(saved(quarters(), kind, exif=exif(orientation)))
    assert photo.size == upright.size
    assert_shows(photo.pixels(), upright)


@pytest.mark.filterwarnings("ignore:Corrupt EXIF")
@pytest.mark.parametrize("tags", [exif(0), exif(9), b"Exif\0\0rubbish", exif(6)[:20]])
def test_a_meaningless_exif_block_is_ignored(tags):
    assert_shows(Photo(saved(quarters(), "JPEG", exif=tags)).pixels(), quarters())


@pytest.mark.parametrize(
    ("kind", "mode"),
    [
        ("JPEG", "CMYK"),
        ("JPEG", "L"),
        ("PNG", "RGBA"),
        ("PNG", "LA"),
        ("PNG", "P"),
        ("WEBP", "RGBA"),
        ("WEBP", "L"),
        ("HEIF", "RGBA"),
        ("HEIF", "L"),
        ("AVIF", "RGBA"),
        ("AVIF", "L"),
    ],
)
def test_colour_modes(kind, mode):
    image = quarters().convert(mode)
    assert_shows(Photo(saved(image, kind)).pixels(), image)
    assert_shows(Photo(saved(image, kind)).pixels(48), image.convert("RGB").reduce(2))


def test_sixteen_bit_grey_keeps_its_tones():
    image = Image.fromarray(np.full((8, 8), 0x4000, np.uint16))
    assert (Photo(saved(image, "PNG")).pixels() == 0x40).all()


@pytest.mark.parametrize("kind", ["PNG", "WEBP", "HEIF", "AVIF"])
def test_what_is_transparent_does_not_show(kind):
    image = quarters().convert("RGBA")
    image.paste((255, 0, 0, 0), (0, 0, 48, 64))
    expected = quarters()
    expected.paste((110, 110, 110), (0, 0, 48, 64))
    assert_shows(Photo(saved(image, kind)).pixels(), expected)


def test_ten_bit_heic():
    deep = pillow_heif.from_bytes("RGB;16", (96, 64), (np.asarray(quarters(), np.uint16) << 8).tobytes())
    file = io.BytesIO()
    deep.save(file)
    assert_shows(Photo(file.getvalue()).pixels(), quarters())


@pytest.mark.parametrize("kind", ["JPEG", "PNG"])
@pytest.mark.parametrize(
    ("min_side", "shape"),
    [
        (None, (601, 803)),
        (5000, (601, 803)),
        (403, (601, 803)),
        (402, (301, 402)),
        (200, (151, 201)),
        (9, (76, 101)),
    ],
)
def test_decodes_no_larger_than_asked(kind, min_side, shape):
    photo = Photo(saved(quarters(803, 601), kind))
    assert_shows(photo.pixels(min_side), quarters(*shape[::-1]))
    assert photo.pixels(min_side) is photo.pixels(min_side)


def test_a_smaller_size_comes_from_the_larger_one_without_decoding_again(monkeypatch):
    photo = Photo(saved(quarters(800, 600), "JPEG"))
    photo.pixels(400)
    monkeypatch.delattr(cv2, "imdecode")
    assert_shows(photo.pixels(100), quarters(100, 75))


def test_fifty_megapixels():
    photo = Photo(saved(Image.new("L", (8160, 6120), 90), "JPEG"))
    assert photo.size == (8160, 6120)
    assert photo.pixels(1000).shape == (765, 1020, 3)


@pytest.mark.parametrize("kind", FORMATS)
def test_the_header_check_decodes_nothing(kind, monkeypatch):
    data = saved(quarters(), kind)
    monkeypatch.delattr(ImageFile.ImageFile, "load_prepare")
    monkeypatch.delattr(pillow_heif.HeifFile, "__array_interface__")
    monkeypatch.delattr(cv2, "imdecode")
    assert Photo(data).size == (96, 64)


@pytest.mark.parametrize("kind", FORMATS)
def test_a_file_cut_off_anywhere_is_refused(kind):
    data = saved(quarters(), kind)
    spare = 8 if kind == "JPEG" else 0  # its end marker, and the last blocks of its last corner
    assert {refusal(data[:length]) for length in range(32, len(data) - spare)} == {"cut_off"}


JPEG_LAYOUTS = pytest.mark.parametrize(
    "options",
    [{}, {"optimize": True}, {"restart_marker_rows": 1}, {"progressive": True}, {"exif": exif(6)}],
    ids=lambda options: "".join(options) or "plain",
)


def speckled(mode="RGB"):
    return Image.fromarray(np.random.default_rng(0).integers(0, 256, (40, 56, 3), np.uint8)).convert(mode)


@JPEG_LAYOUTS
@pytest.mark.parametrize("mode", ["RGB", "L"])
@pytest.mark.parametrize("lacking", [1, 2])
def test_a_jpeg_that_lacks_only_its_end_marker_is_read(options, mode, lacking, capfd):
    data = saved(speckled(mode), "JPEG", **options)
    assert np.array_equal(Photo(data[:-lacking]).pixels(), Photo(data).pixels())
    assert capfd.readouterr().err == ""


@JPEG_LAYOUTS
def test_a_jpeg_that_lacks_some_of_its_picture_is_still_refused(options):
    data = saved(speckled(), "JPEG", **options)
    # A decoder has least cause to complain where a scan or a restart interval ends.
    markers = [found.start() for found in re.finditer(rb"\xff[\xc4\xd0-\xd7\xda]", data)]
    assert {refusal(data[:length]) for length in [*range(32, len(data) - 80, 7), *markers]} == {"cut_off"}


def test_a_heif_sequence_is_read_by_its_first_picture(tmp_path):
    writer = cv2.VideoWriter(str(tmp_path / "burst.mp4"), cv2.VideoWriter.fourcc(*"mp4v"), 10, (96, 64))
    for picture in (quarters(), quarters().rotate(180)):
        writer.write(np.asarray(picture)[..., ::-1])
    writer.release()
    video = (tmp_path / "burst.mp4").read_bytes()
    assert refusal(video) == "not_image"
    data = video[:8] + b"msf1" + video[12:].replace(b"hdlr\0\0\0\0\0\0\0\0vide", b"hdlr" + bytes(8) + b"pict")
    assert Photo(data).size == (96, 64)
    assert_shows(Photo(data).pixels(), quarters())
    assert refusal(data[:-20]) == "cut_off"
    assert refusal(data.replace(b"trak", b"free")) == "damaged"


def test_an_avif_sequence_is_read_by_its_first_picture():
    data = saved(quarters(), "AVIF", save_all=True, append_images=[quarters().rotate(180)])
    assert_shows(Photo(data).pixels(), quarters())


def with_size(jpeg, width, height):
    at = re.search(rb"\xff[\xc0\xc2]", jpeg).start() + 5
    return jpeg[:at] + struct.pack(">HH", height, width) + jpeg[at + 4 :]


def test_two_hundred_megapixels_are_decoded_at_a_quarter_at_most():
    # One strip, repeated: restart markers make each row of blocks stand alone, and come round every 8.
    strip = saved(quarters(16320, 128), "JPEG", restart_marker_rows=1, exif=exif(6))
    rows = strip[strip.rindex(b"\xff\xda") + 14 : -2]
    photo = Photo(with_size(strip[:-2] + (b"\xff\xd7" + rows) * 95 + b"\xff\xd9", 16320, 12288))
    assert photo.size == (12288, 16320)
    assert photo.pixels(1000).shape == (2040, 1536, 3)
    assert photo.pixels().shape == photo.pixels(9000).shape == (4080, 3072, 3)


def test_only_a_jpeg_that_is_never_held_whole_may_be_so_large():
    assert refusal(with_size(saved(quarters(), "JPEG", progressive=True), 16320, 12240)) == "too_many_pixels"
    assert refusal(with_size(saved(quarters(), "JPEG"), 20000, 15000)) == "too_many_pixels"


def test_the_end_of_the_thumbnail_is_not_taken_for_the_end_of_the_photo():
    data = saved(quarters(), "JPEG", exif=exif(1) + saved(quarters(16, 16), "JPEG"))
    assert refusal(data[:-30]) == "cut_off"


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP"])
def test_what_a_phone_appends_does_no_harm(kind):
    motion_photo = b"\0\0\0\x18ftypmp42" + bytes(range(256)) * 50
    assert_shows(Photo(saved(quarters(), kind) + motion_photo).pixels(), quarters())


def test_files_that_are_no_photo():
    assert refusal(b"") == "empty"
    assert refusal(b"7o 7c 7b") == "not_image"
    assert refusal(saved(quarters(), "TIFF")) == "not_image"
    assert refusal(b"\0\0\0\x18ftypmp42" + bytes(100)) == "not_image"
    assert refusal(saved(quarters(), "JPEG") + bytes(MAX_BYTES)) == "too_large"


@pytest.mark.parametrize("side", [11_000, 60_000])
def test_too_many_pixels_is_refused_from_the_header(side):
    data = saved(quarters(), "PNG")
    header = b"IHDR" + struct.pack(">II", side, side) + data[24:29]
    assert (
        refusal(data[:12] + header + struct.pack(">I", zlib.crc32(header)) + data[33:]) == "too_many_pixels"
    )


@pytest.mark.parametrize("kind", FORMATS)
def test_damage_anywhere_gives_pixels_or_a_photo_error(kind):
    data = saved(quarters(), kind)
    rng = np.random.default_rng(0)
    outcomes = set()
    for at in rng.integers(0, len(data) - 2, 60):
        try:
            photo = Photo(data[:at] + rng.bytes(2) + data[at + 2 :])
            assert photo.pixels(40).shape[2] == 3
        except PhotoError as error:
            outcomes.add(error.code)
    assert "damaged" in outcomes


def test_the_stored_copy_is_upright_small_and_has_no_location():
    copy = Photo(saved(quarters(3000, 1500), "JPEG", exif=exif(6), comment="Telefonino")).stored_copy()
    stored = Image.open(io.BytesIO(copy))
    assert (stored.format, dict(stored.getexif())) == ("JPEG", {})
    assert b"Telefonino" not in copy
    assert_shows(Photo(copy).pixels(), quarters(2000, 1000).transpose(Image.Transpose.ROTATE_270))


def test_a_frame_that_is_decoded_already():
    photo = Photo.from_pixels(np.asarray(quarters())[..., ::-1])
    assert_shows(photo.pixels(48), quarters(48, 32))
    assert_shows(Photo(photo.stored_copy()).pixels(), quarters())
    assert_shows(Photo.from_pixels(np.asarray(quarters().convert("L"))).pixels(), quarters().convert("L"))
    assert_shows(Photo.from_pixels(cv2.cvtColor(photo.pixels(), cv2.COLOR_BGR2BGRA)).pixels(), quarters())


@pytest.mark.parametrize(
    ("shape", "dtype"), [((4, 4, 3), float), ((0, 4, 3), np.uint8), ((9,), np.uint8), ((3, 8, 8), np.uint8)]
)
def test_an_array_that_is_no_frame(shape, dtype):
    with pytest.raises(ValueError, match="expected BGR pixels"):
        Photo.from_pixels(np.zeros(shape, dtype))


def test_an_error_keeps_its_words_between_processes():
    error = pickle.loads(pickle.dumps(PhotoError("empty")))
    assert (error.code, str(error)) == ("empty", "The file is empty.")
