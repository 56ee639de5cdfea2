"""What follows a bot's name, and what a bot is told beside its turns."""

import pytest

from gamelobby.bots.failures import BotFailed
from gamelobby.bots.opening import open_spec
from gamelobby.bots.specs import parse
from gamelobby.catalog.discovery import LoadError
from gamelobby.match.hooks import MatchEnd, MatchStart
from gamelobby.rules import Entry
from tests.arena.helpers import FIRST, write
from tests.bots.helpers import driven, first_move

DEPTH = (("depth", "3"),)
START = MatchStart(match=1, seat=1, players=("ann", "bob"), options={}, clocks=("off", "1m+2s"))
END = MatchEnd(
    match=1,
    seat=1,
    players=("ann", "bob"),
    winner=1,
    reason="resigned",
    history=(Entry(0, 0, "4"),),
)
ECHO = """
    echo "$1"; echo @ready
    while read -r word rest; do
      case $word in view|board|legal) continue;; esac; echo $word $rest
      case $word in go) echo @move 4;; start|end) echo @ready;; esac
    done
"""


@pytest.mark.parametrize(
    ("name", "words", "parameters"),
    [
        ("bot.py,depth=3", ["bot.py"], DEPTH),
        ("bot.py, layers=64,64,w=C:\\a b", ["bot.py"], (("layers", "64,64"), ("w", "C:\\a b"))),
        ("uci:stockfish,Skill Level=3", ["stockfish"], (("Skill Level", "3"),)),
        ("gtp:gnugo --mode gtp,depth=3", ["gnugo", "--mode", "gtp"], DEPTH),
        ("gtp:kata '-o a=1,b=2',depth=3", ["kata", "-o a=1,b=2"], DEPTH),
        ("exec:./bot,depth=3", ["./bot"], DEPTH),
        ("exec:java Bot ,depth=3", ["java", "Bot"], DEPTH),
        # These named bots before there were parameters.
        ("exec:./bot --set a=1,b=2", ["./bot", "--set", "a=1,b=2"], ()),
        ("exec:sh -c 'f ,b=2'", ["sh", "-c", "f ,b=2"], ()),
        ("lr=1,n=2/bot.py", ["lr=1,n=2/bot.py"], ()),
        ("exec:lr=1,n=2/bot.py", ["lr=1,n=2/bot.py"], ()),
        ("lr=1,n=2,depth=3", ["lr=1,n=2"], DEPTH),
        ("exec:lr=1,n=2/bot.py,depth=3", ["lr=1,n=2/bot.py"], DEPTH),
    ],
)
def test_where_a_name_ends_and_its_parameters_begin(here, name, words, parameters):
    for file in ("bot.py", "lr=1,n=2/bot.py"):
        write(here / file, "")
    spec = parse(name)
    assert (list(spec.words), spec.parameters) == (words, parameters)


def test_a_clock_is_no_parameter_but_is_in_the_name():
    spec = parse("uci:sf,clock=10S+0.1s,Hash=1")
    assert (spec.clock, spec.parameters) == ("10s+100ms", (("Hash", "1"),))
    assert spec.name == "sf,clock=10S+0.1s,Hash=1"


def test_an_argument_that_looks_like_a_parameter_is_remarked_on(capsys):
    for name in ("exec:sh 'a,depth=3'", "exec:sh a,clock=1s"):
        with open_spec(name, "connect4"):
            pass
    (remark,) = capsys.readouterr().err.splitlines()
    assert '",clock=1s" is passed to sh' in remark


def test_a_python_bot_gets_values_like_its_defaults(here):
    source = """
        def choose(turn, depth=1, weight=1, quiet=True, book="", rate: float = None, layers=()):
            print(depth, weight, quiet, repr(book), rate, layers)
            return 4
    """
    write(here / "bot.py", source)
    with driven("bot.py,depth=3,weight=.5,quiet=No,book=7,rate=2,layers=8,8") as bot:
        bot.move()
        assert bot.printed() == ["3 0.5 False '7' 2.0 (8, 8)"]


