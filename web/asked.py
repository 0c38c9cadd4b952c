"""Reading a request: its JSON fields and its uploads, each refused by name when it is wrong."""

from __future__ import annotations

import json
import re
from collections import Counter
from typing import Any

from flask import request
from flask_babel import gettext as _
from werkzeug.datastructures import FileStorage

from web.refusal import Refusal

#: Far beyond any score, and well within what SQLite and JavaScript hold exactly.
_LARGEST = 10**9
_DEEPEST = 12
_MINUS_SIGNS = str.maketrans("−–—", "---")


class Fields:
    """A JSON object, or a form, whose fields are checked as they are asked for."""

    def __init__(self, values: dict[str, Any]) -> None:
        self.values = values

    def get(self, name: str) -> Any:
        return self.values.get(name)

    def require(self, name: str) -> Any:
        if self.get(name) is None:
            raise Refusal("missing_field", _("“%(field)s” is missing.", field=name))
        return self.values[name]

    def text(self, name: str) -> str:
        value = self.require(name)
        if not isinstance(value, str):
            raise Refusal("bad_field", _("“%(field)s” must be text.", field=name))
        return value

    def optional_text(self, name: str) -> str | None:
        return None if self.get(name) in (None, "") else self.text(name)

    def number(self, name: str) -> int:
        return whole_number(self.require(name), name)

    def optional_number(self, name: str) -> int | None:
        return None if self.get(name) in (None, "") else self.number(name)

    def items(self, name: str) -> list[Any]:
        value = self.require(name)
        if not isinstance(value, list):
            raise Refusal("bad_field", _("“%(field)s” must be a list.", field=name))
        return value

    def one_of(self, name: str, choices: tuple[str, ...]) -> str:
        value = self.text(name)
        if value not in choices:
            text = _("“%(field)s” must be one of: %(choices)s.", field=name, choices=", ".join(choices))
            raise Refusal("bad_field", text)
        return value


def whole_number(value: object, field: str) -> int:
    """A JSON integer, or one as typed on a phone, whose minus sign may be a dash."""
    if isinstance(value, str):
        typed = re.fullmatch(r"\s*([+-]?)\s*([0-9]{1,12})\s*", value.translate(_MINUS_SIGNS))
        value = int(typed[1] + typed[2]) if typed else value
    if isinstance(value, bool) or not isinstance(value, int):
        raise Refusal("bad_number", _("“%(field)s” must be a whole number.", field=field))
    if abs(value) > _LARGEST:
        raise Refusal("bad_number", _("The number for “%(field)s” is too large.", field=field))
    return value


def body() -> Fields:
    """The JSON object sent, whatever the Content-Type says, so that a bare `curl -d` works."""
    try:
        values = json.loads(request.get_data() or b"{}", object_pairs_hook=_no_repeats, parse_constant=int)
        _check_text(values, _DEEPEST)
    except json.JSONDecodeError as error:
        text = _(
            "The request is not valid JSON (line %(line)d, column %(column)d).",
            line=error.lineno,
            column=error.colno,
        )
        raise Refusal("bad_json", text) from error
    except (ValueError, RecursionError) as error:
        raise Refusal("bad_json", _("The request must be a JSON object in UTF-8.")) from error
    if not isinstance(values, dict):
        raise Refusal("bad_json", _("The request must be a JSON object in UTF-8."))
    return Fields(values)


def form() -> Fields:
    """The query string, and the text fields of an upload."""
    return Fields({**request.args.to_dict(), **request.form.to_dict()})


def query() -> Fields:
    return Fields(request.args.to_dict())


def upload(name: str, limit: int) -> FileStorage:
    """An uploaded file, still spooled on disk. Call this before `form`, which would apply a lower limit."""
    request.max_content_length = limit
    files = request.files.getlist(name)
    if len(files) != 1:
        raise Refusal("missing_file", _("Send one file in the form field “%(field)s”.", field=name))
    return files[0]


def _no_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """`{"Ana": 3, "Ana": 30}` must not quietly become 30."""
    for name, count in Counter(name for name, _value in pairs).items():
        if count > 1:
            raise Refusal("bad_json", _("“%(field)s” is given twice.", field=name))
    return dict(pairs)


def _check_text(value: object, depth: int) -> None:
    """Raise ValueError for what JSON allows but cannot be stored: half a surrogate pair, endless nesting."""
    if depth == 0:
        raise ValueError("nested too deeply")
    if isinstance(value, str):
        value.encode()
    elif isinstance(value, dict | list):
        for item in (*value, *value.values()) if isinstance(value, dict) else value:
            _check_text(item, depth - 1)
