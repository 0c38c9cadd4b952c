"""Sending a file to be saved, under a name that any system accepts."""

from __future__ import annotations

import re
from typing import IO

from flask import Response, send_file


def download(file: IO[bytes], title: str, suffix: str, mimetype: str) -> Response:
    """`title` may be anything that a user typed. The file is closed once it has been sent."""
    name = re.sub(r"\W+", "-", title).strip("-")[:80] or "tanteo"
    size = file.seek(0, 2)
    file.seek(0)
    response = send_file(file, mimetype, as_attachment=True, download_name=name + suffix, conditional=False)
    response.content_length = size
    return response
