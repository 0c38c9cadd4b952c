"""What an edit or an undo does to a game: the difference between two tallies."""

from scorer.reasons import Reason, reason
from scorer.tally.replay import Tally

#: Changes that the table should hear about before an edit is recorded.
GRAVE = frozenset(
    {"now_won", "now_tied", "now_goes_on", "now_out", "now_back_in", "now_reenters", "now_no_reentry"}
    | {"now_not_counting", "now_counting", "now_absent", "now_not_joined", "now_joined", "starts_over_limit"}
)


def needs_confirming(changes: list[Reason]) -> bool:
    return any(change.code in GRAVE for change in changes)


def changes_between(before: Tally, after: Tally) -> list[Reason]:
    kinds = (_points, _totals, _players, _arrivals, _pot, _end)
    return [change for kind in kinds for change in kind(before, after)]


def _points(before: Tally, after: Tally) -> list[Reason]:
    old = {row.id: row.points for row in before.rows}
    return [
        reason("points_changed", number=row.number, player=name, old=old[row.id][name], new=points)
        for row in after.rows
        for name, points in row.points.items()
        if old.get(row.id, {}).get(name, points) != points
    ]


def _totals(before: Tally, after: Tally) -> list[Reason]:
    return [
        reason("total_changed", player=player.name, old=old.total, new=player.total)
        for player in after.players
        if (old := before.player(player.name)) and old.total != player.total
    ]


def _happened(tally: Tally, code: str) -> dict[tuple[int, str], int]:
    """The number of each round in which something happened to someone, by its event and their name."""
    return {
        (row.id, note["player"]): row.number
        for row in tally.rows
        for note in row.happened
        if note.code == code
    }


def _players(before: Tally, after: Tally) -> list[Reason]:
    def only_in(one: Tally, other: Tally, code: str) -> list[tuple[str, int]]:
        also = _happened(other, code)
        return [(key[1], number) for key, number in _happened(one, code).items() if key not in also]

    changes = [reason("now_out", player=name, number=n) for name, n in only_in(after, before, "put_out")]
    changes += [
        reason("now_reenters", player=name, number=n) for name, n in only_in(after, before, "reentered")
    ]
    changes += [
        reason("now_no_reentry", player=name, number=n) for name, n in only_in(before, after, "reentered")
    ]
    changes += [
        reason("now_back_in", player=p.name)
        for p in before.players
        if p.status == "out" and p.name in after.names
    ]
    was = {row.id: row for row in before.rows}
    rows = [(was[row.id], row) for row in after.rows if row.counts and row.id in was]
    for name in (player.name for player in after.players):
        if numbers := [
            new.number for old, new in rows if name in new.not_counted and name not in old.not_counted
        ]:
            changes.append(reason("now_not_counted", player=name, numbers=numbers))
        if numbers := [new.number for old, new in rows if name in new.absent and name not in old.absent]:
            changes.append(reason("now_absent", player=name, numbers=numbers))
    return changes


def _arrivals(before: Tally, after: Tally) -> list[Reason]:
    """Nobody joins a game that is over, so an earlier ending takes later arrivals off the sheet."""
    gone = [p.name for p in before.players if after.winner and not after.player(p.name)]
    back = [p.name for p in after.players if before.winner and not before.player(p.name)]
    return [
        *(reason("now_not_joined", player=name) for name in gone),
        *(reason("now_joined", player=name) for name in back),
    ]


def _pot(before: Tally, after: Tally) -> list[Reason]:
    old, new = before.pot, after.pot
    if not (old and new and old.total != new.total):
        return []
    return [reason("pot_grows" if new.total > old.total else "pot_shrinks")]


def _end(before: Tally, after: Tally) -> list[Reason]:
    changes = []
    counted = {row.id: row.counts for row in before.rows}
    flipped = [row for row in after.rows if counted.get(row.id, row.counts) != row.counts]
    if after.winner and (after.winner != before.winner or flipped):
        changes.append(reason("now_won", player=after.winner, number=sum(row.counts for row in after.rows)))
    elif after.tied and after.tied != before.tied:
        changes.append(reason("now_tied", players=after.tied))
    elif after.status == "playing" != before.status:
        changes.append(reason("now_goes_on"))
    if flipped:
        code = "now_counting" if flipped[0].counts else "now_not_counting"
        changes.append(reason(code, numbers=[row.number for row in flipped]))
    return changes
