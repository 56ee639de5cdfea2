"""What 100 open pages of its standings cost a round robin of 300 that is played flat out."""

import asyncio
from contextlib import suppress
from itertools import chain
from typing import NamedTuple

from ..players import Player, gather_players, organise
from ..probe import Times
from ..stage import Stage
from ..web import WebConnection

_REFRESH_SECONDS = 3
"""As in gamelobby/web/static/tournaments.js for a large field. It asks for two routes at once."""
_MOST_COST = 0.1


class _Stretch(NamedTuple):
    moves: int
    times: Times


async def run(stage: Stage) -> None:
    await stage.start()
    sizes = stage.sizes
    entrants = await gather_players(stage, "entrant", sizes.entrants)
    number = await organise(stage, f"round-robin connect4 games={sizes.games}", entrants)
    await stage.operator.ask(f"tournament {number} start")
    for entrant in entrants:
        entrant.take_up(Player.move_at_random)
    await _time_play(stage, entrants)  # It warms up.
    alone, watched = [], []
    port = stage.daemon.web_port
    browsers = [
        (await WebConnection.open(port), await WebConnection.open(port))
        for _ in range(sizes.spectators)
    ]
    for _ in range(sizes.pace_pairs):  # They alternate, so that a drift affects both alike.
        alone.append(await _time_play(stage, entrants))
        is_over = asyncio.Event()
        async with asyncio.TaskGroup() as group:
            for place, browser in enumerate(browsers):
                group.create_task(_follow(browser, number, place / len(browsers), is_over))
            watched.append(await _time_play(stage, entrants))
            is_over.set()
    for connection in chain(*browsers):
        connection.close()
    _report(stage, alone, watched)


async def _time_play(stage: Stage, entrants: list[Player]) -> _Stretch:
    async def so_far() -> _Stretch:
        times = Times(*await stage.ask_probe("times"))
        return _Stretch(sum(entrant.moves_made for entrant in entrants), times)

    before = await so_far()
    await asyncio.sleep(stage.sizes.pace_seconds)
    after = await so_far()
    return _Stretch(after.moves - before.moves, after.times.since(before.times))


async def _follow(
    browser: tuple[WebConnection, WebConnection], number: int, phase: float, is_over: asyncio.Event
) -> None:
    """Refresh as the page does: at a fixed interval, never twice at once, on kept connections."""
    clock, path = asyncio.get_running_loop().time, f"/api/tournaments/{number}"
    one, other = browser
    began = clock() + phase * _REFRESH_SECONDS
    while True:
        with suppress(TimeoutError):
            await asyncio.wait_for(is_over.wait(), (began - clock()) % _REFRESH_SECONDS)
            return
        await asyncio.gather(one.get(f"{path}/standings"), other.get(f"{path}/crosstable"))


def _report(stage: Stage, alone: list[_Stretch], watched: list[_Stretch]) -> None:
    """The pace by CPU shows the cost even where the players, not the daemon, set the pace."""
    for unit, field in (("a second", "wall"), ("for each second of CPU", "process_cpu")):
        without, with_them = (
            sum(each.moves for each in stretches)
            / sum(getattr(each.times, field) for each in stretches)
            for stretches in (alone, watched)
        )
        cost = 1 - with_them / without
        (stage.findings.faults if cost >= _MOST_COST else stage.findings.notes).append(
            f"Moves {unit}: {without:,.0f} with no spectators, and {with_them:,.0f} with "
            f"{stage.sizes.spectators}, who cost {cost:.1%}."
        )
