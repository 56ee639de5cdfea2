"""The settings of a connection."""

from gamelobby.replies import Mode, Ok

from .calls import Call
from .registry import command

PROTOCOL = 1


@command("ping", "Settings", needs_login=False, repeatable=True)
def ping(call: Call) -> Ok:
    """Check that the server answers."""
    return Ok(message="pong")


@command("mode json|text", "Settings", needs_login=False, repeatable=True)
def mode(call: Call, choice: str) -> Mode:
    """Choose the output: text for a person, or a JSON object on each line for a program."""
    call.session.text = choice == "text"
    _tell_the_rooms(call)
    return _mode(call, f"Output is {choice}.")


@command("colour [on|off]", "Settings", needs_login=False, aliases=["color"], repeatable=True)
def colour(call: Call, choice: str | None) -> Mode:
    """Turn colour on or off, for a terminal that can show it."""
    call.session.colour = choice != "off"
    return _mode(call, f"Colour is {choice or 'on'}.")


@command("views on|off", "Settings", needs_login=False, repeatable=True)
def views(call: Call, choice: str) -> Ok:
    """In JSON mode, have each moved event carry the view after it."""
    call.session.views = choice == "on"
    _tell_the_rooms(call)
    return Ok(message=f"Views in JSON mode are {choice}.")


def _tell_the_rooms(call: Call) -> None:
    if call.session.player is not None:
        call.lobby.matches.refresh(call.player)


def _mode(call: Call, message: str) -> Mode:
    session = call.session
    return Mode(PROTOCOL, "text" if session.text else "json", session.colour, message=message)
