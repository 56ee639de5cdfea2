"""From a line to its handler: `[#TABLE] VERB [ARGUMENTS]`.

A command that is for a match is read twice. The lobby reads it to find the table, and hands the
line to that table's room, which may be on another node. There `run_in_room` carries it out.
"""

from collections.abc import Callable
from functools import lru_cache, partial
from typing import NamedTuple

from gamelobby.common.refusals import Refused
from gamelobby.common.text import nearest, quoted
from gamelobby.match.faults import RULE_FAULTS
from gamelobby.match.match import Match
from gamelobby.match.room import Room
from gamelobby.match.spelling import fold_move
from gamelobby.replies import Ok

from ..identity.sessions import Session
from ..limits import Policy
from ..outbox import NotYet
from ..state import LobbyState
from ..tables.rooms import Rooms
from ..tables.table import Table
from .call_kinds import RoomsCall
from .calls import Answer, Call, ForMatch, MatchCall
from .reading import with_rooms
from .registry import COMMANDS, OPERATING, VERBS_BEFORE_MOVES, Command, verbs
from .syntax import whole_number

# What people type who know other servers.
_SYNONYMS = {
    "chat": "say",
    "exit": "quit",
    "join": "sit",
    "leave": "stand",
    "list": "tables",
    "msg": "tell",
    "name": "login",
    "new": "create",
    "nick": "login",
    "no": "decline",
    "start": "ready",
    "yes": "accept",
    "whisper": "tell",
}


class Line(NamedTuple):
    table: str | None
    """What follows a leading #."""
    verb: str
    arguments: str
    text: str
    """The verb and its arguments, as typed."""

    @classmethod
    def of(cls, typed: str) -> "Line":
        word, rest = _first_word(typed)
        if not word.startswith("#"):
            return cls(None, word.casefold(), rest, typed)
        verb, arguments = _first_word(rest)
        return cls(word[1:], verb.casefold(), arguments, rest)


def reader(lobby: LobbyState, session: Session, line: str) -> Callable[[], Answer | None]:
    """What carries the line out: as a password if one was asked for, or else as a command."""
    take_password, session.prompt = session.prompt, None
    if take_password is None:
        return partial(run, lobby, session, line)
    if line.strip():
        return partial(take_password, line.lstrip())
    return partial(Ok, message="Cancelled.")


def run(lobby: LobbyState, session: Session, typed: str) -> Answer | None:
    """An empty line gets no answer, and nor does one that another node will answer."""
    line = Line.of(typed)
    named_table = None if line.table is None else whole_number(line.table)
    if line.table is not None and (named_table is None or not line.verb):
        raise Refused("bad_argument", "# takes a table's number and a command.", "#12 look")
    if not line.verb:
        return None
    if line.verb != "quit":
        session.asked_to_quit = False
    deliver = partial(_deliver, lobby.rooms, session, typed)
    if (command := COMMANDS.get(line.verb)) is None:
        return deliver(_route_bare_move(Call.of(lobby, session, named_table), line))
    call = command.call_kind.of(lobby, session, named_table)
    may_be_a_move = session.text and session.player and line.verb not in VERBS_BEFORE_MOVES
    table = call.playing_table() if may_be_a_move else None
    if not (table and table.live_match and table.seat_of(session.player) is not None):
        return deliver(_route(call, command, line))

    def as_move_or_command(rooms: dict[Table, Room]) -> Answer | None:
        match = rooms[table].match
        seat, is_current = match.record.seat_of(call.viewer), table.live_match
        is_a_move = is_current and seat is not None and match.canonical(seat, line.text)
        return deliver(ForMatch(table) if is_a_move else _route(call, command, line))

    return with_rooms(RoomsCall.of(lobby, session), [table], as_move_or_command)


def _route(call: Call, command: Command, line: Line) -> Answer | ForMatch:
    if command.needs_login and call.session.player is None:
        how = f"Try: {login_usage(call.policy)}"
        raise Refused("login_required", "Log in first.", *_ways_in(call.policy), typed=how)
    if command.group == OPERATING and not (
        call.may_organise if command.is_for_organisers else call.is_operator
    ):
        raise Refused("not_allowed", f"{command.verb} is for operators.", "help")
    return (command.find_match or command.handler)(call, *command.syntax.parse(line.arguments))


def _deliver(
    rooms: Rooms, session: Session, typed: str, answer: Answer | ForMatch
) -> Answer | None:
    if isinstance(answer, ForMatch):
        return rooms.run(answer.table, session, typed, answer.otherwise)
    return answer


