"""The sentence for each reason code. `sentences` says how each fact in braces is written."""

from scorer.messages import N_
from web.wording.catalogue import Plural

HEADLINES: dict[str, str | Plural] = {
    "closed": Plural(
        "{player} closes with {points} point.", "{player} closes with {points} points.", "points"
    ),
    "all_melded": N_("{player} closes with all seven cards melded, and scores {points}."),
    "chinchon": N_("Chinchón! {player} has a run of seven, and wins the game."),
    "wild_chinchon": N_("{player} has a run of seven with a wild, and scores {points}."),
    "invalid_close": N_("{player} cannot close with these cards."),
    "went_out": N_("{player} goes out, making the target of {target}."),
    "went_out_unseen": N_("{player} goes out."),
    "misplay": N_("Misplay: {player} cannot make {target}, and scores it as a penalty. The others score 0."),
    "typed_points": N_("The points were typed in, and are not checked against the rules."),
    "may_close_closed": Plural(
        "Yes, you may close, with {points} point.", "Yes, you may close, with {points} points.", "points"
    ),
    "may_close_all_melded": N_("Yes: all seven cards meld, which scores {points}."),
    "may_close_chinchon": N_("Yes, and it is a chinchón: it wins the game."),
    "may_close_wild_chinchon": N_("Yes: a run of seven with a wild, which scores {points}."),
    "may_not_close": N_("No, you may not close with this."),
    "makes_target": N_("Yes, this makes {target}."),
    "misses_target": N_("No, this cannot make {target}."),
}

NOTES: dict[str, str | Plural] = {
    "too_many_loose": N_(
        "At best {cards} stay loose, and the closer may keep only one card, worth up to {most}."
    ),
    "loose_too_high": Plural(
        "At best {cards} stays loose. It is worth {points}, and the most allowed is {most}.",
        "At best {cards} stay loose. They add up to {points}, and the most allowed is {most}.",
        "cards",
    ),
    "close_goes_over": N_(
        "Keeping {cards} loose would make a total of {total}, and {limit} is over the limit."
    ),
    "one_card_away": N_("Drawing {any_card} would be enough to close."),
    "play_goes_on": N_("Nothing is scored, and play goes on."),
    "wrong_close_penalty": N_("{player} takes the table’s penalty of {points}, and play goes on."),
    "not_in_first_turn": N_("Nobody may close until everyone has had a first turn."),
    "discard": N_("The best discard is {card}."),
    "points_offer_no_melds": Plural(
        "No cards were given for {players}, so that hand offers no melds to lay off onto.",
        "No cards were given for {players}, so those hands offer no melds to lay off onto.",
        "players",
    ),
    "points_not_used": N_("The points typed for {players} do not count in a round that ends this way."),
    "worked_out": Plural(
        "{count} card in front of {onto} can only be a lay-off by {by}.",
        "{count} cards in front of {onto} can only be lay-offs by {by}.",
        "count",
    ),
    "more_equal_choices": N_(
        "There are too many equally good plays to list them all. Pin the melds and wilds as they were laid."
    ),
    "dollars_stood_for": Plural("The $ stands for {values}.", "The $ cards stand for {values}.", "values"),
    "nearest_totals": Plural(
        "The nearest total that these cards make is {totals}.",
        "The nearest totals that these cards make are {totals}.",
        "totals",
    ),
    "dollar_never_zero": N_("A $ must stand for 1, 5, 10, 25 or 50. It is never 0."),
    "target_changed": N_(
        "The target changed during the round (it was {earlier}). The last one, {target}, counts."
    ),
    "equal_choice": N_("Just as good: {moves}. Then {changes}."),
    "best_play": N_("Best play: {moves}. Then {changes}."),
    "lies_otherwise": N_("The cards of {player} lie as {melds}. If they were really laid so, {changes}."),
    "decided_by": N_("House rule “{option}”: {value}."),
}

