"""House rules that the table has saved under a name."""

from scorer.ledger.saved_rules import NamedRules
from web.play.service import Play


def saved(play: Play) -> list[NamedRules]:
    return play.ledger.saved_rules.all()


def resolve(play: Play, rules: object) -> object:
    """The options that were saved under this name. Anything else is given back as it is."""
    return play.ledger.saved_rules.resolve(rules)


def save(play: Play, named: NamedRules, *, replace: bool) -> None:
    play.ledger.saved_rules.save(named, replace=replace)


def delete(play: Play, name: str) -> None:
    play.ledger.saved_rules.delete(name)
