"""The English for each reason that Chinchón gives."""

from scorer.messages import N_, Plural, Sentence

SENTENCES: dict[str, Sentence] = {
    # Headlines
    "closed": Plural(
        "{player} closes with {points} point.", "{player} closes with {points} points.", "points"
    ),
    "all_melded": N_("{player} closes with all seven cards melded, and scores {points}."),
    "chinchon": N_("Chinchón! {player} has a run of seven, and wins the game."),
    "scored_chinchon": N_("Chinchón! {player} has a run of seven, and scores {points}."),
    "stock_out": N_("The stock ran out. Everyone melds their own cards, and nobody lays off."),
    "wild_chinchon": N_("{player} has a run of seven with a wild, and scores {points}."),
    "invalid_close": N_("{player} cannot close with these cards."),
    "may_close_closed": Plural(
        "Yes, you may close, with {points} point.", "Yes, you may close, with {points} points.", "points"
    ),
    "may_close_all_melded": N_("Yes: all seven cards meld, which scores {points}."),
    "may_close_chinchon": N_("Yes, and it is a chinchón: it wins the game."),
    "may_close_scored_chinchon": N_("Yes, and it is a chinchón, which scores {points}."),
    "may_close_wild_chinchon": N_("Yes: a run of seven with a wild, which scores {points}."),
    "may_not_close": N_("No, you may not close with this."),
    "may_lay_off": N_("Yes, {card} can go there."),
    "may_not_lay_off": N_("No, {card} cannot go there."),
    "won_by_chinchon": N_("{player} wins with a chinchón."),
    # Notes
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
    "points_offer_no_melds": Plural(
        "No cards were given for {players}, so that hand offers no melds to lay off onto.",
        "No cards were given for {players}, so those hands offer no melds to lay off onto.",
        "players",
    ),
    "loose_offer_no_melds": N_("Only the loose cards of {players} were given, so nobody lays off onto them."),
    "loose_card_fits": N_("{player} counts {card} as loose, but it would fit {place}."),
    "loose_cards_meld": N_("{player} counts {cards} as loose, but they make a meld."),
    "would_fit": N_("It would fit if the meld was laid as {melds}."),
    "would_not_fit": N_("It would not fit if the meld was laid as {melds}."),
    "unless_all_melded": N_("But nobody lays off if the closer melded all seven."),
    "unless_on_all_melded": N_("But not if it is the meld of a closer who melded all seven."),
    "even_swap": N_("If {player} laid off {cards} and was given {received}, {changes}."),
    "worked_out": Plural(
        "{count} card in front of {onto} can only be a lay-off by {by}.",
        "{count} cards in front of {onto} can only be lay-offs by {by}.",
        "count",
    ),
    "counted_as_layoff": Plural(
        "{count} card in front of {onto} is counted as a lay-off by {by}.",
        "{count} cards in front of {onto} are counted as lay-offs by {by}.",
        "count",
    ),
    "going_by_the_table": N_(
        "The cards that lie apart from the melds of {player} count as loose. If that is wrong, pin the melds."
    ),
    "more_equal_choices": N_(
        "There are too many equally good plays to list them all. Pin the melds and wilds as they were laid."
    ),
    "equal_choice": N_("Just as good: {moves}. Then {changes}."),
    "best_play": N_("Best play: {moves}. Then {changes}."),
    "lies_otherwise": N_("The cards of {player} lie as {melds}. If they were really laid so, {changes}."),
    # What a pin says
    "pinned_melds": N_("The melds of {player} are as they were laid"),
    "pinned_together": N_("{player} laid down {cards}"),
    "pinned_wild": N_("A wild of {player} stands for {card}"),
    "pinned_strike": N_("{player} did not lay off {card}"),
    # Why a card was not laid off. Each follows the name of its meld, where it is about one.
    "gap": Plural("{missing} is missing between.", "{missing} are missing between.", "missing"),
    "gap_of_48": N_("{missing} are missing between. The jack follows the 7 only in the 40-card deck."),
    "other_suit": N_("a run takes only cards of its own suit."),
    "other_rank": N_("a group takes only cards of its own rank."),
    "far_from_run": N_("a run takes only the next card at either end."),
    "no_layoffs": N_("under these rules nobody lays off."),
    "nobody_closed": N_("nobody lays off when the stock runs out."),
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
