"""One match: its record, its log, and the position that replaying the log gives.

Every call into a game's rules during play starts here. An exception in one never escapes: it
is kept as `failure`, nobody is to move any more, and the referee aborts the match.
"""

from collections.abc import Mapping, Sequence
from functools import cache
from operator import attrgetter
from typing import Any

from msgspec import Raw
from msgspec.json import decode, encode
from msgspec.structs import replace

from gamelobby.replies import Ending
from gamelobby.rules import Deadline, Dice, Entry, Game, Outcome, Refusal, Step
from gamelobby.rules._dice import NO_DICE
from gamelobby.rules._values import standing

from . import seeds
from .clocks import Clock, control_of
from .journal import MatchRecord, PlyRecord
from .outbox import Timer
from .positions import Position, RulesBroken, step, survey, unpack
from .terms import own_options

_NO_VIEW = Raw(b"null")
_UNKNOWN = Position(None)


class Match:
    __slots__ = (
        "_dice_key",
        "at",
        "clock",
        "countdowns",
        "failure",
        "game",
        "held",
        "id",
        "live",
        "log",
        "moved_at_once",
        "offers",
        "ratings",
        "record",
        "tally",
    )

    def __init__(
        self, record: MatchRecord, game: Game[Any] | None, plies: Sequence[PlyRecord] = ()
    ) -> None:
        self.record = record
        self.id, self.live = record.id, record.result is None
        self.game = game
        self.tally = _tally_of(record.game)
        self._dice_key = seeds.dice_key(record.seed, record.salts) if self.has_dice else None
        self.log = [ply for ply in plies if not ply.held]
        self.held = tuple(ply for ply in plies if ply.held)
        control = control_of(record.options["clock"])
        self.clock = Clock(control, self._stored_times()) if control else None
        self.countdowns: dict[int, tuple[float, Timer]] = {}
        """By seat, for each deadline that runs: when it passes, and its timer."""
        self.failure: Exception | None = None
        self.moved_at_once = False
        self.ratings: tuple[tuple[int, int], tuple[int, int]] | None = None
        """By seat, before and after, if it was rated since the last restart."""
        self.offers: dict[tuple[str, int], bool] = {}
        """By kind and offering seat: whether it still stands. A declined one stays, as False."""
        self.at = _UNKNOWN
        """Ask `position`, unless that has replayed the log already."""

    def finish(self, ending: Ending, ended_ms: int) -> None:
        self.record, self.live = replace(self.record, ended_ms=ended_ms, result=ending), False
        self.at.free_mover = None

    @property
    def has_its_rules(self) -> bool:
        return self.game is not None and self.game.version == self.record.version

    @property
    def has_dice(self) -> bool:
        return self.game is not None and self.game.has_dice

    @property
    def state(self) -> Any:
        """For tools that test a game. It must never be sent or stored."""
        return self.position().state

    @property
    def deadlines(self) -> Mapping[int, Deadline]:
        return self.position().deadlines

    @property
    def outcome(self) -> Outcome | None:
        return self.position().outcome

    @property
    def to_move(self) -> tuple[int, ...]:
        """The seats that are to move as others see it, which a held move does not change."""
        return self.position().to_move if self.live else ()

    def due_ply(self, seat: int) -> int | None:
        """The ply that a seat owes, if it owes one."""
        movers = self.position().to_move
        if seat not in movers or not self.live or (self.held and self.holds(seat)):
            return None
        return len(self.log) + (seat if len(movers) == 2 else 0)

    def holds(self, seat: int) -> bool:
        return any(entry.seat == seat for entry in self.held)

    def legal(self, seat: int) -> tuple[str, ...]:
        return self.position().legal[seat]

    def canonical(self, seat: int, text: str) -> str | None:
        """The legal move that case-folded `text` spells, if the seat owes one."""
        legal = () if self.due_ply(seat) is None else self.legal(seat)
        return text if text in legal else next((m for m in legal if fold_move(m) == text), None)

    def view(self, viewer: int | None) -> Raw:
        position = self.position()
        views = position.views = position.views or {}
        if viewer not in views and not self.failure and (view := self.fresh_view(viewer)):
            views[viewer] = view
        return views.get(viewer, _NO_VIEW)

    def forget_views(self) -> None:
        """For when all who need them have been told, and the table may now be idle for long."""
        self.at.views = None

    def fresh_view(self, viewer: int | None) -> Raw | None:
        """A view as JSON. Encoding it here proves that it is JSON, and freezes it."""
        assert self.game is not None
        try:
            return Raw(encode(self.game.view(self.at.state, viewer)))
        except Exception as error:
            self._fail(error)
            return None

    def history(self, viewer: int | None, first: int = 0) -> tuple[Entry, ...]:
        return tuple(ply.shown_to(viewer) for ply in self.log[first:])

    def sent(self, seat: int, ply: int, text: str) -> bool:
        """Whether this seat sent that move at that ply."""
        return any(
            (entry.ply, entry.seat, entry.late) == (ply, seat, False)
            and fold_move(entry.move or "") == text
            for entry in (*self.log[ply : ply + 1], *self.held)
        )

    def offer_from(self, seat: int) -> str | None:
        """The kind of the seat's standing offer."""
        return next((kind for kind in ("draw", "takeback") if self.offers.get((kind, seat))), None)

    def explain(self, seat: int, text: str) -> tuple[Refusal | None, str]:
        """The game's word on refused input, and its hint. May raise, and that aborts nothing."""
        assert self.game is not None
        view = decode(self.view(seat))
        return self.game.explain(view, seat, text), self.game.hint(view, seat)

    def play(
        self, seat: int, move: str, *, early: bool = False, late: bool = False
    ) -> list[PlyRecord]:
        """Take a legal move from a seat that owes one. The result is what must be stored."""
        ply = self.due_ply(seat)
        assert ply is not None
        entry, movers = PlyRecord(self.id, ply, seat, move, late=late), len(self.to_move)
        if movers == 1 and not early:
            return [played] if (played := self.take(entry)) else []
        entry.held = True
        self.held += (entry,)
        return [entry] if early or len(self.held) < movers else self.release()

    def take(self, entry: PlyRecord) -> PlyRecord | None:
        """Play the move of the only seat that is to move. None if the rules failed on it."""
        game = self.game
        assert game is not None
        try:
            dice = self.dice(entry.ply) if self._dice_key else NO_DICE
            state = game.play(self.at.state, entry.seat, entry.move, dice)  # type: ignore[arg-type]
            if state is None or isinstance(state, Step):
                state, entry = unpack(state, entry)
            self.at = survey(game, state)
        except Exception as error:
            self._fail(error)
            return None
        self.log.append(entry)
        return entry

    def release(self) -> list[PlyRecord]:
        """Play the held moves, once every seat that is to move has one."""
        assert self.game is not None
        self.moved_at_once |= len(self.held) == 2
        try:
            state, played = self.state, []
            for held in sorted(self.held, key=attrgetter("ply")):
                state, entry = step(
                    self.game, state, replace(held, held=False), self.dice(held.ply)
                )
                played.append(entry)
            self.at = survey(self.game, state)
        except Exception as error:
            self._fail(error)
            return []
        self.held = ()
        self.log += played
        return played

    def dice(self, label: object) -> Dice:
        return Dice(self._dice_key, str(label)) if self._dice_key else NO_DICE

    def plies_to_undo(self, seat: int) -> tuple[int, ...]:
        """The seat's latest move, and those after it."""
        moves = standing(self.log)
        own = [index for index, entry in enumerate(moves) if entry.seat == seat]
        return tuple(entry.ply for entry in moves[own[-1] :]) if own else ()

    def take_back(self, seat: int) -> PlyRecord:
        entry = PlyRecord(self.id, len(self.log), seat, None, undoes=self.plies_to_undo(seat))
        self.log.append(entry)
        self.at, self.held = _UNKNOWN, ()
        return entry

    def _stored_times(self) -> tuple[int, int] | None:
        times = [entry.clock_ms for entry in self.held or self.log[-1:] if entry.clock_ms]
        return (min(ms[0] for ms in times), min(ms[1] for ms in times)) if times else None

    def position(self) -> Position:
        if self.at is _UNKNOWN:
            try:
                self.at = self._replay()
            except Exception as error:
                return self._fail(error)
        return self.at

    def _replay(self) -> Position:
        record, game = self.record, self.game
        if game is None or not self.has_its_rules:
            raise RulesBroken(f"version {record.version} of {record.game} is not installed")
        state = game.start(own_options(game, record.options), self.dice("start"))
        owed: dict[int, tuple[str, ...]] = {}
        for entry in standing(self.log):
            owed = owed or survey(game, state).choices
            self.moved_at_once |= len(owed) == 2
            if entry.move is None or entry.move not in owed.pop(entry.seat, ()):
                raise RulesBroken(f"the stored move at ply {entry.ply} is not legal")
            state, _ = step(game, state, entry, self.dice(entry.ply))
        return survey(game, state)

    def _fail(self, error: Exception) -> Position:
        self.failure = error
        self.at = Position(None)
        return self.at


@cache
def _tally_of(game: str) -> tuple[str, str]:
    """The key under which a hall counts its moves."""
    return "moves", game


def fold_move(text: str) -> str:
    """A move without its letter case and extra spaces."""
    return " ".join(text.casefold().split())
