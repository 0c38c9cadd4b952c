"""From the plays that a search found to a ruling, with its reasons and comparisons."""

from collections.abc import Iterator

from scorer.games.chinchon.alternatives import as_choice, best_play, equal_choice, proposals
from scorer.games.chinchon.closing import faults
from scorer.games.chinchon.deal import Deal, Play, stops_melds
from scorer.games.chinchon.decided_by import decided_by
from scorer.games.chinchon.findings import ChinchonFindings
from scorer.games.chinchon.melds import HAND_SIZE, MeldRules, arrangements
from scorer.games.chinchon.report import Report
from scorer.games.chinchon.table import final_table
from scorer.games.chinchon.why import WhyNot
from scorer.input.rounds import Round
from scorer.input.text import folded
from scorer.reasons import Reason, reason
from scorer.ruling import Ruling, Score

NAME = "chinchon"


def _points(played: Round, deal: Deal, play: Play) -> dict[str, int]:
    """Everyone's points, in the order given."""
    outcome, penalty = play.close.outcome, deal.rules.wrong_close_penalty
    if outcome == "invalid_close":
        return {name: penalty * (name == played.closer) for name in played.names} if penalty else {}
    found = dict(zip(deal.names, play.points, strict=True))
    return {
        e.name: found[e.name] if e.points is None or outcome == "chinchon" else e.points
        for e in played.entries
    }


def ruling_on(played: Round, deal: Deal, plays: list[Play], notes: list[Reason], packs: int) -> Ruling:
    """The ruling on the play that the round's `choice` names, or else on the first."""

    def points(play: Play) -> dict[str, int]:
        return _points(played, deal, play)

    play = next((play for play in plays if as_choice(points(play)) == played.fields.get("choice")), plays[0])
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
        best_play=best[1].adding(points=points(best[0])) if best else None,
        decided_by=tuple(decided_by(deal, play)),
        feat=outcome == "all_melded" and _is_chinchon(played, play),
    )
    winner = played.closer if outcome == "chinchon" else None
    reasons = (*_reasons(played, deal, play), *notes, *_overlooked(deal, play))
    return Ruling(NAME, outcome, played.closer, scores, reasons, winner, findings=findings)


def _is_chinchon(played: Round, play: Play) -> bool:
    """Whether the closer has a natural run of seven, which is a feat even where it does not win."""
    laid = any(len(meld.cards) == HAND_SIZE and not meld.wilds for meld in play.moves[0].melds)
    declared = folded(str(played.fields.get("declared"))) == "chinchon"
    return laid or declared or play.close.option == "chinchon_score"


def _reasons(played: Round, deal: Deal, play: Play) -> list[Reason]:
    close, rules = play.close, deal.rules
    if close.outcome == "invalid_close":
        reasons = [reason("invalid_close", player=played.closer)]
        if not deal.told:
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


def _overlooked(deal: Deal, play: Play) -> Iterator[Reason]:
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
                yield reason("loose_card_fits", player=seat.name, card=str(held.card), place=fits["meld"])
