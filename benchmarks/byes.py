"""Among Swiss entrants who are level on points, how often the one with a bye ranks lower.

python benchmarks/byes.py --entrants 21 --rounds 5
"""

import argparse
from collections import Counter
from itertools import permutations
from random import Random

from attrs import evolve

from gamelobby.contest.fixtures import AS_SCORED, FIDE, Fixture, Plan, next_fixtures
from gamelobby.contest.standings import standings
from gamelobby.replies import Standing

_DRAWS = 0.1


def play(plan: Plan, ratings: list[float], rng: Random) -> list[Fixture]:
    fixtures: list[Fixture] = []
    while fresh := next_fixtures(plan, range(len(ratings)), fixtures):
        for fixture in fresh:
            first, second = fixture.seats
            if second is not None:
                chance = 1 / (1 + 10 ** ((ratings[second] - ratings[first]) / 400))
                fixture.winner = None if rng.random() < _DRAWS else int(rng.random() > chance)
                fixture.reason = "rules"
        fixtures += fresh
    return fixtures


def outcomes(table: list[Standing]) -> Counter[str]:
    return Counter(
        "lower" if one.rank > other.rank else "higher" if one.rank < other.rank else "level"
        for one, other in permutations(table, 2)
        if one.points == other.points and one.byes and not other.byes
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--entrants", type=int, default=21)
    parser.add_argument("--rounds", type=int, default=5)
    parser.add_argument("--games", type=int, default=1)
    parser.add_argument("--spread", type=float, default=200, help="the deviation of the ratings")
    parser.add_argument("--tournaments", type=int, default=1000)
    args = parser.parse_args()
    plan, rng = Plan("swiss", args.games, args.rounds), Random(0)
    names = {entrant: str(entrant) for entrant in range(args.entrants)}
    counts = {rule: Counter[str]() for rule in (AS_SCORED, FIDE)}
    for _ in range(args.tournaments):
        fixtures = play(plan, [rng.gauss(0, args.spread) for _ in names], rng)
        for rule, count in counts.items():
            count += outcomes(standings(evolve(plan, tie_breaks=rule), names, fixtures))
    for rule, count in counts.items():
        shares = (
            f"{kind} {count[kind] / count.total():.0%}" for kind in ("lower", "level", "higher")
        )
        print(f"{rule}: {', '.join(shares)}, of {count.total()} comparisons")


if __name__ == "__main__":
    main()
