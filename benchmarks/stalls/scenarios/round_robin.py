"""A double round robin of 300, which is 89,700 matches: begun, stopped, played out and replayed."""

import asyncio
from random import Random

from ...rig.connection import Event, until
from ...rig.daemon import PASSWORD
from ..players import Player, bring_in, gather_players, organise
from ..stage import MODES, Stage
from ..tour import take_tour

_TERMS = "round-robin connect4"


async def run(stage: Stage) -> None:
    await stage.start()
    entrants = await gather_players(stage, "entrant", stage.sizes.entrants)
    for mode in MODES:
        await _start_and_stop(stage, mode, entrants)
    number = await organise(stage, _TERMS, entrants)
    await stage.operator.ask(f"tournament {number} start")
    await _play_until_few_are_left(stage, number, entrants)
    await _look_at(stage, number, entrants)
    await take_tour(stage)
    async with stage.measuring("resign, the last matches of a round robin", "json"):
        for entrant in entrants:
            entrant.take_up(_resign)
        while (await _info(stage, number))["status"] != "finished":
            await asyncio.sleep(0.1)
    for entrant in entrants:
        entrant.take_up(None)
    await stage.start()
    await bring_in(stage, entrants)
    await stage.command(stage.operator, f"standings {number}", "standings, first after a restart")
    await stage.command(stage.operator, f"replay {number} all", "replay, a whole round robin")


async def _start_and_stop(stage: Stage, mode: str, entrants: list[Player]) -> None:
    number = await organise(stage, _TERMS, entrants)
    organiser = await stage.connect(f"register organiser-{mode} {PASSWORD}", mode=mode)
    await stage.operator.ask(f"operator organiser-{mode} on")
    for action in ("start", "pause", "resume"):
        await stage.command(organiser, f"tournament {number} {action}", f"tournament {action}, big")
    await stage.command(organiser, f"withdraw {number} {entrants[0].name}", "withdraw, big")
    await stage.command(organiser, f"tournament {number} stop", "tournament stop, big")


async def _play_until_few_are_left(stage: Stage, number: int, entrants: list[Player]) -> None:
    rng, to_play = Random(0), len(entrants) * (len(entrants) - 1) - 3 * len(entrants)

    def lose_or_pass(player: Player, turn: Event) -> None:
        nonlocal to_play
        if to_play and turn["ply"] == 0 and rng.random() < 0.1:
            player.move_at_random(turn)  # The other seat resigns instead, so that points differ.
        elif to_play:
            to_play -= 1
            _resign(player, turn)

    for entrant in entrants:
        entrant.take_up(lose_or_pass)
    await until(lambda: not to_play, "the round robin to near its end", seconds=1200)


async def _look_at(stage: Stage, number: int, entrants: list[Player]) -> None:
    """Each request comes after a new result, so that none finds its answer worked out."""

    async def decide_a_match() -> None:
        await until(lambda: any(each.turn for each in entrants), "a live match")
        await stage.command(next(e for e in entrants if e.turn).connection, "resign", "resign, big")

    for verb in ("standings", "crosstable", "results"):
        for mode in MODES:
            asker = await stage.connect(f"login {verb}-{mode}", mode=mode)
            await decide_a_match()
            await stage.command(asker, f"{verb} {number}", f"{verb}, big")
        await decide_a_match()
        route = f"/api/tournaments/ID/{verb}"
        await stage.route(route.replace("ID", str(number)), f"{route}, big")


def _resign(player: Player, turn: Event) -> None:
    player.turn = None
    player.connection.send(f"#{turn['table']} resign")


async def _info(stage: Stage, number: int) -> Event:
    listed = await stage.operator.ask_all("tournaments", "tournaments")
    return next(each for each in listed if each["tournament"] == number)
