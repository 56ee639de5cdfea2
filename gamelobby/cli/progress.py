"""Showing how far a long command has come."""

import signal
import sys
import time
from typing import Self

from gamelobby.bots.output import as_text


class Progress:
    """On standard error: a bar on a terminal, or else a line now and then."""

    def __init__(self, seconds_between_lines: float = 30) -> None:
        self._seconds_between_lines = seconds_between_lines
        self._bar = _Bar() if sys.stderr.isatty() else None
        self._last_line = time.monotonic()

    def __enter__(self) -> Self:
        signal.signal(signal.SIGTERM, signal.default_int_handler)  # The cursor must come back.
        if self._bar:
            self._bar.live.start()
        return self

    def __exit__(self, *_: object) -> None:
        if self._bar:
            self._bar.live.stop()

    def show(self, label: str, done: int, total: int | None) -> None:
        if self._bar:
            self._bar.show(label, done, total)
        elif time.monotonic() - self._last_line > self._seconds_between_lines:
            self.say(f"{label}: {done} of {total or '?'}")

    def say(self, *lines: str) -> None:
        self._last_line = time.monotonic()
        if self._bar:
            self._bar.live.console.out(as_text(lines), highlight=False)
        else:
            print(as_text(lines), file=sys.stderr, flush=True)


class _Bar:
    def __init__(self) -> None:
        from rich import progress  # It is slow to import, and only a terminal needs it.
        from rich.console import Console

        self.live = progress.Progress(
            progress.TextColumn("{task.description}", markup=False),
            progress.BarColumn(),
            progress.MofNCompleteColumn(),
            progress.TimeRemainingColumn(),
            console=Console(stderr=True),
            transient=True,
            refresh_per_second=4,
        )
        self._task = self.live.add_task("Starting", total=None)

    def show(self, label: str, done: int, total: int | None) -> None:
        if done < self.live.tasks[0].completed:
            self.live.reset(self._task)
        self.live.update(self._task, description=label, completed=done, total=total)
