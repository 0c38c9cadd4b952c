"""Find the English words that the templates and scripts ask to have translated."""

from __future__ import annotations

import json
import re
from collections.abc import Iterator
from pathlib import Path

from babel.messages.catalog import Catalog
from babel.messages.extract import extract_from_file

WEB = Path(__file__).parent.parent

# Babel's JavaScript reader does not look inside nested template literals, where most of our calls are.
_STRING = r'("(?:[^"\\]|\\.)*")'
_CALL = re.compile(rf"(?<![\w.])(?:_\(\s*{_STRING}|ngettext\(\s*{_STRING},\s*{_STRING})")


def scripts() -> list[Path]:
    """The project's own JavaScript files."""
    return sorted(path for path in (WEB / "static" / "js").rglob("*.js") if path.parent.name != "vendor")


def in_script(source: str) -> Iterator[str | tuple[str, str]]:
    for alone, singular, plural in _CALL.findall(source):
        yield json.loads(alone) if alone else (json.loads(singular), json.loads(plural))


def page_messages() -> Catalog:
    found = Catalog(project="Tanteo")
    for path in sorted((WEB / "templates").glob("*.html")):
        for _line, message, _comments, _context in extract_from_file("jinja2.ext:babel_extract", path):
            found.add(message)
    for path in scripts():
        for message in in_script(path.read_text(encoding="utf-8")):
            found.add(message)
    return found
