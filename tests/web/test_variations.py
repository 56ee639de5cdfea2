"""Other moves in a finished match, the house bot's choice there, and a closed table's match."""

import json
from urllib.parse import urlencode

import pytest

from gamelobby.lobby.study import MOST_MOVES
from tests.club.members import all_leave, slow_pair
from tests.samples import Cards
from tests.web.test_http import get
from tests.world import WIN_FOR_SEAT_0, alternate


def begin_asking(lobby, moves="", match=1, first=0, token=None, address="127.0.0.1", **options):
    """The result gives the reply, or the status and code of a refusal, or None while it waits."""
    query = urlencode({"from": first, "move": list(moves), **options}, doseq=True)
    channel, transport = lobby.browse(address)
    header = f"Authorization: Bearer {token}\r\n" if token else ""
    channel.dataReceived(
        f"GET /api/matches/{match}/variation?{query} HTTP/1.0\r\n{header}\r\n".encode()
    )
    lobby.wait(0.01)

    def answer():
        head, _, body = transport.value().partition(b"\r\n\r\n")
        reply = json.loads(body) if head else None
        return (int(head.split()[1]), reply["code"]) if reply and "code" in reply else reply

    return answer


def ask(lobby, *arguments, **options):
    answer = begin_asking(lobby, *arguments, **options)
    lobby.house_thinks()
    lobby.wait(0.01)
    return answer()


@pytest.fixture
def pair(lobby):
    alternate(*(both := lobby.playing_pair()), WIN_FOR_SEAT_0)
    return both


def test_a_variation_is_what_a_real_match_with_those_moves_shows(lobby, pair):
    cy, dee = lobby.playing_pair(names=("cy", "dee"))
    alternate(cy, dee, "12127")
    turn, tried = dee.last("turn"), ask(lobby, "7", first=4)
    assert [tried[key] for key in ("ply", "legal", "view")] == [
        turn[key] for key in ("ply", "legal", "view")
    ]
    assert (tried["seat"], tried["moves"]) == (1, cy.ok("moves from=4")["moves"])
    lost = ask(lobby, "32", bot="hard", first=6)
    assert (lost["result"]["winner"], lost["seat"], "choice" in lost) == (1, None, False)
    assert "".join(each["move"] for each in get(lobby, "matches/1")["moves"]) == WIN_FOR_SEAT_0


def test_the_house_bot_chooses_and_plays_nothing(lobby, pair):
    chosen = ask(lobby, bot="hard", first=6)
    assert (chosen["choice"], chosen["ply"]) == ("1", 6)


def test_a_variation_follows_take_backs_and_moves_made_at_once(lobby):
    ann, bob = lobby.playing_pair()
    ann.send("move 4", "takeback")
    bob.send("accept", "resign")
    assert ask(lobby, "3", first=2)["view"] == ask(lobby, "3")["view"]
    alternate(*lobby.playing_pair("pennies", ("cy", "dee")), ["heads"] * 4)
    half = ask(lobby, ["tails"], match=2, first=2)
    assert (half["seat"], half["board"]) == (1, "Coins: ['Heads', 'Heads']")
    assert ask(lobby, ["tails", "heads"], match=2, first=2)["result"]["winner"] == 1
    assert ask(lobby, match=2, first=1) == (400, "bad_argument")


def test_bad_input_is_refused(lobby, pair):
    assert ask(lobby, "8") == ask(lobby, "1", first=7) == (400, "illegal")
    for options in ({"first": 8}, {"first": -1}, {"bot": "god"}, {"moves": "1" * (MOST_MOVES + 1)}):
        assert ask(lobby, **options) == (400, "bad_argument")
    assert ask(lobby, match=9) == (404, "no_match")


def test_live_secret_and_private_matches_are_closed_to_it(lobby):
    ann = lobby.login("ann")
    ann.ok("play connect4 bot=easy private=yes")
    assert ask(lobby, token=ann.token) == (409, "in_match")
    ann.send("resign", "play cards bot=easy", "resign")
    assert ask(lobby) == (404, "no_match")
    assert ask(lobby, token=ann.token)["seat"] == 0
    assert ask(lobby, match=2, token=ann.token) == (403, "not_allowed")


class OpenCards(Cards):
    has_secrets = False

    def view(self, state, viewer):
        return {"card": state.cards[0]}


def test_its_dice_and_its_bot_owe_nothing_to_the_seed(make_lobby):
    real, tried = set(), set()
    for seed in ("one", "two"):
        lobby = make_lobby()
        lobby.games["cards"] = OpenCards()
        root = lobby.register("root", operator=True)
        root.send(f"play cards bot=easy seed={seed}", "move bury ace", "resign")
        real.add(card := root.last("notice")["data"]["card"])
        assert ask(lobby, first=1)["view"] == {"card": card}
        begin_asking(lobby, ["bury ace"], bot="easy")
        (request,) = lobby.bot_requests
        tried.add((ask(lobby, ["bury ace"])["view"]["card"], request.seed))
    assert (len(real), len(tried)) == (2, 1)


