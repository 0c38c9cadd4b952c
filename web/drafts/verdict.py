"""What the referee makes of a draft as it stands. Nothing is stored."""

from __future__ import annotations

import logging
from dataclasses import dataclass, field

from flask_babel import gettext as _

import scorer
from scorer.errors import LedgerError, ScorerError, WrongClose
from vision.layout.settle import Settled
from web import language
from web.drafts import rounds
from web.drafts.model import Draft
from web.drafts.table import Table
from web.failures import from_scorer
from web.services import Json, services

_log = logging.getLogger(__name__)
_FAILED_CLOSES = ("invalid_close", "misplay")


@dataclass
class Verdict:
    settled: dict[int, Settled]
    #: The round as it would be recorded.
    entry: Json = field(default_factory=dict)
    closer: str | None = None
    #: The others who could have closed. Not looked for when a person's choice of closer holds.
    rivals: list[str] = field(default_factory=list)
    ruling: Json | None = None
    #: Why there is no ruling: {"code", "text", ...}.
    problem: Json | None = None
    #: The ledger's preview of recording it, when it can be recorded.
    preview: Json | None = None


def judge(draft: Draft, table: Table) -> Verdict:
    verdict = Verdict(rounds.settled_cards(draft, table), closer=draft.closer)
    try:
        _rule(draft, table, verdict)
    except LedgerError:
        raise
    except ScorerError as error:
        refusal = from_scorer(error)
        verdict.problem = {**refusal.details, "code": refusal.code, "text": refusal.text}
    except Exception:
        # The draft is stored already. Without its view, nobody could open the game to mend it.
        _log.exception("No ruling on %s", verdict.entry)
        text = _("Tanteo could not rule on these cards. Type this round’s points instead.")
        verdict.problem = {"code": "internal", "text": text}
    return verdict


def action(table: Table, entry: Json) -> Json:
    """The ledger's action that records this round."""
    if table.kind == "edit":
        return {"type": "edit", "number": table.number, "round": entry}
    return {"type": "round", "round": entry}


def waiting_for(draft: Draft, table: Table) -> list[str]:
    """Who has no whole hand yet. Cards laid off before the photo may lie with someone else."""
    counts = {name: len(draft.hand(name).cards) for name in table.names if draft.hand(name).points is None}
    if table.copies and sum(counts.values()) == table.hand_size * len(counts):
        return []
    return [name for name, count in counts.items() if count != table.hand_size]


def next_player(draft: Draft, table: Table) -> str | None:
    """Whom the camera calls: in turn from the closer, and those with no cards before any second try."""
    first = table.names.index(draft.closer) if draft.closer else 0
    waiting = waiting_for(draft, table)
    turn = [name for name in table.names[first:] + table.names[:first] if name in waiting]
    return min(turn, key=lambda name: not draft.hand(name).empty, default=None)


def _rule(draft: Draft, table: Table, verdict: Verdict) -> None:
    verdict.entry = rounds.to_round(draft, table, verdict.settled, draft.closer)
    if "points" not in verdict.entry and not draft.closer:
        candidates = _possible_closers(draft, table, verdict.entry)
        if not candidates:
            verdict.problem = _without_closer(draft, table)
            return
        verdict.closer, *verdict.rivals = candidates
        verdict.rivals += _typed_like_a_closer(draft, table)
        verdict.entry["closer"] = verdict.closer
    verdict.ruling, verdict.preview = _ruling(table, verdict.entry)
    if verdict.ruling["outcome"] in _FAILED_CLOSES and not draft.declared:
        # It may be the seats or the choice of closer that is wrong, and not the player.
        verdict.rivals = _possible_closers(draft, table, verdict.entry)


def _ruling(table: Table, entry: Json) -> tuple[Json, Json | None]:
    if table.game_id is None:
        return scorer.score_round({**table.heading(), **entry}).to_json(), None
    try:
        preview = services().ledger.preview(table.game_id, action(table, entry))
    except WrongClose as error:
        return error.facts["ruling"], None
    (recorded,) = (found for found in preview["game"]["rounds"] if found["number"] == table.number)
    return recorded["ruling"], preview


def _possible_closers(draft: Draft, table: Table, entry: Json) -> list[str]:
    """Likeliest first."""
    if not any(draft.held_cards()):
        return []
    entry = {name: value for name, value in entry.items() if name != "closer"}
    if table.kind == "edit" and table.game_id:
        return list(services().ledger.propose_closer(table.game_id, entry, table.number)["candidates"])
    entry["players"] = [{**player, "total": table.total(player["name"])} for player in entry["players"]]
    return list(scorer.propose_closer({**table.heading(), **entry})["candidates"])


def _typed_like_a_closer(draft: Draft, table: Table) -> list[str]:
    """Those who showed no cards, and whose points are low enough to be a closer's."""
    most = (table.rules or {}).get("close_limit", 0)
    return [name for name, hand in draft.hands.items() if hand.points is not None and hand.points <= most]


def _without_closer(draft: Draft, table: Table) -> Json:
    if waiting := waiting_for(draft, table):
        text = _("Still to come: %(names)s.", names=language.listed(waiting))
        return {"code": "hand_missing", "text": text, "players": waiting}
    if table.has_target and not draft.targets:
        return {"code": "target_missing", "text": _("Set the target first.")}
    text = _("The cards do not show who closed. Choose the closer.")
    name, hand = max(draft.hands.items(), key=lambda item: len(item[1].cards))
    if (count := len(hand.cards)) > table.hand_size:
        text = _("%(name)s has %(count)d cards. Move some, or say who closed.", name=name, count=count)
    return {"code": "closer_missing", "text": text}
