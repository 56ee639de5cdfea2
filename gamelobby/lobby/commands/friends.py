"""A member's own list of accounts to keep an eye on. Nobody is told of being on one."""

from gamelobby.common.refusals import Refused
from gamelobby.common.text import quoted
from gamelobby.replies import Ok, Who

from .browsing import describe_account
from .call_kinds import ProposalsCall
from .calls import Call
from .registry import command

_MOST_FRIENDS = 200


@command("friends", "Chat", repeatable=True)
def friends(call: ProposalsCall) -> Who:
    """List your friends, with what each is doing. Those who are here come first."""
    accounts = call.accounts
    listed = [describe_account(call, accounts[each]) for each in call.own_account().friends]
    listed.sort(key=lambda friend: (friend.status == "away", friend.name.casefold()))
    return Who(listed, 1, 1, message="" if listed else "Your list is empty. Try: friend NAME")


@command("friend NAME", "Chat", repeatable=True)
def friend(call: Call, name: str) -> Ok:
    """Add an account to your friends."""
    own, other = call.own_account(), call.accounts.named(name)
    if other is None:
        raise Refused("no_such_player", f"There is no account {quoted(name)}.", "who")
    if other is own:
        raise Refused("bad_argument", "That is your own name.", "who")
    if other.id not in own.friends:
        if len(own.friends) >= _MOST_FRIENDS:
            cause = f"You are at the limit of {_MOST_FRIENDS} friends."
            raise Refused("not_allowed", cause, "unfriend NAME")
        own.friends += (other.id,)
        call.runtime.store(own)
    return Ok(message=f"{other.name} is among your friends.")


@command("unfriend NAME", "Chat")
def unfriend(call: Call, name: str) -> Ok:
    """Take an account off your friends."""
    own, other = call.own_account(), call.accounts.named(name)
    if other is None or other.id not in own.friends:
        raise Refused("bad_argument", f"{quoted(name)} is not among your friends.", "friends")
    own.friends = tuple(each for each in own.friends if each != other.id)
    call.runtime.store(own)
    return Ok(message=f"{other.name} is no longer among your friends.")
