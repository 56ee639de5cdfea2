"""A room: one match in play, with its clocks, its offers and its empty seats.

A server, a cluster's node, a duel and the kit all play through a room. It knows no lobby, player,
socket or timer. Each call returns an Update, which says what to store and to tell, and `wake_at`
says when the room next wants `wake` to be called.
"""

from collections.abc import Sequence
from enum import StrEnum, auto

from attrs import frozen
from msgspec import Struct

from gamelobby.common.refusals import Refused
from gamelobby.events import Offer
from gamelobby.replies import Ending
from gamelobby.rules import Undoable

from . import forfeits
from .faults import RULE_FAULTS, cause_of
from .match import Match
from .records import OffersRecord, PlyRecord
from .timekeeper import Time, Timekeeper, can_be_timed


class State(StrEnum):
    ASLEEP = auto()
    """The match is new, or was read from the store. Nobody has been asked to move."""
    PLAYING = auto()
    HOLDING = auto()
    """A move waits for the other seat's move, or for its exact time."""
    OVER = auto()


ASLEEP, PLAYING, HOLDING, OVER = State
_TRANSITIONS = {
    ASLEEP: {"begin": PLAYING, "begin with a held move": HOLDING, "end": OVER},
    PLAYING: {"play": PLAYING, "hold": HOLDING, "take back": PLAYING, "end": OVER},
    HOLDING: {"play": PLAYING, "hold": HOLDING, "take back": PLAYING, "end": OVER},
    OVER: {},
}

MAX_PLIES, MAX_UNDOS, LAG_GRACE_MS = 20_000, 200, 250


@frozen(kw_only=True)
class Regulations:
    """What whoever runs a match lays down, beyond the rules of its game."""

    max_plies: float = MAX_PLIES
    lag_grace_ms: int = LAG_GRACE_MS
    house_seats: tuple[int, ...] = ()
    """A house bot may be waiting for a process, so it is never late. It answers offers at once."""
    is_serious: bool = False
    """Whether the match is rated or in a tournament, so that no move can be taken back."""
    clocks: tuple[str, str] | None = None
    """By seat, for odds. They take the place of the match's option `clock`."""


class Attendance(Struct, frozen=True, array_like=True):
    """Whether a seat's player is there."""

    is_away: bool = False
    is_excused: bool = False
    """The absence is the server's doing, so the seat's time does not run."""
    is_overdue: bool = False
    is_on_holiday: bool = False
    """The player has paused their slow clocks, so they are excused too."""

    @property
    def status(self) -> str:
        """The word that a `presence` event uses."""
        if self.is_on_holiday:
            return "holiday"
        return "back" if not self.is_away else "overdue" if self.is_overdue else "away"


HERE = Attendance()


class Update(Struct, gc=False):
    """What a call has changed. Nobody may be told of it before `plies` are stored."""

    plies: Sequence[PlyRecord] = ()
    """A ply that is `held` is stored, but not yet told."""
    turns: tuple[int, ...] = ()
    """The seats to ask for a move. Call `start_time` once they have been asked."""
    verdict: Ending | None = None
    """A room gives one verdict in its life."""
    offers: tuple[Offer, ...] = ()


