import shlex

import pytest

from gamelobby.catalog.discovery import discover
from gamelobby.kit import CheckFailed, check
from gamelobby.match.playthrough import Playthrough
from gamelobby.rules import Choice, Flag
from tests.daemons import EXAMPLES, run
from tests.kit import broken

FAULTS = {
    broken.CardInTheView: "view['top'] is",
    broken.MoversHandInEveryView: "view['mover']",
    broken.CardShownToWatchers: "a watcher is shown",
    broken.DeckOrderInANotice: "notices[0]['data'][",
    broken.CardInANotice: "notices[0]['data']['best'] is",
    broken.CardInANoticesText: "notices[0]['text'] is 'With",
    broken.DealToldToAll: "is told of something that its view hides",
    broken.DealToldToWatchers: "a watcher is shown",
    broken.NoPublicSpelling: "public spelling is 'bury",
    broken.CardInASpelling: "public spelling is 'tap",
    broken.SecretInLegal: ": legal is",
    broken.SecretInToMove: ": to_move[0] is",
    broken.SecretInScores: "outcome['scores']",
    broken.SecretInADeadline: "deadline['ms']",
    broken.SecretInARefusal: ": explain[",
    broken.Mutates: "play changed the state",
    broken.MutatesInView: "view changed the state",
    broken.MutatesInLegal: "legal or outcome changed the state",
    broken.UsesRandom: "two different states",
    broken.Remembers: "different notices",
    broken.DependsOnSetOrder: "another process replays",
    broken.UsesUndeclaredDice: "must set has_dice",
    broken.CrashesLate: "ZeroDivisionError",
    broken.ListsAMoveItCannotPlay: "'three'",
    broken.TwinMoves: "are typed the same",
    broken.UntypeableMove: "cannot be typed",
    broken.NoMoves: "one or more strings",
    broken.ChokesOnATypo: "explain fails when 'x' is typed",
    broken.ViewIsNoJson: "is not JSON",
    broken.BoardCrashesForWatchers: "TypeError",
    broken.BoardIsAList: "board must give one string",
    broken.NeverEnds: "has not ended after 20,000 plies",
    broken.BotCheats: "'30', which is not legal",
    broken.HurriesIllegally: "the deadline's move",
}


def failure_of(game, **settings):
    with pytest.raises(CheckFailed) as caught:
        check(game, **settings)
    return caught.value


def test_there_are_nine_games():
    names = "belot chess connect4 go gomoku hex isles pong reversi"
    assert sorted(discover().games) == names.split()


@pytest.mark.parametrize(
    ("name", "matches"), [("belot", 6), ("connect4", 20), ("gomoku", 6), ("isles", 2), ("pong", 20)]
)
def test_a_built_in_game_passes(name, matches):
    report = check(name, matches=matches)
    has_secrets = name in ("belot", "isles")
    assert (report.matches, report.leaks_checked) == (matches, has_secrets)
    assert len(report.notes) == (0 if has_secrets else 1)


@pytest.mark.parametrize("game", [broken.Sound, broken.Peeking, EXAMPLES / "standoff.py"])
def test_a_game_that_reveals_only_what_it_means_to_passes(game):
    assert str(check(game)).endswith("No leak was found.")


@pytest.mark.parametrize(("game", "words"), FAULTS.items(), ids=[g.__name__ for g in FAULTS])
def test_a_broken_game_is_caught_and_its_fault_named(game, words):
    assert words in str(failure_of(game))


def test_it_says_when_it_could_not_look_for_leaks():
    for game, why in ((broken.Counting, "not set has_secrets"), (broken.NeverRedraws, "redrew")):
        report = check(game(), matches=2)
        assert (report.leaks_checked, why in report.notes[0]) == (False, True)


def test_it_notes_what_will_trouble_people():
    class Awkward(broken.Counting):
        def legal(self, state, seat):
            return ["draw 3"]

        def play(self, state, seat, move, dice):
            return [*state, 3]

        def view(self, state, viewer):
            return {"sum": sum(state), "you": viewer}

        def board(self, view):
            return "#" * 100

    report = str(check(Awkward, matches=1))
    for words in ("must type: move draw 3", "100 wide", "set has_secrets", "this process only"):
        assert words in report


def test_a_failure_gives_the_seed_and_the_shortest_moves():
    failure = failure_of(broken.CrashesLate)
    assert failure.moves == ("3", "3", "3", "3")
    assert str(failure).endswith(f"Seed {failure.seed}, after 4 moves: 3 3 3 3")
    assert isinstance(failure.__cause__, ZeroDivisionError)


def test_the_seed_and_moves_of_a_leak_lead_to_it():
    failure = failure_of(broken.CardInTheView, seed=7)
    match = Playthrough(broken.CardInTheView(), failure.options, failure.seed)
    for move in failure.moves:
        match.play(move)
    assert failure.moves == ("deal",)
    assert f"is {match.view(0)['top']!r} or" in failure.problem


def test_choices_and_flags_are_varied_unless_they_are_given():
    class Fickle(broken.Counting):
        options = (Choice("mood", "good", ("good", "bad")), Flag("loud", False))

        def start(self, options, dice):
            return [1 / (options["mood"] == "good" or not options["loud"])]

    assert failure_of(Fickle).options == {"mood": "bad", "loud": True}
    assert check(Fickle, options={"loud": False}).matches == 20
    with pytest.raises(ValueError, match="mood must be good or bad"):
        check(Fickle, options={"mood": "odd"})


def test_the_command_shows_the_authors_own_line_and_a_way_back_to_it(tmp_path):
    source = (EXAMPLES / "nim.py").read_text()
    (tmp_path / "my nim.py").write_text(source.replace("1 - seat)", "seat ^ 1 // (move != '3'))"))
    done = run("gamelobby", "check", "my nim.py", "--option", "sticks=9", cwd=tmp_path)
    assert (done.returncode, done.stdout, done.stderr.count("File ")) == (1, "", 1)
    assert "Seed 0, sticks=9, after 1 move: 3" in done.stderr
    way_back = shlex.split(done.stderr.partition("To get there: ")[2])
    again = run(*way_back, cwd=tmp_path, input="")
    assert (again.returncode, "ZeroDivisionError" in again.stderr) == (1, True)


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["conect4"], "Did you mean connect4?"),
        (["missing.py"], "missing.py: there is no such file"),
        (["pong", "--option", "size=3"], "pong has no option size. It has: pace, width"),
        ([EXAMPLES], "is a folder"),
    ],
)
def test_the_command_names_a_bad_argument_in_one_line(words, cause):
    done = run("gamelobby", "check", *words)
    (line,) = done.stderr.splitlines()
    assert (done.returncode, cause in line) == (1, True)
