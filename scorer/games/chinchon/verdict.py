"""From the plays that a search found to a ruling, with its reasons and comparisons."""

from collections.abc import Iterator

from scorer.games.chinchon.alternatives import as_choice, best_play, changes, equal_choice, proposals
from scorer.games.chinchon.closing import faults
from scorer.games.chinchon.deal import Deal, Playout, stops_melds
from scorer.games.chinchon.decided_by import decided_by
from scorer.games.chinchon.findings import ChinchonFindings
from scorer.games.chinchon.lying.playing import PlayedTable
from scorer.games.chinchon.melds import HAND_SIZE, MeldRules, arrangements
from scorer.games.chinchon.report import Report
from scorer.games.chinchon.table import final_table
from scorer.games.chinchon.why import WhyNot
from scorer.input.rounds import Round
from scorer.input.text import folded
from scorer.reasons import Reason, reason
from scorer.ruling import Alternative, Findings, LaidOff, Ruling, Score

NAME = "chinchon"


def _points(played: Round, deal: Deal, play: Playout) -> dict[str, int]:
    """Everyone's points, in the order given."""
    outcome, penalty = play.close.outcome, deal.rules.wrong_close_penalty
    if outcome == "invalid_close":
        return {name: penalty if name == played.closer else 0 for name in played.names} if penalty else {}
    found = dict(zip(deal.names, play.points, strict=True))
    return {
        e.name: found[e.name] if e.points is None or outcome == "chinchon" else e.points
        for e in played.entries
    }


def quick_ruling_on(played: Round, table: PlayedTable) -> Ruling:
    """Only the outcome and the points, of the play that is scored and of each alternative."""
    deal, play = table.deal, _chosen(played, table)
    scored = _points(played, deal, play)
    scores = tuple(Score(entry.name, scored.get(entry.name), entry.given) for entry in played.entries)
    others = ((other, _points(played, deal, other)) for other in table.plays if other is not play)
    alternatives = tuple(
        Alternative(reason("equal_choice", moves=[]), as_choice(points), points, changes(deal, play, other))
        for other, points in others
    )
    outcome, reasons = play.close.outcome, tuple(_reasons(played, deal, play))
    winner = played.closer if outcome == "chinchon" else None
    return Ruling(
        NAME, outcome, played.closer, scores, reasons, winner, findings=Findings(alternatives=alternatives)
    )


def _chosen(played: Round, table: PlayedTable) -> Playout:
    """The play that the round's `choice` names, or else the first."""
    choices = {as_choice(_points(played, table.deal, play)): play for play in reversed(table.plays)}
    return choices.get(str(played.fields.get("choice")), table.plays[0])


def _swap_offer(played: Round, deal: Deal, play: Playout, swapped: PlayedTable) -> Alternative:
    other, names = swapped.plays[0], deal.names
    points, moved = _points(played, deal, other), swapped.history.moved
    differing = [seat for seat in range(len(names)) if other.points[seat] != play.points[seat]]
    seat = min((by for _, _, by in moved), key=lambda by: (by not in differing, by))
    given = [str(card) for card, _, by in moved if by == seat]
    received = [str(card) for card, onto, _ in moved if onto == seat]
    return Alternative(
        reason("even_swap", player=names[seat], cards=given, received=received),
        as_choice(points),
        points,
        changes(deal, play, other),
        laid_off=tuple(LaidOff(card=str(card), onto=names[onto], by=names[by]) for card, onto, by in moved),
    )


def ruling_on(played: Round, table: PlayedTable, swapped: PlayedTable | None, packs: int) -> Ruling:
    """The whole ruling. `swapped` is how the table plays after an even swap, if there can have been one."""
    deal, plays, notes, _ = table

    def points(play: Playout) -> dict[str, int]:
        return _points(played, deal, play)

    play = _chosen(played, table)
    outcome, scored, report = play.close.outcome, points(play), Report(deal, play)
    scores = tuple(
        Score(entry.name, scored.get(entry.name), entry.given, report.hand(deal.names.index(entry.name)))
        for entry in played.entries
    )
    best = best_play(deal, play)
    pins = {entry.name: entry.pins if isinstance(entry.pins, dict) else {} for entry in played.entries}
    findings = ChinchonFindings(
        rules=deal.rules,
        packs=packs,
        table=report.table(),
        layoffs=report.layoffs,
        alternatives=tuple(
            equal_choice(deal, play, each, points(each)) for each in plays if each is not play
        ),
        proposals=tuple(proposals(deal, play, pins)),
        swaps=(_swap_offer(played, deal, play, swapped),) if swapped else (),
        best_play=best[1].adding(points=points(best[0])) if best else None,
        decided_by=tuple(decided_by(deal, play)),
        feat=outcome == "all_melded" and _is_chinchon(played, play),
    )
    winner = played.closer if outcome == "chinchon" else None
    reasons = (*_reasons(played, deal, play), *notes, *_overlooked(deal, play))
    return Ruling(NAME, outcome, played.closer, scores, reasons, winner, findings=findings)


def _is_chinchon(played: Round, play: Playout) -> bool:
    """Whether the closer has a natural run of seven, which is a feat even where it does not win."""
    laid = any(len(meld.cards) == HAND_SIZE and not meld.wilds for meld in play.moves[0].melds)
    declared = folded(str(played.fields.get("declared"))) == "chinchon"
    return laid or declared or play.close.option == "chinchon_score"


def _reasons(played: Round, deal: Deal, play: Playout) -> list[Reason]:
    close, rules = play.close, deal.rules
    if close.outcome == "invalid_close":
        reasons = [reason("invalid_close", player=played.closer)]
        if play.loose[0]:
            reasons += faults(play.loose[0], rules, deal.closer_total)
        penalty = rules.wrong_close_penalty
        if not penalty:
            return [*reasons, reason("play_goes_on")]
        facts = {"player": played.closer, "points": penalty, "option": "wrong_close_penalty"}
        return [*reasons, reason("wrong_close_penalty", **facts), *played.unused_points()]
    reasons = [reason(close.headline, player=played.closer, points=close.points)]
    if close.outcome == "chinchon":
        return reasons + played.unused_points()
    given = {entry.name: entry.given for entry in played.entries}
    typed = [name for name in deal.names if given[name] in ("points", "nothing")]
    loose = [name for name in deal.names if given[name] == "loose"]
    if "cards" in given.values() and rules.layoffs and close.outcome != "stock_out":
        if typed:
            reasons.append(reason("points_offer_no_melds", players=typed))
        if loose and any(given[name] == "cards" for name in deal.names[1:]):
            reasons.append(reason("loose_offer_no_melds", players=loose))
    return reasons


def _overlooked(deal: Deal, play: Playout) -> Iterator[Reason]:
    """Cards given as loose that could have been melded or laid off. They count all the same."""
    close, rules, table = play.close, deal.rules, final_table(play)
    if not close.scores or stops_melds(rules, close):
        return
    for index, seat in enumerate(deal.seats):
        for meld in arrangements(seat.left, MeldRules.of(rules))[0][0]:
            cards = [str(laid.held.card) for laid in meld.cards]
            yield reason("loose_cards_meld", player=seat.name, cards=cards)
        for held in dict.fromkeys(seat.left):
            answers = WhyNot(deal, play, table, index).answers(held)
            for fits in [answer for answer in answers if answer.code == "as_the_table_lies"][:1]:
                place = fits["meld"]
                yield reason(
                    "loose_card_fits", player=seat.name, card=str(held.card), place=place, onto=place["owner"]
                )