class Room:
    __slots__ = (
        *("_offers", "_regulations", "_time"),
        *("attendance", "match", "scoring_fault", "state", "times"),
    )

    def __init__(self, match: Match, regulations: Regulations, time: Time | None = None) -> None:
        """Without `time` there are no clocks or deadlines, and every move is played at once."""
        self.match, self._regulations, self._time = match, regulations, time
        self.state = ASLEEP if match.live else OVER
        self.attendance = HERE, HERE
        self.times: Timekeeper | None = None
        """None where there is nothing to time."""
        if time and can_be_timed(match, regulations.clocks):
            grace, house_seats = regulations.lag_grace_ms, regulations.house_seats
            self.times = Timekeeper(match, time, grace, house_seats, regulations.clocks)
        self.scoring_fault: BaseException | None = None
        self._offers: dict[tuple[str, int], bool] | None = None
        """By kind and offering seat: whether it still stands. A declined one stays, as False."""

    def begin(self) -> Update:
        """Ask for the first move or, in a match from the store, for the one that is due."""
        self._follow("begin with a held move" if self.match.held else "begin")
        for seat in self.match.to_move:
            self.match.view(seat)  # If the rules fail at this, nobody is asked.
        return self._go_on(())

    def move(self, seat: int, move: str, late: bool = False) -> Update | None:
        """Take a move, spelled as the game does. None if it is not legal, or not due.

        If the rules fail on the move, the update has no ply, and its verdict is an abort.
        """
        match = self.match
        if (ply := match.due_ply(seat)) is None:
            return None
        position = match.at
        listed = position.legal_1 if seat else position.legal_0
        if move not in listed and not (position.wide and match.canonical(seat, move) == move):
            return None
        entry = PlyRecord(match.id, ply, seat, move, late=late)
        if position.plain_mover is None:
            is_early = self.times is not None and self.times.is_early()
            return self._after_move(seat, match.play_or_hold(entry, is_early=is_early))
        return self._after_move(seat, match.play(entry))

    def resign(self, seat: int, failure: str | None = None) -> Update:
        """`failure` is how the seat's bot failed: `crash` or `illegal`."""
        if failure is None:
            return self.end(Ending(1 - seat, "resigned"))
        how = "crashed" if failure == "crash" else "chose an illegal move"
        name = self.match.record.names[seat]
        return self.end(Ending(1 - seat, failure, f"the bot of {name} {how}"))

    def end(self, ending: Ending, plies: Sequence[PlyRecord] = ()) -> Update:
        """End the match so, unless it is over already."""
        if self.state is OVER:
            return Update()
        ending = self._as_the_game_scores_it(ending)
        self._follow("end")
        self.match.finish(ending, round(1000 * self._time.now()) if self._time else 0)
        self._offers = None
        if self.times:
            self.times.stop()
        return Update(plies, verdict=ending)

    def _as_the_game_scores_it(self, ending: Ending) -> Ending:
        """If the rules fail at this, the forfeit stands as it is."""
        match = self.match
        if forfeits.is_scored_by(match.game, ending) and match.position().to_move:
            assert match.game is not None
            try:
                return forfeits.scored(match.game, match.state, ending)
            except RULE_FAULTS as error:
                self.scoring_fault = error
        return ending

    def leave(self) -> None:
        """Give up a live match, which another room will take up from the store."""
        self.state = OVER
        if self.times:
            self.times.stop()

    def abort_if_broken(self) -> Update:
        """Call this after asking the rules for a view or a drawing, at which they can fail too."""
        failure = self.match.failure
        return self.end(Ending(None, "aborted", cause_of(failure))) if failure else Update()

    # Time

    @property
    def is_timed(self) -> bool:
        return self.times is not None and bool(self.times.clock or self.match.at.deadlines)

    @property
    def running_clocks(self) -> tuple[int, ...]:
        """The seats whose time runs, or will as soon as they have been asked."""
        if not (self.times and self.times.clock):
            return ()
        spared = self._regulations.house_seats
        # A move that is held has stopped its clock, but the other seat must not learn of it.
        movers = (seat for seat in self.match.to_move if seat not in spared)
        return tuple(seat for seat in movers if not self.attendance[seat].is_excused)

    def start_time(self, plies: int) -> None:
        """The seats have been asked for the move after so many plies, so their time runs.

        It is harmless to say that again, or after the move has come.
        """
        if self.times and self.state in (PLAYING, HOLDING) and plies == len(self.match.log):
            first, second = self.attendance
            self.times.start((first.is_excused, second.is_excused))

    @property
    def wake_at(self) -> float | None:
        """In play time. Any other call can change it."""
        return self.times.next_alarm() if self.times else None

    def wake(self) -> Update:
        """Act on the earliest thing whose time has come, if there is any."""
        match = self.match
        alarm = self.times.ringing() if self.times else None
        if alarm is None:
            return Update()
        if alarm.kind == "flag":
            return self.end(Ending(None if alarm.is_for_both else 1 - alarm.seat, "timeout"))
        if alarm.kind == "exact time":
            # The last in the log counts as the mover, since the order of arrival is not stored.
            return self._after_move(max(held.seat for held in match.held), match.release())
        return self.move(alarm.seat, match.deadlines[alarm.seat].move, late=True) or Update()

    def attend(self, seat: int, attendance: Attendance) -> None:
        """A seat's player has come or gone. Call `start_time` afterwards."""
        first, second = self.attendance
        if attendance.is_excused and not self.attendance[seat].is_excused and self.times:
            self.times.excuse(seat)
        self.attendance = (first, attendance) if seat else (attendance, second)

    # Draws and take-backs

    @property
    def offers(self) -> OffersRecord | None:
        """The offers made since the latest ply, and a draw that has stood through it."""
        if not self._offers:
            return None
        listed = tuple((kind, seat, stands) for (kind, seat), stands in self._offers.items())
        return OffersRecord(self.match.id, len(self.match.log), listed)

    def restore_offers(self, stored: OffersRecord) -> None:
        if stored.ply == len(self.match.log) and self.match.live:
            self._offers = {(kind, seat): stands for kind, seat, stands in stored.offers}

    def offer_from(self, seat: int) -> str | None:
        """The kind of the seat's standing offer."""
        offers = self._offers or {}
        return next((kind for kind in ("draw", "takeback") if offers.get((kind, seat))), None)

    def check_take_back(self, seat: int) -> None:
        """Raises Refused."""
        match, game = self.match, self.match.game
        if self._regulations.is_serious:
            cause = "In a rated or tournament match, a move stands."
        elif game is None or game.has_secrets or game.has_dice or match.pace:
            cause = f"A move in {match.record.game} can reveal something, so it stands."
        elif not match.plies_to_undo(seat):
            cause = "You have made no move to take back."
        else:
            return
        raise Refused("not_allowed", cause, advice="Play on.")

    def offer(self, seat: int, kind: str) -> Update:
        """Offer a `draw`, or ask for a `takeback`. Raises Refused."""
        if kind == "takeback":
            self.check_take_back(seat)
        elif self.offer_from(1 - seat) == "draw":
            return self.accept(seat)
        offers = self._offers = self._offers or {}
        # One at a time, so that an `accept` cannot land on another offer than it was meant for.
        if (kind, seat) in offers or self.offer_from(seat):
            raise Refused(
                "too_soon",
                "You have made an offer already.",
                advice="Ask again after the next move.",
            )
        offers[kind, seat] = True
        update = Update()
        if 1 - seat in self._regulations.house_seats:
            update = self.accept(1 - seat) if kind == "takeback" else self.decline(1 - seat)
        update.offers = (self.offer_event(seat, kind, "offered"), *update.offers)
        return update

    def accept(self, seat: int) -> Update:
        """The other seat must have a standing offer."""
        if self.offer_from(1 - seat) == "draw":
            return self.end(Ending(None, "agreed"))
        return self.take_back(1 - seat)

    def decline(self, seat: int) -> Update:
        """The other seat must have a standing offer."""
        kind = self.offer_from(1 - seat)
        assert kind is not None
        assert self._offers is not None
        self._offers[kind, 1 - seat] = False
        return Update(offers=(self.offer_event(seat, kind, "declined"),))

    def take_back(self, seat: int) -> Update:
        """Undo the seat's latest move and those after it, without asking anyone."""
        self._follow("take back")
        ply, self._offers = self.match.take_back(seat, self.match.plies_to_undo(seat)), None
        assert ply is not None
        if self.times:
            self.times.rewind(ply)
        return self._go_on_from(ply)

    def step_to_undo(self, seat: int) -> tuple[int, ...]:
        """The one ply that `undo` would take back. Raises Refused."""
        match = self.match
        if not isinstance(match.game, Undoable):
            cause = f"{match.record.game} has no steps to undo. Did you mean takeback?"
            raise Refused("not_allowed", cause, "takeback")
        if not (match.can_undo(seat) and (plies := match.plies_to_undo(seat))):
            raise Refused("not_allowed", "You have no step that can be undone.", advice="Play on.")
        # Otherwise a loser could step and undo until the match is aborted for its length.
        if sum(ply.seat == seat for ply in match.log if ply.undoes) >= MAX_UNDOS:
            cause = f"A player can undo {MAX_UNDOS} steps in a match."
            raise Refused("not_allowed", cause, advice="Play on.")
        return plies[:1]

    def undo(self, seat: int) -> Update:
        """Undo a step of the seat's unfinished turn. It gets no time back. Raises Refused."""
        if (ply := self.match.take_back(seat, self.step_to_undo(seat))) is None:
            cause = "Your opponent's moves have built on that step, so it stands."
            raise Refused("not_allowed", cause, advice="Play on.")
        self._follow("take back")
        self._offers = None
        if self.times:
            self.times.note_undo(ply)
        return self._go_on_from(ply)

    def _go_on_from(self, take_back: PlyRecord) -> Update:
        for mover in self.match.to_move:
            self.match.view(mover)  # If the rules fail at this, nobody is asked.
        return self._go_on((take_back,))

    def offer_event(self, seat: int, kind: str, status: str) -> Offer:
        return Offer(self.match.record.table_id, self.match.id, seat, kind, status)

    def _follow(self, transition: str) -> None:
        self.state = _TRANSITIONS[self.state][transition]

    def _after_move(self, seat: int, plies: list[PlyRecord]) -> Update:
        match, times = self.match, self.times
        if times and times.clock:
            times.charge(seat, plies)
        if match.held and not match.failure:
            self._follow("hold")
            return Update(plies)
        if self.state is not PLAYING:
            self._follow("play")
        if times and times.deadlines:
            times.end_deadlines(seat)
        if self._offers:
            # A draw offer stands through its maker's own move. Any other offer lapses.
            self._offers = {("draw", seat): True} if self.offer_from(seat) == "draw" else None
        return self._go_on(plies)

    def _go_on(self, plies: Sequence[PlyRecord]) -> Update:
        """Ask for the next move, or end the match."""
        match = self.match
        position = match.at
        if match.failure:
            return self.end(Ending(None, "aborted", cause_of(match.failure)), plies)
        if outcome := position.outcome:
            return self.end(Ending(outcome.winner, "rules", outcome.detail, outcome.scores), plies)
        if len(match.log) >= (limit := self._regulations.max_plies):
            detail = f"it reached the limit of {limit} plies"
            return self.end(Ending(None, "aborted", detail), plies)
        if match.held:
            return Update(plies, tuple(s for s in position.to_move if not match.holds(s)))
        return Update(plies, position.to_move)
