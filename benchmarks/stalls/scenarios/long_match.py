"""A match of 20,000 plies: live, after a restart, finished, and read back from the database."""

import asyncio

from ...rig.connection import Connection, issue_accounts
from ..stage import MODES, Stage

_STRIDE = 50
"""A seat's moves in a row, which can be sent together."""
_TABLE = _MATCH = 1


async def run(stage: Stage) -> None:
    await stage.start()
    tokens = list((await issue_accounts(stage.operator, ["ann", "bob"])).values())
    seats = [await stage.connect(f"resume {token}") for token in tokens]
    for seat in seats:
        await seat.ask(f"play marathon stride={_STRIDE}")
    for stride in range(stage.sizes.plies // _STRIDE):
        await asyncio.gather(*(seats[stride % 2].ask("move step") for _ in range(_STRIDE)))
    for mode in MODES:
        ann, bob = await _while_live(stage, mode, tokens)
    await stage.route(f"/api/matches/{_MATCH}", "/api/matches/ID, long and live")
    await stage.route("/api/me", "/api/me, long", {"authorization": f"Bearer {tokens[0]}"})
    plies = (await (await stage.connect("login counter", f"watch {_TABLE}")).ask("look"))["ply"]
    await stage.command(ann, "resign", "resign, long")
    await _once_over(stage, plies, "at its table")
    await ann.ask("stand")
    await bob.ask("stand")
    await stage.start()
    await _once_over(stage, plies, "from the database")


async def _while_live(stage: Stage, mode: str, tokens: list[str]) -> tuple[Connection, Connection]:
    await stage.start()
    watcher = await stage.connect(f"login early-{mode}", mode=mode)
    await stage.command(watcher, f"watch {_TABLE}", "watch, long, first after a restart")
    await stage.start()
    ann, bob = await stage.connect(mode=mode), await stage.connect(mode=mode)
    await stage.command(ann, f"resume {tokens[0]}", "resume, long, first after a restart")
    await stage.command(bob, f"resume {tokens[1]}", "resume, long")
    watcher = await stage.connect(f"login late-{mode}", mode=mode)
    await stage.command(watcher, f"watch {_TABLE}", "watch, long")
    for command in ("move step", "look", "moves", "takeback"):
        await stage.command(ann, command, f"{command.split()[0]}, long")
    await stage.command(bob, "accept", "accept, a take-back in a long match")
    return ann, bob


async def _once_over(stage: Stage, plies: int, where: str) -> None:
    for mode in MODES:
        reader = await stage.connect(f"login {mode}-{where.split()[0]}", mode=mode)
        for verb in ("moves", "export"):
            await stage.command(reader, f"{verb} {_MATCH}", f"{verb}, long, {where}")
    variation = f"/variation?from={plies}&move=step"
    for tail in ("", "/positions", "/record", variation):
        await stage.route(f"/api/matches/{_MATCH}{tail}", f"/api/matches/ID{tail}, long, {where}")