def test_the_bot_advises_no_player_of_its_game_and_nobody_on_a_live_position(lobby, pair):
    cy, dee = lobby.playing_pair(names=("cy", "dee"))
    alternate(cy, dee, "4453")
    assert ask(lobby, "77", bot="easy", token=cy.token) == (409, "in_match")
    assert ask(lobby, "4453", bot="easy") == (409, "in_match")
    assert ask(lobby, "445", bot="easy")["choice"]
    dee.ok("takeback")
    cy.ok("accept")
    assert ask(lobby, "445", bot="easy") == (409, "in_match")
    cy.send("resign", "play gomoku bot=easy")
    assert ask(lobby, "445", bot="easy", token=cy.token)["choice"]


@pytest.mark.parametrize("private", ["no", "yes"])
def test_a_sleeping_match_is_guarded_and_a_private_one_is_not_given_away(lobby, pair, private):
    cy, dee = slow_pair(lobby, f"connect4 clock=3d/move private={private}", ("cy", "dee"))
    alternate(cy, dee, "45")
    all_leave(lobby, cy, dee)
    assert lobby.state.slow_matches[2].asleep
    assert ask(lobby, "77", bot="easy", token=cy.token) == (409, "in_match")
    assert (ask(lobby, "45", bot="easy") == (409, "in_match")) == (private == "no")
    assert get(lobby, "tables/2/last")["match"] is None


def test_an_address_is_limited_and_the_bot_answers_one_question_at_a_time(lobby, pair):
    answers = [begin_asking(lobby, bot="easy") for _ in range(6)]
    assert [answer() for answer in answers] == [None] * 5 + [(429, "slow_down")]
    assert len(lobby.bot_requests) == 1
    lobby.house_thinks()
    assert all(answer()["choice"] for answer in answers[:5])
    for options, burst in (({"bot": "easy"}, 20), ({}, 100)):
        replies = [ask(lobby, "1212121", address="192.0.2.1", **options) for _ in range(2 * burst)]
        assert burst <= replies.index((429, "slow_down")) < 1.5 * burst
        assert ask(lobby, address="192.0.2.2", **options)["seat"] == 0


def test_rules_or_a_bot_that_fail_cost_only_that_answer(lobby, failures):
    ann = lobby.login("ann")
    for match, fails in enumerate(("play", "view", "board"), 1):
        ann.send(f"play fragile bot=easy fails={fails}", "resign")
        assert ask(lobby, ["go"], match=match) == (410, "game_failed")
        assert ask(lobby, match=match)["legal"] == ["go"]
    for answer in ("stop", ZeroDivisionError()):
        asked = begin_asking(lobby, bot="easy")
        lobby.bot_requests.pop().on_advice(answer)
        lobby.wait(0.01)
        assert asked() == (410, "game_failed")
    assert len(failures) == 2
    failures.clear()


def test_a_record_is_public_unless_it_holds_secrets(lobby, pair):
    ann, _ = pair
    assert get(lobby, "matches/1/record") == ann.ok("export 1")
    ann.send("stand", "play cards bot=easy")
    assert get(lobby, "matches/2/record", ann.token) == (409, "in_match")
    ann.ok("resign")
    assert get(lobby, "matches/2/record") == (403, "not_allowed")
    assert get(lobby, "matches/2/record", ann.token) == ann.ok("export 2")


def test_a_closed_table_names_its_last_match_to_those_who_may_see_it(lobby, pair):
    for client in pair:
        client.ok("ready")
    assert get(lobby, "tables/1/last")["match"] is None
    for client in pair:
        client.ok("quit")
    cy = lobby.register("cy")
    cy.send("play connect4 bot=easy private=yes", "resign", "stand")
    for _ in ("among the recent records", "in the sorted ones"):
        assert [get(lobby, f"tables/{n}/last")["match"] for n in (1, 2, 3)] == [2, None, None]
        assert get(lobby, "tables/2/last", cy.token)["match"] == 3
        lobby.restart()


def test_look_tells_which_clocks_run_and_which_offers_stand(lobby):
    ann, bob = lobby.playing_pair("connect4 clock=1m+0s")
    assert "offers" not in ann.ok("look")
    ann.send("move 4", "takeback")
    bob.ok("draw")
    looked = ann.ok("look")
    assert (looked["running"], looked["offers"]) == ([1], ["takeback", "draw"])
    lobby.restart()
    assert "running" not in lobby.resume(ann).ok("look")
