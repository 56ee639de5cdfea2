"""Records of Go and Hex as SGF."""

from collections.abc import Sequence
from typing import Any

from msgspec import convert

from gamelobby.common.text import harmless
from gamelobby.match.annotations import annotations_of, clocks_of, spent_ms
from gamelobby.match.clocks import control_of
from gamelobby.match.exports import Export
from gamelobby.match.playthrough import Playthrough
from gamelobby.match.terms import own_options
from gamelobby.match.verification import BadRecord
from gamelobby.rules.hosting import standing

from .sgf_go import sgf_point, stones_in
from .sgf_moves import COLOURS, GAME_NUMBERS, KEPT_PROPERTIES, counted_margin
from .sgf_text import as_game
from .transcript import ADJUDICATED, day_of, installed

_Node = dict[str, Sequence[str]]
_HOW = {"resigned": "R", "timeout": "T", "rules": "", ADJUDICATED: ""}
"""Any other loss is a forfeit."""


def as_sgf(document: dict[str, Any]) -> str:
    """The moves that stand at the end of a sound record. A count leaves only its territories."""
    record = convert(document, Export)
    if record.game not in GAME_NUMBERS:
        raise BadRecord(f"it is a match of {record.game}, and an .sgf holds only go and hex")
    game, size = installed(record.game), record.options["size"]
    replay = Playthrough(game, own_options(game, record.options))
    nodes = [_root(document, record, replay.view(None))]
    annotations, times = annotations_of(document), spent_ms(document, record)
    controls = list(map(control_of, clocks_of(document, record)))
    for move in standing(record.moves):
        assert move.move is not None
        is_counting = "continue" in replay.legal(move.seat)
        replay.play(move.move, move.seat)
        if is_counting:
            continue
        colour, control = COLOURS[move.seat], controls[move.seat]
        hex_move = move.move.replace("swap", "swap-pieces")
        node: _Node = {colour: [sgf_point(move.move, size) if game.name == "go" else hex_move]}
        if move.clock_ms and control:
            is_for_a_move = control.increment_ms is None
            left = control.start_ms - times[move.ply] if is_for_a_move else move.clock_ms[move.seat]
            node[f"{colour}L"] = [_seconds(max(0, left))]
            node[f"O{colour}"] = ["1"] * is_for_a_move
        if comment := annotations.comment(move.ply):
            node["C"] = ["\n".join(map(harmless, comment.splitlines()))]
        nodes.append(node)
    if count := replay.view(None).get("count"):
        for colour, points in zip(COLOURS, count["territory"], strict=True):
            nodes[-1][f"T{colour}"] = [sgf_point(point, size) for point in points]
    return as_game(nodes)


def _root(document: dict[str, Any], record: Export, first_view: Any) -> _Node:
    options, kept = record.options, annotations_of(document).tags
    about = {"FF": "4", "GM": GAME_NUMBERS[record.game], "CA": "UTF-8", "SZ": options["size"]}
    if day := day_of(record):
        about["DT"] = f"{day:%Y-%m-%d}"
    black, white = clocks_of(document, record)
    if black == white and (control := control_of(black)):
        is_for_a_move = control.increment_ms is None
        about["TM"] = "0" if is_for_a_move else _seconds(control.start_ms)
        if is_for_a_move:
            about["OT"] = f"1x{_seconds(control.start_ms)} byo-yomi"
        elif control.increment_ms:
            about["OT"] = f"{_seconds(control.increment_ms)} fischer"
    if record.game == "go":
        about |= {"KM": options["komi"], "RU": "Chinese"}
    about |= {name: kept[name] for name in KEPT_PROPERTIES if name in kept}
    about |= {"PB": record.players[0], "PW": record.players[1], "RE": _result(record)}
    root: _Node = {name: [harmless(str(value))] for name, value in about.items()}
    if options.get("handicap"):
        root |= {"HA": [str(options["handicap"])], "AB": stones_in(first_view, "X")}
    return root


def _result(record: Export) -> str:
    result = record.result
    if result.winner is None:
        return "Void" if result.reason == "aborted" else "0"
    how = _HOW.get(result.reason, "F")
    if record.game == "go" and result.reason == "rules" and result.scores:
        how = f"{abs(result.scores[0] - result.scores[1]):g}"
    return f"{'W' if result.winner else 'B'}+{how or counted_margin(result)}"


def _seconds(ms: int) -> str:
    return f"{ms / 1000:.10g}"
