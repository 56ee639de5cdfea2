"""The leak test. A game's `sample` says what a seat cannot see: whatever it redraws.

1. In a redrawn state, the seat and the watchers must be shown just what they are in the true one.
2. Notices and spellings belong to a step, which may rightly reveal something. So one step is
   played in nearby worlds, each with one draw or the opponent's move changed. If two leave the
   same view but different states, whatever else tells them apart is a leak, unless `sample`
   uses it.
"""

import re
from collections.abc import Iterator
from itertools import count
from random import Random
from typing import Any

from attrs import evolve, frozen
from msgspec.json import decode, encode

from gamelobby.match.playthrough import Playthrough
from gamelobby.match.positions import Position, step, whom
from gamelobby.match.records import PlyRecord
from gamelobby.match.spelling import as_the_game_gets_it
from gamelobby.rules import Dice, Entry, Seen, Undoable

from ._fault import Fault
from ._shapes import differences, shape

_NEIGHBOURS = 4
"""Of each kind."""
_SAMPLES_COMPARED = 64


class _Stream:
    """Numbers that are the same for one seed, but for the one that is altered."""

    def __init__(self, seed: int, altered: int | None = None) -> None:
        self._usual, self._other = Random(seed), Random(f"{seed}:{altered}")
        self._altered, self.drawn = altered, 0

    def bits(self, size: int) -> int:
        self.drawn += 1
        usual = self._usual.getrandbits(size)
        return self._other.getrandbits(size) if self.drawn - 1 == self._altered else usual


class _StreamDice(Dice):
    def __init__(self, stream: _Stream) -> None:
        self._stream = stream

    def _draw(self) -> int:
        return self._stream.bits(64)


class _StreamRandom(Random):
    def __init__(self, stream: _Stream) -> None:
        super().__init__(0)
        self._stream = stream

    def random(self) -> float:
        return self._stream.bits(53) / (1 << 53)

    def getrandbits(self, size: int, /) -> int:
        return self._stream.bits(size)

    def _randbelow(self, limit: int) -> int:
        # Random's own rejects some draws, so altering one would shift all that follow.
        return self._stream.bits(128) % limit


@frozen
class _World:
    """A state after a step, and all that a seat and the watchers were shown of it."""

    state: Any
    entries: dict[int | None, tuple[Entry, ...]]
    shown: dict[int | None, dict[str, Any]]


