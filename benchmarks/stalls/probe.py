"""`twistd` with a pulse: a timer that is due every 2 ms, and comes late when the reactor is held.

The gap between two beats is one turn of the reactor. Its *stall* is the lesser of its wall time
and the CPU time of all of the daemon's threads. So a wait for another thread's hold on the
interpreter counts, and a wait for another program's hold on the core does not.

This file runs as a script, and uses nothing of gamelobby. It takes orders on `probe.sock`.
"""

import json
import signal
import time
from collections import Counter
from collections.abc import Callable
from pathlib import Path
from traceback import walk_stack
from types import FrameType
from typing import Any, NamedTuple

from twisted.internet.protocol import Factory
from twisted.protocols.basic import LineOnlyReceiver
from twisted.scripts import twistd
from twisted.web.server import Site

SOCKET = "probe.sock"
_BEAT_SECONDS = 0.002
_IDLE_BEAT_CPU_SECONDS = 0.0007


class Times(NamedTuple):
    """In seconds."""

    wall: float = 0
    reactor_cpu: float = 0
    process_cpu: float = 0

    @property
    def stall(self) -> float:
        return min(self.wall, self.process_cpu)

    def since(self, earlier: "Times") -> "Times":
        return Times(*(now - then for now, then in zip(self, earlier, strict=True)))


def _now() -> Times:
    return Times(time.perf_counter(), time.thread_time(), time.process_time())


class Pulse:
    def __init__(self, reactor: Any) -> None:
        self._reactor, self._last_beat = reactor, _now()
        self._longest = Times()
        self._samples: Counter[str] = Counter()
        self._samples_of_longest: Counter[str] = Counter()
        self._idle_beats = 0
        self._when_idle: tuple[int, Callable[[], None]] | None = None

    def beat(self) -> None:
        now = _now()
        turn, self._last_beat = now.since(self._last_beat), now
        if turn.stall > self._longest.stall:
            self._longest, self._samples_of_longest = turn, self._samples.copy()
        self._samples.clear()
        self._idle_beats = self._idle_beats + 1 if turn.process_cpu < _IDLE_BEAT_CPU_SECONDS else 0
        if self._when_idle and self._idle_beats >= self._when_idle[0]:
            (_, then), self._when_idle = self._when_idle, None
            then()
        self._reactor.callLater(_BEAT_SECONDS, self.beat)

    def when_idle(self, beats: int, then: Callable[[], None]) -> None:
        """Call `then` once no thread has worked for so many beats in a row."""
        self._idle_beats, self._when_idle = 0, (beats, then)

    def take_longest(self) -> dict[str, Any]:
        """The longest turn since this was last called, and where its samples were taken."""
        taken = {"times": self._longest, "profile": self._samples_of_longest.most_common(4)}
        self._longest = Times()
        return taken

    def start_sampling(self) -> None:
        signal.signal(signal.SIGPROF, self._sample)
        signal.setitimer(signal.ITIMER_PROF, _BEAT_SECONDS, _BEAT_SECONDS)

    def _sample(self, _: int, frame: FrameType | None) -> None:
        """Count the innermost four of gamelobby's functions."""
        own = [
            f"{Path(each.f_code.co_filename).stem}.{each.f_code.co_name}"
            for each, _ in walk_stack(frame)
            if each.f_globals.get("__name__", "").startswith("gamelobby.")
            and not each.f_code.co_name.startswith("<")
        ]
        self._samples[" < ".join(own[:4]) or "outside gamelobby"] += 1


class Orders(LineOnlyReceiver):
    """A line of words in, and a line of JSON out."""

    delimiter = b"\n"

    def __init__(self, reactor: Any, pulse: Pulse) -> None:
        self._reactor, self._pulse = reactor, pulse

    def lineReceived(self, line: bytes) -> None:
        match line.decode().split():
            case ["idle", beats]:
                self._pulse.when_idle(int(beats), lambda: self._answer(None))
            case ["longest"]:
                self._answer(self._pulse.take_longest())
            case ["times"]:
                self._answer(_now())
            case ["sample"]:
                self._pulse.start_sampling()
                self._answer(None)
            case ["paths"]:
                factories = (getattr(each, "factory", None) for each in self._reactor.getReaders())
                site: Any = next(each for each in factories if isinstance(each, Site))
                self._answer([path.decode() for path in site.resource.children])

    def _answer(self, value: object) -> None:
        LineOnlyReceiver.sendLine(self, json.dumps(value).encode())


def main() -> None:
    from twisted.internet import reactor as installed  # Importing it installs it.

    reactor: Any = installed
    pulse = Pulse(reactor)
    Path(SOCKET).unlink(missing_ok=True)
    reactor.listenUNIX(SOCKET, Factory.forProtocol(lambda: Orders(reactor, pulse)))
    reactor.callWhenRunning(pulse.beat)
    twistd.run()


if __name__ == "__main__":
    main()
