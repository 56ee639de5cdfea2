"""Each account's rating in each game. A match is rated in the commit that ends it, so only once."""

from collections import defaultdict

from gamelobby.contest.ratings import Rating, rated

from .journal import MatchRecord, RatedRecord, RatingRecord, Record


class Ratings:
    def __init__(self) -> None:
        self.by_game: dict[str, dict[int, RatingRecord]] = defaultdict(dict)

    def add(self, record: RatingRecord) -> None:
        self.by_game[record.game][record.player] = record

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

    def ranking(self, game: str) -> list[RatingRecord]:
        records = self.by_game.get(game, {}).values()
        return sorted(records, key=lambda record: (-record.rating.floor, record.player))
