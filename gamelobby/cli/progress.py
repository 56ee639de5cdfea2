"""Showing how far a long command has come."""

import signal
import sys
import time
from typing import Self

_SECONDS_BETWEEN_LINES = 30


class Progress:
    """On standard error: a bar on a terminal, or else a line now and then."""

    def __init__(self) -> None:
        from rich import progress
        from rich.console import Console

        self._bar = progress.Progress(
            progress.TextColumn("{task.description}", markup=False),
            progress.BarColumn(),
            progress.MofNCompleteColumn(),
            progress.TimeRemainingColumn(),
            console=Console(stderr=True),
            transient=True,
            disable=not sys.stderr.isatty(),
            refresh_per_second=4,
        )
        self._task = self._bar.add_task("Starting", total=None)
        self._last_line = time.monotonic()

    def __enter__(self) -> Self:
        signal.signal(signal.SIGTERM, signal.default_int_handler)  # The cursor must come back.
        self._bar.start()
        return self

    def __exit__(self, *_: object) -> None:
        if not self._bar.disable:
            self._bar.stop()

    def show(self, label: str, done: int, total: int | None) -> None:
        if done < self._bar.tasks[0].completed:
            self._bar.reset(self._task)
        self._bar.update(self._task, description=label, completed=done, total=total)
        if self._bar.disable and time.monotonic() - self._last_line > _SECONDS_BETWEEN_LINES:
            self.say(f"{label}: {done} of {total or '?'}")

    def say(self, *lines: str) -> None:
        from gamelobby.arena.wording import as_text

        self._last_line = time.monotonic()
        self._bar.console.out(as_text(lines), highlight=False)
