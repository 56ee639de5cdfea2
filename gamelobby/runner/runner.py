"""Taking one job after another from a server, through its restarts."""

import time
from collections.abc import Callable
from contextlib import closing, suppress
from threading import Thread

from gamelobby.bots.failures import BotFailed, RunStopped, stopping_on_shortage
from gamelobby.catalog.discovery import LoadError
from gamelobby.client import LobbyError, Refused
from gamelobby.contest.course_replies import Job

from .link import Link
from .playing import play
from .sparring import spar
from .workshop import GameMissing, Workshop

_IDLE_SECONDS, _REDIAL_SECONDS = 0.5, 1
_MOST_SPARRING = 8


class Runner:
    def __init__(self, workshop: Workshop, say: Callable[[str], None]) -> None:
        self._workshop, self._say = workshop, say
        self._sparring: list[Thread] = []
        self.declined: set[int] = set()
        """The tournaments whose games are not installed here."""

    def serve(self, address: str, token: str, *, until: Callable[[], bool]) -> None:
        """Raises Refused for a token that is wrong, or has ended."""
        trouble = ""
        while not until():
            try:
                with closing(Link(address, token)) as link:
                    self._say(f"Playing for {address}.")
                    trouble = ""
                    while not until():
                        self._take_job(link)
            except LobbyError as error:
                if isinstance(error, Refused) and error.code == "bad_credentials":
                    raise
                if not trouble:
                    self._say(trouble := f"Waiting for the server. {error}")
                time.sleep(_REDIAL_SECONDS)

    def _take_job(self, link: Link) -> None:
        self._sparring = [each for each in self._sparring if each.is_alive()]
        job = link.lease([*self.declined, *["busy"] * (len(self._sparring) >= _MOST_SPARRING)])
        if job is None:
            time.sleep(_IDLE_SECONDS)
        elif job.kind == "spar":
            with suppress(BotFailed, LoadError, RunStopped):
                self._begin_sparring(link, job)
        else:
            try:
                self._play(link, job)
            except Refused as refusal:
                self._say(f"The server has not taken a result: {refusal}")

    def _play(self, link: Link, job: Job) -> None:
        with link.holding(job):
            try:
                with stopping_on_shortage():
                    delivery = play(job, self._workshop, link.fetch)
            except (RunStopped, LoadError) as error:
                if isinstance(error, GameMissing):
                    self.declined.add(job.tournament)
                self._say(f"Tournament {job.tournament} cannot be played: {error}.")
                link.give_up(job, str(error))
            else:
                link.deliver(job, delivery)

    def _begin_sparring(self, link: Link, job: Job) -> None:
        spec = self._workshop.bot(job, job.bots[0], link.fetch)
        rules = self._workshop.conditions(job).rules
        self._sparring.append(
            Thread(target=spar, args=(link.address, job, spec, rules), daemon=True)
        )
        self._sparring[-1].start()
