"""From a line to its handler: `[#TABLE] VERB [ARGUMENTS]`."""

from gamelobby.common.refusals import Refused
from gamelobby.common.text import nearest, quoted
from gamelobby.match.faults import RULE_FAULTS
from gamelobby.match.match import Match, fold_move
from gamelobby.replies import Ok

from ..hall import Hall
from ..identity.players import Session
from .registry import COMMANDS, OPERATING, Answer, Call, Command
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
    "undo": "takeback",
    "whisper": "tell",
}


def run(hall: Hall, session: Session, line: str) -> Answer | None:
    """An empty line gets no answer."""
    if take_password := session.prompt:
        session.prompt = None
        return take_password(line.lstrip()) if line.strip() else Ok(message="Cancelled.")
    call = Call(hall, session, None)
    word, rest = _first_word(line)
    if not word:
        return None
    if word.startswith("#"):
        call.named_table, line = whole_number(word[1:]), rest
        word, rest = _first_word(line)
        if call.named_table is None or not word:
            raise Refused("bad_argument", "# takes a table's number and a command. Try: #12 look")
    verb = word.casefold()
    if verb != "quit":
        session.asked_to_quit = False
    command = COMMANDS.get(verb)
    if command is None:
        return _bare_move(call, verb, line)
    if command.needs_login and session.player is None:
        raise Refused("login_required", f"Log in first. Try: {login_usage(hall)}")
    if command.group == OPERATING and not call.is_operator:
        raise Refused("not_allowed", f"{command.verb} is for operators. Try: help")
    return _carry_out(command, call, rest)


def login_usage(hall: Hall) -> str:
    policy = hall.policy
    if policy.no_guests and not policy.no_registration:
        return "register YOURNAME (or, with an account, login YOURNAME)"
    needs_password = policy.join_password and not policy.no_guests
    return "login YOURNAME PASSWORD" if needs_password else "login YOURNAME"


def _carry_out(command: Command, call: Call, arguments: str) -> Answer:
    return command.handler(call, *command.syntax.parse(arguments))


def _first_word(line: str) -> tuple[str, str]:
    words = [*line.split(None, 1), "", ""]
    return words[0], words[1]


def _is_meant_as_a_move(match: Match, seat: int, text: str) -> bool:
    """It begins like a legal one, or the game knows what is wrong with it."""
    if any(each.casefold().split()[:1] == text.split()[:1] for each in match.legal(seat)):
        return True
    try:
        why, on_nonsense = (match.explain(seat, each)[0] for each in (text, "?"))
    except RULE_FAULTS:
        return False  # `move` reports that, if it comes to it.
    return why is not None and on_nonsense is None


def _bare_move(call: Call, verb: str, line: str) -> Answer:
    """A person at a table may leave `move` out. A slip of a verb is not taken for a move."""
    session, hall = call.session, call.hall
    table = call.playing_table() if session.text and session.player is not None else None
    seat = table.seat_of(call.player.id) if table else None
    match = table.live_match if table else None
    if table and match and seat is not None:
        call.need_position(table)
        if _is_meant_as_a_move(match, seat, fold_move(line)) or match.failure:
            return _carry_out(COMMANDS["move"], call, line)
    looks_like_a_move = any(map(str.isdigit, line))
    if verb in hall.menu.games:
        way_out = f"Did you mean play {verb}?"
    elif guess := _SYNONYMS.get(verb) or nearest(verb, call.verbs()):
        way_out = f"Did you mean {guess}? Try: {COMMANDS[guess].syntax.usage}"
    elif match or (table and looks_like_a_move):
        try:
            return _carry_out(COMMANDS["move"], call, line)
        except Refused as refusal:
            if not looks_like_a_move:
                refusal.message += " To talk, type say and your words."
            raise
    else:
        way_out = "Try: help" if session.player else f"Try: {login_usage(hall)}, or help"
    raise Refused("unknown_command", f"There is no command {quoted(verb)}. {way_out}")
