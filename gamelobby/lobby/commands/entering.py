"""Logging in and out, and the settings of a connection."""

from hmac import compare_digest

from gamelobby.events import Bye
from gamelobby.replies import Entered, Leaving, Mode, Ok

from .. import names, presence, referee, seating
from ..players import TOKEN_BYTES, Player, hash_token, make_token
from ..wording import Refused
from .registry import Call, command

PROTOCOL = 1
_PASSWORD_TRIES = 5


@command("login NAME [PASSWORD]", "Entering", needs_login=False)
def login(call: Call, name: str, password: str | None) -> Entered:
    """Enter as a guest. A name is 1 to 24 letters of one language, digits, _ or -, and is
    yours while you are connected or hold a seat. Give PASSWORD if the server has one.
    """
    hall = call.hall
    _check_outside(call)
    name = names.checked(name)
    holder = hall.players.named(name)
    if holder and password and hall.players.with_token(password) is holder:
        return _enter(call, holder, password.strip())
    _check_join_password(call, password)
    # Only a restart leaves a guest with neither connection nor seat. They yield their name.
    rivals = hall.players.resembling(name)
    if taken := next((p for p in rivals if p.session is not None or p.tables), None):
        cause = "is taken" if taken is holder else f"looks too much like {taken.name}"
        raise Refused(
            "name_taken",
            f"The name {name} {cause}. Choose another or, if that is you, type: resume YOURCODE",
        )
    if len(hall.players) - len(rivals) >= hall.limits.max_players:
        raise Refused(
            "server_full",
            f"The server is at its limit of {hall.limits.max_players} players. Try again later.",
        )
    for rival in rivals:
        seating.lapse_if_idle(hall, rival)
    token = make_token(hall.host.random_bytes(TOKEN_BYTES))
    player = Player(next(hall.player_ids), name, hash_token(token))
    hall.players.add(player)
    hall.store(player.record())
    return _enter(call, player, token)


@command("resume TOKEN", "Entering", needs_login=False)
def resume(call: Call, token: str) -> Entered:
    """Get back in after a lost connection or a restart of the server, with the code that
    login gave you. Your seats and matches are as you left them.
    """
    _check_outside(call)
    player = call.hall.players.with_token(token)
    if player is None:
        raise _wrong(call, "That code is wrong, or has lapsed. Try: login YOURNAME")
    return _enter(call, player, token)


@command("quit", "Entering", needs_login=False)
def quit_(call: Call) -> Ok:
    """Leave. This resigns your live matches, so in text mode it asks first."""
    hall, session = call.hall, call.session
    tables = [] if session.player is None else hall.seated_at(call.player)
    if session.text and not session.asked_to_quit and any(table.live_match for table in tables):
        session.asked_to_quit = True
        raise Refused("confirm", "Leaving resigns your match. If you mean it, type quit again.")
    for table in tables:
        seat = table.seat_of(call.player.id)
        if (match := table.live_match) and seat is not None:
            referee.resign(hall, table, match, seat)
        seating.vacate(hall, table, call.player)
    presence.dismiss(hall, session, Bye("quit", "Goodbye."))
    return Leaving()


@command("ping", "Settings", needs_login=False)
def ping(call: Call) -> Ok:
    """Check that the server answers."""
    return Ok(message="pong")


@command("mode json|text", "Settings", needs_login=False)
def mode(call: Call, choice: str) -> Mode:
    """Choose the output: text for a person, or a JSON object on each line for a program."""
    call.session.text = choice == "text"
    return _mode(call, f"Output is {choice}.")


@command("colour [on|off]", "Settings", needs_login=False, aliases=["color"])
def colour(call: Call, choice: str | None) -> Mode:
    """Turn colour on or off, for a terminal that can show it."""
    call.session.colour = choice != "off"
    return _mode(call, f"Colour is {choice or 'on'}.")


@command("views on|off", "Settings", needs_login=False)
def views(call: Call, choice: str) -> Ok:
    """In JSON mode, have each moved event carry the view after it."""
    call.session.views = choice == "on"
    return Ok(message=f"Views in JSON mode are {choice}.")


def _mode(call: Call, message: str) -> Mode:
    session = call.session
    return Mode(PROTOCOL, "text" if session.text else "json", session.colour, message=message)


def _check_outside(call: Call) -> None:
    if call.session.player is not None:
        raise Refused(
            "logged_in",
            f"You are logged in as {call.player.name}. To change that, quit and connect again.",
        )


def _check_join_password(call: Call, password: str | None) -> None:
    wanted = call.hall.join_password
    if wanted is None:
        if password is not None:
            raise _wrong(
                call, "A guest needs no password, and a name has no spaces. Try: login NAME"
            )
    elif password is None:
        raise Refused("bad_credentials", "This server has a password. Try: login NAME PASSWORD")
    elif not compare_digest(password.encode(), wanted.encode()):
        raise _wrong(call, "That is not this server's password. Ask whoever runs it.")


def _wrong(call: Call, message: str) -> Refused:
    call.session.wrong_passwords += 1
    if call.session.wrong_passwords >= _PASSWORD_TRIES:
        bye = Bye("bad_credentials", f"That was the limit of {_PASSWORD_TRIES} wrong tries.")
        presence.dismiss(call.hall, call.session, bye)
    return Refused("bad_credentials", message)


def _enter(call: Call, player: Player, token: str) -> Entered:
    hall = call.hall
    presence.enter(hall, call.session, player)
    tables = [table.id for table in hall.seated_at(player)]
    return Entered(player.name, token, tables, [hall.spell(terms) for terms in player.queued])