class LeakTest:
    def __init__(self, match: Playthrough, rng: Random, next_move: str | None) -> None:
        self._match, self._game, self._rng, self._next_move = match, match.game, rng, next_move
        self.has_redrawn = False

    def run(self) -> None:
        for seat in (0, 1):
            seen = self._match.seen(seat)
            self._compare_redrawn(seen)
            if self._game.has_secrets:
                first, *others = self._nearby_worlds(seen)
                for other in others:
                    self._compare_steps(seen, first, other)

    def _compare_redrawn(self, seen: Seen) -> None:
        samples = [self._game.sample(seen, Random(self._rng.random())) for _ in range(3)]
        self.has_redrawn |= len(set(map(shape, samples))) > 1
        for viewer in (seen.seat, None):
            true = self._shown(self._match.state, viewer)
            for sample in samples:
                if difference := _describe(true, self._shown(sample, viewer)):
                    cause = "Either that is a leak, or" if self._game.has_secrets else "So"
                    raise Fault(
                        "leak",
                        f"when sample redraws what seat {seen.seat} cannot see, {whom(viewer)} is "
                        f"shown something else: {difference}. {cause} sample does not fit what "
                        "the seat has seen",
                    )

    def _survey(self, state: Any) -> Position:
        return self._match.match.survey(state, len(self._match.log))

    def _shown(self, state: Any, viewer: int | None) -> dict[str, Any]:
        game, position = self._game, self._survey(state)
        view = decode(encode(game.view(state, viewer)))
        outcome = position.outcome and evolve(position.outcome, detail="")  # It may tell all.
        shown = {"view": view, "to_move": position.to_move, "outcome": outcome}
        if viewer is not None:
            tried = [*self._match.legal(0)[:2], *self._match.legal(1)[:2], "x"]
            shown |= {
                "legal": position.choices.get(viewer),
                "can_undo": isinstance(game, Undoable)
                and viewer in position.to_move
                and game.can_undo(state, viewer),
                "deadline": position.deadlines.get(viewer),
                "explain": {
                    text: game.explain(view, viewer, as_the_game_gets_it(game, text))
                    for text in tried
                },
            }
        return dict(decode(encode(shown)))

    def _nearby_worlds(self, seen: Seen) -> Iterator[_World]:
        rng, game = self._rng, self._game
        sample_seed, dice_seed = rng.getrandbits(64), rng.getrandbits(64)
        drawn, thrown = _Stream(sample_seed), _Stream(dice_seed)
        state = game.sample(seen, _StreamRandom(drawn))
        legal = self._survey(state).choices
        if self._match.is_at_own_pace:
            del legal[rng.getrandbits(1)]
        moves = {
            seat: self._next_move if self._next_move in choices else rng.choice(choices)
            for seat, choices in legal.items()
        }
        yield self._after(seen.seat, state, moves, thrown)
        for altered in _some(rng, thrown.drawn):
            yield self._after(seen.seat, state, moves, _Stream(dice_seed, altered))
        streams = [_Stream(sample_seed, altered) for altered in _some(rng, drawn.drawn)]
        for other in (game.sample(seen, _StreamRandom(stream)) for stream in streams):
            allowed = self._survey(other).choices
            if all(move in allowed.get(seat, ()) for seat, move in moves.items()):
                yield self._after(seen.seat, other, moves, _Stream(dice_seed))
        choices = legal.get(opponent := 1 - seen.seat, ())
        for index in _some(rng, len(choices)):
            changed = moves | {opponent: choices[index]}
            yield self._after(seen.seat, state, changed, _Stream(dice_seed))

    def _after(self, seat: int, state: Any, moves: dict[int, str], stream: _Stream) -> _World:
        plies = []
        for ply, (mover, move) in zip(count(len(self._match.log)), moves.items()):
            state, played = step(
                self._game, state, PlyRecord(0, ply, mover, move), _StreamDice(stream)
            )
            plies.append(played)
        return _World(
            state,
            {viewer: tuple(ply.shown_to(viewer) for ply in plies) for viewer in (seat, None)},
            {viewer: self._shown(state, viewer) for viewer in (seat, None)},
        )

    def _compare_steps(self, seen: Seen, first: _World, second: _World) -> None:
        seat = seen.seat
        one, two = first.shown[seat], second.shown[seat]
        if not _views_agree(one, two) or shape(first.state) == shape(second.state):
            return
        ends = one["outcome"], two["outcome"]
        moves = " and ".join(repr(entry.move) for entry in first.entries[seat])
        if told := _describe_entries(first.entries[seat], second.entries[seat]):
            is_harmless = any(ends) or _only_reorders(one["view"], first, second, seat)
            if not is_harmless and self._sample_ignores(seen, first, second):
                raise Fault(
                    "leak",
                    f"with the next move, {moves}, seat {seat} is told of something that its view "
                    f"hides and that sample redraws: {told}. Either that is a leak, or the view "
                    "or sample must keep it",
                )
            return
        if any(ends) and not (all(ends) and ends[0]["winner"] == ends[1]["winner"]):
            return  # Whether a match ends, and who wins it, may hang on a secret.
        for viewer in (seat, None):
            difference = _describe(
                first.shown[viewer], second.shown[viewer], "view" if viewer == seat else ""
            ) or _describe_entries(first.entries[viewer], second.entries[viewer])
            if difference:
                raise Fault(
                    "leak",
                    f"after the next move, {moves}, {whom(viewer)} is shown something that the "
                    f"view and the notices of seat {seat} keep hidden: {difference}",
                )

    def _sample_ignores(self, seen: Seen, *worlds: _World) -> bool:
        pair = [
            evolve(
                seen,
                view=world.shown[seen.seat]["view"],
                legal=tuple(world.shown[seen.seat]["legal"] or ()),
                history=seen.history + world.entries[seen.seat],
            )
            for world in worlds
        ]
        return all(
            len({shape(self._game.sample(each, Random(seed))) for each in pair}) == 1
            for seed in range(_SAMPLES_COMPARED)
        )


def _some(rng: Random, among: int) -> list[int]:
    return rng.sample(range(among), min(among, _NEIGHBOURS))


def _views_agree(one: dict[str, Any], two: dict[str, Any]) -> bool:
    """A view that only repeats whose move it is does not explain it."""
    movers = [*one["to_move"], *two["to_move"]]
    return all(pair == movers for _, *pair in differences(one["view"], two["view"]))


def _only_reorders(view: Any, first: _World, second: _World, seat: int) -> bool:
    """Such as one's own cards in the order dealt, where the view sorts them."""
    known, one, two = (
        re.findall(r"\w+", encode(data).decode())
        for data in (view, first.entries[seat], second.entries[seat])
    )
    return sorted(one) == sorted(two) and all(
        word in known for word, other in zip(one, two, strict=True) if word != other
    )


def _describe(one: dict[str, Any], two: dict[str, Any], but: str = "") -> str:
    for name in one:
        for path, first, second in differences(one[name], two[name], name) if name != but else ():
            return f"{path} is {first!r:.70} or {second!r:.70}"
    return ""


def _describe_entries(one: tuple[Entry, ...], two: tuple[Entry, ...]) -> str:
    for first, second in zip(one, two, strict=True):
        told = [
            {"the move's public spelling": e.move, "notices": decode(encode(e.notices))}
            for e in (first, second)
        ]
        if difference := _describe(told[0], told[1]):
            return difference
    return ""
