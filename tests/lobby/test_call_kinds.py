"""A command's parts are found by name, where the type checker cannot follow."""

from attrs import fields

from gamelobby.lobby.commands import COMMANDS
from gamelobby.lobby.commands.call_kinds import StudyCall
from gamelobby.lobby.identity.sessions import Session
from gamelobby.lobby.local_rooms import LocalRooms
from gamelobby.lobby.tables.rooms import Rooms


def test_each_kind_of_call_gets_parts_of_the_types_that_it_names(lobby):
    for kind in {StudyCall, *(command.call_kind for command in COMMANDS.values())}:
        call = kind.of(lobby.state, Session(1))
        for field in fields(kind):
            wanted = LocalRooms if field.type is Rooms else field.type
            assert isinstance(getattr(call, field.name), wanted), (kind, field.name)
