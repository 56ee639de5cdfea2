"""How the lobby's parts, and a referee, store, speak and wait."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from typing import Any

from gamelobby.common.refusals import Refused
from gamelobby.common.steps import Steps
from gamelobby.common.timers import Timer
from gamelobby.events import Event
from gamelobby.match.faults import RULE_FAULTS
from gamelobby.match.records import Record
from gamelobby.replies import Error, Ok

from .outbox import Environment, Later, NotYet, Outbox, Query, Work

_DONE = object()
_CLOSE_ENOUGH_SECONDS = 0.01


def server_failed() -> Refused:
    advice = "Its log tells the operator why."
    return Refused("server_error", "The server failed at that.", advice=advice)


def error_for(refused: Refused) -> Error:
    parts = refused.cause, refused.advice, refused.commands
    return Error(refused.code, refused.message, refused.reason, *parts)


def refusal_in(error: Error) -> Refused:
    """The reverse of `error_for`, for a refusal that has come from another node."""
    refused = Refused(
        error.code, error.cause, *error.commands, advice=error.advice, reason=error.reason
    )
    refused.message = error.message
    return refused


class Runtime:
    def __init__(self, environment: Environment) -> None:
        self.environment = environment
        self.outbox = Outbox()
        self.outboxes_taken = 0
        self.counts: dict[tuple[str, str], int] = defaultdict(int)
        """For the metrics: what happened, and its kind."""
        self.last_id = 0
        self.is_retired = False
        """Another node has taken over, so timers and background work do nothing."""
        self.before_settling: Callable[[], object] | None = None
        """An action to take once, when the command under way has ended."""

    def fresh_id(self) -> int:
        """For a record that waits. The time keeps an id from being used again once it has gone."""
        self.last_id = max(self.last_id + 1, self.now_ms())
        return self.last_id

    def now_ms(self) -> int:
        return round(self.environment.now() * 1000)

    def play_time(self) -> float:
        return self.environment.play_time()

    def send(self, session: int, event: Event) -> None:
        self.outbox.output.append((session, event))

    def store(self, record: Record) -> None:
        # A copy, since the lobby may change an account while the store's thread writes it.
        self.outbox.records.append(record.__copy__())  # type: ignore[attr-defined]

    def refusal(self, refused: Refused) -> Error:
        self.counts["refusals", refused.code] += 1
        return error_for(refused)

    def answer(self, session: int, act: Callable[[], Ok | Later | None]) -> Later | None:
        """Carry out a command, and put its reply before the events that it has caused.

        The result is the command's slow part, if it has one. `act` gives None for no reply.
        """
        output = self.outbox.output
        place = len(output)
        reply: Event | Later | None
        try:
            reply = act()
        except NotYet as not_yet:
            return _after(not_yet.first, act)
        except Refused as refusal:
            reply = self.refusal(refusal)
        except RULE_FAULTS as error:
            self.environment.report("A command failed", error)
            reply = self.refusal(server_failed())
        if not isinstance(reply, Event):
            return reply
        output.insert(place, (session, reply))
        self.settle()
        return None

    def settle(self) -> None:
        """End a command or a timer's work, so that the gate takes what is in the outbox."""
        if action := self.before_settling:
            self.before_settling = None
            action()
        if not self.outbox.is_announced:
            self.outbox.is_announced = True
            self.environment.outbox_filled()

    def take_outbox(self) -> Outbox:
        outbox, self.outbox = self.outbox, Outbox()
        self.outboxes_taken += 1
        return outbox

    def when_stored(self, callback: Callable[[], object]) -> None:
        """Call back once all that has happened so far is on disk and told."""
        self.outbox.callbacks.append(callback)
        self.settle()

    def later(self, seconds: float, action: Callable[[], object]) -> Timer:
        def run() -> None:
            if self.is_retired:
                return
            try:
                action()
            finally:
                self.settle()

        return self.environment.call_later(seconds, run)

    def after_play_time(self, seconds: float, action: Callable[[], object]) -> Timer:
        """As `later`, for a player's time, which no stall of the server uses up."""
        return _PlayTimer(self, seconds, action)

    def in_slices(self, steps: Iterator[None], *, at_leisure: bool = False) -> None:
        """Do long work between requests. Anything may change wherever it yields.

        Work that nobody waits for is done `at_leisure`: it takes ten times as long, and delays
        hardly any move.
        """

        def run() -> Iterator[None]:
            try:
                while not self.is_retired and next(steps, _DONE) is not _DONE:
                    self.settle()
                    yield
            except Exception as error:
                self.environment.report("Work in the background failed", error)
            self.settle()

        (self.environment.at_leisure if at_leisure else self.environment.in_slices)(run())


def _after(first: Steps[None] | Query[Any], act: Callable[[], Ok | Later | None]) -> Later:
    if not isinstance(first, Query):
        return Work(first, lambda _: act())

    def then(found: object) -> Ok | Later | None:
        first.then(found)
        return act()

    return Query(first.ask, then)


class _PlayTimer:
    __slots__ = ("_action", "_due", "_runtime", "_timer")

    def __init__(self, runtime: Runtime, seconds: float, action: Callable[[], object]) -> None:
        self._runtime, self._due, self._action = runtime, runtime.play_time() + seconds, action
        self._timer: Timer | None = runtime.later(max(0, seconds), self._check)

    def cancel(self) -> None:
        if self._timer:
            self._timer.cancel()
            self._timer = None

    def _check(self) -> None:
        self._timer = None
        if (left := self._due - self._runtime.play_time()) > _CLOSE_ENOUGH_SECONDS:
            self._timer = self._runtime.later(left, self._check)
        else:
            self._action()
