"""A tournament's book of openings."""

from msgspec.json import decode, encode

from gamelobby.common.refusals import Refused
from gamelobby.common.steps import Steps
from gamelobby.match.terms import own_options
from gamelobby.openings.book import MOST_LINES_ON_A_SERVER, BadLine, LineReader
from gamelobby.openings.book_files import Line, bad_line, drawn_from, lines_in
from gamelobby.openings.opening import Opening
from gamelobby.replies import AboutTournament

from ..outbox import Check, Work
from ..tournaments.openings import MOST_PLIES, check_takes_openings
from ..tournaments.tournament import Tournament
from .call_kinds import TournamentCall
from .calls import Answer, Call
from .registry import OPERATING, command

_FILE = "The file"


@command("book TOURNAMENT [TEXT]", OPERATING, organising=True)
def book(call: TournamentCall, number: int, text: str | None) -> Answer:
    """Add an opening to an open tournament: moves, Gomocup's offsets, or a FEN. Without any, add
    those of the uploaded file, which is then forgotten. The matches begin with these, in a drawn
    order. A line that is there already is not added again.
    """
    tournament = call.tournaments.find(number)
    _check_open(tournament)
    game = call.menu.game(tournament.terms.game)
    options = own_options(game, tournament.terms.options)
    check_takes_openings(game, options)
    reader = LineReader(game, options, tournament.describe().openings or None, MOST_PLIES)
    if text:
        return _add(call, tournament, [_read(reader, text)])
    if call.session.upload is None:
        raise Refused("bad_argument", "No file is uploaded.", f"book {number} MOVES", "upload TEXT")
    data, call.session.upload = bytes(call.session.upload), None

    def split() -> list[Line] | Refused:
        try:
            return lines_in(data, _FILE, options)
        except Refused as refusal:
            return refusal

    return Check(split, lambda lines: Work(_add_file(call, tournament, reader, lines)))


def _add_file(
    call: Call, tournament: Tournament, reader: LineReader, lines: list[Line] | Refused
) -> Steps[AboutTournament]:
    if isinstance(lines, Refused):
        raise lines
    openings = []
    for line in drawn_from(lines, MOST_LINES_ON_A_SERVER, str(tournament.id)):
        try:
            openings.append(_read(reader, line.text))
        except Refused as refusal:
            raise bad_line(_FILE, line.number, refusal.message) from None
        yield
    _check_open(tournament)
    return _add(call, tournament, openings)


def _read(reader: LineReader, text: str) -> Opening:
    try:
        return reader.read(text)
    except BadLine as error:
        advice = "A tournament with openings=N takes only N plies of a line." * error.is_too_long
        raise Refused("illegal", str(error), advice=advice) from None


def _add(call: Call, tournament: Tournament, openings: list[Opening]) -> AboutTournament:
    lines = list(tournament.record.settings.get("book", ()))
    for opening in openings:
        if (line := decode(encode((opening.plies, opening.options)))) not in lines:
            lines.append(line)
    if len(lines) > MOST_LINES_ON_A_SERVER:
        raise Refused("bad_argument", f"A book is limited to {MOST_LINES_ON_A_SERVER} lines.")
    tournament.set_settings(book=lines)
    call.log_action("book", tournament.id)
    count = "1 opening" if len(lines) == 1 else f"{len(lines)} openings"
    message = f"The book of tournament {tournament.id} has {count}."
    return AboutTournament(tournament.describe(), message=message)


def _check_open(tournament: Tournament) -> None:
    if tournament.status != "open":
        cause = f"Tournament {tournament.id} is {tournament.status}."
        raise Refused("not_allowed", cause, "tournaments")
