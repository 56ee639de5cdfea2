"""Opening a bot of any kind by its name."""

from collections.abc import Iterable
from pathlib import Path

from gamelobby.catalog.discovery import LoadError
from gamelobby.match.clocks import control_of

from . import gomocup
from .driver import Bot, BotFailed, Setting
from .hosted import HostedBot
from .plain import PlainBot
from .specs import Spec, find_program, parse

__all__ = ["Bot", "BotFailed", "bot_for", "checked_spec", "open_bot"]

_KINDS: dict[str, type[Bot]] = {
    "python": HostedBot,
    "house": HostedBot,
    "exec": PlainBot,
    "gomocup": gomocup.GomocupBot,
}


def open_bot(spec: str, game: str, *, rules: Iterable[str] = (), clock: str = "off") -> Bot:
    """A bot to use in a `with` block. Raises LoadError.

    Call its `start` before each match, or the match's clock pays for starting its process.
    `clock` is the table's option, from which a Gomocup engine learns how to spend its time.
    """
    files = tuple(str(Path(file).resolve()) for file in rules)
    return bot_for(checked_spec(spec, game), Setting(game, files, control_of(clock)))


def checked_spec(text: str, game: str, folder: Path | None = None) -> Spec:
    """Raises LoadError. A program that has its own folder may be yet to be built."""
    spec = parse(text, folder)
    if spec.kind == "gomocup" and game != gomocup.GAME:
        raise LoadError(f"a Gomocup engine plays only {gomocup.GAME}, not {game}")
    if spec.kind in ("exec", "gomocup") and folder is None:
        find_program(spec.words[0])
    return spec


def bot_for(spec: Spec, setting: Setting) -> Bot:
    return _KINDS[spec.kind](spec, setting)
