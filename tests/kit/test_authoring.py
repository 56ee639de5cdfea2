"""`gamelobby new-game` and `gamelobby try`."""

import os
import re

import pytest

from tests.daemons import EXAMPLES, ROOT, SAMPLES, run


def try_(*words, typed=""):
    done = run("gamelobby", "try", *words, input=typed)
    assert (done.returncode, done.stderr) == (0, "")
    return done.stdout


def test_a_new_game_passes_its_tests_installs_and_is_served(daemons, tmp_path):
    done = run("gamelobby", "new-game", "nine-holes", cwd=tmp_path)
    assert "gamelobby check nine-holes/nine_holes_rules.py" in done.stdout
    assert "2 passed" in run("pytest", "-q", cwd=tmp_path / "nine-holes").stdout
    installed = run("pip", "install", "--target", "site", "./nine-holes", cwd=tmp_path)
    assert installed.returncode == 0, installed.stderr
    daemon = daemons.start(env=os.environ | {"PYTHONPATH": str(tmp_path / "site")})
    ann = daemon.connect("login ann", "play nine-holes bot=hard")
    while (event := ann.next("turn", "over"))["type"] == "turn":
        ann.ask(f"move {event['legal'][-1]}")
    assert (event["winner"], event["detail"]) == (1, "three in a line")


@pytest.mark.parametrize(
    ("name", "cause"),
    [("../up", "cannot name"), ("2048", "Begin with"), ("pong", "already"), ("mine", "exists")],
)
def test_new_game_overwrites_nothing(tmp_path, name, cause):
    (tmp_path / "mine").mkdir()
    done = run("gamelobby", "new-game", name, cwd=tmp_path)
    assert (done.returncode, cause in done.stderr) == (1, True)
    assert [path.name for path in tmp_path.rglob("*")] == ["mine"]


def test_an_author_plays_both_seats_to_the_end():
    shown = try_(EXAMPLES / "nim.py", "--option", "sticks=5", typed="4\n3\nundo\n1\nlegal\n1\n3\n")
    assert '"4" is not a legal move.' in shown
    assert re.findall(r"\((\d) left", shown) == ["5", "2", "5", "4", "3", "0"]
    assert shown.endswith("Seat 0 wins: took the last stick.\n")


def test_each_seat_is_shown_its_own_view_and_the_author_who_is_told_what():
    shown = try_("cards", "--rules", SAMPLES, typed="bury queen\nBURY ace\nother\nwatch\nquit\n")
    card = re.search(r"\[to seat 0] You drew (\d+)", shown)[1]
    assert "You hold no queen." in shown
    assert "played bury ace (others see: bury ?)" in shown
    assert re.findall(r"Your card: (\w+)", shown) == ["None", "None", card, "None"]


def test_a_seed_repeats_a_match_and_the_house_can_take_a_seat():
    words = (EXAMPLES / "standoff.py", "--bot", "easy", "--moves", "5", "--seed")
    first, again, other = (try_(*words, seed, typed="random\nbot\n" * 2) for seed in "aab")
    assert first == again != other.replace("seed b", "seed a")
    assert (first.count("Seat 1 played"), "Seat 1>" in first, "Scores:" in first) == (
        5,
        False,
        True,
    )


def test_a_file_with_several_games_asks_which():
    done = run("gamelobby", "try", SAMPLES)
    assert (done.returncode, "Choose one, like: cards --rules" in done.stderr) == (1, True)


def test_the_tutorial_builds_its_example_line_for_line():
    tutorial = (ROOT / "docs" / "tutorial.md").read_text()
    built = "".join(re.findall(r"(?s)```py\n(.*?)```", tutorial))
    example = (EXAMPLES / "standoff.py").read_text()
    assert list(filter(None, built.splitlines())) == list(filter(None, example.splitlines()))[1:]
