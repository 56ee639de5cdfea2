"""A Swiss of 300 over 100 rounds. The last result of a round has the server pair the next."""

import asyncio
from random import Random

from ...rig.connection import until
from ..players import Player, gather_players, organise
from ..stage import MODES, Stage


async def run(stage: Stage) -> None:
    await stage.start()
    entrants = await gather_players(stage, "entrant", stage.sizes.entrants)
    rounds, rng = stage.sizes.swiss_rounds, Random(0)
    number = await organise(stage, f"swiss connect4 games=1 rounds={rounds}", entrants)
    async with stage.measuring("tournament start, a Swiss", "json"):
        await stage.operator.ask(f"tournament {number} start")
        await _next_round(entrants, played=0)
    for played in range(1, rounds + 1):
        last, *others = _pick_losers(entrants, rng)
        await asyncio.gather(*(loser.connection.ask("resign") for loser in others))
        async with stage.measuring("resign, the last match of a Swiss round", "json"):
            await last.connection.ask("resign")
            if played < rounds:
                await _next_round(entrants, played)
    for mode in MODES:
        asker = await stage.connect(f"login asker-{mode}", mode=mode)
        for verb in ("standings", "crosstable", "results"):
            await stage.command(asker, f"{verb} {number}", f"{verb}, a long Swiss")


async def _next_round(entrants: list[Player], played: int) -> None:
    await until(
        lambda: all(each.match and len(each.endings) == played for each in entrants),
        f"round {played + 1} of the Swiss",
    )


def _pick_losers(entrants: list[Player], rng: Random) -> list[Player]:
    """One from each live match. The later entrant loses more often, so that the field spreads."""
    by_match: dict[int | None, list[Player]] = {}
    for entrant in entrants:
        by_match.setdefault(entrant.match, []).append(entrant)
    return [pair[rng.random() < 0.8] for pair in by_match.values()]