def run_in_room(call: MatchCall, typed: str) -> Answer:
    """Raises NotYet until the match's log is replayed."""
    line, match = Line.of(typed), call.match
    if not match.is_replayed:
        raise NotYet(match.replay())
    seat = call.seat if match.live else None
    if (command := COMMANDS.get(line.verb)) and command.find_match:
        may_be_a_move = call.viewer.text and line.verb not in VERBS_BEFORE_MOVES
        if not (may_be_a_move and seat is not None and match.canonical(seat, line.text)):
            return _carry_out(command, call, line.arguments)
    if seat is not None and (_is_meant_as_a_move(match, seat, line.text) or match.failure):
        return _carry_out(COMMANDS["move"], call, line.text)
    if call.otherwise:
        raise call.otherwise
    try:
        return _carry_out(COMMANDS["move"], call, line.text)
    except Refused as refusal:
        raise _with_how_to_talk(refusal, line) from None


def login_usage(policy: Policy) -> str:
    first, *others = _ways_in(policy)
    return f"{first} (or, with an account, {others[0]})" if others else first


def _ways_in(policy: Policy) -> list[str]:
    if policy.no_guests and not policy.no_registration:
        return ["register YOURNAME", "login YOURNAME"]
    needs_password = policy.join_password and not policy.no_guests
    return ["login YOURNAME PASSWORD" if needs_password else "login YOURNAME"]


def _carry_out(command: Command, call: MatchCall, arguments: str) -> Answer:
    return command.handler(call, *command.syntax.parse(arguments))


def _first_word(line: str) -> tuple[str, str]:
    words = [*line.split(None, 1), "", ""]
    return words[0], words[1]


def _route_bare_move(call: Call, line: Line) -> Answer | ForMatch:
    """A person at a table may leave `move` out. A slip of a verb is not taken for a move."""
    session = call.session
    table = call.playing_table() if session.text and session.player is not None else None
    slip = _slip_of_a_verb(call, line.verb)
    if table and table.live_match and table.seat_of(session.player) is not None:
        return ForMatch(table, slip)
    if slip:
        raise slip
    if table and (table.live_match or _has_a_digit(line)):
        move = COMMANDS["move"]
        assert move.find_match is not None
        try:
            return move.find_match(call, *move.syntax.parse(line.text))
        except Refused as refusal:
            raise _with_how_to_talk(refusal, line) from None
    if session.player:
        raise _unknown(line.verb, "help")
    policy = call.policy
    typed = f"Try: {login_usage(policy)}, or help"
    raise _unknown(line.verb, *_ways_in(policy), "help", typed=typed)


def _slip_of_a_verb(call: Call, verb: str) -> Refused | None:
    if verb in call.menu.games or verb in call.menu.games.aliases:
        return _unknown(verb, f"play {verb}", typed=f"Did you mean play {verb}?")
    if guess := _guess_verb(verb[:40], call.is_operator):
        usage = COMMANDS[guess].syntax.usage
        return _unknown(verb, usage, typed=f"Did you mean {guess}? Try: {usage}")
    return None


def _unknown(verb: str, *commands: str, typed: str | None = None) -> Refused:
    cause = f"There is no command {quoted(verb)}."
    return Refused("unknown_command", cause, *commands, typed=typed)


@lru_cache(maxsize=4096)  # Every bare move asks this, and guessing costs more than the move.
def _guess_verb(word: str, is_operator: bool) -> str | None:
    return _SYNONYMS.get(word) or nearest(word, verbs(is_operator))


def _is_meant_as_a_move(match: Match, seat: int, typed: str) -> bool:
    """Whether the text begins like a legal move, or the game knows what is wrong with it."""
    first_word = fold_move(typed).split()[:1]
    if any(each.casefold().split()[:1] == first_word for each in match.legal(seat)):
        return True
    if match.canonical(seat, typed):
        return True
    try:
        why, on_nonsense = (match.explain(seat, each)[0] for each in (typed, "?"))
    except RULE_FAULTS:
        return False  # `move` reports that, if it comes to it.
    return why is not None and on_nonsense is None


def _has_a_digit(line: Line) -> bool:
    return any(map(str.isdigit, line.text))


def _with_how_to_talk(refusal: Refused, line: Line) -> Refused:
    if not _has_a_digit(line):
        refusal.message += " To talk, type say and your words."
    return refusal
