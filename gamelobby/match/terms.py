"""What is played at a table: a game, with a value for each of its options and the lobby's."""

from collections.abc import Mapping, Sequence
from typing import Any

from attrs import field, frozen

from gamelobby.catalog.discovery import Shelf, Unavailable
from gamelobby.common.refusals import Refused
from gamelobby.common.text import did_you_mean, harmless, quoted
from gamelobby.rules import Choice, Flag, Game, Level, Option, Text
from gamelobby.rules.hosting import LEVELS

from . import seeds
from .clocks import ClockOption, control_of, parse_ms

ABSENCE_SECONDS = 60
_DAY_MS = 86_400_000


@frozen
class Duration(Option):
    """Whole seconds."""

    least: int = 1

    @property
    def allowed(self) -> str:
        return f"a time from {self.least}s to 24h, such as 90s or 5m"

    def parse(self, text: str) -> int | None:
        ms = parse_ms(text, "s")
        return round(ms / 1000) if ms is not None and 1000 * self.least <= ms <= _DAY_MS else None


@frozen
class Terms:
    """Two requests can be paired if their terms are equal."""

    game: str
    options: dict[str, Any] = field(eq=lambda options: frozenset(options.items()))
    seed: str | None = None
    """A seed that an operator fixed. The options, which all can see, say only `seed=fixed`."""

    # These are worked out once, since every match asks for them many times.
    rated: bool = field(init=False, eq=False)
    bot: Level | None = field(init=False, eq=False)
    is_slow: bool = field(init=False, eq=False)

    @rated.default
    def _is_rated(self) -> bool:
        return bool(self.options["rated"])

    @bot.default
    def _house_level(self) -> Level | None:
        level: Level = self.options["bot"]
        return level if level in LEVELS else None

    @is_slow.default
    def _has_a_slow_clock(self) -> bool:
        control = control_of(self.options["clock"])
        return control is not None and control.is_slow

    @property
    def private(self) -> bool:
        return bool(self.options["private"])

    @property
    def absence(self) -> int:
        return int(self.options["absence"])


class Menu:
    """The games on offer, and the reading and spelling of their terms."""

    def __init__(
        self, games: Mapping[str, Game[Any]], absence_seconds: int = ABSENCE_SECONDS
    ) -> None:
        self.games = games if isinstance(games, Shelf) else Shelf(games.values())
        self.families = self.games.families
        self.lobby_options: Sequence[Option] = (
            Choice("bot", "none", (*LEVELS, "none"), help="A house bot takes the other seat."),
            Flag("private", False, help="Only those who are invited can see the table."),
            Duration("absence", absence_seconds, help="How long a seat waits for you."),
            ClockOption("clock", "off", help="A time and an increment, or a time for each move."),
            Flag("rated", False, help="The result moves the ratings of two registered players."),
        )

    def game(self, name: str) -> Game[Any]:
        try:
            return self.games.asked_for(name)
        except Unavailable as error:
            raise Refused("bad_argument", harmless(error.args[0]), "games") from None
        except KeyError:
            cause, guess = f"There is no game called {quoted(name)}.", self.games.guess(name)
            raise Refused("bad_argument", cause, "games", advice=guess.lstrip()) from None

    def rules_of(self, name: str, version: int) -> Game[Any] | None:
        """A game at a match's version. Failing that, the newest still says what kind it is."""
        return self.games.at_version(name, version) or self.games.get(name)

    def terms(self, name: str, given: Mapping[str, str], *, by_operator: bool = False) -> Terms:
        game = self.game(name)
        options = self._options(game.name)
        values = {key: option.default for key, option in options.items()}
        seed = None
        for key, text in given.items():
            if key == "seed":
                if not by_operator:
                    raise Refused(
                        "bad_argument", "Players cannot fix a seed.", typed="Leave seed= out."
                    )
                seed, values[key] = seeds.from_text(text), "fixed"
                continue
            if key not in options:
                raise Refused(
                    "bad_argument",
                    f"{game.name} has no option {quoted(key)}.",
                    f"help {game.name}",
                    advice=did_you_mean(key, options).lstrip(),
                )
            values[key] = parsed(options[key], text)
        try:
            values.update(game.check_options(own_options(game, values)))
        except ValueError as error:
            raise Refused("bad_argument", harmless(str(error)), f"help {game.name}") from error
        if not all(isinstance(value, str | int) for value in values.values()):
            raise TypeError(f"{game.name} has an option that is no string, integer or boolean")
        terms = Terms(game.name, values, seed)
        if terms.rated and (terms.bot or terms.private or terms.seed):
            raise Refused(
                "bad_argument",
                "A rated match is public, between two accounts, with fresh dice.",
                typed="Leave out rated=, or else bot=, private= and seed=.",
            )
        return terms

    def spell(self, game: str, options: Mapping[str, Any]) -> str:
        """The words that ask for these terms, without defaults: "chess private=yes"."""
        known = self._options(game)
        return " ".join(
            [game]
            + [
                f"{key}={spell_value(key, value)}"
                for key, value in options.items()
                if key not in known or value != known[key].default
            ]
        )

    def words(self, terms: Terms) -> str:
        return self.spell(terms.game, terms.options)

    def _options(self, name: str) -> dict[str, Option]:
        own = self.games[name].options if name in self.games else ()
        return {option.name: option for option in (*own, *self.lobby_options)}


def parsed(option: Option, text: str) -> Any:
    text = text if isinstance(option, Text) and option.keeps_case else text.casefold()
    if (value := option.parse(text)) is None:
        raise Refused(
            "bad_argument", f"{option.name} must be {option.allowed}, not {quoted(text)}."
        )
    return value


def own_options(game: Game[Any], options: Mapping[str, Any]) -> dict[str, Any]:
    """The part of a table's options that is the game's."""
    return {option.name: options.get(option.name, option.default) for option in game.options}


def spell_value(name: str, value: object) -> str:
    if name == "absence":
        return f"{value}s"
    return ("yes" if value else "no") if isinstance(value, bool) else str(value)
