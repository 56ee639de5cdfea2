"""One match: its record, its log, and the position that replaying the log gives.

Every call into a game's rules during play is made here. An exception in one never escapes: it
is kept as `failure`, nobody is to move any more, and the referee aborts the match.
"""

from collections.abc import Sequence
from typing import Any

from attrs import Factory, define
from msgspec import Raw
from msgspec.json import decode, encode
from msgspec.structs import replace

from gamelobby.rules import BOTH, Dice, Entry, Game, Outcome, Refusal, Step
from gamelobby.rules._dice import NO_DICE
from gamelobby.rules._values import standing

from .clocks import Clock, control_of
from .journal import MatchRecord, PlyRecord
from .terms import own_options

_NO_VIEW = Raw(b"null")


class RulesBroken(Exception):
    """A game did not keep to the contract, or a stored log does not fit it."""


@define
class _Position:
    state: Any
    outcome: Outcome | None
    legal: dict[int, tuple[str, ...]]
    """For each seat that is to move."""
    views: dict[int | None, Raw] = Factory(dict)


class Match:
    __slots__ = (
        "_at",
        "clock",
        "failure",
        "game",
        "held",
        "log",
        "moved_at_once",
        "offers",
        "record",
    )

    def __init__(
        self, record: MatchRecord, game: Game[Any] | None, plies: Sequence[PlyRecord] = ()
    ) -> None:
        self.record = record
        self.game = game
        self.log = [ply for ply in plies if not ply.held]
        self.held = next((ply for ply in plies if ply.held), None)
        control = control_of(record.options["clock"])
        self.clock = Clock(control, self._stored_times()) if control else None
        self.failure: Exception | None = None
        self.moved_at_once = False
        self.offers: dict[tuple[str, int], bool] = {}
        """By kind and offering seat: whether it still stands. A declined one stays, as False."""
        self._at: _Position | None = None

    @property
    def id(self) -> int:
        return self.record.id

    @property
    def live(self) -> bool:
        return self.record.result is None

    @property
    def has_its_rules(self) -> bool:
        return self.game is not None and self.game.version == self.record.version

    @property
    def outcome(self) -> Outcome | None:
        return self._position().outcome

    @property
    def to_move(self) -> tuple[int, ...]:
        """The seats that are to move as others see it, which a held move does not change."""
        return tuple(self._position().legal) if self.live else ()

    def due_ply(self, seat: int) -> int | None:
        """The ply that a seat owes, if it owes one."""
        legal = self._position().legal
        if seat not in legal or not self.live or (self.held and self.held.seat == seat):
            return None
        return len(self.log) + (seat if len(legal) == 2 else 0)

    def legal(self, seat: int) -> tuple[str, ...]:
        return self._position().legal.get(seat, ())

    def canonical(self, seat: int, text: str) -> str | None:
        """The legal move that case-folded `text` spells."""
        legal = self.legal(seat)
        return text if text in legal else next((m for m in legal if fold_move(m) == text), None)

    def view(self, viewer: int | None) -> Raw:
        """A view as JSON. Encoding it here proves that it is JSON, and freezes it."""
        position = self._position()
        if viewer not in position.views and self.game and not self.failure:
            try:
                position.views[viewer] = Raw(encode(self.game.view(position.state, viewer)))
            except Exception as error:
                self._fail(error)
        return position.views.get(viewer, _NO_VIEW)

    def history(self, viewer: int | None, first: int = 0) -> tuple[Entry, ...]:
        return tuple(ply.shown_to(viewer) for ply in self.log[first:])

    def sent(self, seat: int, ply: int, text: str) -> bool:
        """Whether this seat sent that move at that ply."""
        entry = self.log[ply] if ply < len(self.log) else self.held
        if entry is None or (entry.ply, entry.seat) != (ply, seat) or entry.move is None:
            return False
        return fold_move(entry.move) == text

    def offer_from(self, seat: int) -> str | None:
        """The kind of the seat's standing offer."""
        return next((kind for kind in ("draw", "takeback") if self.offers.get((kind, seat))), None)

    def explain(self, seat: int, text: str) -> tuple[Refusal | None, str]:
        """The game's word on refused input, and its hint. May raise, and that aborts nothing."""
        assert self.game is not None
        view = decode(self.view(seat))
        return self.game.explain(view, seat, text), self.game.hint(view, seat)

    def play(self, seat: int, move: str) -> list[PlyRecord]:
        """Take a legal move from a seat that owes one. The result is what must be stored."""
        ply, position = self.due_ply(seat), self._position()
        assert ply is not None
        moves = [(ply, seat, move)]
        if len(position.legal) == 2:
            if self.held is None:
                self.held = PlyRecord(self.id, ply, seat, move, held=True)
                return [self.held]
            assert self.held.move is not None
            moves = sorted([*moves, (self.held.ply, self.held.seat, self.held.move)])
        try:
            state, played = position.state, []
            for ply, seat, move in moves:
                state, entry = self._step(state, ply, seat, move)
                played.append(entry)
            self._at = self._survey(state)
        except Exception as error:
            self._fail(error)
            return []
        self.held = None
        self.log += played
        return played

    def plies_to_undo(self, seat: int) -> tuple[int, ...]:
        """The seat's latest move, and those after it."""
        moves = standing(self.log)
        own = [index for index, entry in enumerate(moves) if entry.seat == seat]
        return tuple(entry.ply for entry in moves[own[-1] :]) if own else ()

    def take_back(self, seat: int) -> PlyRecord:
        entry = PlyRecord(self.id, len(self.log), seat, None, undoes=self.plies_to_undo(seat))
        self.log.append(entry)
        self._at = None
        return entry

    def _stored_times(self) -> tuple[int, int] | None:
        latest = self.held or (self.log[-1] if self.log else None)
        return latest.clock_ms if latest else None

    def _position(self) -> _Position:
        if self._at is None:
            try:
                self._at = self._replay()
            except Exception as error:
                return self._fail(error)
        return self._at

    def _replay(self) -> _Position:
        record, game = self.record, self.game
        if game is None or not self.has_its_rules:
            raise RulesBroken(f"version {record.version} of {record.game} is not installed")
        state = game.start(own_options(game, record.options), self._dice("start"))
        owed: dict[int, tuple[str, ...]] = {}
        for entry in standing(self.log):
            owed = owed or self._survey(state).legal
            if entry.move is None or entry.move not in owed.pop(entry.seat, ()):
                raise RulesBroken(f"the stored move at ply {entry.ply} is not legal")
            state, _ = self._step(state, entry.ply, entry.seat, entry.move)
        return self._survey(state)

    def _step(self, state: Any, ply: int, seat: int, move: str) -> tuple[Any, PlyRecord]:
        assert self.game is not None
        step = self.game.play(state, seat, move, self._dice(ply))
        if step is None:
            raise RulesBroken("play returned None, not the next state")
        entry = PlyRecord(self.id, ply, seat, move)
        if not isinstance(step, Step):
            return step, entry
        entry = replace(entry, public=step.public, notices=tuple(step.notices))
        # The round trip proves that the store can write the notices and read them again.
        return step.state, decode(encode(entry), type=PlyRecord)

    def _survey(self, state: Any) -> _Position:
        game = self.game
        assert game is not None
        if (outcome := game.outcome(state)) is not None:
            if outcome.winner not in (0, 1, None):
                raise RulesBroken(f"the winner is {outcome.winner!r}, not 0, 1 or None")
            return _Position(state, decode(encode(outcome), type=Outcome), {})
        mover = game.to_move(state)
        if mover not in (0, 1, BOTH):
            raise RulesBroken(f"to_move gave {mover!r}, not 0, 1 or BOTH")
        self.moved_at_once |= mover == BOTH
        legal = {}
        for seat in (0, 1) if mover == BOTH else (int(mover),):
            legal[seat] = moves = tuple(game.legal(state, seat))
            if not moves or not all(issubclass(kind, str) for kind in set(map(type, moves))):
                raise RulesBroken(f"legal must give one or more strings, not {moves!r:.60}")
        return _Position(state, None, legal)

    def _dice(self, label: object) -> Dice:
        if self.game and self.game.has_dice:
            return Dice(bytes.fromhex(self.record.seed), str(label))
        return NO_DICE

    def _fail(self, error: Exception) -> _Position:
        self.failure = error
        self._at = _Position(None, None, {})
        return self._at


def fold_move(text: str) -> str:
    """A move without its letter case and extra spaces."""
    return " ".join(text.casefold().split())
