"""OpenSpiel's games, as `openspiel:NAME`. OpenSpiel is not imported until one is asked for."""

from difflib import get_close_matches
from importlib.util import find_spec
from textwrap import fill
from typing import Any

from gamelobby.catalog.discovery import Unavailable
from gamelobby.rules import Game

from .catalog import OPEN, REFUSED, SECRET

_NOT_INSTALLED = "OpenSpiel is not installed. It is an extra: pip install '.[openspiel]'"


class OpenSpiel:
    title = "OpenSpiel"

    @property
    def names(self) -> list[str]:
        return sorted([*OPEN, *SECRET]) if find_spec("pyspiel") else []

    @property
    def summary(self) -> str:
        return "chess, go, hex, poker and other games of OpenSpiel" if find_spec("pyspiel") else ""

    @property
    def manual(self) -> str:
        if not find_spec("pyspiel"):
            return _NOT_INSTALLED
        paragraphs = [
            "OpenSpiel's games for two players in turn. Type openspiel: before the name.",
            f"With nothing hidden: {', '.join(OPEN)}.",
            f"With secrets: {', '.join(SECRET)}.",
            f"Refused, for reasons that help gives: {', '.join(sorted(REFUSED))}.",
            "Try: help openspiel:hex, or play openspiel:hex bot=easy",
        ]
        return "\n\n".join(fill(paragraph, 78) for paragraph in paragraphs)

    def rules(self, name: str) -> type[Game[Any]]:
        try:
            from .loading import registered, rules_of, why_not
        except ImportError as error:
            broken = f"OpenSpiel cannot be loaded: {error}."
            raise Unavailable(broken if find_spec("pyspiel") else _NOT_INSTALLED) from error
        if name not in registered():
            close = get_close_matches(name[:40], [*OPEN, *SECRET], 1)
            guess = f"Did you mean openspiel:{close[0]}?" if close else "See help openspiel."
            raise Unavailable(f'OpenSpiel has no game called "{name[:40]}". {guess}')
        if reason := why_not(name):
            raise Unavailable(f"openspiel:{name} cannot be played here: {reason}.")
        return rules_of(name)
