"""A house bot's move with no worker, for the tests that run a server on a fake clock."""

from msgspec.json import decode, encode

from gamelobby.bots.python.calling import house_move
from gamelobby.bots.python.wire import Choose


def solve(games, request):
    """The request goes through the wire's format, as it would to a worker."""
    game = games.at_version(request.game, request.version)
    return str(house_move(game, decode(encode(Choose.of(request)), type=Choose)))
