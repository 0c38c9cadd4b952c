"""Each card game as it describes itself. The scripts know nothing else about one."""

from typing import Any

from scorer.games import GAMES
from scorer.games.base import CardGame
from scorer.games.rules import Option
from scorer.reasons import Json
from web.play.photos.sample import sample_hands
from web.wording import Words

#: The recogniser was trained on drawings of these games' cards, and never on the printed ones.
_UNSEEN_DECKS = ("chaching",)


def card_games(words: Words) -> Json:
    return {name: _described(game, words) for name, game in GAMES.items()}


def _described(game: CardGame[Any], words: Words) -> Json:
    _, rules = words.gettext, game.rules_type
    pack = game.pack(game.read_rules(), 1)
    return {
        "title": game.title,
        "clockwise": game.clockwise,
        "dice": [list(faces) for faces in game.dice],
        "pack_counts": game.pack_counts,
        "has_melds": game.has_melds,
        "unseen_deck": game.name in _UNSEEN_DECKS,
        "emblem": game.emblem,
        "sample_hands": sample_hands(game.name),
        # A list, as JavaScript would put the keys that are numbers first.
        "cards": [
            {
                "card": card,
                "name": words.names.card(card),
                "the": words.names.the_card(card),
                "copies": copies,
            }
            for card, copies in pack.items()
        ],
        "labels": {name: label and _(label) for name, label in game.labels._asdict().items()},
        "outcomes": {
            name: {"label": _(each.label), "failed": each.failed, "has_closer": each.has_closer}
            for name, each in game.outcomes.items()
        },
        "options": [_option(name, option, words) for name, option in rules.options().items()],
        "main_options": [
            {"heading": _(title), "names": names} for title, names in rules.main_options.items()
        ],
        "questions": [
            {
                "text": _(question.text),
                "answers": [
                    {"label": _(each.label), "help": _(each.help), "values": list(each.values.items())}
                    for each in question.answers
                ],
            }
            for question in rules.questions()
        ],
        "presets": [
            {
                "name": name,
                "label": _(preset.label),
                "summary": _(preset.summary),
                "rules": rules.preset(name).to_json(),
            }
            for name, preset in rules.presets().items()
        ],
        "rules": game.read_rules().to_json(),
    }


def _option(name: str, option: Option, words: Words) -> Json:
    _ = words.gettext
    first = next(iter(option.choices), None)
    return {
        "name": name,
        "label": _(option.label),
        "help": _(option.help),
        "section": _(option.section),
        "kind": "int" if first is None else "bool" if isinstance(first, bool) else "choice",
        "optional": option.suggested is not None,
        "min": option.low,
        "max": option.high,
        "usual": option.usual,
        "suggested": option.suggested,
        "choices": [{"value": value, "label": _(label)} for value, label in option.choices.items()],
    }
