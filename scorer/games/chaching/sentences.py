"""The English for each reason that Cha-Ching gives."""

from scorer.messages import N_, Plural, Sentence

SENTENCES: dict[str, Sentence] = {
    "went_out": N_("{player} goes out, making the target of {target}."),
    "went_out_unseen": N_("{player} goes out."),
    "misplay": N_("Misplay: {player} cannot make {target}, and scores it as a penalty. The others score 0."),
    "makes_target": N_("Yes, this makes {target}."),
    "misses_target": N_("No, this cannot make {target}."),
    "dollars_stood_for": Plural("The $ stands for {values}.", "The $ cards stand for {values}.", "values"),
    "nearest_totals": Plural(
        "The nearest total that these cards make is {totals}.",
        "The nearest totals that these cards make are {totals}.",
        "totals",
    ),
    "fell_short": N_("Good try: {total} is {off} short of {target}."),
    "went_past": N_("Good try: {total} is {off} more than {target}."),
    "dollar_never_zero": N_("A $ must stand for 1, 5, 10, 25 or 50. It is never 0."),
    "target_changed": N_(
        "The target changed during the round (it was {earlier}). The last one, {target}, counts."
    ),
    # The working
    "counting_up": N_("Counting up from the highest card: {steps}."),
    "dollar_makes_target": Plural(
        "The other cards make {rest}, so the $ is {values} to reach {target}.",
        "The other cards make {rest}, so the $ cards are {values} to reach {target}.",
        "values",
    ),
    "dollar_comes_nearest": Plural(
        "The other cards make {rest}, and a $ of {values} comes nearest to {target}.",
        "The other cards make {rest}, and $ cards of {values} come nearest to {target}.",
        "values",
    ),
    "chaching_adds_nothing": N_("A CHA-CHING card adds 0 towards the target."),
    "dollar_copies_highest": N_("A $ left in the hand copies its highest number card, the {worth}."),
    "dollar_copies_chaching": N_("A $ left in the hand copies the CHA-CHING card, which costs {worth}."),
    "dollar_copies_nothing": N_("A $ with no number card to copy costs 0."),
    "chaching_costs": N_("A CHA-CHING card left in the hand costs {worth}."),
}
