"""A program that was written against a release gets the answers that it got then, and perhaps more.

`released_api.jsonl` holds requests to a870ea8 and its answers, without ids and sentences. Add to it, and
change a line only to correct a wrong result.
"""

import json
from pathlib import Path

import pytest

from tests.web.helpers import upload

CONVERSATIONS = [
    json.loads(line)
    for line in Path(__file__).with_name("released_api.jsonl").read_text("utf-8").splitlines()
]


def ask(client, recogniser, request, game_id):
    """A `photo` is the rows of cards that the recogniser sees in it, and a `file` is sent as it is."""
    url = request["url"].replace("ID", game_id)
    if "photo" in request or "file" in request:
        sent = recogniser.picture(*request["photo"]) if "photo" in request else request["file"].encode()
        return client.post(url, data=upload(sent, **request.get("form", {})))
    return client.post(url, json=request["json"]) if "json" in request else client.get(url)


def as_far_as(then, now):
    """`now` without the fields that have been added since `then`."""
    if isinstance(then, dict) and isinstance(now, dict):
        return {name: as_far_as(then[name], now[name]) for name in then if name in now}
    if isinstance(then, list) and isinstance(now, list) and len(then) == len(now):
        return list(map(as_far_as, then, now))
    return now


@pytest.mark.parametrize("conversation", CONVERSATIONS, ids=lambda conversation: conversation["about"])
def test_the_answers_are_those_of_the_release(client, recogniser, conversation):
    game_id = "none"
    for step in conversation["steps"]:
        response = ask(client, recogniser, step["request"], game_id)
        answered = (response.status_code, as_far_as(step["answer"], response.json))
        assert answered == (step["status"], step["answer"]), step["request"]
        game_id = response.json.get("id", game_id)
