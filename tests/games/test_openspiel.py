import re
from random import Random
from types import SimpleNamespace

import pyspiel
import pytest

from gamelobby.catalog.discovery import discover, load_file
from gamelobby.games.openspiel.catalog import OPEN, REFUSED, SECRET
from gamelobby.games.openspiel.loading import rules_of
from gamelobby.games.openspiel.position import Position
from gamelobby.kit import check
from gamelobby.lobby.commands import COMMANDS
from gamelobby.match.playthrough import Playthrough
from gamelobby.match.verification import verify
from gamelobby.rules.hosting import LEVELS
from tests.daemons import EXAMPLES, run
from tests.games.playing import Board
from tests.world import play_at_random

GAMES = discover().games
SEAL = re.compile(r'"commitment":"\w+"')
MCTS_BOT = EXAMPLES / "openspiel_mcts_bot.py"


@pytest.fixture
def lobby(lobby):
    lobby.games = GAMES
    lobby.restart()
    return lobby


def spiel(name):
    return GAMES[f"openspiel:{name}"]


def positions(name, seed=0, avoiding=None):
    """One random match, before each of its moves."""
    match, rng = Playthrough(spiel(name), seed=seed), Random(seed)
    while match.outcome is None:
        yield match
        legal = match.legal(match.to_move[0])
        match.play(rng.choice([move for move in legal if move.split()[0] != avoiding] or legal))


def python(code):
    return run("python", "-c", f"import sys; from gamelobby.cli import main; {code}")


def test_every_sequential_game_for_two_is_played_or_refused():
    candidates = {
        kind.short_name
        for kind in pyspiel.registered_games()
        if kind.dynamics == pyspiel.GameType.Dynamics.SEQUENTIAL
        and kind.min_num_players <= 2 <= kind.max_num_players
        and kind.default_loadable
    }
    assert candidates - REFUSED.keys() == {*OPEN, *SECRET}
    assert len(OPEN) + len(SECRET) >= 60


@pytest.mark.parametrize(("release", "version"), [("1.6.13", 1061301), ("2.0", 2000001)])
def test_a_games_version_follows_openspiels(monkeypatch, release, version):
    monkeypatch.setattr(pyspiel, "__version__", release)
    assert rules_of.__wrapped__("hex").version == version


@pytest.mark.parametrize("name", [*OPEN, *SECRET])
def test_each_game_plays_to_its_end(name):
    for match in positions(name):
        verbs = {move.casefold().split()[0] for move in match.legal(match.to_move[0])}
        assert verbs.isdisjoint(COMMANDS)
    kind = match.game.spiel.get_type()
    assert match.game.has_secrets == (kind.information.name != "PERFECT_INFORMATION")
    assert all(match.game.board(match.view(viewer)) for viewer in (0, 1, None))


@pytest.mark.parametrize(
    "name",
    [
        *("antichess", "backgammon", "hive", "twixt", "bargaining", "crazy_eights", "dark_hex"),
        *("first_sealed_auction", "hanabi", "leduc_poker", "sheriff", "universal_poker"),
    ],
)
def test_a_game_of_each_kind_passes_check(name):
    report = check(f"openspiel:{name}", matches=1)
    assert report.leaks_checked == (name in SECRET)
    assert not any("this process only" in note for note in report.notes)


@pytest.mark.parametrize("name", SECRET)
def test_a_sample_fits_what_each_seat_has_seen(name):
    game, rng = spiel(name), Random(0)
    for match in positions(name, avoiding="Lay" if name == "hanabi" else None):
        for seat in (0, 1) if len(match.log) < 10 or len(match.log) % 10 == 0 else ():
            assert game.view(game.sample(match.seen(seat), rng), seat) == match.view(seat)


def test_a_sample_redraws_the_opponents_card():
    match = next(positions("kuhn_poker"))
    mine, _ = match.state.spiel.history()
    samples = [match.game.sample(match.seen(0), Random(seed)) for seed in range(20)]
    deals = {tuple(sample.spiel.history()) for sample in samples}
    assert deals == {(mine, other) for other in range(3) if other != mine}


def test_a_view_rebuilds_the_state_with_its_chance():
    *_, match = positions("backgammon")
    state = pyspiel.load_game("backgammon").new_initial_state()
    for action in match.view(None)["actions"]:
        state.apply_action(action)
    assert str(state) == str(match.state.spiel)


def test_chance_keeps_openspiels_odds():
    rolls = [str(Playthrough(spiel("liars_dice"), seed=n).view(0)["text"]) for n in range(600)]
    assert all(70 < rolls.count(face) < 130 for face in "123456")


def test_moves_that_differ_only_in_case_are_both_numbered():
    chess = pyspiel.load_game("chess").new_initial_state("4k3/8/8/8/2p5/1P6/8/4KB2 w - - 0 1")
    moves = Position(chess).moves
    captures = {move: action for move, action in moves.items() if "xc4" in move}
    assert sorted(captures) == [
        f"{move} ({chess.string_to_action(move)})" for move in ("Bxc4", "bxc4")
    ]


