"""Chat: at a table, in the lobby, and to one player. Only a message that must wait is stored."""

from collections.abc import Iterable, Sequence
from functools import partial

from gamelobby.common.refusals import Refused
from gamelobby.common.text import harmless, some_of
from gamelobby.events import Chat
from gamelobby.replies import Ignoring, Ok

from ..identity import names
from ..identity.players import Player, Roster
from ..identity.sessions import Sessions
from ..referee.plain_moves import OK
from .call_kinds import ChatCall
from .calls import Call
from .registry import command

_MOST_IGNORED = 200


@command("say TEXT", "Chat")
def say(call: ChatCall, text: str) -> Ok:
    """Talk to the players and watchers at your table."""
    table = call.joined_table(otherwise="shout TEXT")
    return _deliver(call, table.audience, Chat("table", call.player.name, harmless(text), table.id))


@command("shout TEXT", "Chat")
def shout(call: ChatCall, text: str) -> Ok:
    """Talk to everyone in the lobby."""
    sender = call.player
    if call.sessions.to_everyone.is_full:
        raise Refused(
            "slow_down", "Too many are shouting at once.", advice="Wait a moment and try again."
        )
    call.chat_rate.spend(sender, call.session.address)
    chat = Chat("lobby", sender.name, harmless(text))
    call.reports.overhear(sender.id, chat, None)
    call.sessions.to_everyone.post(partial(_tell, call.players, call.sessions, sender, chat))
    return OK


@command("tell NAME TEXT", "Chat")
def tell(call: ChatCall, name: str, text: str) -> Ok:
    """Talk to one player. A message from one account to another waits if they are away."""
    if away := call.absent_account(name):
        call.letters.check_room(away)
        call.chat_rate.spend(call.player, call.session.address)
        chat = Chat("private", call.player.name, harmless(text), to=away.name)
        call.letters.post(away, call.player.id, chat.text, None)
        call.sessions.tell(call.player.id, chat)
        return Ok(message=f"{away.name} is away, and will get it on coming back.")
    player, other = call.player, call.find_player(name)
    chat = Chat("private", player.name, harmless(text), to=other.name)
    return _deliver(call, (player.id, other.id), chat)


@command("ignore [NAME]", "Chat")
def ignore(call: Call, name: str | None) -> Ok:
    """Hear no chat, challenge or invitation from someone. They are not told. Without NAME, list
    those you ignore.
    """
    player = call.player
    if name is None:
        listed = some_of(player.ignoring, _MOST_IGNORED) or "nobody"
        return Ignoring(player.ignoring, message=f"You ignore {listed}.")
    key = names.folded(names.checked(name))
    if key == names.folded(player.name):
        raise Refused("bad_argument", "That is your own name.", "who")
    if key not in player.ignoring:
        if len(player.ignoring) >= _MOST_IGNORED:
            raise Refused(
                "not_allowed", f"You are at the limit of {_MOST_IGNORED} names.", "unignore NAME"
            )
        player.ignoring += (key,)
        call.players.save(player)
    return Ok(message=f"You ignore {key}; unignore {key} ends that.")


@command("unignore NAME", "Chat")
def unignore(call: Call, name: str) -> Ok:
    """Hear from someone again."""
    player, key = call.player, names.folded(names.checked(name))
    if key not in player.ignoring:
        raise Refused("bad_argument", f"You do not ignore {key}.", "ignore")
    player.ignoring = tuple(other for other in player.ignoring if other != key)
    call.players.save(player)
    return Ok(message=f"You hear {key} again.")


def _deliver(call: ChatCall, audience: Sequence[int], chat: Chat) -> Ok:
    call.chat_rate.spend(call.player, call.session.address)
    call.reports.overhear(call.player.id, chat, audience)
    _tell(call.players, call.sessions, call.player, chat, audience)
    return OK


def _tell(
    players: Roster, sessions: Sessions, sender: Player, chat: Chat, audience: Iterable[int]
) -> None:
    here = filter(None, map(players.get, audience))
    sessions.tell_all([other.id for other in here if not other.ignores(sender)], chat)
