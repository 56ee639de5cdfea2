"""The terms on which a bot asks for matches, and those that it accepts."""

import argparse
from collections.abc import Mapping, Sequence
from itertools import product
from typing import Any

from attrs import frozen

from gamelobby.catalog.discovery import LOBBY_OPTIONS, discover
from gamelobby.match.clocks import Control, control_of
from gamelobby.match.terms import spell_value
from gamelobby.replies import GameInfo
from gamelobby.rules import Flag

RATED = {"yes": ("yes",), "no": ("no",), "either": ("no", "yes")}


@frozen
class Clocks:
    """Those from `low` to `high`, in both their time and their increment. None is no clock."""

    low: Control | None
    high: Control | None

    @classmethod
    def parse(cls, text: str) -> "Clocks":
        if (folded := text.casefold().replace(" ", "")) == "off":
            return cls(None, None)
        first, dots, last = folded.partition("..")
        low, high = control_of(first), control_of(last if dots else first)
        if not (low and high):
            examples = "5m+3s, 2s/move, off, or a range such as 1m+0s..15m+10s"
            raise argparse.ArgumentTypeError(f"{text!r} is not a clock, such as {examples}")
        if not (clocks := cls(low, high)).hold(low):
            cause = "must go from less time to more, and both ends must be of one kind"
            raise argparse.ArgumentTypeError(f"the range {text!r} {cause}")
        return clocks

    def hold(self, clock: Control | None) -> bool:
        low, high = self.low, self.high
        if not (clock and low and high):
            return clock == low
        if len({each.increment_ms is None for each in (low, clock, high)}) > 1:
            return False
        least, more, most = (each.increment_ms or 0 for each in (low, clock, high))
        return low.start_ms <= clock.start_ms <= high.start_ms and least <= more <= most

    def __str__(self) -> str:
        return str(self.low or "off") if self.low == self.high else f"{self.low} to {self.high}"


@frozen
class Request:
    game: str
    options: Mapping[str, str]

    @classmethod
    def parse(cls, words: str) -> "Request":
        game, *options = words.split()
        return cls(game, dict(option.partition("=")[::2] for option in options))

    def __str__(self) -> str:
        return " ".join([self.game, *map("=".join, self.options.items())])


@frozen(kw_only=True)
class Wanted:
    games: Sequence[str]
    options: Mapping[str, str]
    clocks: Sequence[Clocks]
    """With none, any will do."""
    rated: str | None
    """A key of RATED."""
    is_strict: bool
    """Whether each option of a game must be as given, or else at its default."""
    known: Mapping[str, GameInfo]

    def requests(self) -> list[Request]:
        clocks = [{"clock": str(each.low or "off")} for each in self.clocks] or [{}]
        ratings = [{"rated": each} for each in RATED[self.rated]] if self.rated else [{}]
        return [
            Request(game, self._options_of(game) | clock | rated)
            for game, clock, rated in product(self.games, clocks, ratings)
        ]

    def objection_to(self, game: str, options: Mapping[str, Any]) -> str | None:
        """A sentence for whoever has asked for these terms. `options` may leave out defaults."""
        spelled = {name: spell_value(name, value) for name, value in options.items()}
        if game not in self.games:
            return f"I play only {', '.join(self.games)}."
        clock = control_of(spelled.get("clock", "off"))
        if self.clocks and not any(each.hold(clock) for each in self.clocks):
            return f"I play only with these clocks: {', '.join(map(str, self.clocks))}."
        if self.rated and spelled.get("rated", "no") not in RATED[self.rated]:
            return f"I play only with rated={self.rated}."
        return self._objection_to_options(game, spelled) if self.is_strict else None

    def _objection_to_options(self, game: str, asked: dict[str, str]) -> str | None:
        listed = self.known[game].options if game in self.known else []
        defaults = {each.name: spell_value(each.name, each.default) for each in listed}
        flags = {each.name for each in listed if each.kind == "flag"}
        for name, value in (defaults | self._options_of(game)).items():
            if name in flags:
                value = spell_value(name, Flag(name, False).parse(value.casefold()))
            theirs = asked.get(name, defaults.get(name, ""))
            if name not in LOBBY_OPTIONS and theirs.casefold() != value.casefold():
                return f"I play {game} only with {name}={value}."
        return None

    def _options_of(self, game: str) -> dict[str, str]:
        """Without those that only others of its games have. The server names any unknown one."""
        names = {
            each: {option.name for option in self.known[each].options}
            for each in self.games
            if each in self.known
        }
        foreign = set().union(*names.values()) - names[game] if game in names else set()
        return {name: value for name, value in self.options.items() if name not in foreign}


def name_on_server(typed: str, known: Mapping[str, GameInfo], rules: Sequence[str]) -> str:
    """A game may have another name, such as othello, unless the server has a game of that name."""
    name = typed.casefold()
    return name if name in known else discover(rules).games.aliases.get(name, name)
