"""The settings of a connection."""

from gamelobby.common.refusals import Refused
from gamelobby.common.text import quoted
from gamelobby.match.announcements import Views
from gamelobby.replies import Beating, Mode, Ok

from .call_kinds import SettingsCall
from .calls import Call
from .registry import command
from .syntax import whole_number

PROTOCOL = 1


@command("ping", "Settings", needs_login=False, repeatable=True)
def ping(call: Call) -> Ok:
    """Check that the server answers."""
    return Ok(message="pong")


@command("mode json|text", "Settings", needs_login=False, repeatable=True)
def mode(call: SettingsCall, choice: str) -> Mode:
    """Choose the output: text for a person, or a JSON object on each line for a program."""
    call.session.text = choice == "text"
    _tell_the_rooms(call)
    return _mode(call, f"Output is {choice}.")


@command("colour [on|off]", "Settings", needs_login=False, aliases=["color"], repeatable=True)
def colour(call: Call, choice: str | None) -> Mode:
    """Turn colour on or off, for a terminal that can show it."""
    call.session.colour = choice != "off"
    return _mode(call, f"Colour is {choice or 'on'}.")


@command("views on|off|drawn", "Settings", needs_login=False, repeatable=True)
def views(call: SettingsCall, choice: str) -> Ok:
    """In JSON mode, have each moved event carry the view after it. With drawn, it also carries
    the board as the page draws it.
    """
    call.session.views = Views[choice.upper()]
    _tell_the_rooms(call)
    return Ok(message=f"Views in JSON mode are {choice}.")


@command("share [on|off|quietly]", "Settings", needs_login=False, repeatable=True)
def share(call: Call, choice: str | None) -> Ok:
    """Let this connection stay beside your others. Type it before login, or else that login
    takes over from any connection that does not share. A tool that shares quietly is not given
    the messages and results that have waited for you.
    """
    call.session.shares = choice != "off" and not call.session.fleeting
    call.session.is_quiet = choice == "quietly"
    return Ok(message=f"Sharing is {'on' if call.session.shares else 'off'}.")


@command("available [WHICH]", "Settings", needs_login=False, repeatable=True)
def available(call: SettingsCall, which: str | None) -> Ok:
    """Say whether this connection has come for your tournament matches: on or off. With off,
    tournaments take you to be away, unless another of your connections is available. A
    tournament's number then makes you available for that one, as entering it does.
    """
    session, which = call.session, (which or "on").casefold()
    if number := whole_number(which):
        session.come_for(number)
    elif which in ("on", "off"):
        session.is_available, session.available_for = which == "on", ()
    else:
        raise Refused(
            "bad_argument", f"{quoted(which)} is not on, off or a number.", "available on"
        )
    call.tournaments.wake_for(call.viewer)
    seated = "not be seated" if which == "off" else "be seated"
    return Ok(
        message=f"You will {seated} for {f'tournament {number}' if number else 'tournaments'}."
    )


@command("heartbeat [on|off]", "Settings", needs_login=False, repeatable=True)
def heartbeat(call: Call, choice: str | None) -> Beating:
    """Have the server send a sign of life now and then, which a terminal does not show. It keeps
    a proxy or a router from closing a connection that is quiet.
    """
    return Beating(choice != "off", message=f"The heartbeat is {choice or 'on'}.")


def _tell_the_rooms(call: SettingsCall) -> None:
    if call.session.player is not None:
        call.matches.refresh(call.player)


def _mode(call: Call, message: str) -> Mode:
    session = call.session
    return Mode(PROTOCOL, "text" if session.text else "json", session.colour, message=message)
