"""Standings and results: on the terminal, as JSON, and as CSV for a spreadsheet."""

from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

from msgspec.json import encode, format

from gamelobby.common.refusals import Refused
from gamelobby.common.spreadsheets import as_csv
from gamelobby.common.writing import write_whole
from gamelobby.contest import display
from gamelobby.replies import FixtureInfo, Standing


def print_standings(standings: Sequence[Standing]) -> None:
    print(display.standings_table(standings))


def write_reports(
    folder: Path,
    standings: Sequence[Standing],
    results: Sequence[FixtureInfo],
    about: Mapping[str, object],
) -> list[Path]:
    """Write standings.csv, results.csv and report.json, in place of any earlier ones."""
    return write_files(folder, dict(contents(standings, results, about)))


def write_files(folder: Path, made: Mapping[str, bytes]) -> list[Path]:
    try:
        folder.mkdir(parents=True, exist_ok=True)
        for name, data in made.items():
            write_whole(folder / name, data)
    except OSError as error:
        raise Refused("bad_argument", f"{folder} cannot be written: {error.strerror}.") from error
    return [folder / name for name in made]


def contents(
    standings: Sequence[Standing],
    results: Sequence[FixtureInfo],
    about: Mapping[str, object],
    problems: Mapping[str, str] = {},
) -> Iterable[tuple[str, bytes]]:
    """`problems` are by name. If there are any, the standings have a last column for them."""
    rows = list(_standing_rows(standings))
    if problems:
        column = "problem", *(problems.get(standing.name, "") for standing in standings)
        rows = [[*row, cell] for row, cell in zip(rows, column, strict=True)]
    yield "standings.csv", as_csv(rows)
    yield "results.csv", as_csv(_result_rows(results))
    yield "report.json", as_json(standings, results, about)


def as_json(
    standings: Sequence[Standing], results: Sequence[FixtureInfo], about: Mapping[str, object]
) -> bytes:
    return format(encode({**about, "standings": standings, "results": results})) + b"\n"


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
