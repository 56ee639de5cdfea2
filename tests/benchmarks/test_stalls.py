"""The stall benchmark at tiny sizes. Its figures are not judged here."""

import asyncio

import pytest

from benchmarks.rig.connection import Refused
from benchmarks.stalls import coverage
from benchmarks.stalls.__main__ import measure
from benchmarks.stalls.findings import Findings
from benchmarks.stalls.scenarios import SCENARIOS
from benchmarks.stalls.sizes import TINY
from benchmarks.stalls.stage import staged
from gamelobby.lobby.commands.registry import COMMANDS

TIMED = ("restart", "spectators")
"""Their faults depend on the machine's load."""


@pytest.mark.parametrize("scenario", SCENARIOS)
def test_each_scenario_runs_to_its_end(scenario):
    findings = Findings(limit_ms=50)
    measure(scenario, TINY, findings)
    if scenario in TIMED:
        assert findings.notes + findings.faults
    else:
        assert findings.stalls and not findings.faults


def on_a_stage(story):
    async def run():
        async with staged("test", TINY, Findings(limit_ms=50), profile=True) as stage:
            await stage.start()
            await story(stage)

    asyncio.run(run())


def test_a_command_or_route_without_a_case_is_named():
    async def story(stage):
        await stage.command(stage.operator, "who")
        await stage.route("/healthz")
        missed = set(coverage.unmeasured(await coverage.offered(stage), stage.findings.stalls))
        verbs = {command.verb for command in COMMANDS.values()}
        assert {f"{verb} (text)" for verb in verbs} <= missed
        assert {"/metrics (http)", "/api/players/NAME/versus/NAME (http)"} <= missed
        assert not {"who (json)", "/healthz (http)"} & missed

    on_a_stage(story)


@pytest.mark.parametrize("mode", ["json", "text"])
def test_a_refused_command_does_not_pass_for_a_measured_one(mode):
    async def story(stage):
        with pytest.raises(Refused):
            await stage.command(await stage.connect("login ann", mode=mode), "resign")

    on_a_stage(story)
