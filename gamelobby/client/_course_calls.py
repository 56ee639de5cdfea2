"""The calls that are about hosted tournaments: a student's, and a runner's."""

from gamelobby.contest.course_replies import (
    Change,
    Changes,
    CourseInfo,
    GameInfo,
    Games,
    Job,
    Leased,
    Output,
    Outputs,
    Submitted,
    VersionInfo,
    Versions,
)
from gamelobby.replies import Seated

from ._asking import Asking
from ._operation import operation
from ._wire import command


class CourseCalls(Asking):
    """Only an organiser gives a `name`."""

    @operation
    async def course(self, tournament: int) -> CourseInfo:
        """A hosted tournament's deadlines as they are for you, its limits and its baselines."""
        return await self._ask(command("course", tournament), CourseInfo, repeatable=True)

    @operation
    async def submit(self, tournament: int, name: str | None = None) -> VersionInfo:
        """Hand in the attached files as your bot's next version, which then waits for its trial."""
        return (await self._ask(command("submit", tournament, name), Submitted)).version

    @operation
    async def versions(self, tournament: int, name: str | None = None) -> list[VersionInfo]:
        """Your versions, the latest first, from all pages."""
        pages = await self._pages(command("versions", tournament, name), Versions)
        return [version for page in pages for version in page.versions]

    @operation
    async def played(
        self,
        tournament: int,
        name: str | None = None,
        *,
        only: str | None = None,
        version: int | None = None,
    ) -> list[GameInfo]:
        """The games of your playing version, or of another, the latest first, from all pages."""
        line = command("played", tournament, name, only=only, version=version)
        pages = await self._pages(line, Games)
        # A game that ends meanwhile pushes another onto the next page too.
        return list(dict.fromkeys(game for page in pages for game in page.games))

    @operation
    async def output(self, tournament: int, match: int) -> list[Output]:
        """What your bot printed in one of its games. An organiser gets that of both bots."""
        line = command("output", tournament, match)
        return (await self._ask(line, Outputs, repeatable=True)).outputs

    @operation
    async def changes(self, tournament: int) -> list[Change]:
        """The appeals and the late work that touch you, the latest first, from all pages."""
        pages = await self._pages(command("changes", tournament), Changes)
        return [change for page in pages for change in page.changes]

    @operation
    async def test(self, tournament: int, baseline: str) -> None:
        """Have your playing version play a baseline twice. The games then come from `played`."""
        await self._send(command("test", tournament, baseline))

    @operation
    async def spar(self, tournament: int) -> Seated:
        """Sit at a new private table, at which a runner is to seat your own bot."""
        return await self._ask(command("spar", tournament), Seated)

    # For a connection with a runner's token.

    @operation
    async def lease(self, *declined: int | str) -> Job | None:
        """The next job. `declined` has the tournaments that you cannot play, and maybe "busy"."""
        return (await self._ask(command("lease", *declined), Leased)).job

    @operation
    async def renew(self, lease: str) -> None:
        """Keep a lease for its time again."""
        await self._send(command("renew", lease))

    @operation
    async def giveup(self, lease: str, cause: str) -> None:
        """End a lease whose games cannot be played."""
        await self._send(command("giveup", lease, cause))

    @operation
    async def deliver(self, lease: str) -> None:
        """End a lease with the games that you have uploaded."""
        await self._send(command("deliver", lease))
