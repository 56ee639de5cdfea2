"""UCI and GTP: what an engine is told, and matches with Stockfish and GNU Go."""

import io
import shutil
import subprocess
from pathlib import Path

import chess.pgn
import pytest

from gamelobby.bots.drivers import driver
from gamelobby.bots.failures import BotFailed, Resigned
from gamelobby.bots.opening import open_spec
from gamelobby.catalog.discovery import LoadError
from gamelobby.kit.formats import games_in
from gamelobby.match.playthrough import Playthrough
from tests.arena.helpers import GAMES, duel, gamelobby, moves_of, script
from tests.bots.helpers import driven

GNUGO, STOCKFISH = (
    shutil.which(name) or shutil.which(name, path="/usr/games") for name in ("gnugo", "stockfish")
)
needs_gnugo = pytest.mark.skipif(not GNUGO, reason="needs gnugo")
needs_stockfish = pytest.mark.skipif(not STOCKFISH, reason="needs stockfish")
COUNTING = ["a1", "j9", "pass", "pass"]


def parrot(kind, *answers):
    return f"{kind}:{script(Path(__file__).with_name('parrot.py'), *answers)}"


def heard(bot):
    return [line.removeprefix("heard ") for line in bot.printed()]


@pytest.mark.parametrize(
    ("parameters", "ms", "clocks", "go"),
    [
        ("", 9000, ("1m+2s", "10s+100ms"), "go wtime 9000 winc 2000 btime 9000 binc 100"),
        ("", 2000, ("2s/move", "2s/move"), "go movetime 1950"),
        (",depth=3,movetime=70", 2000, ("2s/move", "2s/move"), "go depth 3 movetime 70"),
        (",nodes=500", None, ("off", "off"), "go nodes 500"),
        ("", None, ("off", "off"), "go movetime 5000"),
    ],
)
def test_a_uci_engine_is_told_the_moves_and_the_clock(parameters, ms, clocks, go):
    with driven(parrot("uci", "g1f3") + parameters, "chess") as bot:
        assert bot.move(["e4", "e5"], ms, clocks) == "g1f3"
        position = "position startpos moves e2e4 e7e5"
        assert heard(bot)[-5:] == ["ucinewgame", "isready", position, go, "info depth 2 score cp 2"]


def test_a_uci_engine_is_given_a_position_that_was_set_up_or_taken_back():
    fen = "4k3/8/8/8/8/8/8/4K2R w K - 0 1"
    with driven(parrot("uci", "e8d8", "(none)"), "chess") as bot:
        bot.move(["O-O"], fen=fen.replace(" ", "_"))
        assert f"position fen {fen} moves e1g1" in heard(bot)
        with pytest.raises(Resigned):
            bot.move(["Rh8"], fen=fen.replace(" ", "_"))
        assert f"position fen {fen} moves h1h8" in heard(bot)


def test_a_uci_engine_is_given_its_options_as_it_spells_them():
    with driven(parrot("uci") + ",skill level=3,style=very wild,OwnBook=yes", "chess") as bot:
        bot.begin()
        assert [line.partition("setoption name ")[2] for line in heard(bot) if "value" in line] == [
            "Skill Level value 3",
            "Style value Very Wild",
            "OwnBook value true",
        ]


@pytest.mark.parametrize(
    ("name", "game", "cause"),
    [
        (parrot("uci") + ",Skil Level=3", "chess", "Did you mean Skill Level"),
        (parrot("uci") + ",Skill Level=21", "chess", "a whole number from 0 to 20"),
        (parrot("uci") + ",Style=x", "chess", "one of Solid, Very Wild"),
        (parrot("uci") + ",depth=deep", "chess", "a whole number from 1 up for depth"),
        (parrot("gtp") + ",lvl=3", "go", "Did you mean level"),
        (parrot("gtp") + ",level=high", "go", '"level high" with: no such level'),
        ("gomocup:sh,speed=3", "gomoku", "write: INFO KEY=VALUE"),
        ("uci:stockfsh", "chess", "no program called stockfsh"),
        ("uci:sh", "go", "a UCI engine plays only chess, not go"),
        ("gtp:sh", "chess", "plays only go and hex"),
        ("gtp:sh -c 'echo no model; exit 2'", "go", "exited with status 2\nno model"),
    ],
)
def test_an_engine_that_cannot_play_is_named_before_any_game(name, game, cause):
    with pytest.raises(LoadError, match=cause), open_spec(name, game):
        pass


