"""A round for someone with no cards at hand: pictures of the project's own art, read like any photo."""

from __future__ import annotations

import json
from pathlib import Path

from flask_babel import gettext as _

from web.drafts import placing, store
from web.pictures import read_for_keeping
from web.refusal import Refusal

PLAYERS = ["Ana", "Luis", "Marta", "Pepe"]
_FOLDER = Path(__file__).parent / "static" / "samples"


def deal(draft_id: str) -> None:
    _draft, table = store.find(draft_id)
    sample = json.loads((_FOLDER / "samples.json").read_bytes())[table.game]
    if len(table.names) > len(sample["hands"]):
        text = _("The sample round is for %(count)d players at most.", count=len(sample["hands"]))
        raise Refusal("no_sample", text)
    reader = table.reader()
    files = sample["hands"][: len(table.names)]
    read = [read_for_keeping((_FOLDER / name).read_bytes, reader.read) for name in files]
    with store.changing(draft_id) as (draft, table):
        for name, (reading, jpeg) in zip(table.names, read, strict=False):
            placing.place(draft, table, reading, jpeg, name)
        draft.closer, draft.declared = table.names[sample["closer"]], None
        draft.targets = [sample["target"]] if "target" in sample else []
