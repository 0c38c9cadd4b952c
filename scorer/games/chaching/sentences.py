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
    "dollar_never_zero": N_("A $ must stand for 1, 5, 10, 25 or 50. It is never 0."),
    "target_changed": N_(
        "The target changed during the round (it was {earlier}). The last one, {target}, counts."
    ),
}
