"""Where `gamelobby export` finds many matches: in a database, on a server, or in files."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing
from itertools import chain
from pathlib import Path
from typing import Any

from attrs import Factory, define, frozen
from msgspec import Struct, ValidationError, convert

from gamelobby import client
from gamelobby.common.refusals import Refused
from gamelobby.lobby.identity.names import folded
from gamelobby.lobby.journal import Archive
from gamelobby.match import exports
from gamelobby.match.match import Match
from gamelobby.match.record_file import NotARecord, read_each
from gamelobby.match.records import MatchRecord
from gamelobby.match.terms import Menu, spell_value
from gamelobby.match.verification import BadRecord
from gamelobby.replies import Ending
from gamelobby.store.opening import open_archive

from . import arguments
from .record_files import files_in

Document = dict[str, Any]
LAST_NUMBER = (1 << 63) - 1
_AT_A_TIME = 200
_MOST_TO_TRY = 100_000
"""A server is asked for each number of a range, whether or not it has that match."""
_LIVE = "still live"
_WHY_A_SERVER_REFUSES = {
    "in_match": _LIVE,
    "not_allowed": "with secrets, which only their players get",
}


class _Heading(Struct):
    """What a selection goes by. A record and a server's list both have these fields."""

    match: int
    game: str
    options: dict[str, Any]
    players: tuple[str, str]
    ended_ms: int | None
    result: Ending | None


@frozen(kw_only=True)
class Selection:
    numbers: Sequence[range]
    game: str | None
    players: Sequence[str]
    options: Mapping[str, str]
    ended_ms: range
    tournament: int | None
    played_out: bool

    def has_number(self, match: int) -> bool:
        return any(match in numbers for numbers in self.numbers)

    def admits(self, match: _Heading) -> bool:
        """A live match is admitted if it might yet be, so that it is reported as left out."""
        options = {name: spell_value(name, v).casefold() for name, v in match.options.items()}
        return (
            self.has_number(match.match)
            and self.game in (None, match.game)
            and set(map(folded, self.players)) <= set(map(folded, match.players))
            and all(options.get(name) == v.casefold() for name, v in self.options.items())
            and (match.ended_ms is None or match.ended_ms in self.ended_ms)
            and not (self.played_out and match.result and match.result.reason != "rules")
        )


@define
class Finder:
    """Each method gives the selected records one by one, and counts what it leaves out."""

    selection: Selection
    left_out: Counter[str] = Factory(Counter)
    damaged: int = 0

    def in_database(self, db: str, games: Menu, *, with_secrets: bool) -> Iterator[Document]:
        """Without secrets, it gives just what the server would give to a stranger."""
        with open_archive(db) as archive:
            numbers = self._numbers_in(archive)
        for first in range(0, len(numbers), _AT_A_TIME):
            batch = list(filter(self.selection.has_number, numbers[first : first + _AT_A_TIME]))
            # A reader that stayed, as for a slow pipe, would keep a running server's log growing.
            with open_archive(db) as archive:
                wanted = filter(self._admits_stored, archive.records(batch))
                allowed = (r for r in wanted if self._may_show(r, games, with_secrets))
                found = [archive.match(record.id) for record in allowed]
            for stored in filter(None, found):
                yield exports.export(Match(stored.record, None, stored.plies))

    def on_server(self, lobby: client.Lobby) -> Iterator[Document]:
        for number in self._numbers_on(lobby):
            try:
                document = lobby.export(number)
            except client.Refused as refusal:
                if refusal.code in _WHY_A_SERVER_REFUSES:
                    self.left_out[_WHY_A_SERVER_REFUSES[refusal.code]] += 1
                elif refusal.code != "no_match":
                    raise
            else:
                if self.selection.admits(convert(document, _Heading)):
                    yield document

    def in_files(self, paths: Sequence[Path], most_mib: int) -> Iterator[Document]:
        """A file that is named must hold records. A folder may have other JSON in it too."""
        files = chain.from_iterable(files_in(p, (".json",)) if p.is_dir() else [p] for p in paths)
        for file in {file.resolve(): file for file in files}.values():
            with closing(read_each(file, most_mib)) as records:
                for place, found in records:
                    if isinstance(found, NotARecord) and file not in paths:
                        continue
                    try:
                        if isinstance(found, BadRecord):
                            raise found
                        if self.selection.admits(convert(found, _Heading)):
                            yield found
                    except (BadRecord, ValidationError) as error:
                        arguments.remark_on(file, f"{place}{error}")
                        self.damaged += 1

    def _numbers_in(self, archive: Archive) -> Sequence[int]:
        selection = self.selection
        if selection.tournament:
            fixtures = archive.fixtures(selection.tournament, 1, LAST_NUMBER)
            return sorted(fixture.match for fixture in fixtures if fixture.match)
        after = min(archive.last_ids()[2] + 1, max(each.stop for each in selection.numbers))
        return range(min(each.start for each in selection.numbers), after)

    def _numbers_on(self, lobby: client.Lobby) -> list[int]:
        selection = self.selection
        if selection.tournament:
            played = (each.match for each in lobby.results(selection.tournament) if each.match)
            return sorted(filter(selection.has_number, played))
        if selection.players:
            listed = lobby.matches(selection.players[0], selection.game)
            headings = convert(listed, list[_Heading], from_attributes=True)
            return sorted(each.match for each in headings if selection.admits(each))
        if sum(map(len, selection.numbers)) > _MOST_TO_TRY:
            raise Refused(
                "bad_argument",
                "A server lists matches only by --player or --tournament. "
                f"Give one of those, or up to {_MOST_TO_TRY:,} numbers, such as 1-500.",
            )
        return sorted(set(chain(*selection.numbers)))

    def _admits_stored(self, match: MatchRecord) -> bool:
        return self.selection.admits(
            _Heading(match.id, match.game, match.options, match.names, match.ended_ms, match.result)
        )

    def _may_show(self, match: MatchRecord, games: Menu, with_secrets: bool) -> bool:
        if match.result is None:
            cause = _LIVE
        elif with_secrets:
            return True
        elif match.is_private:
            cause = "private (give --secrets)"
        elif (game := games.rules_of(match.game, match.version)) is None:
            cause = f"of {match.game}, which may have secrets (give --rules or --secrets)"
        elif game.has_secrets:
            cause = "with secrets (give --secrets)"
        else:
            return True
        self.left_out[cause] += 1
        return False
