"""Checking an exported record offline: first by its checksums, and then by replaying it."""

import re
from collections import deque
from collections.abc import Mapping
from itertools import zip_longest
from typing import Any

from msgspec import ValidationError, convert
from msgspec.structs import asdict, replace

from gamelobby.catalog.discovery import LOBBY_OPTIONS
from gamelobby.common.refusals import Refused
from gamelobby.common.text import quoted
from gamelobby.replies import Ending
from gamelobby.rules import Game, Outcome, ScoresForfeits, Undoable

from . import forfeits, seeds
from .exports import SEALS, Export, sealed
from .faults import Mismatch, RulesChanged
from .match import plies_to_undo
from .playthrough import offline_record
from .records import PlyRecord
from .replay import retrace
from .terms import Menu

_ALTERATIONS = {
    Mismatch.OVER: "ply {ply} was added: the match was over before it",
    Mismatch.TURN: "ply {ply} was altered: seat {seat} was not to move",
    Mismatch.ILLEGAL: "ply {ply} was altered: {move} was not legal",
    Mismatch.NOT_LATE: "ply {ply} was altered: no deadline would have made that move",
    Mismatch.SPELLING: "ply {ply} was altered: the replay differs in its public spelling",
    Mismatch.NOTICES: "ply {ply} was altered: the replay differs in its notices",
    Mismatch.HALF: "ply {ply} was removed: both seats moved at once there",
    Mismatch.SHOWN: "its checksums hold, but ply {ply} does not lead to what its players were "
    "shown: the game was changed without a new version, or the record was altered",
}


class BadRecord(Exception):
    """A file is no record, was altered, or cannot be replayed here. The message is one line."""


def verify(document: dict[str, Any], games: Mapping[str, Game[Any]]) -> Export:
    """The record's content, if nothing in it was altered."""
    _compare_checksums(document)
    try:
        record = convert(document, Export)
    except ValidationError as error:
        raise BadRecord(f"its layout was altered: {error}") from error
    if not re.fullmatch("[0-9a-f]{64}", record.seed):
        raise BadRecord("the seed was altered: it is not 64 hexadecimal digits")
    if seeds.commitment(record.seed) != record.commitment:
        raise BadRecord("the seed was altered: its hash is not the commitment")
    if any(record.salts[seat] and record.players[seat].startswith("house:") for seat in (0, 1)):
        raise BadRecord("the salts were altered: a house bot gives none")
    game = Menu(games).rules_of(record.game, record.version)
    if game is None or game.version != record.version:
        raise BadRecord(
            f"its checksums hold, but version {record.version} of {record.game} is not installed, "
            "so it cannot be replayed; install that game, or name its file with --rules"
        )
    try:
        _replay(record, game)
    except BadRecord:
        raise
    except Exception as error:
        cause = f"{type(error).__name__}: {error}"
        raise BadRecord(f"its checksums hold, but its game fails in the replay: {cause}") from error
    return record


def _compare_checksums(document: dict[str, Any]) -> None:
    stated = document.get("checksums")
    if not (isinstance(stated, dict) and isinstance(stated.get("moves"), list)):
        raise BadRecord('"checksums" was altered or removed')
    if not isinstance(document.get("moves"), list):
        raise BadRecord('"moves" was altered or removed')
    fresh = sealed(document)
    for name in dict.fromkeys([*Export.__struct_fields__, *stated, *document]):
        was, now = stated.get(name), fresh["checksums"].get(name)
        if was == now or name in SEALS:
            continue
        if name != "moves":
            raise BadRecord(f"{quoted(name)} was {_change(was, now)}")
        for ply, (was, now) in enumerate(zip_longest(stated[name], fresh["checksums"][name])):
            if was != now:
                is_gone = was not in fresh["checksums"][name] and now in stated[name]
                raise BadRecord(f"ply {ply} was {_change(was, None if is_gone else now)}")
    if document.get("fingerprint") != fresh["fingerprint"]:
        raise BadRecord('"fingerprint" was altered, or else something was, with its checksum')


def _change(was: object, now: object) -> str:
    return "removed" if now is None else "added" if was is None else "altered"


def _replay(export: Export, game: Game[Any]) -> None:
    options = {name: value for name, value in export.options.items() if name not in LOBBY_OPTIONS}
    try:
        record = offline_record(game, options, export.seed, export.salts)
    except Refused as refusal:
        raise BadRecord(f"the options were altered: {refusal.message}") from refusal
    log = [PlyRecord(record.id, **asdict(move)) for move in export.moves]
    _check_order(log, isinstance(game, Undoable))
    try:
        ((_, position),) = deque(retrace(game, record, log), maxlen=1)
    except RulesChanged as error:
        if error.mismatch is Mismatch.SHOWN:  # Any other fault says more about what was altered.
            _replay(
                replace(export, moves=tuple(replace(m, shown=None) for m in export.moves)), game
            )
        at_fault = export.moves[min(error.ply, len(log) - 1)]
        told = _ALTERATIONS[error.mismatch]
        raise BadRecord(
            told.format(ply=error.ply, seat=at_fault.seat, move=quoted(at_fault.move or ""))
        ) from error
    _compare_result(export.result, position.outcome, len(log))
    if isinstance(game, ScoresForfeits) and export.result.scores and not position.outcome:
        _compare_forfeit(game, position.state, export.result)


def _check_order(log: list[PlyRecord], has_undo: bool) -> None:
    """What a log must hold to under any rules: its numbers, and what each take-back undoes."""
    standing: list[PlyRecord] = []
    for ply, entry in enumerate(log):
        if entry.ply != ply:
            raise BadRecord(
                f"ply {ply} was altered or removed: ply {entry.ply} stands in its place"
            )
        undone = () if entry.move is not None else plies_to_undo(standing, entry.seat)
        if entry.move is None and not undone:
            raise BadRecord(f"ply {ply} was altered: there was no move to take back")
        if entry.undoes != undone and not (has_undo and entry.undoes == undone[:1]):
            raise BadRecord(f"ply {ply} was altered: the replay differs in its take-back")
        if undone:
            first = len(standing) - len(undone)
            del standing[first : first + len(entry.undoes)]
        else:
            standing.append(entry)


def _compare_forfeit(game: Game[Any], state: Any, result: Ending) -> None:
    """A forfeit that the game has made a draw does not say whose it was."""
    winners = (0, 1) if result.winner is None else (result.winner,)
    if result not in (forfeits.scored(game, state, replace(result, winner=w)) for w in winners):
        raise BadRecord("the result was altered: the game scores that forfeit otherwise")


def _compare_result(result: Ending, outcome: Outcome | None, plies: int) -> None:
    if outcome is None and result.reason == "rules":
        raise BadRecord(f"ply {plies} was removed: the match is not over without it")
    if outcome is None:
        return
    if (result.reason, result.winner, result.scores) != ("rules", outcome.winner, outcome.scores):
        verdict = "a draw" if outcome.winner is None else f"a win for seat {outcome.winner}"
        scores = " with {:g} to {:g}".format(*outcome.scores) if outcome.scores else ""
        raise BadRecord(f"the result was altered: the replay ends in {verdict}{scores}")