@pytest.mark.parametrize("level", LEVELS)
def test_the_house_plays_a_game_with_secrets(level):
    match = next(positions("leduc_poker"))
    assert match.game.house_move(match.seen(0), level, Random(0)) in match.legal(0)


def test_the_hard_house_bot_takes_a_win():
    board = Board(spiel("tic_tac_toe"), ["x(0,0)", "o(1,0)", "x(0,1)", "o(1,1)"])
    assert board.house_move("hard") == "x(0,2)"


def test_the_version_follows_openspiels():
    release = [int(part) for part in pyspiel.__version__.split(".")[:3]]
    assert str(spiel("hex").version).startswith("{}{:02}{:02}".format(*release))


@pytest.mark.parametrize(
    ("name", "reason"),
    [
        ("openspiel", "Name one of its games"),
        ("openspiel:ches", "Did you mean openspiel:chess?"),
        ("openspiel:go(999)", "has no game called"),
        ("openspiel:efg_game", "needs a file"),
        ("openspiel:hearts", "not for two players"),
        ("openspiel:goofspiel", "do not move in turn"),
        ("openspiel:negotiation", "random generator of its own"),
        ("openspiel:kriegspiel", "cannot find a state"),
        ("openspiel:go board_size=999", "has no option"),
    ],
)
def test_a_refusal_gives_the_reason(lobby, name, reason):
    assert reason in lobby.login("ann").error(f"create {name}")["message"]


def test_help_leads_to_the_games(lobby):
    ann = lobby.person()
    assert "help openspiel" in ann.type("help")
    assert "kuhn_poker" in ann.type("help openspiel")
    assert "board_size=11" in ann.type("help openspiel:hex")
    assert "random generator" in ann.type("help openspiel:negotiation")


def test_openspiel_is_imported_only_when_one_of_its_games_is_named():
    assert python("main(['check', 'nothing']); print('pyspiel' in sys.modules)").stdout == "False\n"


def test_without_the_extra_a_lookup_says_how_to_install_it():
    done = python("sys.modules['pyspiel'] = None; main(['check', 'openspiel:hex'])")
    assert "pip install '.[openspiel]'" in done.stderr


def test_a_match_survives_a_restart_and_its_record_verifies(lobby):
    pair = lobby.playing_pair("openspiel:crazy_eights")
    play_at_random(pair, Random(0), plies=20)
    view = pair[0].ok("look")["view"]
    lobby.restart()
    pair = [lobby.resume(player) for player in pair]
    assert pair[0].ok("look")["view"] == view
    play_at_random(pair, Random(0))
    assert verify(pair[0].ok("export")["record"], GAMES).result.reason == "rules"


def test_the_bytes_sent_do_not_depend_on_the_opponents_card(make_lobby):
    sent_to_ann, sent_to_watcher = {}, set()
    for seed in range(20):
        lobby = make_lobby(seed=seed)
        lobby.games = GAMES
        lobby.restart()
        ann, bob = lobby.seated_pair("openspiel:kuhn_poker")
        watcher = lobby.login("cy")
        watcher.ok("watch 1")
        ann.ok("ready")
        bob.ok("ready")
        for client in (ann, watcher):
            client.screen()
        ann.ok("move Pass")
        bob.ok("move Bet")
        for client in (ann, watcher):
            client.send("look", "moves")
        cards = tuple(player.last("start")["view"]["text"] for player in (ann, bob))
        sent_to_ann[cards] = SEAL.sub("", ann.screen())
        sent_to_watcher.add(SEAL.sub("", watcher.screen()))
    assert len(sent_to_ann) == 6
    assert len({(mine, sent) for (mine, _), sent in sent_to_ann.items()}) == 3
    assert len(sent_to_watcher) == 1


def test_a_person_sees_the_board_but_not_the_clues_for_bots(lobby):
    ann = lobby.person("ann")
    ann.type("play openspiel:kuhn_poker bot=easy")
    assert re.fullmatch(r"You played Bet\.\s+\db", ann.type("bet").strip())


def test_a_secret_move_reaches_the_opponent_as_a_question_mark(lobby):
    ann, bob = lobby.playing_pair("openspiel:dark_hex")
    ann.ok("move b2")
    assert bob.last("moved")["move"] == "?"
    assert "x" not in bob.last("turn")["view"]["text"]


@pytest.mark.parametrize("game", ["openspiel:tic_tac_toe", "openspiel:kuhn_poker", "connect4"])
def test_the_example_bot_plays_the_house_on_a_real_server(server, game):
    flags = ("--game", game, "--server", server.address, "--against", "easy")
    done = run("gamelobby", "bot", MCTS_BOT, *flags)
    assert done.returncode == 0, done.stderr
    assert "no result" not in done.stdout


def test_the_example_bot_finds_the_fifth_stone_in_gomoku(monkeypatch):
    example = load_file(MCTS_BOT)
    monkeypatch.setattr(example, "random", Random(0))
    board = Board(GAMES["gomoku"], ["a2", "e5", "b2", "e6", "c2", "a6", "d2", "b6"], size=6)
    turn = SimpleNamespace(game=board.game, view=board.view, legal=board.legal)
    assert example.choose(turn) == "e2"
