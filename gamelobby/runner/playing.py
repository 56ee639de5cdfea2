"""Playing the games of one job, and making its delivery."""

from collections.abc import Callable

from gamelobby.arena.match_spec import Conditions, MatchSpec
from gamelobby.arena.records import Played
from gamelobby.arena.scheduler import open_scheduler
from gamelobby.bots.failures import BotFailed, RunStopped
from gamelobby.bots.specs import Spec
from gamelobby.contest.course_replies import Delivery, Job, Output, PlayedGame, PlayedPly, Turn
from gamelobby.openings.opening import Opening

from .workshop import Workshop


def play(job: Job, workshop: Workshop, fetch: Callable[[int], bytes]) -> Delivery:
    """Raises RunStopped and LoadError."""
    conditions, bots = workshop.conditions(job), []
    for info in job.bots:
        try:
            bots.append(workshop.bot(job, info, fetch))
        except BotFailed as failure:
            if job.kind == "trial":
                return Delivery([], failure.message, failure.detail)
            # It has passed its trial, so the likelier cause is a tool that this machine lacks.
            raise RunStopped(f"here, the bot of {info.name} {failure.message}") from failure
    games = []
    killed_before = [bot.name for bot in bots] * job.is_retry
    with open_scheduler(conditions, 1, killed_before) as scheduler:
        pairing = [_match_spec(job, conditions, bots, first) for first in job.firsts]
        for first, played in zip(job.firsts, scheduler.play([pairing]), strict=True):
            games.append(_game(played, conditions))
            forfeit = played.notes.forfeit
            if job.kind == "trial" and forfeit and forfeit.seat == first:
                return Delivery(games, forfeit.message, forfeit.detail)
    return Delivery(games)


def _match_spec(job: Job, conditions: Conditions, bots: list[Spec], first: int) -> MatchSpec:
    """It depends only on the job's seed and on who has seat 0, so a rerun has the same."""
    number = first + 1
    if job.kind == "trial":
        opening = Opening()
    elif job.line:
        opening = Opening(tuple(job.line[0]), job.line[1])
    else:
        opening = conditions.fair_opening(0) if conditions.has_fair_openings else Opening()
    return conditions.match_spec(number, (bots[first], bots[1 - first]), opening)


def _game(played: Played, conditions: Conditions) -> PlayedGame:
    plies = [
        PlayedPly(
            ply.seat, ply.move or "", ply.public, ply.notices, ply.clock_ms, ply.late, ply.shown
        )
        for ply in played.match.log
    ]
    return PlayedGame(
        options={**conditions.own_options, **played.spec.opening.options},
        seed=played.match.record.seed,
        ms=round(1000 * played.seconds),
        plies=plies,
        result=played.result,
        outputs=(_output(played, 0), _output(played, 1)),
    )


def _output(played: Played, seat: int) -> Output:
    notes = played.notes
    turns = [Turn(t.ply, t.ms, t.cpu_ms or 0, t.output) for t in notes.turns if t.seat == seat]
    if notes.forfeit and notes.forfeit.seat == seat:
        return Output(seat, turns, notes.forfeit.message, notes.forfeit.detail)
    afterword = next((each for each in notes.afterwords if each.seat == seat), None)
    if afterword is None:
        return Output(seat, turns)
    return Output(seat, turns, afterword.failure, afterword.output + afterword.detail)
