"""Finding every English text that is to be translated: in Python, in templates and in scripts."""

import json
import re
from collections.abc import Iterator
from pathlib import Path

from babel.messages.catalog import Catalog
from babel.messages.extract import extract_from_file

from web.wording.catalogue import IN_SCRIPTS

_ROOT = Path(__file__).parents[2]
_KEYWORDS = {"_": None, "N_": None, "NC_": ((1, "c"), 2), "Plural": (1, 2)}
_EXTRACTORS = {
    "scorer/**/*.py": "python",
    "vision/**/*.py": "python",
    "web/**/*.py": "python",
    "web/**/*.html": "jinja2.ext:babel_extract",
}
# Babel's JavaScript reader does not look inside nested template literals, where most of our calls are.
_STRING = r'("(?:[^"\\]|\\.)*")'
_CALL = re.compile(rf"(?<![\w.])(?:_\(\s*{_STRING}|ngettext\(\s*{_STRING},\s*{_STRING})")


def scripts() -> list[Path]:
    """The project's own JavaScript files."""
    return sorted(path for path in _ROOT.glob("web/static/js/**/*.js") if path.parent.name != "vendor")


def in_script(source: str) -> Iterator[str | tuple[str, str]]:
    for alone, singular, plural in _CALL.findall(source):
        yield json.loads(alone) if alone else (json.loads(singular), json.loads(plural))


def english() -> Catalog:
    found = Catalog()
    for pattern, extractor in _EXTRACTORS.items():
        for path in _ROOT.glob(pattern):
            for _line, message, _comments, context in extract_from_file(extractor, path, _KEYWORDS):
                found.add(message, context=context)
    for path in scripts():
        for message in in_script(path.read_text(encoding="utf-8")):
            found.add(message, auto_comments=[IN_SCRIPTS])
    return found
