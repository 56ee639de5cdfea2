"""How level the openings of a duel are, beside those that are drawn purely at random.

    python -m benchmarks.openings gomoku house:hard --openings 40
    cc -O3 -o judge benchmarks/openings/gomoku_judge.c
    python -m benchmarks.openings gomoku "gomocup:./judge 40000" --openings 200
    python -m benchmarks.openings chess stockfish --openings 200
    python -m benchmarks.openings go gnugo --openings 100

The judge is any bot, which plays itself from each opening. `stockfish` and `gnugo` are instead
asked for their evaluations.
"""

import argparse
import shutil
import subprocess
import time
from collections.abc import Callable, Iterator, Sequence
from math import sqrt
from statistics import fmean, median, stdev

from gamelobby.arena.duels import told_apart
from gamelobby.arena.match_spec import Conditions
from gamelobby.arena.scheduler import open_scheduler
from gamelobby.bots.opening import open_spec
from gamelobby.catalog.finding import find_game
from gamelobby.cli import arguments
from gamelobby.match.playthrough import Playthrough, checked_options
from gamelobby.match.terms import own_options
from gamelobby.openings.at_random import Moves, played_out
from gamelobby.openings.opening import USUAL_PLIES, Opening

STOCKFISH_NODES = 100_000


def at_random(conditions: Conditions, count: int) -> Iterator[Opening]:
    used = set[Moves]()
    for number in range(1, count + 1):
        yield (opening := conditions.random_opening(number, number, used))
        used.add(opening.moves)


def balanced(conditions: Conditions, count: int) -> Iterator[Opening]:
    return map(conditions.fair_opening, range(count))


def self_play(conditions: Conditions, openings: Sequence[Opening], bot: str, games: int) -> str:
    points: list[list[float]] = [[] for _ in openings]
    with open_spec(bot, conditions.game.name) as spec, open_scheduler(conditions, 1) as scheduler:
        first, second = told_apart([spec, spec], "AB")
        specs = [
            conditions.match_spec(number + 1, (first, second), openings[number // games])
            for number in range(games * len(openings))
        ]
        for played in scheduler.play([specs]):
            assert not played.notes.forfeit, played.result.detail
            points[(played.spec.number - 1) // games].append(played.points(0))
    scores = list(map(fmean, points))
    verdict = f"seat 0 scores {fmean(scores):.0%} ± {1.96 * stdev(scores) / sqrt(len(scores)):.0%}"
    swept = fmean(score in (0, 1) for score in scores)
    return verdict + f", and one seat wins all games of {swept:.0%}" * (games > 1)


def stockfish(conditions: Conditions, openings: Sequence[Opening]) -> str:
    import chess.engine

    leads = []
    with chess.engine.SimpleEngine.popen_uci(program("stockfish")) as engine:
        for opening in openings:
            begun = Playthrough(conditions.game, conditions.options, opening.dice or 0)
            board = played_out(begun, opening.moves).state.board
            found = engine.analyse(board, chess.engine.Limit(nodes=STOCKFISH_NODES), game=object())
            leads.append(found["score"].white().score(mate_score=10_000))
    return spread(leads, "centipawns", 100)


def gnugo(conditions: Conditions, openings: Sequence[Opening]) -> str:
    options = conditions.own_options
    commands = [f"boardsize {options['size']}", f"komi {options['komi']}"]
    for opening in openings:
        plays = (f"play {'bw'[seat]} {move}" for seat, move in opening.plies)
        commands += ["clear_board", *plays, "estimate_score"]
    command, text = [program("gnugo"), "--mode", "gtp"], "\n".join([*commands, "quit\n"])
    answers = subprocess.run(command, input=text, capture_output=True, text=True, check=True)
    scores = [word for word in answers.stdout.split() if word[:2] in ("B+", "W+")]
    assert len(scores) == len(openings)
    leads = [float(score[1:]) * (1 if score[0] == "B" else -1) for score in scores]
    # Its estimate gives black nothing for having the move, which is what the komi pays for.
    return spread([lead + float(options["komi"]) for lead in leads], "points", 10)


def program(name: str) -> str:
    return shutil.which(name) or f"/usr/games/{name}"


def spread(leads: Sequence[float], unit: str, large: float) -> str:
    sizes = list(map(abs, leads))
    return (
        f"seat 0 leads by {fmean(leads):+.0f} {unit} on average; the median lead of either is "
        f"{median(sizes):.0f}, and {fmean(size > large for size in sizes):.0%} are over {large}"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game")
    parser.add_argument("judge")
    parser.add_argument("--openings", type=int, default=100, help="of each kind")
    parser.add_argument("--games", type=int, default=1, help="from each opening")
    parser.add_argument("--plies", type=int, default=USUAL_PLIES)
    parser.add_argument("--seed", default="1")
    arguments.add_options(parser)
    args = parser.parse_args()
    game = find_game(args.game, [])
    options = own_options(game, checked_options(game, dict(args.option)))
    conditions = Conditions(
        game=game, rules=(), options=options, clock="off", opening=args.plies, seed=args.seed
    )
    judges: dict[str, Callable[[Conditions, Sequence[Opening]], str]]
    judges = {"stockfish": stockfish, "gnugo": gnugo}
    for draw in (at_random, balanced):
        began = time.process_time()
        openings = list(draw(conditions, args.openings))
        ms = 1000 * (time.process_time() - began) / len(openings)
        if judge := judges.get(args.judge):
            verdict = judge(conditions, openings)
        else:
            verdict = self_play(conditions, openings, args.judge, args.games)
        print(f"{draw.__name__}, at {ms:.1f} ms of CPU each: {verdict}", flush=True)


if __name__ == "__main__":
    main()
