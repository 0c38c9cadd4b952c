"""Reading rounds from a file: one JSON object, JSON Lines, or a JSON list, however an editor saved it."""

import codecs
import json
import re
from collections.abc import Iterator
from typing import Any

from scorer.errors import InvalidInput
from scorer.input.fields import MAX_DIGITS
from scorer.input.text import quoted
from scorer.reasons import Json

_BOMS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}
#: A BOM turns up mid-file when files are joined, and DOS programs end a file with a Control-Z.
_BETWEEN_ROUNDS = re.compile(r"[\s\ufeff\x1a]*")


def rounds_in(content: bytes) -> Iterator[tuple[int, Any]]:
    """Each round, with the line that it starts on. An error has that line as its fact `line`."""
    text = re.sub(r"\r\n?", "\n", _decoded(content))
    decoder = json.JSONDecoder(object_pairs_hook=without_repeats, parse_int=_integer)
    end, line, start, found = 0, 1, 0, False
    while (gap := _BETWEEN_ROUNDS.match(text, end)) and gap.end() < len(text):
        line += text.count("\n", start, gap.end())
        start = gap.end()
        try:
            value, end = decoder.raw_decode(text, start)
        except json.JSONDecodeError as error:
            raise InvalidInput("not_json", line=error.lineno, column=error.colno) from error
        except RecursionError as error:
            raise InvalidInput("too_deep", line=line) from error
        except InvalidInput as error:
            error.facts["line"] = line
            raise
        for played in value if isinstance(value, list) else [value]:
            found = True
            yield line, played
    if not found:
        raise InvalidInput("no_rounds")


def _decoded(content: bytes) -> str:
    """UTF-8, or what Windows writes: UTF-16 from PowerShell, and its Western code page from old editors."""
    marked = [encoding for bom, encoding in _BOMS.items() if content.startswith(bom)]
    for encoding in marked[:1] or [json.detect_encoding(content), "cp1252"]:
        try:
            text = content.decode(encoding)
        except UnicodeDecodeError:
            continue
        if "\0" not in text:
            return text
    raise InvalidInput("not_utf8")


def without_repeats(pairs: list[tuple[str, Any]]) -> Json:
    """JSON keeps the last of two equal names, which would drop somebody's points without a word."""
    data: Json = {}
    for name, value in pairs:
        if name in data:
            raise InvalidInput("repeated_field", field=quoted(name))
        data[name] = value
    return data


def _integer(digits: str) -> int:
    if len(digits) > 100:
        raise InvalidInput("number_too_long", most=MAX_DIGITS)
    return int(digits)
