"""Write a record of each built-in game that has none: python -m tests.kit.make_records

Those that exist never change, since they stand for what users have exported.
"""

from pathlib import Path
from random import Random

from gamelobby.catalog.discovery import discover
from gamelobby.match.exports import FORMAT, as_text
from gamelobby.match.playthrough import Playthrough
from tests.world import World

RECORDS = Path(__file__).parent / "records"


def record_of(game):
    world, rng = World(seed=1), Random(1)
    pair = world.seated_pair(f"{game.name} clock=5+3")
    pair[0].ok("ready salt=pepper")
    pair[1].ok("ready")
    stored = world.room(1).match.record
    mirror = Playthrough(game, seed=stored.seed, salts=stored.salts)
    while mirror.outcome is None:
        seat = mirror.to_move[0]
        mirror.play(move := game.house_move(mirror.seen(seat), "medium", rng))
        pair[seat].ok(f"move {move}")
    return pair[0].ok("export")["record"]


if __name__ == "__main__":
    for name, game in discover().games.items():
        if not (file := RECORDS / f"{name}-{FORMAT}.json").exists():
            file.write_text(as_text(record_of(game)) + "\n")
