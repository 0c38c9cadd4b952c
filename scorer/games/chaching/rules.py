"""The house rules of Cha-Ching, and the dice that set its target."""

from dataclasses import dataclass
from itertools import product

from scorer.errors import InvalidInput
from scorer.games.rules import Ending, Option, Rules
from scorer.input.fields import Fields, whole_number
from scorer.input.text import quoted
from scorer.messages import N_

#: The black die gives the tens, and is rolled again on a 0. The white die gives the units.
DICE = (range(1, 10), range(10))
_TARGETS = {dice: 10 * dice[0] + dice[1] for dice in product(*DICE)}


@dataclass(frozen=True, kw_only=True)
class ChaChingRules(Rules):
    over_at: int = Option(
        N_("The end"), N_("The game ends at"), N_("When anyone reaches it, the lowest total wins.")
    ).number(1000, low=10, high=10000, usual=(100, 300, 500, 1000))
    dollar_copies_chaching: bool = Option(
        N_("The cards"),
        N_("A $ may copy a CHA-CHING card"),
        N_("As a penalty, a $ then costs 50 in a hand with a CHA-CHING card."),
    ).switch(False)

    @property
    def ending(self) -> Ending:
        return Ending(self.over_at)


def read_target(value: object) -> int:
    """A number, or the black die and the white die."""
    if isinstance(value, list | tuple):
        dice = tuple(map(whole_number, value))
        if dice not in _TARGETS:
            raise InvalidInput("bad_dice", text=quoted(list(dice)))
        return _TARGETS[dice]
    if (target := whole_number(value)) not in _TARGETS.values():
        raise InvalidInput("bad_target", text=target)
    return target


def read_targets(fields: Fields, *, needed: bool) -> list[int]:
    """Each target that the round had. The last one counts."""
    targets = [read_target(value) for value in fields.listed("targets")]
    if "target" in fields:
        last = read_target(fields["target"])
        if not targets or targets[-1] != last:
            targets.append(last)
    if needed and not targets:
        raise InvalidInput("no_target")
    return targets
