"""A request's JSON body, form and uploads, handed to the scorer's validator."""

import json

from flask import request
from werkzeug.datastructures import FileStorage

from scorer.errors import InvalidInput
from scorer.input.fields import Fields, check_depth
from scorer.input.round_files import without_repeats
from scorer.reasons import Json
from web.server.failures import Refusal


def raw_body() -> Json:
    """The JSON object sent, whatever the Content-Type says, so that a bare `curl -d` works."""
    try:
        value = json.loads(request.get_data() or b"{}", object_pairs_hook=without_repeats, parse_constant=int)
        check_depth(value)
        json.dumps(value, ensure_ascii=False).encode()  # Half of a surrogate pair is JSON, but is not text.
    except json.JSONDecodeError as error:
        raise Refusal(400, "bad_json.syntax", row=error.lineno, column=error.colno) from error
    except (ValueError, RecursionError) as error:
        if isinstance(error, InvalidInput) and error.code == "repeated_field":
            raise Refusal(400, "bad_json.repeated", **error.facts) from error
        raise Refusal(400, "bad_json") from error
    if not isinstance(value, dict):
        raise Refusal(400, "bad_json")
    return value


def body() -> Fields:
    return Fields(raw_body(), "request")


def query() -> Fields:
    return Fields(request.args.to_dict(), "query")


def upload(name: str, limit: int) -> tuple[FileStorage, Fields]:
    """An uploaded file, still spooled on disk, and the other fields of its form and of the query."""
    request.max_content_length = limit
    files = request.files.getlist(name)
    if len(files) != 1:
        raise Refusal(400, "missing_file", field=name)
    return files[0], Fields(query() | request.form.to_dict(), "form")
