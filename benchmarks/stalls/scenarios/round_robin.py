"""A double round robin of 300, which is 89,700 matches: begun, stopped, played out and replayed."""

from random import Random

from ...rig.connection import Event, until
from ..players import Player, bring_in, gather_players, organise
from ..stage import MODES, Stage
from ..tour import take_tour

_TERMS = "round-robin connect4"
_KEPT_FOR_THE_END = 10
"""A match to decide before each of nine measured requests, and the last of all."""


async def run(stage: Stage) -> None:
    await stage.start()
    entrants = await gather_players(stage, "entrant", stage.sizes.entrants)
    for mode in MODES:
        await _start_and_stop(stage, mode, entrants)
    number = await organise(stage, _TERMS, entrants)
    await stage.operator.ask(f"tournament {number} start")
    await _decide_quickly(entrants, len(entrants) * (len(entrants) - 1) - _KEPT_FOR_THE_END)
    await take_tour(stage)
    await _look_between_results(stage, number, entrants)
    await stage.start()
    await bring_in(stage, entrants)
    await stage.command(stage.operator, f"standings {number}", "standings, first after a restart")
    await stage.command(stage.operator, f"replay {number} all", "replay, a whole round robin")


async def _start_and_stop(stage: Stage, mode: str, entrants: list[Player]) -> None:
    number = await organise(stage, _TERMS, entrants)
    organiser = await stage.appoint(f"organiser-{mode}", mode)
    for action in ("start", "pause", "resume"):
        request = f"tournament {action}, a large round robin"
        await stage.command(organiser, f"tournament {number} {action}", request)
    leaver = entrants[0].name
    await stage.command(organiser, f"withdraw {number} {leaver}", "withdraw, a large round robin")
    await stage.command(
        organiser, f"tournament {number} stop", "tournament stop, a large round robin"
    )


async def _decide_quickly(entrants: list[Player], matches: int) -> None:
    """By resigning. Sometimes the first seat moves instead, so that the points differ."""
    rng, undecided = Random(0), matches

    def resign_or_move(player: Player, turn: Event) -> None:
        nonlocal undecided
        if undecided and turn["ply"] == 0 and rng.random() < 0.1:
            player.move_at_random(turn)
        elif undecided:
            undecided -= 1
            player.turn = None
            player.connection.send("resign")

    for entrant in entrants:
        entrant.take_up(resign_or_move)
    await until(lambda: not undecided, "the round robin to near its end", seconds=1200)


async def _look_between_results(stage: Stage, number: int, entrants: list[Player]) -> None:
    """Each request comes after a new result, so that none finds its answer worked out."""

    async def decide_one() -> None:
        await until(lambda: any(each.turn for each in entrants), "a live match")
        loser = next(each for each in entrants if each.turn)
        loser.turn = None
        await stage.command(loser.connection, "resign", "resign, as a large round robin ends")

    askers = [await stage.connect(f"login asker-{mode}", mode=mode) for mode in MODES]
    for verb in ("standings", "crosstable", "results"):
        for asker in askers:
            await decide_one()
            await stage.command(asker, f"{verb} {number}", f"{verb}, of a large round robin")
        await decide_one()
        route = f"/api/tournaments/ID/{verb}"
        await stage.route(route.replace("ID", str(number)), f"{route}, of a large round robin")
    await decide_one()
