"""Checking an exported record offline: first by its checksums, and then by replaying it."""

import re
from collections.abc import Mapping
from itertools import zip_longest
from typing import Any

from msgspec import ValidationError, convert

from gamelobby.catalog.discovery import LOBBY_OPTIONS
from gamelobby.common.refusals import Refused
from gamelobby.common.text import quoted
from gamelobby.replies import Ending
from gamelobby.rules import Game

from . import seeds
from .exports import SEALS, Export, Move, sealed
from .playthrough import Playthrough
from .records import PlyRecord
from .terms import Menu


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


def _replay(record: Export, game: Game[Any]) -> None:
    options = {name: value for name, value in record.options.items() if name not in LOBBY_OPTIONS}
    try:
        replay = Playthrough(game, options, record.seed, record.salts)
    except Refused as refusal:
        raise BadRecord(f"the options were altered: {refusal.message}") from refusal
    for ply, move in enumerate(record.moves):
        for played in _play(replay, ply, move):
            _compare(record.moves[played.ply], played)
    if len(replay.log) < len(record.moves):
        raise BadRecord(f"ply {len(record.moves)} was removed: both seats moved at once there")
    _compare_result(record.result, replay)
    for stated, played in zip(record.moves, replay.log, strict=True):
        if stated.shown not in (None, played.shown):
            raise BadRecord(
                f"its checksums hold, but ply {played.ply} does not lead to what its players were "
                "shown: the game was changed without a new version, or the record was altered"
            )


def _play(replay: Playthrough, ply: int, move: Move) -> list[PlyRecord]:
    if move.ply != ply:
        raise BadRecord(f"ply {ply} was altered or removed: ply {move.ply} stands in its place")
    if replay.outcome:
        raise BadRecord(f"ply {ply} was added: the match was over before it")
    if move.move is None:
        if not replay.match.plies_to_undo(move.seat):
            raise BadRecord(f"ply {ply} was altered: there was no move to take back")
        return [replay.take_back(move.seat)]
    if replay.match.due_ply(move.seat) != ply:
        raise BadRecord(f"ply {ply} was altered: seat {move.seat} was not to move")
    if move.move not in replay.legal(move.seat):
        raise BadRecord(f"ply {ply} was altered: {quoted(move.move)} was not legal")
    deadline = replay.match.deadlines.get(move.seat)
    if move.late and not (deadline and deadline.move == move.move):
        raise BadRecord(f"ply {ply} was altered: no deadline would have made that move")
    return replay.play(move.move, move.seat)


def _compare(stated: Move, played: PlyRecord) -> None:
    """A notice's text is left out, since a game may reword it within one version."""

    def facts(move: Move | PlyRecord) -> dict[str, object]:
        notices = [(notice.kind, notice.data, notice.to) for notice in move.notices]
        return {"public spelling": move.public, "notices": notices, "take-back": move.undoes}

    for (what, said), true in zip(facts(stated).items(), facts(played).values(), strict=True):
        if said != true:
            raise BadRecord(f"ply {played.ply} was altered: the replay differs in its {what}")


def _compare_result(result: Ending, replay: Playthrough) -> None:
    outcome = replay.outcome
    if outcome is None and result.reason == "rules":
        raise BadRecord(f"ply {len(replay.log)} was removed: the match is not over without it")
    if outcome is None:
        return
    if (result.reason, result.winner, result.scores) != ("rules", outcome.winner, outcome.scores):
        verdict = "a draw" if outcome.winner is None else f"a win for seat {outcome.winner}"
        scores = " with {:g} to {:g}".format(*outcome.scores) if outcome.scores else ""
        raise BadRecord(f"the result was altered: the replay ends in {verdict}{scores}")
