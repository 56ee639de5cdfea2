"""`gamelobby bot` on a server where anybody may come."""

import argparse
import secrets
import subprocess

import pytest

from gamelobby import events
from gamelobby.cli.online.regular import MOST_QUIET
from gamelobby.cli.online.terms import Clocks
from gamelobby.client import Result, Turn, connect
from gamelobby.match.clocks import control_of
from tests.daemons import BIN, EXAMPLES, PATIENCE, eventually, run

FIRST = "def choose(turn): return turn.legal[0]"


class Club:
    def __init__(self, server, daemons):
        self.address, self._daemons, self.folder = server.address, daemons, daemons.folder

    def person(self, **login):
        name = f"p{secrets.token_hex(4)}"
        return self._daemons.enter_context(connect(self.address, name=name, **login))

    def member(self):
        return self.person(password="a long password", register=True)

    def bot(self, *flags, source=FIRST, waits=1):
        """It has said so many times that it waits."""
        (self.folder / "mine.py").write_text(source)
        name = () if "--token" in flags else ("--name", f"b{secrets.token_hex(4)}")
        command = BIN / "gamelobby", "bot", "mine.py", "--server", self.address, *name, *flags
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
        bot = self._daemons.spawn(*command, **pipes)
        self._daemons.callback(bot.wait, PATIENCE)
        self._daemons.callback(bot.send_signal, 2)
        bot.waits = [bot.stdout.readline().rstrip() for _ in range(waits)]
        assert all("is waiting" in line for line in bot.waits), bot.stderr.read()
        bot.name = bot.waits[0].split()[0]
        return bot


@pytest.fixture
def club(server, daemons):
    return Club(server, daemons)


def next_of(lobby, *kinds):
    while not isinstance(event := lobby.next_event(timeout=PATIENCE), kinds):
        pass
    return event


def challenge(person, bot, game="connect4", **options):
    """The person's first turn, or why the bot has declined."""
    person.challenge(bot.name, game, **options)
    answer = next_of(person, events.Start, events.Chat)
    return answer.text if isinstance(answer, events.Chat) else person.wait(answer.table)


def join_queue(person):
    person.queue("connect4")
    return person.wait(timeout=PATIENCE)


def answer_to(person, turn, move="7"):
    person.move(turn, move)
    return person.wait(turn.table, timeout=PATIENCE)


def test_an_idle_visitor_blocks_nobody_and_can_play_on_later(club):
    bot, idler, ann = club.bot("--game", "connect4", "--idle", "1s"), club.person(), club.person()
    left = challenge(idler, bot)
    turn = join_queue(ann)
    assert "your move in our match" in challenge(idler, bot)
    assert answer_to(idler, left).moves == ["7", "1"]
    assert answer_to(ann, turn).moves[-2:] == ["7", "1"]


def test_it_is_busy_while_its_opponent_thinks(club):
    bot = club.bot("--game", "connect4")
    challenge(club.person(), bot)
    assert challenge(club.person(), bot) == "I am busy. Please ask again later."


def test_a_visitor_cannot_use_up_its_tables(club):
    club.bot("--game", "connect4", "--idle", "1s")
    idler = club.person()
    for _ in range(MOST_QUIET):
        idler.queue("connect4")
        next_of(idler, Turn)
    idler.queue("connect4")  # Its turn comes before or after the resignation, by who moves first.
    assert next_of(idler, events.Over).reason == "resigned"
    assert isinstance(join_queue(club.person()), Turn)


def test_a_slow_match_takes_no_place(club):
    bot, ann = club.bot("--game", "connect4"), club.member()
    slow = challenge(ann, bot, clock="3d/move")
    assert isinstance(join_queue(club.person()), Turn)
    assert answer_to(ann, slow).ply == 2


def test_it_takes_only_the_games_clocks_and_options_that_it_is_told_to(club):
    games = "--game", "connect4", "--game", "gomoku", "--option", "size=9", "--strict"
    bot = club.bot(*games, "--clock", "1m..5m+3s", "--clock", "2s/move", "--rated", "no", waits=4)
    assert [line.partition("play ")[2].partition("play ")[2] for line in bot.waits] == [
        "connect4 clock=1m+0s rated=no",
        "connect4 clock=2s/move rated=no",
        "gomoku size=9 clock=1m+0s rated=no",
        "gomoku size=9 clock=2s/move rated=no",
    ]
    ann = club.person()
    assert challenge(ann, bot, "belot") == "I play only connect4, gomoku."
    for clock in ("off", "6m", "3m+4s"):
        assert "clocks: 1m+0s to 5m+3s, 2s/move." in challenge(ann, bot, clock=clock)
    assert challenge(ann, bot, "gomoku", clock="3m") == "I play gomoku only with size=9."
    assert "rule=freestyle" in challenge(ann, bot, "gomoku", clock="3m", size=9, rule="renju")
    assert challenge(ann, bot, "gomoku", clock="3m+2s", size=9).clocks == ("3m+2s", "3m+2s")


def test_it_plays_only_rated_matches_under_the_token_of_its_flag(club):
    token, ann = club.member().bot(f"b{secrets.token_hex(4)}"), club.member()
    bot = club.bot("--game", "connect4", "--rated", "yes", "--token", f"GAMELOBBY_TOKEN={token}")
    assert challenge(ann, bot) == "I play only with rated=yes."
    assert challenge(ann, bot, rated=True).ply == 0