@pytest.mark.parametrize(
    ("kind", "game", "sent"), [("uci", "chess", "uci"), ("gtp", "go", "list_")]
)
def test_an_engine_that_never_starts_is_shown_with_what_it_was_sent(monkeypatch, kind, game, sent):
    monkeypatch.setattr(driver, "START_SECONDS", 0.05)
    cause = f"not ready.*\nIt has printed nothing.\nIt was last sent:\n  {sent}"
    with pytest.raises(LoadError, match=cause), open_spec(f"{kind}:sleep 60", game):
        pass


@pytest.mark.parametrize(
    ("kind", "game", "sent"), [("uci", "chess", "go movetime"), ("gtp", "go", "genmove black")]
)
def test_an_engine_that_falls_silent_is_shown_with_what_it_was_sent(tmp_path, kind, game, sent):
    words = parrot(kind), "house:easy", f"--game={game}", "--games=1", "--opening=0"
    _, (record,) = duel(tmp_path, *words, "--clock=10ms/move")
    detail = record["arena"]["forfeit"]["detail"]
    assert record["result"]["reason"] == "timeout"
    assert detail.partition("It was last sent:")[2].splitlines()[-1].startswith(f"  {sent}")


def test_an_engine_without_chess960_says_so():
    with driven(parrot("uci"), "chess") as bot, pytest.raises(BotFailed, match="UCI_Chess960"):
        bot.begin(chess960=True)


@pytest.mark.parametrize(
    ("clock", "settings", "left"), [("1m+2s", "60 0 0", "9 0"), ("9s/move", "0 9 1", "9 1")]
)
def test_a_gtp_engine_is_told_the_board_and_the_clock_and_then_each_move(clock, settings, left):
    options = {"handicap": 2, "komi": "0.5"}
    with driven(parrot("gtp", "D4", "PASS") + ",level=3", "go") as bot:
        assert bot.move(["e5"], 9000, (clock, clock), **options) == "D4"
        assert ", ".join(heard(bot)) == (
            "list_commands, level 3, boardsize 9, clear_board, komi 0.5, fixed_handicap 2, "
            f"play white e5, time_settings {settings}, time_left black {left}, genmove black"
        )
        assert bot.move(["e5", "d4", "pass"], 9000, (clock, clock), **options) == "PASS"
        assert heard(bot) == ["play white pass", f"time_left black {left}", "genmove black"]


@pytest.mark.parametrize(
    ("marks", "dead", "answer"),
    [
        ([], "", "pass"),
        ([], "J9", "dead j9"),
        (["dead j9"], "A1+J9", "dead a1"),
        (["dead j9", "pass"], "J9", "pass"),
        (["dead j9", "pass"], "", "continue"),
    ],
)
def test_a_gtp_engine_counts_by_its_list_of_dead_stones(marks, dead, answer):
    with driven(parrot("gtp", dead), "go") as bot:
        assert [bot.move([*COUNTING, *marks]) for _ in range(2)] == [answer] * 2
        assert heard(bot).count("final_status_list dead") == 1


def test_after_a_dispute_a_gtp_engine_is_asked_to_capture_dead_stones():
    with driven(parrot("gtp", "resign"), "go") as bot:
        with pytest.raises(Resigned):
            bot.move([*COUNTING, "dead j9", "pass", "continue", "h9"])
        told = [
            line.split(maxsplit=1)[1] for line in heard(bot) if line.startswith(("play", "kgs"))
        ]
    assert told == ["black a1", "white j9", "black pass", "white pass", "black h9", "white"]


