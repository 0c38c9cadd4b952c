"""Sending a file to be saved, under a name that any system accepts."""

import re
import tempfile
from collections.abc import Callable
from typing import IO
from urllib.parse import quote

from flask import Response, send_file

from scorer.reasons import Reason
from web.server.language import words


def download(file: IO[bytes], title: str, suffix: str, mimetype: str) -> Response:
    """`title` may be anything that a user typed. The file is closed once it has been sent."""
    name = re.sub(r"\W+", "-", title).strip("-")[:80] or "tanteo"
    size = file.seek(0, 2)
    file.seek(0)
    response = send_file(file, mimetype, as_attachment=True, download_name=name + suffix, conditional=False)
    response.content_length = size
    return response


def download_zip(write: Callable[[IO[bytes]], list[Reason]], title: str) -> Response:
    """Built on disk, as years of photos would not fit in memory. `write` gives what it had to leave out."""
    file = tempfile.TemporaryFile()  # noqa: SIM115 (the response closes it)
    try:
        warnings = write(file)
    except BaseException:
        file.close()
        raise
    response = download(file, f"{title}-incomplete" if warnings else title, ".zip", "application/zip")
    if warnings:
        response.headers["Tanteo-Warning"] = quote(" ".join(map(words().sentence, warnings)))
    return response
