"""Each account's rating in each game. A match is rated in the commit that ends it, so only once."""

from bisect import bisect_left, insort
from collections import defaultdict
from collections.abc import Iterable, Sequence

from gamelobby.contest.ratings import Rating, rated
from gamelobby.match.records import MatchRecord, Record

from ..journal import RatedRecord, RatingRecord


class Ratings:
    def __init__(self) -> None:
        self.by_game: dict[str, dict[int, RatingRecord]] = defaultdict(dict)
        self._rankings: dict[str, list[RatingRecord]] = {}
        """Kept in order, since sorting a large one for each request would hold up play."""

    def load(self, stored: Iterable[RatingRecord]) -> None:
        for record in stored:
            self.by_game[record.game][record.player] = record
        for game, records in self.by_game.items():
            self._rankings[game] = sorted(records.values(), key=_place)

    def add(self, record: RatingRecord) -> None:
        ranking = self._rankings.setdefault(record.game, [])
        if old := self.by_game[record.game].get(record.player):
            del ranking[self.rank(old) - 1]
        insort(ranking, record, key=_place)
        self.by_game[record.game][record.player] = record

    def unrank(self, player: int) -> None:
        for game, records in self.by_game.items():
            if record := records.pop(player, None):
                del self._rankings[game][self.rank(record) - 1]

    def find(self, player: int, game: str) -> RatingRecord:
        """Someone who has played no rated match has the first rating."""
        return self.by_game.get(game, {}).get(player) or RatingRecord(player, game, Rating())

    def pair_in(self, match: MatchRecord) -> tuple[Rating, Rating]:
        first, second = match.players
        return self.find(first, match.game).rating, self.find(second, match.game).rating

    def rate(self, match: MatchRecord) -> list[Record]:
        """Count a finished match. The result is what must be stored."""
        assert match.result is not None
        assert match.ended_ms is not None
        winner = match.result.winner
        records: list[Record] = []
        for seat, rating in enumerate(rated(*self.pair_in(match), winner)):
            old, score = self.find(match.players[seat], match.game), float(winner == seat)
            score = 0.5 if winner is None else score
            counts = old.wins + (score == 1), old.draws + (score == 0.5), old.losses + (score == 0)
            self.add(new := RatingRecord(old.player, old.game, rating, *counts))
            opponent = match.players[1 - seat]
            step = RatedRecord(
                old.player, old.game, match.id, match.ended_ms, opponent, score, rating
            )
            records += [new, step]
        return records

    def ranking(self, game: str) -> Sequence[RatingRecord]:
        return self._rankings.get(game, ())

    def rank(self, record: RatingRecord) -> int:
        """From 1."""
        return bisect_left(self._rankings[record.game], _place(record), key=_place) + 1


def _place(record: RatingRecord) -> tuple[float, int]:
    return -record.rating.floor, record.player
