"""What members of a club do again and again."""

import re

from tests.world import PASSWORD

HOUR, DAY = 3600, 86_400
SLOW = "connect4 clock=3d/move"


def another_device(lobby, member, *settings):
    client = lobby.connect()
    client.send("share", *settings)
    client.name, client.token = member.name, client.ok(f"login {member.name} {PASSWORD}")["token"]
    return client


def slow_pair(lobby, terms=SLOW, names=("ann", "bob")):
    first, second = map(lobby.register, names)
    first.ok(f"challenge {second.name} {terms}")
    second.ok("accept")
    return first, second


def all_leave(lobby, *members):
    """Until their slow matches are asleep."""
    for member in members:
        member.drop()
    lobby.wait(61)


def visit(lobby, member, *commands):
    client = lobby.resume(member)
    for command in commands:
        client.ok(command)
    client.ok("quit")
    return client


def code_in(text, verb):
    return re.search(rf"  {verb} (.+)", text)[1].strip()


def subscribe(lobby, member):
    member.ok(f"notify {member.name}@example.org")
    member.ok(f"confirm {code_in(lobby.dispatches.pop().text, 'confirm')}")