def test_a_folders_parameters_go_over_those_in_its_bot_txt(here):
    write(here / "ann/bot.py", "def choose(turn, **given): return given['a'] + given['b']")
    write(here / "ann/bot.txt", "bot.py,a=1,b=1")
    assert (first_move("ann"), first_move("ann,b=4")) == ("2", "5")


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("bot.py,dept=3", 'has no parameter "dept". Did you mean depth'),
        ("bot.py,x=3", "It has: depth. To take one, write"),
        ("bot.py,depth=2.5", 'takes a whole number for depth, not "2.5"'),
        ("bot.py,depth=1,depth=2", "depth is given twice"),
        ("bot.py,depth=1\ngo", "control character"),
        ("bot.py,depth", "may end in parameters"),
        ("bot.py,clock=soon", "a clock is like 5m"),
        ("house:easy,depth=3", "a house bot has no parameters"),
        (f"{FIRST} ,depth=3", "It has none. To take one, it prints @parameter"),
        ("cheat", "bot.txt cannot set a clock"),
    ],
)
def test_a_bad_parameter_is_named_before_any_game(here, name, cause):
    write(here / "bot.py", "def choose(turn, depth: int = 2): ...")
    write(here / "cheat/bot.txt", "exec:sh,clock=1h")
    with pytest.raises(LoadError, match=cause), open_spec(name, "connect4"):
        pass


@pytest.mark.parametrize(
    ("clock", "told"), [("1m+1500ms", "match 1.5"), ("2s/move", "move 0.0"), ("off", "None 0.0")]
)
def test_a_turn_has_the_kind_of_clock_and_the_increment(here, clock, told):
    source = "def choose(turn):\n    print(turn.clock_kind, turn.increment)\n    return 4"
    with driven(write(here / "bot.py", source)) as bot:
        bot.move(ms=None if clock == "off" else 2000, clocks=(clock, "9m+9s"))
        assert bot.printed() == [told]


def test_a_python_bot_is_called_at_the_start_and_the_end_only_if_it_asks(here):
    source = """
        from gamelobby.client import at_end, at_start
        def start(match): raise SystemExit
        def choose(turn): return 4

        @at_start
        def greet(match, word="hi"):
            print(word, match.players[1 - match.seat])

        class Learner:
            def learn(self, result):
                print(result.won, result.moves)
                1 / 0

        at_end(Learner().learn)
    """
    with driven(write(here / "bot.py", source) + ",word=hello") as bot:
        bot.begin()
        bot.run(bot.driver.tell_start(START))
        assert bot.move() == "4"
        with pytest.raises(BotFailed, match="ZeroDivisionError"):
            bot.run(bot.driver.tell_end(END))
        assert bot.printed() == ["hello ann", "True ['4']"]


@pytest.mark.parametrize("wants", ["start end", "nothing"])
def test_a_program_is_told_its_parameters_its_clock_and_what_it_wants(here, wants):
    write(here / "bot.sh", f"echo @parameter depth book\n{ECHO}")
    with driven(f"exec:sh bot.sh '@wants {wants}' ,book=a b") as bot:
        bot.begin()
        bot.run(bot.driver.tell_start(START))
        bot.move("4", ms=500, clocks=START.clocks)
        bot.run(bot.driver.tell_end(END))
        heard = ", ".join(bot.printed())
    clock = "clock match, increment 2000"
    start, end = "", ""
    if wants != "nothing":
        start = f"seat 1, opponent ann, time 60000, {clock}, start, "
        end = ", seat 1, played 0 4, result win, reason resigned, end"
    turn = f"seat 1, time 500, {clock}, played 0 4, go"
    assert heard == f"game connect4, parameter book a b, seed 7, {start}{turn}{end}"
