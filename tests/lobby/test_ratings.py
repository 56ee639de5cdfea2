from random import Random

import pytest

from gamelobby.contest.ratings import Rating
from gamelobby.lobby.identity.ratings import Ratings
from gamelobby.lobby.journal import RatingRecord
from tests.world import FULL_BOARD, WIN_FOR_SEAT_0, alternate


@pytest.fixture
def pair(lobby):
    return lobby.register("ann"), lobby.register("bob")


def begin(first, second, game="connect4"):
    first.ok(f"challenge {second.name} {game} rated=yes")
    second.ok("accept")


def record(client, name):
    return [
        (each["game"], each["wins"], each["draws"], each["losses"])
        for each in client.ok(f"ratings {name}")["ratings"]
    ]


def queue_with_ratings(lobby, **ratings):
    clients = {}
    for name, rating in ratings.items():
        clients[name] = lobby.register(name)
        player = lobby.state.accounts.names.get(name).id
        lobby.state.ratings.add(RatingRecord(player, "connect4", Rating(rating, 70)))
        clients[name].ok("play connect4 rated=yes")
    return clients


def paired(lobby):
    return [table.match.record.names for table in lobby.state.tables.values()]


def test_a_rated_match_moves_both_ratings_and_narrows_them(pair):
    ann, bob = pair
    begin(ann, bob)
    alternate(ann, bob, WIN_FOR_SEAT_0)
    (_, won), (_, lost) = bob.last("over")["ratings"]
    first, second = bob.ok("leaderboard Connect4")["ratings"]
    assert (first["rank"], first["name"], first["rating"], second["rating"]) == (
        1,
        "ann",
        won,
        lost,
    )
    assert won - 1500 == 1500 - lost > 100
    assert first["deviation"] < 350


def test_each_game_has_its_own_ratings_history_and_head_to_head(lobby, pair):
    ann, bob = pair
    begin(ann, bob)
    alternate(ann, bob, FULL_BOARD)
    for game, loser in (("connect4", bob), ("gomoku", ann), ("connect4", bob)):
        begin(ann, bob, game)
        loser.ok("resign")
    lobby.restart()
    guest = lobby.login("wes")
    assert record(guest, "ANN") == [("connect4", 2, 1, 0), ("gomoku", 0, 0, 1)]
    history = guest.ok("history connect4 bob")["matches"]
    assert [(m["match"], m["opponent"], m["score"]) for m in history] == [
        (4, "ann", 0),
        (2, "ann", 0),
        (1, "ann", 0.5),
    ]
    assert history[0]["rating"] == guest.ok("ratings bob")["ratings"][0]["rating"] < 1500
    assert lobby.resume(bob).ok("versus ann")["games"] == [
        {"game": "connect4", "wins": 0, "draws": 1, "losses": 2},
        {"game": "gomoku", "wins": 1, "draws": 0, "losses": 0},
    ]


def test_a_long_history_comes_in_pages(lobby, pair):
    ann, bob = pair
    for _ in range(51):
        begin(ann, bob)
        bob.ok("resign")
        lobby.wait(1)
    first, second, third = (ann.ok(f"history connect4 page={page}") for page in (1, 2, 3))
    assert (len(first["matches"]), first["pages"], third["matches"]) == (50, 2, [])
    assert [each["match"] for each in second["matches"]] == [1]


def test_a_leaderboard_trusts_a_settled_rating_over_a_lucky_one(lobby, pair):
    for player, rating in ((1, Rating(1900, 300)), (2, Rating(1600, 70))):
        lobby.state.ratings.add(RatingRecord(player, "pong", rating))
    assert [each["name"] for each in pair[0].ok("leaderboard pong")["ratings"]] == ["bob", "ann"]


def test_casual_and_aborted_matches_are_not_rated(lobby, pair):
    ann, bob = pair
    for client in pair:
        client.ok("play connect4")
    bob.ok("resign")
    begin(ann, bob)
    lobby.register("root", operator=True).ok("abort 2")
    assert (record(ann, "ann"), "ratings" in ann.last("over")) == ([], False)


def test_a_match_is_rated_once_whatever_is_retried(lobby, pair):
    ann, bob = pair
    begin(ann, bob)
    alternate(ann, bob, WIN_FOR_SEAT_0[:-1])
    commits, commit = [], lobby.store.commit
    lobby.store.commit = lambda records: commits.append(records) or commit(records)
    ann.send(*["move 1 ply=6 match=1"] * 2, "resign")
    for records in commits:
        commit(records)  # As the gate does after a commit that failed but had landed.
    lobby.restart()
    ann = lobby.resume(ann)
    ann.ok("move 1 ply=6 match=1")
    assert record(ann, "ann") == [("connect4", 1, 0, 0)]
    assert len(ann.ok("history connect4")["matches"]) == 1


