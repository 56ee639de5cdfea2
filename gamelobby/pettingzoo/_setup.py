"""What an environment plays: a game, its options and its encoding."""

import os
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any, Self

from attrs import frozen

from gamelobby.arena import load_game
from gamelobby.common.refusals import Refused
from gamelobby.match.playthrough import checked_options
from gamelobby.match.terms import own_options
from gamelobby.rules import Game

from ._codec import Codec

File = str | os.PathLike[str]
RENDER_MODES = ("ansi", "human")


@frozen
class Setup:
    codec: Codec
    table_options: dict[str, Any]
    rule_files: tuple[str, ...]
    """What an opponent's own process must load to find the game."""
    render_mode: str | None

    @classmethod
    def of(
        cls,
        game: Game[Any] | File,
        options: Mapping[str, object] | None,
        rules: Iterable[File],
        render_mode: str | None,
    ) -> Self:
        if render_mode not in (None, *RENDER_MODES):
            raise ValueError(f"render_mode must be ansi, human or None, not {render_mode!r}.")
        files = [rules] if isinstance(rules, str | os.PathLike) else list(rules)
        if not isinstance(game, Game):
            name, game = os.fspath(game), load_game(game, rules=files)
            files = [name] if name.lower().endswith(".py") else files
        try:
            table_options = checked_options(game, options or {})
        except Refused as refusal:
            raise ValueError(refusal.message) from None
        codec = Codec(game, own_options(game, table_options))
        return cls(codec, table_options, tuple(str(Path(f).resolve()) for f in files), render_mode)

    @property
    def game(self) -> Game[Any]:
        return self.codec.game
