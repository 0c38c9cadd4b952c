"""A game's house rules: a frozen dataclass, each field of which is declared once with all its facts."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field, fields, replace
from functools import cache
from typing import Any, ClassVar, NamedTuple, Self, TypeVar

from scorer.errors import InvalidInput
from scorer.input.fields import one_of, whole_number
from scorer.input.text import folded, quoted
from scorer.messages import N_
from scorer.reasons import Json

T = TypeVar("T")


@dataclass(frozen=True)
class Option:
    """What an option is called, and its values: one of `choices`, or else a number from `low` to `high`."""

    section: str
    label: str
    help: str
    #: Each value with its label.
    choices: Mapping[Any, str] = field(default_factory=dict)
    low: int = 0
    high: int = 0
    #: For a number that may be None: a usual value when it is on, and what None is called.
    suggested: int | None = None
    off: str = N_("off")
    #: For a number: the values that the page offers in place of a field.
    usual: tuple[int, ...] = ()

    def read(self, name: str, value: object) -> object:
        if value is None and self.suggested is not None:
            return None
        if self.choices:
            return one_of(value, name, self.choices)
        try:
            number = whole_number(value)
        except InvalidInput:
            number = None
        if number is None or not self.low <= number <= self.high:
            raise InvalidInput("out_of_range", field=name, low=self.low, high=self.high, text=quoted(value))
        return number

    def choice(self, choices: Mapping[T, str]) -> T:
        """A field that holds one of these. The first is the default."""
        return field(default=next(iter(choices)), metadata={"option": replace(self, choices=choices)})

    def switch(self, default: bool) -> bool:
        labels = {True: N_("yes"), False: N_("no")}
        return self.choice({default: labels[default]} | labels)

    def number(self, default: int, *, low: int, high: int, usual: tuple[int, ...] = ()) -> int:
        return field(default=default, metadata={"option": replace(self, low=low, high=high, usual=usual)})

    def optional_number(self, *, low: int, high: int, suggested: int, off: str = off) -> int | None:
        """A field that is off by default."""
        option = replace(self, low=low, high=high, suggested=suggested, off=off)
        return field(default=None, metadata={"option": option})


class Preset(NamedTuple):
    label: str
    #: How it plays, in a few words.
    summary: str
    #: Where it differs from the defaults.
    changes: Mapping[str, object]


class Answer(NamedTuple):
    label: str
    #: What else it means for the game.
    help: str
    #: The options that it sets. Rules give this answer if they have the first of these values.
    values: Mapping[str, object]


class Question(NamedTuple):
    """Something that any player can say about how their table plays."""

    text: str
    #: The first is what the default rules give.
    answers: tuple[Answer, ...]


@dataclass(frozen=True)
class Ending:
    """How totals end a game."""

    over_at: int
    #: Whether going over puts that player out, and not ends the game.
    knockout: bool = False
    reentries: int = 0
    wins_at: int | None = None
    #: The game also ends after this many deals.
    max_rounds: int | None = None


@dataclass(frozen=True, kw_only=True)
class Rules:
    #: The options that tables most often differ on, under their headings. The page folds the rest away.
    main_options: ClassVar[Mapping[str, tuple[str, ...]]] = {}

    def __post_init__(self) -> None:
        for name, option in self.options().items():
            object.__setattr__(self, name, option.read(name, getattr(self, name)))

    @property
    def ending(self) -> Ending:
        raise NotImplementedError

    @classmethod
    @cache
    def options(cls) -> dict[str, Option]:
        return {option.name: option.metadata["option"] for option in fields(cls)}

    @classmethod
    def presets(cls) -> Mapping[str, Preset]:
        """The first is the default. A game with only an option or two has none."""
        return {}

    @classmethod
    def questions(cls) -> tuple[Question, ...]:
        """What the page asks to choose the rules. By default it is which preset, if there are any."""
        names = dict.fromkeys(name for preset in cls.presets().values() for name in preset.changes)
        answers = tuple(
            Answer(preset.label, preset.summary, {name: getattr(cls.preset(key), name) for name in names})
            for key, preset in cls.presets().items()
        )
        return (Question(N_("Rules"), answers),) if names else ()

    @classmethod
    def preset(cls, name: str, /, **changes: object) -> Self:
        """A preset, with any options changed."""
        if folded(name) not in cls.presets():
            raise InvalidInput("unknown_rules", text=quoted(name), choices=list(cls.presets()))
        return cls._built(folded(name)).changed(changes)

    @classmethod
    @cache
    def _built(cls, preset: str) -> Self:
        return cls().changed(cls.presets()[preset].changes)

    def changed(self, changes: Mapping[str, object]) -> Self:
        for name in changes:
            if name not in self.options():
                raise InvalidInput("unknown_option", text=quoted(name), choices=list(self.options()))
        return replace(self, **changes) if changes else self

    @classmethod
    def from_json(cls, value: object) -> Self:
        """From a preset's name, or from options with the `preset` that they change."""
        if isinstance(value, cls):
            return value
        default = next(iter(cls.presets()), None)
        if value is None or isinstance(value, Mapping):
            changes = {str(name): item for name, item in (value or {}).items()}
            start = cls.preset(str(changes.pop("preset", None) or default)) if default else cls()
            return start.changed(changes)
        if not default:
            raise InvalidInput("not_for_this_game", field=f"rules: {quoted(value)}")
        return cls.preset(str(value))

    def differences(self, other: Rules) -> list[str]:
        return [name for name in self.options() if getattr(self, name) != getattr(other, name)]

    @property
    def closest_preset(self) -> str | None:
        return min(self.presets(), key=lambda name: len(self.differences(self._built(name))), default=None)

    def to_json(self) -> Json:
        """Every option, and the preset that is closest."""
        values = {name: getattr(self, name) for name in self.options()}
        return {"preset": self.closest_preset, **values} if self.presets() else values
