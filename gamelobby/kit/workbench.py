"""What `try --web` shows: the position after the page's moves, under the rules as last saved.

The page keeps the moves, so after a save they are simply played again, as far as they are legal.
"""

import os
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from random import Random
from typing import Any

from gamelobby.catalog import sources
from gamelobby.common.text import quoted
from gamelobby.match.pictures import has_own_board
from gamelobby.match.playthrough import Playthrough
from gamelobby.rules import Game, Level
from gamelobby.rules.hosting import text_board


class Workbench:
    def __init__(
        self, load: Callable[[], Game[Any]], options: Mapping[str, object], seed: str
    ) -> None:
        """Raises LoadError, as `load` does."""
        self._load, self._options, self._seed = load, options, seed
        self.game = load()
        self._loaded = self._saves()

    def revision(self) -> str:
        """It changes with each save of the game's code, or of a file that it has for the page."""
        return str(hash(self._saves()))

    def catch_up(self) -> None:
        """Load the game again if it has been saved. Raises LoadError."""
        if (saves := self._saves()) != self._loaded:
            with sources.reading_afresh() as reading:
                self.game, reading.is_kept = self._load(), True
            self._loaded = saves

    def position(
        self, moves: Sequence[str], then: Level | None, mover: int, viewer: int | str | None
    ) -> dict[str, Any]:
        """After `moves`, and one more by the house bot at level `then`. The rules may raise.

        `mover` settles whose move it is where either seat may move. A `viewer` that is a string
        stands for that seat.
        """
        match, played, refusal = self._after(moves)
        if then and match.to_move:
            seat = _seat_to_ask(match, mover)
            move = self.game.house_move(match.seen(seat), then, Random())
            played.append(match.scripted(seat, move))
            match.play(move, seat)
        seat = _seat_to_ask(match, mover) if match.to_move else 0
        eyes = seat if isinstance(viewer, str) else viewer
        return {
            "moves": played,
            "refusal": refusal,
            "mover": seat if match.to_move else None,
            "is_at_own_pace": match.is_at_own_pace,
            "prefix": match.scripted(seat, ""),
            "result": match.match.record.result,
            **self._shown(match, eyes, is_asked=eyes == seat and bool(match.to_move)),
        }

    def _after(self, moves: Sequence[str]) -> tuple[Playthrough, list[str], str]:
        match, played = Playthrough(self.game, self._options, self._seed), list[str]()
        for scripted in moves:
            seat, text = match.unscripted(scripted)
            if seat is None or (move := match.canonical(seat, text)) is None:
                why = None if seat is None else match.match.explain(seat, text)[0]
                return match, played, why.message if why else f"{quoted(text)} is not legal there."
            played.append(match.scripted(seat, move))
            match.play(move, seat)
        return match, played, ""

    def _shown(self, match: Playthrough, seat: int | None, *, is_asked: bool) -> dict[str, Any]:
        game, view = self.game, match.view(seat)
        return {
            "seat": seat,
            "view": view,
            "options": match.match.record.options,
            "history": match.match.history(seat),
            "legal": match.legal(seat) if is_asked and seat is not None else (),
            "wide": seat in match.match.at.wide,
            "hint": game.hint(view, seat) if is_asked and seat is not None else "",
            "sides": [game.side(view, each) for each in (0, 1)],
            "board": text_board(game, view, seat),
            "picture": None if has_own_board(game) else match.match.picture(seat),
        }

    def _saves(self) -> tuple[tuple[str, int, int], ...]:
        return tuple(sorted(_stamps(self._watched())))

    def _watched(self) -> set[Path]:
        code = {Path(source.path) for source in sources.pinned().values() if source.path}
        folder = self.game.browser_files
        is_on_disk = isinstance(folder, os.PathLike) and folder.is_dir()
        return code | set(Path(str(folder)).iterdir() if is_on_disk else ())


def _seat_to_ask(match: Playthrough, mover: int) -> int:
    return mover if match.is_at_own_pace else match.to_move[0]


def _stamps(files: set[Path]) -> Iterator[tuple[str, int, int]]:
    for file in files:
        with suppress(OSError):  # An editor may remove a file for a moment as it saves.
            status = file.stat()
            yield str(file), status.st_mtime_ns, status.st_size
