"""What operators can do. Each use is logged with their name."""

from functools import partial

from gamelobby.common.refusals import Refused
from gamelobby.common.text import harmless, quoted
from gamelobby.events import Bye, Chat
from gamelobby.match.clocks import parse_ms
from gamelobby.replies import Doors, Ending, NewPassword, Ok, Operators, SanctionInfo, SanctionList

from ..identity import names
from ..identity.credentials import GUEST_TOKEN_LETTERS, hash_password, make_token
from ..identity.players import Player
from ..identity.sanctions import how_long
from ..journal import AccountRecord, SanctionRecord
from ..outbox import Check
from ..referee.plain_moves import OK
from .call_kinds import OperatorCall, PresenceCall
from .calls import Answer, Call
from .registry import OPERATING, command


@command("announce TEXT", OPERATING)
def announce(call: Call, text: str) -> Ok:
    """Tell everyone something, whoever they ignore."""
    _tell_everyone(call, text)
    call.log_action("announce", harmless(text))
    return OK


@command("kick NAME", OPERATING)
def kick(call: PresenceCall, name: str) -> Ok:
    """Close someone's connections. Their seats wait, and they may come back."""
    player = call.find_player(name)
    _dismiss(call, player, Bye("kicked", "An operator closed your connection."))
    call.log_action("kick", player.name)
    return Ok(message=f"{player.name} is disconnected.")


@command("mute NAME [TIME]", OPERATING)
def mute(call: OperatorCall, name: str, time: str | None) -> Ok:
    """Stop a name's chat, challenges and invitations, for a TIME such as 30m or until unmute."""
    span = _impose(call, "mute", _target(call, name), time)
    return Ok(message=f"{name} is muted {span}.{_if_unknown(call, name)}")


@command("ban NAME [TIME]", OPERATING)
def ban(call: OperatorCall, name: str, time: str | None) -> Ok:
    """Put a name out, resigning its matches, for a TIME such as 7d or until unban."""
    target = _target(call, name)
    if holder := call.accounts.named(name) or call.players.names.get(name):
        call.reopening.need_awake(call.tables.slow.of(holder.id))
    span = _impose(call, "ban", target, time)
    if holder:
        call.proposals.drop_for(holder.id, keep_slow=False)
        for bot in filter(None, (call.players.get(b.id) for b in call.accounts.bots_of(holder.id))):
            _dismiss(call, bot, Bye("banned", f"{holder.name} is banned {span}."))
    if player := call.players.names.get(name):
        _expel(call, player, f"You are banned {span}.")
        return Ok(message=f"{player.name} is banned {span}.")
    return Ok(message=f"{name} is banned {span}.{_if_unknown(call, name)}")


@command("block NAME [TIME]", OPERATING)
def block(call: OperatorCall, name: str, time: str | None) -> Ok:
    """Put someone out and refuse new connections from their address, which a whole school may
    share. It is for a guest who returns under new names.
    """
    _target(call, name)
    player = call.find_player(name)
    address = call.sessions.of(player.id)[-1].address
    if address in (None, call.session.address):
        raise Refused("not_allowed", "That is the server's address, or yours.", f"ban {name}")
    assert address is not None
    span = _impose(call, "block", address, time)
    _expel(call, player, f"Your address is blocked {span}.")
    return Ok(message=f"{address} is blocked {span}.")


@command("unmute NAME", OPERATING)
def unmute(call: OperatorCall, name: str) -> Ok:
    """Lift a mute."""
    return _lift(call, "mute", name)


@command("unban NAME", OPERATING)
def unban(call: OperatorCall, name: str) -> Ok:
    """Lift a ban."""
    return _lift(call, "ban", name)


@command("unblock ADDRESS", OPERATING)
def unblock(call: OperatorCall, address: str) -> Ok:
    """Lift a block."""
    return _lift(call, "block", address)


@command("sanctions", OPERATING)
def sanctions(call: OperatorCall) -> SanctionList:
    """List the bans, mutes and blocks in force."""
    now = call.runtime.now_ms()
    in_force = list(call.sanctions.in_force(now))
    lines = [f"{s.kind} {s.target} {how_long(s, now)}, by {s.operator}" for s in in_force]
    listed = [SanctionInfo(s.kind, s.target, s.until_ms, s.operator) for s in in_force]
    return SanctionList(listed, message="\n".join(lines) or "There are none.")


@command("abort MATCH", OPERATING)
def abort(call: OperatorCall, match_id: int) -> Ok:
    """End a live match with no winner."""
    call.reopening.need_awake([call.tables.slow.get(match_id)])
    table = call.tables.of_match.get(match_id)
    if table is None or not table.live_match:
        raise Refused("no_match", f"There is no live match {match_id}.", "#TABLE look")
    call.rooms.end(table, Ending(None, "aborted", "an operator stopped it"))
    call.log_action("abort", str(match_id))
    return Ok(message=f"Match {match_id} is aborted.")