HANGS = """
def choose(turn):
    while turn.moves[0] == "2":
        pass
    return turn.legal[0 // (turn.moves[0] != "3")]
"""


def test_a_long_thought_holds_up_no_other_match(club):
    bot = club.bot("--game", "connect4", "--at-once", "2", source=HANGS)
    ann, bob = club.person(), club.person()
    ann.move(challenge(ann, bot), "2")
    assert answer_to(bob, challenge(bob, bot)).moves == ["7", "1"]
    assert "busy" in challenge(club.person(), bot)


def test_with_keep_going_an_exception_and_a_hang_each_cost_one_match(club):
    bot, ann = club.bot("--game", "connect4", "--keep-going", source=HANGS), club.person()
    for move, clock, reason in [("3", "off", "crash"), ("2", "1s/move", "timeout")]:
        lost = answer_to(ann, challenge(ann, bot, clock=clock), move)
        assert (lost.won, lost.reason) == (True, reason)
        while "is waiting" not in bot.stdout.readline():
            pass
    assert answer_to(ann, challenge(ann, bot)).moves == ["7", "1"]
    bot.send_signal(2)
    errors = bot.communicate(timeout=PATIENCE)[1]
    assert "ZeroDivisionError" in errors and "when the time ran out" in errors


def test_without_it_an_exception_ends_the_program(club):
    bot, ann = club.bot("--game", "connect4", source=HANGS), club.person()
    assert answer_to(ann, challenge(ann, bot), "3").reason == "resigned"
    assert (bot.wait(PATIENCE), "--keep-going" in bot.stderr.read()) == (1, True)


def test_it_seeks_whoever_waits_on_its_terms_and_then_challenges_a_bot(club):
    unsuited, ann, idle = club.person(), club.person(), club.person()
    unsuited.queue("connect4", clock="1m")
    ann.queue("connect4", clock="7m+1s")
    with connect(club.address, token=club.member().bot(f"b{secrets.token_hex(4)}")) as other:
        bot = club.bot("--game", "connect4", "--clock", "5m..9m+9s", "--seek")
        assert bot.name in ann.wait(timeout=PATIENCE).players
        ann.resign()
        assert next_of(other, events.Challenge).options["clock"] == "5m+0s"
    assert (idle.challenges(), ann.whois(unsuited.name).player.status) == ([], "waiting")


@pytest.mark.parametrize("flags", [(), ("--at-once", "3")])
def test_a_folder_hears_of_each_start_and_end_and_no_match_is_played_past_games(club, flags):
    (club.folder / "deep").mkdir()
    (club.folder / "deep" / "bot.py").write_text(
        "from gamelobby.client import at_end, at_start\n"
        "at_start(lambda start: print('start', start.clocks[0]))\n"
        "at_end(lambda end: print('end', len(end.moves) > 6))\n"
        "def choose(turn, place=0): return turn.legal[place]"
    )
    terms = "--game", "connect4", "--against", "easy", "--games", 4, "--clock", "5m", *flags
    words = "bot", "deep,place=-1", "--server", club.address, *terms
    done = run("gamelobby", *words, cwd=club.folder)
    assert (done.returncode, done.stderr) == (0, "")
    assert [done.stdout.count(each) for each in ("start 5m+0s", "end True", "Match")] == [4, 4, 4]


def test_a_game_is_found_by_its_other_name(club):
    bot, ann = club.bot("--game", "Othello", "--keep-going"), club.person()
    turn = challenge(ann, bot, "reversi")
    assert not isinstance(answer_to(ann, turn, turn.legal[0]), Result)


def test_it_comes_back_to_the_queue_after_a_restart(daemons):
    club = Club(server := daemons.start(), daemons)
    bot = club.bot("--game", "connect4", "--keep-going")
    server.kill()
    server.start()
    ann = club.person()
    eventually(lambda: (seen := ann.whois(bot.name).player) and seen.queued)
    assert answer_to(ann, join_queue(ann)).ply == 3


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("--tournament 1 --seek --at-once 2", "Leave out --at-once and --seek."),
        ("--game connect4 --clock 1m --option clock=2m", "not both"),
        ("--game connect4 --rated yes", "Rated matches need an account."),
        ("--game connect4 --game gomoku --option sise=9", 'no option "sise"'),
        ("--game connect4 --idle soon", "is not a time"),
    ],
)
def test_flags_that_cannot_work_are_named(server, words, cause):
    bot = EXAMPLES / "random_bot.py"
    done = run("gamelobby", "bot", bot, "--server", server.address, *words.split())
    assert done.returncode and cause in done.stderr


@pytest.mark.parametrize("text", ["", "fast", "5m..1m", "1m..2s/move", "off..5m", "1m.."])
def test_what_is_no_range_of_clocks_is_refused(text):
    with pytest.raises(argparse.ArgumentTypeError):
        Clocks.parse(text)


def test_a_time_for_each_move_is_not_within_a_range_of_whole_times():
    assert not Clocks.parse("1s..5m").hold(control_of("2s/move"))
    assert Clocks.parse("1s/move..5s/move").hold(control_of("2s/move"))
