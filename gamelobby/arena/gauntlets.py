"""A gauntlet: a duel of each version against each bot of a field, and one rating fit for all."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from attrs import evolve

from gamelobby.bots.specs import Spec
from gamelobby.contest import bradley_terry, statistics

from .duels import Duel, elo_facts, told_apart
from .match_spec import Conditions


class Gauntlet:
    def __init__(
        self,
        conditions: Conditions,
        versions: Sequence[Spec],
        field: Sequence[Spec],
        games: int,
        *,
        duplicate: bool,
    ) -> None:
        """`games` is for each duel."""
        self.conditions = conditions
        self.bots = _named_apart([*versions, *field])
        self.versions, self.field = self.bots[: len(versions)], self.bots[len(versions) :]
        # The fit takes the duels for independent, so each has its own openings and dice.
        self.duels = [
            Duel(
                evolve(conditions, seed=conditions.secret(f"duel {row} {column}")),
                (version, opponent),
                games,
                duplicate=duplicate,
            )
            for row, version in enumerate(self.versions)
            for column, opponent in enumerate(self.field)
        ]

    def folders_in(self, folder: Path) -> dict[Duel, Path]:
        """They are numbered, since long names are cut off."""
        return {duel: folder / f"{place}-{duel.name}" for place, duel in enumerate(self.duels, 1)}

    def duels_of(self, bot: Spec) -> list[Duel]:
        return [duel for duel in self.duels if bot in duel.bots]

    def total_of(self, bot: Spec) -> tuple[int, float]:
        """Its games and its points."""
        games, points = 0, 0.0
        for duel in self.duels_of(bot):
            first = duel.score.points
            games += len(first)
            points += sum(first) if bot == duel.bots[0] else len(first) - sum(first)
        return games, points

    def ratings(self) -> dict[Spec, statistics.Estimate]:
        """The best first, with the first version at 0. A bot needs a pair of games to have one."""
        fitted = bradley_terry.fit({d.bots: d.score.pairs for d in self.duels}, self.versions[0])
        return dict(sorted(fitted.items(), key=lambda each: -each[1].elo))

    def facts(self, folders: Mapping[Duel, Path]) -> dict[str, Any]:
        """As `--json` gives them, so these keys never change."""
        ratings = self.ratings()
        unrated = [bot for bot in self.bots if bot not in ratings]
        return {
            "games": sum(len(duel.score.points) for duel in self.duels),
            "duels": [_duel_facts(duel, folders[duel]) for duel in self.duels],
            "ratings": [self._bot_facts(bot, ratings.get(bot)) for bot in (*ratings, *unrated)],
        }

    def _bot_facts(self, bot: Spec, rating: statistics.Estimate | None) -> dict[str, Any]:
        games, points = self.total_of(bot)
        return {
            "name": bot.name,
            "bot": bot.text,
            "is_version": bot in self.versions,
            "clock": self.conditions.clock_of(bot),
            "games": games,
            "points": points,
            **elo_facts(rating),
        }


def _named_apart(bots: Sequence[Spec]) -> list[Spec]:
    """As v1/bot.py and v2/bot.py, bots that share a name go by what was typed."""
    names = [bot.name for bot in bots]
    typed = [evolve(bot, name=bot.text[:50]) if names.count(bot.name) > 1 else bot for bot in bots]
    return told_apart(typed, range(1, len(bots) + 1))


def _duel_facts(duel: Duel, folder: Path) -> dict[str, Any]:
    estimate = duel.score.estimate
    return {
        "version": duel.bots[0].name,
        "opponent": duel.bots[1].name,
        **duel.score.facts(),
        "score": estimate and round(statistics.share_of(estimate.elo), 4),
        "score_low": estimate and round(statistics.share_of(estimate.low), 4),
        "score_high": estimate and round(statistics.share_of(estimate.high), 4),
        "records": str(folder) if duel.score.points else None,
    }