#: Each of these follows the name of the meld that it is about, where it is about one.
WHY_NOT: dict[str, str | Plural] = {
    "gap": Plural("{missing} is missing between.", "{missing} are missing between.", "missing"),
    "gap_of_48": N_("{missing} are missing between. The jack follows the 7 only in the 40-card deck."),
    "no_wrap": N_("runs do not wrap round from the king to the ace."),
    "group_full": N_("the group has four cards already."),
    "run_complete": N_("the run is complete, from the ace to the king."),
    "place_taken": N_("{by}, earlier in turn, took that place with {card}."),
    "place_taken_first": N_("{by} took that place first, with {card}."),
    "wild_holds_place": N_("a wild stands for {card} there, and wilds on the table stay where they are."),
    "already_in_run": N_("{card} is in it already, and a place in a run is filled only once."),
    "own_meld": N_("lay-offs go on other players’ melds, not on one’s own."),
    "closed_with_all": N_("{player} closed with all seven, so nobody lays off."),
    "not_onto_closer": N_("{player} closed with all seven, so nobody lays off onto the closer’s melds."),
    "nobody_else_melds": N_("{player} closed with a run of seven, so nobody else melds or lays off."),
    "closer_may_not": N_("{player} closed, and the closer does not lay off."),
    "no_second_turn": N_("{player} laid down first, and play does not go round again."),
    "not_on_table_yet": N_(
        "it was not on the table yet when {player} played, and play does not go round again."
    ),
    "built_later": N_("{by} added {card} only after {player} had played, and play does not go round again."),
    "wild_not_laid_off": N_("a wild may not be laid off."),
    "too_many_wilds": Plural(
        "a meld may hold only {most} wild.", "a meld may hold only {most} wilds.", "most"
    ),
    "struck": N_("it fits, but that lay-off was struck because nobody made it."),
    "as_the_table_lies": N_("it fits, but the cards on the table show that it was not laid there."),
    "no_meld_near": N_("{card} is not near any meld on the table."),
    "loose_cards_do_not_meld": N_(
        "{cards} would meld, but loose cards of different players never form a new meld."
    ),
    "nothing_laid_after_chinchon": N_("{player} won with a chinchón, so nothing else is laid down."),
    "nothing_laid_after_invalid_close": N_("{player} has no legal close, so nothing is laid down yet."),
}

GAME: dict[str, str | Plural] = {
    "went_over": N_("{player} reaches the limit, with {total}."),
    "put_out": N_("{player} is out, with {total}."),
    "reentered": N_("{player} goes over with {over}, and re-enters at {total}."),
    "tied": N_("{players} tie for first place with {total}. Play one more round, or name the winner."),
    "won_outright": N_("{player} wins with a chinchón."),
    "won_lowest": N_("{player} wins with the lowest total, {total}."),
    "won_low": N_("{player} wins by getting down to {total}."),
    "won_last_in": N_("{player} wins as the last one left."),
    "won_tie_break": N_("{player} wins after the extra round, with {total}."),
    "won_named": N_("{player} is named the winner of the tie."),
    "did_start": N_("Game started by {players}"),
    "did_round": N_("Round {number} recorded"),
    "did_edit": N_("Round {number} edited"),
    "did_remove": N_("Round {number} removed"),
    "did_undo": N_("Undone: {what}"),
    "did_join": N_("{player} joined"),
    "did_leave": N_("{player} left"),
    "did_stay_out": N_("{player} chose not to re-enter"),
    "did_winner": N_("{player} named as the winner"),
    "did_end": N_("Game ended early"),
    "did_dealer": N_("The deal passed to {player}"),
    "did_rules": N_("House rules changed: {options}"),
    "points_changed": N_("Round {number}: {player} scores {new} instead of {old}."),
    "total_changed": N_("The total of {player} goes from {old} to {new}."),
    "now_out": N_("{player} is out after round {number}."),
    "now_back_in": N_("{player} is back in the game."),
    "now_reenters": N_("{player} goes over the limit in round {number}, and re-enters."),
    "now_no_reentry": N_("{player} no longer re-enters in round {number}."),
    "now_not_counted": Plural(
        "The points of {player} in round {numbers} are kept, but do not count.",
        "The points of {player} in rounds {numbers} are kept, but do not count.",
        "numbers",
    ),
    "now_absent": Plural(
        "{player} did not play round {numbers}, and has no points in it.",
        "{player} did not play rounds {numbers}, and has no points in them.",
        "numbers",
    ),
    "now_won": N_("The game ends after round {number}, and {player} wins."),
    "now_tied": N_("{players} tie for first place."),
    "now_goes_on": N_("The game is no longer over."),
    "now_not_counting": Plural(
        "Round {numbers} is kept, but does not count.",
        "Rounds {numbers} are kept, but do not count.",
        "numbers",
    ),
    "now_counting": Plural("Round {numbers} counts again.", "Rounds {numbers} count again.", "numbers"),
}

REASONS = HEADLINES | NOTES | WHY_NOT | GAME
