"""The calls that are about ratings and tournaments."""

from gamelobby.replies import (
    AboutTournament,
    Crosstable,
    FixtureInfo,
    HeadToHead,
    History,
    RatedMatch,
    RatingInfo,
    Ratings,
    Results,
    Standings,
    TournamentInfo,
    Tournaments,
    Versus,
)

from ._asking import Asking
from ._operation import operation
from ._wire import command


class ContestCalls(Asking):
    @operation
    async def leaderboard(self, game: str) -> list[RatingInfo]:
        """A game's rated players, the best first, from all pages."""
        pages = await self._pages(command("leaderboard", game), Ratings)
        return [rating for page in pages for rating in page.ratings]

    @operation
    async def ratings(self, name: str | None = None) -> list[RatingInfo]:
        """Your rating in each game, or someone else's."""
        return (await self._ask(command("ratings", name), Ratings, repeatable=True)).ratings

    @operation
    async def history(self, game: str, name: str | None = None) -> list[RatedMatch]:
        """Your rated matches of a game, or someone else's, the latest first, from all pages."""
        pages = await self._pages(command("history", game, name), History)
        # A match that ends meanwhile pushes another onto the next page too.
        return list(dict.fromkeys(match for page in pages for match in page.matches))

    @operation
    async def versus(self, name: str, other: str | None = None) -> list[HeadToHead]:
        """The rated matches of two players, or of you and `name`, by game."""
        return (await self._ask(command("versus", name, other), Versus, repeatable=True)).games

    @operation
    async def tournaments(self) -> list[TournamentInfo]:
        """The tournaments, the latest first, from all pages."""
        pages = await self._pages("tournaments", Tournaments)
        return [tournament for page in pages for tournament in page.tournaments]

    @operation
    async def enter(self, tournament: int) -> TournamentInfo:
        """Enter a tournament. Its turns and results then come from `wait`."""
        line = command("enter", tournament)
        reply = await self._ask(line, AboutTournament, repeatable=True)
        self._core.standing["enter", tournament] = line
        return reply.info

    @operation
    async def enrol(self, tournament: int, name: str) -> str:
        """As an operator, enter someone, also late in a Swiss. The result is for a person."""
        return (await self._send(command("enrol", tournament, name), repeatable=True)).message

    @operation
    async def add_opening(self, tournament: int, line: str) -> TournamentInfo:
        """As an operator, add a line of moves, or a position, to an open tournament's book."""
        request = command("book", tournament, line)
        return (await self._ask(request, AboutTournament, repeatable=True)).info

    @operation
    async def withdraw(self, tournament: int) -> None:
        """Leave a tournament."""
        self._core.standing.pop(("enter", tournament), None)
        await self._send(command("withdraw", tournament))

    @operation
    async def standings(self, tournament: int) -> Standings:
        """A tournament's `info` and `standings`."""
        return await self._ask(command("standings", tournament), Standings, repeatable=True)

    @operation
    async def crosstable(self, tournament: int) -> Crosstable:
        """What a tournament's leaders have scored against each other, and its live tables."""
        return await self._ask(command("crosstable", tournament), Crosstable, repeatable=True)

    @operation
    async def results(self, tournament: int) -> list[FixtureInfo]:
        """A tournament's matches, decided or not, from all pages."""
        pages = await self._pages(command("results", tournament), Results)
        return [result for page in pages for result in page.results]
