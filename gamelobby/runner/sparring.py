"""A student's bot at a table against its author, for as long as they keep playing."""

from contextlib import closing, suppress
from time import monotonic

from gamelobby.bots.drivers.kinds import open_setting
from gamelobby.bots.failures import BotFailed, RunStopped
from gamelobby.bots.processes.poller import Poller
from gamelobby.bots.solo import SoloBot
from gamelobby.bots.specs import Spec
from gamelobby.client import Lobby, LobbyError, Turn, connect
from gamelobby.common.steps import Steps
from gamelobby.common.text import harmless
from gamelobby.contest.course_replies import Job

_AUTHOR_SECONDS, _REMATCH_SECONDS, _BOT_SECONDS = 600, 60, 30
"""For one move, and for the next match. The table itself has no clock."""


def spar(address: str, job: Job, spec: Spec, rules: tuple[str, ...]) -> None:
    assert job.table is not None
    with (
        suppress(LobbyError, RunStopped, TimeoutError),
        connect(address, token=job.token, rules=rules, reconnect=_REMATCH_SECONDS) as lobby,
        open_setting(job.game, rules, job.version) as setting,
    ):
        bot = SoloBot(spec, setting)
        try:
            lobby.sit(job.table)
            while True:
                lobby.ready(table=job.table)
                _play_match(lobby, job.table, bot, setting.poller)
        except BotFailed as failure:
            lobby.say(harmless(f"This bot {failure.message}"), table=job.table)
        finally:
            bot.stop()


def _play_match(lobby: Lobby, table: int, bot: SoloBot, poller: Poller) -> None:
    while isinstance(turn := lobby.wait(table, timeout=_AUTHOR_SECONDS), Turn):
        lobby.move(turn, poller.run(_in_time(bot.choosing(turn))))
        bot.take_output()


def _in_time(choosing: Steps[str]) -> Steps[str]:
    until = monotonic() + _BOT_SECONDS
    with closing(choosing):
        while monotonic() < until:
            try:
                next(choosing)
            except StopIteration as chosen:
                return str(chosen.value)
            yield
    raise BotFailed("timeout", f"has not moved within {_BOT_SECONDS} seconds")