@command("reset NAME", OPERATING)
def reset(call: PresenceCall, name: str) -> Answer:
    """Give an account a new password, shown to you once, and end all of its tokens."""
    account = _account(call, name)
    password = make_token(call.runtime.environment.random_bytes(GUEST_TOKEN_LETTERS))

    def change(password_hash: str) -> NewPassword:
        account.password_hash = password_hash
        call.accounts.revoke(account, list(account.tokens))
        call.runtime.store(account)
        if player := call.players.get(account.id):
            _dismiss(call, player, Bye("kicked", "An operator has reset your password."))
        call.log_action("reset", account.name)
        return NewPassword(password, message=f"The password of {account.name} is now {password}")

    return Check(partial(hash_password, password), change)


@command("operator NAME on|off", OPERATING)
def operator(call: Call, name: str, choice: str) -> Ok:
    """Make another account an operator, or an ordinary player again."""
    account = _account(call, name)
    account.operator = choice == "on"
    call.runtime.store(account)
    call.log_action(f"operator {choice}", account.name)
    return Ok(message=f"{account.name} is {'now' if account.operator else 'not'} an operator.")


@command("operators", OPERATING, repeatable=True)
def operators(call: Call) -> Operators:
    """List the operators."""
    listed = sorted(each.name for each in call.accounts if each.operator)
    return Operators(listed, message=", ".join(listed))


@command("doors [open|closed]", OPERATING)
def doors(call: OperatorCall, choice: str | None) -> Doors:
    """Close the doors for maintenance: nobody new enters and no match starts, but live ones are
    played out. Without a word, see how the doors stand and how many matches are left. A restart
    opens the doors.
    """
    if choice and call.capacity.doors_closed != (choice == "closed"):
        call.capacity.doors_closed = not call.capacity.doors_closed
        closing = "Closing for maintenance once the live matches end."
        _tell_everyone(call, closing if call.capacity.doors_closed else "The server is open again.")
        call.log_action("doors", choice)
    is_closed, live = call.capacity.doors_closed, call.tables.live_matches()
    message = f"The doors are {'closed' if is_closed else 'open'}. Live matches: {live}."
    return Doors(is_closed, live, message=message)


def _tell_everyone(call: Call, text: str) -> None:
    chat = Chat("server", call.player.name, harmless(text))
    call.sessions.to_everyone.post(lambda players: call.sessions.tell_all(players, chat))


def _if_unknown(call: Call, name: str) -> str:
    is_known = call.players.names.get(name) or call.accounts.named(name)
    return "" if is_known else " Nobody of that name is here or registered."


def _account(call: Call, name: str) -> AccountRecord:
    account = call.accounts.named(name)
    if account is None:
        raise Refused(
            "no_such_player", f"There is no account {quoted(name)}.", advice="Check its spelling."
        )
    if account is call.player.account:
        raise Refused("bad_argument", "That is your own account.", advice="Ask another operator.")
    return account


def _target(call: Call, name: str) -> str:
    account = call.accounts.named(name)
    if account is call.player.account:
        raise Refused("not_allowed", "That is your own name.", "who")
    if account and account.operator:
        raise Refused("not_allowed", "That is an operator.", f"operator {account.name} off")
    return names.folded(names.checked(name))


def _impose(call: OperatorCall, kind: str, target: str, time: str | None) -> str:
    now = call.runtime.now_ms()
    ms = None if time is None else parse_ms(time.casefold(), "m")
    if time is not None and not ms:
        raise Refused("bad_argument", f"{quoted(time)} is not a time such as 30m, 2h or 7d.")
    sanction = SanctionRecord(kind, target, ms and now + ms, call.player.name)
    _set(call, sanction, kind)
    return how_long(sanction, now)


def _lift(call: OperatorCall, kind: str, text: str) -> Ok:
    target = names.folded(text)
    if not call.sanctions.find(kind, target, call.runtime.now_ms()):
        raise Refused("bad_argument", f"There is no {kind} on {quoted(text)}.", "sanctions")
    _set(call, SanctionRecord(kind, target, 0, call.player.name), f"un{kind}")
    return Ok(message=f"The {kind} on {target} is lifted.")


def _set(call: OperatorCall, sanction: SanctionRecord, action: str) -> None:
    call.sanctions.set(sanction)
    call.runtime.store(sanction)
    span = "" if sanction.until_ms == 0 else how_long(sanction, call.runtime.now_ms())
    call.log_action(action, sanction.target, span)


def _expel(call: OperatorCall, player: Player, message: str) -> None:
    call.presence.give_up_seats(player)
    call.director.withdraw_guest(player)
    _dismiss(call, player, Bye("banned", message))
    call.players.let_go(player)


def _dismiss(call: PresenceCall, player: Player, bye: Bye) -> None:
    for session in call.sessions.of(player.id):
        call.presence.dismiss(session, bye)
