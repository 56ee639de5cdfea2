"""Standings and results: on the terminal, as JSON, and as CSV for a spreadsheet."""

import csv
import io
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

from msgspec.json import encode, format

from gamelobby.common.refusals import Refused
from gamelobby.common.text import harmless
from gamelobby.common.writing import write_whole
from gamelobby.contest import display
from gamelobby.replies import FixtureInfo, Standing

_FORMULA = ("=", "+", "-", "@", "\uff1d", "\uff0b", "\uff0d", "\uff20")


def print_standings(standings: Sequence[Standing]) -> None:
    print(display.standings_table(standings))


def write_reports(
    folder: Path,
    standings: Sequence[Standing],
    results: Sequence[FixtureInfo],
    about: Mapping[str, object],
) -> list[Path]:
    """Write standings.csv, results.csv and report.json, in place of any earlier ones."""
    made = dict(contents(standings, results, about))
    try:
        folder.mkdir(parents=True, exist_ok=True)
        for name, data in made.items():
            write_whole(folder / name, data)
    except OSError as error:
        raise Refused("bad_argument", f"{folder} cannot be written: {error.strerror}.") from error
    return [folder / name for name in made]


def contents(
    standings: Sequence[Standing], results: Sequence[FixtureInfo], about: Mapping[str, object]
) -> Iterable[tuple[str, bytes]]:
    yield "standings.csv", as_csv(_standing_rows(standings))
    yield "results.csv", as_csv(_result_rows(results))
    yield "report.json", as_json(standings, results, about)


def as_json(
    standings: Sequence[Standing], results: Sequence[FixtureInfo], about: Mapping[str, object]
) -> bytes:
    return format(encode({**about, "standings": standings, "results": results})) + b"\n"


def as_csv(rows: Iterable[Iterable[object]]) -> bytes:
    """With a byte order mark, without which Excel misreads any letter beyond ASCII."""
    text = io.StringIO()
    csv.writer(text).writerows(map(_cell, row) for row in rows)
    return text.getvalue().encode("utf-8-sig", "replace")


def _cell(value: object) -> object:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, float) and value.is_integer():
        return int(value)
    if not isinstance(value, str):
        return value
    # Where a spreadsheet splits at semicolons, each part may begin a cell.
    parts = harmless(value).split(";")
    return ";".join(f"'{p}" if p.lstrip(' "').startswith(_FORMULA) else p for p in parts)


def _standing_rows(standings: Sequence[Standing]) -> Iterable[Iterable[object]]:
    plain = [name for name in Standing.__struct_fields__ if name != "tie_breaks"]
    yield [*plain, *(standings[0].tie_breaks if standings else ())]
    for standing in standings:
        yield [*(getattr(standing, name) for name in plain), *standing.tie_breaks.values()]


def _result_rows(results: Sequence[FixtureInfo]) -> Iterable[Iterable[object]]:
    yield ["number", "round", "pairing", "seat_0", "seat_1", "winner", "reason", "match"]
    for each in results:
        winner = None if each.winner is None else each.players[each.winner]
        yield [
            each.number,
            each.round,
            each.pairing,
            *each.players,
            winner,
            each.reason,
            each.match,
        ]
