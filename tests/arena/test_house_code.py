"""A bot that has the house bot play for it."""

import subprocess
import sys

import pytest
from attrs import evolve

from gamelobby.arena.match_spec import Conditions
from gamelobby.arena.scheduler import open_scheduler
from gamelobby.bots.sandbox import Sandbox
from gamelobby.bots.specs import parse
from gamelobby.bots.submissions import Submission
from gamelobby.openings.opening import Opening

from .helpers import GAMES, write

CALL = "turn.game.house_move(turn, 'easy', random.Random(1))"
CHEATS = {
    "call": f"return {CALL}",
    "caught": f"with contextlib.suppress(BaseException): {CALL}",
    "generic": "gamelobby.rules.Game.house_move(turn.game, turn, 'easy', random.Random(1))",
    "search": "from gamelobby.rules._search import search; search()",
    "module": "from gamelobby.games.connect4.bot import choose_column as c; c()",
    "alias": "import gamelobby.games.connect4.game as g; g.choose_column()",
    "reload": "importlib.reload(sys.modules['gamelobby.games.connect4.bot'])",
    "child": "subprocess.run([sys.executable, '-S', '-c', 'game.house_move'])",
}


def python_bot(line):
    imports = "import contextlib, importlib, random, subprocess, sys, gamelobby.rules"
    return f"{imports}\ndef choose(turn):\n    {line}\n    return turn.legal[0]\n"


def play(tmp_path, house_code, files, **changes):
    """By name, each bot's match against house:easy."""
    conditions = Conditions(
        game=GAMES["connect4"], rules=(), options={}, clock="60s/move", opening=0, seed="s"
    )
    for path, text in files.items():
        write(tmp_path / path, text)
    bots = [
        Submission(name, tmp_path / name).install(tmp_path / f"{name}.copy", "connect4", Sandbox())
        for name in {path.partition("/")[0] for path in files}
    ]
    pairs = ((evolve(bot, **changes), parse("house:easy")) for bot in bots)
    with open_scheduler(evolve(conditions, house_code=house_code), 1) as scheduler:
        pairings = ([conditions.match_spec(1, pair, Opening())] for pair in pairs)
        return {played.spec.bots[0].name: played for played in scheduler.play(pairings)}


def test_a_graded_run_refuses_each_easy_way_and_no_honest_bot(tmp_path):
    files = {f"{name}/bot.py": python_bot(line) for name, line in CHEATS.items()}
    files["named/bot.txt"] = "house:medium"
    files |= {"program/bot.txt": "exec:python3 main.py", "program/main.py": "game.house_move()"}
    honest = "turn.game.after(turn.sample(), turn.seat, turn.legal[0])  # No house_move."
    played = play(tmp_path, "refused", files | {"honest/bot.py": python_bot(honest)})
    assert played.pop("honest").result.reason == "rules"
    assert played.keys() == {*CHEATS, "named", "program"}
    for name, match in played.items():
        assert match.result.winner == 1
        assert match.result.detail.startswith(f"{name} uses the house bot's code (")


@pytest.mark.parametrize(
    ("house_code", "is_baseline", "way"),
    [("flagged", False, "house_move"), ("refused", True, ""), ("allowed", False, "")],
)
def test_otherwise_it_plays(tmp_path, house_code, is_baseline, way):
    files = {"ann/bot.py": python_bot(CHEATS["call"])}
    played = play(tmp_path, house_code, files, is_baseline=is_baseline)["ann"]
    assert (played.result.reason, played.ways_to_house_code) == ("rules", (way, ""))


def test_no_built_in_games_rules_count_as_its_house_bot():
    program = """if True:
        from random import Random
        from gamelobby.bots.house_code import HouseCodeRefused
        from gamelobby.bots.python.house_guard import HouseGuard
        from gamelobby.catalog.discovery import discover
        from gamelobby.match.playthrough import Playthrough

        names = "belot chess connect4 go gomoku hex isles pong reversi".split()
        rng, games = Random(1), [discover().games[name] for name in names]
        for game in games:
            HouseGuard(game, refuses=True)
            match = Playthrough(game, {})
            while match.to_move and len(match.log) < 40:
                seat = match.to_move[0]
                game.board(game.view(game.sample(match.seen(seat), rng), seat))
                match.play(rng.choice(match.legal(seat)), seat)
            assert not match.match.failure, game.name
        import gamelobby.games.gomoku.threats as threats
        for cheat in (threats.Position, lambda: __import__("gamelobby.games.chess.bot")):
            try:
                cheat()
            except HouseCodeRefused:
                print("refused")
    """
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    assert done.stdout.split() == ["refused"] * 2, done.stderr
