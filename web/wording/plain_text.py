"""A ruling, and what was read for it, as lines for a terminal."""

import json

from scorer.reasons import Json
from web.wording.writer import Writer, number


def ruling_text(ruling: Json, writer: Writer, *, why: bool) -> str:
    _ = writer.gettext
    lines = list(map(writer.sentence, ruling["reasons"]))
    for player in ruling["players"]:
        if "points" not in player and player["name"] != ruling["closer"]:
            continue
        lines += [
            "",
            f"{player['name']}: {number(player['points'])}" if "points" in player else player["name"],
        ]
        rows = _rows(player, ruling, writer)
        width = max((len(label) for label, _text in rows), default=0)
        lines += [f"  {label:{width}}  {text}" for label, text in rows]
        lines += [f"  {writer.sentence(note)}" for note in player.get("notes", [])]
        for loose in player.get("loose_cards", []) if why else []:
            lines += [f"    {loose['card']:>3}  {writer.sentence(answer)}" for answer in loose["why"]]
    notes = [ruling.get("best_play"), *ruling.get("proposals", ()), *ruling.get("decided_by", ())]
    after = [writer.sentence(note) for note in notes if note]
    for alternative in ruling.get("alternatives", ()):
        switch = _('To score it so, add "choice": "{choice}" to the round.').format(
            choice=alternative["choice"]
        )
        after.append(f"{writer.sentence(alternative)} {switch}")
    for swap in ruling.get("swaps", ()):
        answers = json.dumps(swap["laid_off"], ensure_ascii=False)
        switch = _('To score it so, add "laid_off": {answers} to the round.').format(answers=answers)
        after.append(f"{writer.sentence(swap)} {switch}")
    return "\n".join([*lines, "", *after] if after else lines)


def _rows(player: Json, ruling: Json, writer: Writer) -> list[tuple[str, str]]:
    _ = writer.gettext
    names = writer.names
    rows = [(_("meld"), meld["pin"]) for meld in player.get("melds", [])]
    for layoff in player.get("layoffs", []):
        onto = ruling["table"][layoff["meld"]]
        meld = names.owned_meld(onto | {"faces": [card["stands_for"] for card in onto["cards"]]})
        card = "=".join(dict.fromkeys([layoff["card"], layoff["stands_for"]]))
        rows.append(
            (
                _("lay-off {order}").format(order=layoff["order"]),
                _("{card} on {meld}").format(card=card, meld=meld),
            )
        )
    added = player.get("working") or player.get("counted")
    for label, cards in ((_("loose"), player.get("loose_cards")), (_("cards"), added)):
        if cards:
            counted = sum(card["value"] for card in cards)
            sums = " + ".join(str(card["value"]) for card in cards)
            # After a chinchón or a misplay, the other hands count for nothing.
            counts = player.get("points") != 0 or player["name"] == ruling["closer"]
            total = f"  ({sums} = {counted})" if len(cards) > 1 else f"  ({counted})"
            rows.append((label, " ".join(card["card"] for card in cards) + (total if counts else "")))
    return rows


def hands_text(hands: list[Json], writer: Writer) -> str:
    """On one line, to follow an error."""
    _ = writer.gettext
    return _("Read: {hands}.").format(hands="; ".join(map(_hand, hands)))


def reading_text(read: Json, writer: Writer) -> str:
    """Whose cards a photo was taken to show, and everything that a person should check."""
    _, names = writer.gettext, writer.names
    lines = list(map(_hand, read["hands"]))
    if read["in_no_hand"]:
        lines.append(_("In no hand: {cards}").format(cards=" ".join(read["in_no_hand"])))
    for hand in read["hands"]:
        for unsure in hand["unsure"]:
            line = _("Check the {card} of {player}.").format(card=unsure["card"], player=hand["name"])
            if others := names.any_of(unsure["alternatives"]):
                line += " " + _("It may be {cards}.").format(cards=others)
            lines.append(line)
    if others := names.any_of(read["other_closers"]):
        lines.append(
            _("{players} could have ended the round too. Say who did with --closer.").format(players=others)
        )
    return "\n".join([*lines, *(writer.sentence({"code": advice}) for advice in read["advice"])])


def _hand(hand: Json) -> str:
    return f"{hand['name']}: {' '.join(hand['cards'])}"
