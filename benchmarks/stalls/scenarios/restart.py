"""A kill, and then 100 long Isles matches resume at once, beside 20 with two seconds a move."""

import asyncio

from ...rig.connection import Event, until
from ..players import Player, bring_in, gather_players
from ..stage import Stage

_THINKING_SECONDS = 0.2


async def run(stage: Stage) -> None:
    await stage.start()
    settlers = await gather_players(stage, "settler", 2 * stage.sizes.isles_matches)
    pairs = zip(settlers[::2], settlers[1::2], strict=True)
    await asyncio.gather(*(_play_long(*pair, stage.sizes.isles_plies) for pair in pairs))
    runners = await gather_players(stage, "runner", 2 * stage.sizes.quick_matches)
    for runner in runners:
        runner.take_up(_move_after_thinking)
        await runner.connection.ask("play marathon clock=2s/move")
    await stage.start()

    returning = [await stage.connect() for _ in settlers]
    async with stage.measuring("resume, every long Isles match at once", "json"):
        await bring_in(stage, runners)
        await asyncio.gather(*map(Player.resume_on, settlers, returning))
        await until(lambda: all(each.match for each in settlers), "the Isles matches to resume")
        await asyncio.sleep(2 * _THINKING_SECONDS)  # A clock that ran out has said so by then.
        lost = sum(runner.endings.count("timeout") for runner in runners) // 2
        for runner in runners:
            runner.take_up(None)
            runner.connection.send("resign")
    summary = f"{lost} of {len(runners) // 2} quick matches were lost on time after the restart."
    (stage.findings.faults if lost else stage.findings.notes).append(summary)


async def _play_long(first: Player, second: Player, plies: int) -> None:
    """Leave two players in a long match. One that ends too soon is followed by another."""

    def move_while_short(player: Player, turn: Event) -> None:
        if turn["ply"] < plies:
            player.move_at_random(turn)

    first.take_up(move_while_short)
    second.take_up(move_while_short)
    while not (first.turn or second.turn):
        ended = len(first.endings)
        await first.connection.ask(f"challenge {second.name} isles turns=500")
        await second.connection.ask(f"accept {first.name}")
        while not (first.turn or second.turn or len(first.endings) > ended):
            await asyncio.sleep(0.05)


def _move_after_thinking(player: Player, turn: Event) -> None:
    asyncio.get_running_loop().call_later(_THINKING_SECONDS, player.move_at_random, turn)