def test_a_result_that_missed_the_disk_rates_nobody(lobby, pair):
    begin(*pair)
    lobby.stall_disk()
    pair[0].send("resign")
    lobby.restart()
    assert record(lobby.resume(pair[1]), "bob") == []


def test_rated_matches_need_two_accounts(lobby, pair):
    ann, guest = pair[0], lobby.login("wes")
    ann.ok("create connect4 rated=yes")
    for command in ("sit 1", "play pong rated=yes", "create pong rated=yes"):
        assert "Try: register wes" in guest.error(command)["message"]
    assert guest.refused("challenge ann pong rated=yes") == "not_allowed"
    assert "has no account" in ann.error("challenge wes pong rated=yes")["message"]
    assert ann.refused("create pong rated=yes private=yes") == "bad_argument"
    assert (guest.refused("ratings"), guest.refused("ratings nobody")) == (
        "not_allowed",
        "no_such_player",
    )


def test_a_rated_move_is_not_taken_back(pair):
    begin(*pair)
    pair[0].ok("move 4")
    assert pair[0].refused("takeback") == "not_allowed"


def test_staying_away_loses_a_rated_match_with_no_claim(lobby, pair):
    ann, bob = pair
    begin(ann, bob)
    ann.drop()
    lobby.wait(60)
    assert (bob.last("over")["reason"], record(bob, "ann")) == (
        "abandoned",
        [("connect4", 0, 0, 1)],
    )


@pytest.mark.parametrize(("returns", "reason"), [(True, "abandoned"), (False, "aborted")])
def test_when_both_are_away_the_first_back_wins(lobby, pair, returns, reason):
    ann, bob = pair
    begin(ann, bob)
    ann.drop()
    lobby.wait(30)
    bob.drop()
    lobby.wait(45 if returns else 75)
    assert lobby.resume(bob).last("over")["reason"] == reason


def test_quick_match_takes_the_nearest_rating_that_is_near_enough(lobby):
    queue_with_ratings(lobby, low=1400, high=1590, far=2200, asker=1500)
    assert paired(lobby) == [("high", "asker")]


def test_quick_match_widens_as_it_waits_and_then_rests(lobby):
    clients = queue_with_ratings(lobby, low=1000, high=1600)
    ticket = clients["high"].ok("play connect4 rated=yes")["ticket"]
    lobby.wait(18)
    assert paired(lobby) == []
    lobby.wait(1)
    assert (paired(lobby), clients["high"].last("start")["ticket"]) == ([("low", "high")], ticket)
    assert (lobby.state.queue, lobby.clock.getDelayedCalls()) == ({}, [])


def test_a_person_sees_their_rating_move(lobby, pair):
    ann, bob = pair
    begin(ann, bob)
    ann.type("mode text")
    assert "Ratings: ann 1381 (-119), bob 1619 (+119)." in ann.type("resign")
    assert ann.type("leaderboard connect4").splitlines()[1].split()[:4] == [
        "1",
        "bob",
        "connect4",
        "1619",
    ]
    assert ann.type("history connect4").splitlines()[1].split()[2:5] == ["lost", "bob", "1381"]
    assert ann.type("versus bob").splitlines()[1].split() == ["connect4", "0", "0", "1"]


def test_a_ranking_that_is_kept_in_order_equals_one_that_is_sorted_afresh():
    rng, ratings = Random(0), Ratings()
    for _ in range(500):
        rating = Rating(rng.randrange(1400, 1600, 50), rng.choice([50, 75]))
        ratings.add(RatingRecord(rng.randrange(40), "go", rating))
    records = ratings.by_game["go"].values()
    wanted = sorted(records, key=lambda each: (-each.rating.floor, each.player))
    (loaded := Ratings()).load(records)
    assert ratings.ranking("go") == loaded.ranking("go") == wanted
    assert [ratings.rank(each) for each in wanted] == list(range(1, 41))


def test_a_player_s_rank_is_found_without_looking_at_every_rating(lobby, monkeypatch):
    ann = lobby.register("ann")
    for player in range(1, 2001):
        lobby.state.ratings.add(RatingRecord(player, "connect4", Rating(player, 50)))
    looks, floor = [], Rating.floor.fget
    monkeypatch.setattr(Rating, "floor", property(lambda each: looks.append(1) or floor(each)))
    assert ann.ok("ratings")["ratings"][0]["rank"] == 2000
    assert len(looks) < 20