@pytest.mark.parametrize("swap", ["swap-pieces", "b4"])
def test_a_hex_engine_may_swap_and_is_given_the_stone_that_results(swap):
    with driven(parrot("gtp", swap, "i9"), "hex") as bot:
        assert bot.move(["b4"]) == "swap"
        bot.printed()
        assert bot.move(["b4", "swap", "a1"]) == "i9"
        assert heard(bot)[:3] == ["clear_board", "play white d2", "play black a1"]


def test_a_resignation_is_a_loss_and_no_failure(tmp_path):
    name = parrot("gtp", "resign", "resign")
    report, records = duel(tmp_path, name, "house:easy", "--game=hex", "--games=2")
    assert [record["result"]["reason"] for record in records] == ["resigned"] * 2
    assert report["losses"] == 2 and not any(record["arena"]["forfeit"] for record in records)


@needs_stockfish
@pytest.mark.parametrize("chess960", ["no", "yes"])
def test_stockfish_finishes_a_duel_and_python_chess_reads_it(tmp_path, chess960):
    bots = "uci:stockfish,Skill Level=0,depth=1,Hash=1", "uci:stockfish,depth=6,Hash=1"
    terms = "--game=chess", f"--option=chess960={chess960}", "--clock=20s+0.1s", "--games=2"
    report, records = duel(tmp_path, *bots, *terms)
    pgn = io.StringIO(gamelobby(tmp_path, "pgn", report["records"], "-o", "-").stdout)
    for record in records:
        game = chess.pgn.read_game(pgn)
        board = game.end().board()
        assert (record["result"]["reason"], game.errors) == ("rules", [])
        assert board.result(claim_draw=True) == game.headers["Result"]
        assert (board.chess960, board.ply()) == (chess960 == "yes", len(record["moves"]))
        assert [game.headers["White"], game.headers["Black"]] == record["players"]
        assert game.headers["TimeControl"] == "20+0.1" and game.end().clock() > 0


@needs_gnugo
def test_gnu_go_keeps_to_its_level_however_much_time_it_has():
    def opening(ms):
        moves = []
        with driven(
            "gtp:gnugo,level=0,time_settings=0 0 0" if ms is None else "gtp:gnugo,level=0", "go"
        ) as bot:
            while len(moves) < 16:
                moves.append(bot.move(moves, ms, ("9s/move", "9s/move")).lower())
        return moves

    assert opening(9000) == opening(None)


@needs_gnugo
@pytest.mark.parametrize("handicap", [0, 3])
def test_gnu_go_finishes_a_duel_and_reads_it_back(tmp_path, handicap):
    bot = "gtp:gnugo --mode gtp --chinese-rules --positional-superko --never-resign,level=0"
    terms = "--game=go", f"--option=handicap={handicap}", "--clock=1m+1s", "--games=1", "--seed=1"
    report, (record,) = duel(tmp_path, bot, "gtp:gnugo,level=0" if handicap else bot, *terms)
    assert record["result"]["reason"] in ("rules", "resigned")[: 2 if handicap else 1]
    gamelobby(tmp_path, "sgf", report["records"], "-o", "game.sgf")

    asked = "loadsgf game.sgf\nget_komi\nlist_stones black\nlist_stones white\n"
    done = subprocess.run(
        [GNUGO, "--mode=gtp"], input=asked, capture_output=True, text=True, cwd=tmp_path, check=True
    )
    komi, *stones = (answer.lower().split()[1:] for answer in done.stdout.split("\n\n")[1:4])
    replay = Playthrough(GAMES["go"], {"handicap": handicap})
    for move in moves_of(record):
        replay.play(move)
    rows = replay.view(None)["board"]
    board = {
        f"{x}{9 - y}": row["abcdefghj".index(x)] for y, row in enumerate(rows) for x in "abcdefghj"
    }
    ours = [{point for point, cell in board.items() if cell == mark} for mark in "XO"]
    assert (komi, list(map(set, stones))) == (["7.5"], ours)

    (reading,) = games_in(tmp_path / "game.sgf", None, pytest.fail)
    assert reading()["result"] | {"detail": ""} == record["result"] | {"detail": ""}
