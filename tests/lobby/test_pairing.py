import pytest


def test_quick_match_starts_with_no_ready_and_the_earlier_asker_has_seat_0(lobby):
    ann, bob = lobby.login("ann"), lobby.login("bob")
    ticket = ann.ok("play connect4")["ticket"]
    assert bob.types_after(lambda: bob.ok("play CONNECT4")) == ["ok", "start"]
    assert (ann.last("start")["seat"], ann.last("start")["ticket"]) == (0, ticket)


def test_requests_are_compared_after_defaults_are_filled_in(lobby):
    ann, bob, cy = map(lobby.login, ("ann", "bob", "cy"))
    ann.ok("play gomoku opening=h8,i9")
    bob.ok("play gomoku size=19")
    cy.ok("play gomoku Rule=FreeStyle size = 15 opening=H8I9 clock=off absence=1m rated=no")
    assert cy.last("start")["players"] == ["ann", "cy"]


def test_asking_twice_never_pairs_a_player_with_themselves(lobby):
    ann = lobby.login("ann")
    first, second = ann.send("play gomoku size=9", "play gomoku size=9")
    assert first == second
    assert "Waiting for someone to ask for gomoku size=9" in first["message"]
    assert not ann.received("start")
    assert ann.ok("who")["players"][0]["queued"] == ["gomoku size=9"]


@pytest.mark.parametrize("leave", [lambda ann: ann.ok("unplay"), lambda ann: ann.drop()])
def test_a_player_who_left_the_queue_is_not_paired(lobby, leave):
    ann, bob = lobby.login("ann"), lobby.login("bob")
    ann.ok("play connect4")
    leave(ann)
    assert "ticket" in bob.ok("play connect4")


def test_a_finished_quick_table_is_freed_at_the_next_seating(make_lobby):
    ann = make_lobby(max_tables=1, max_player_tables=1).login("ann")
    ann.send("play connect4 bot=easy", "resign")
    ann.ok("play gomoku bot=easy")
    assert [table["table"] for table in ann.ok("tables")["tables"]] == [2]


def test_a_waiter_keeps_their_place_when_there_is_no_table(make_lobby):
    lobby = make_lobby(max_tables=1)
    ann, bob, cy = map(lobby.login, ("ann", "bob", "cy"))
    cy.ok("create gomoku")
    ann.ok("play connect4")
    assert bob.refused("play connect4") == "too_many_tables"
    cy.ok("stand")
    assert bob.ok("play connect4")["seat"] == 1


@pytest.mark.parametrize(
    ("command", "words"),
    [
        ("play conect4", "Did you mean connect4?"),
        ("play gomoku sise=9", "Did you mean size?"),
        ("play gomoku size=4", "size must be 5 to 26"),
        ("play gomoku size=9 size=9", "given twice"),
        ("play gomoku rule=go", "freestyle, standard or renju"),
        ("play gomoku opening=h8,h8", "h8 is taken"),
        ("play connect4 bot=expert", "easy, medium, hard or none"),
        ("play connect4 easy", "bot=easy"),
        ("play connect4 seed=1", "cannot fix a seed"),
        ("play connect4 absence=0", "1s to 24h"),
        ("play connect4 rated=yes bot=easy", "A rated match is public, between two accounts"),
        ("play", "GAME is missing"),
    ],
)
def test_bad_terms_are_explained(lobby, command, words):
    refusal = lobby.login("ann").error(command)
    assert refusal["code"] == "bad_argument"
    assert words in refusal["message"]


def test_an_accepted_challenge_starts_at_once(lobby):
    ann, bob = lobby.login("ann"), lobby.login("bob")
    ann.ok("challenge BOB gomoku size=9")
    assert bob.last("challenge")["from"] == "ann"
    assert bob.ok("accept") == {"type": "ok", "table": 1, "seat": 1}
    assert ann.last("start")["options"]["size"] == 9
    assert bob.refused("accept ann") == "no_offer"


def test_a_challenge_can_be_declined_or_withdrawn(lobby):
    ann, bob = lobby.login("ann"), lobby.login("bob")
    ann.ok("challenge bob connect4")
    bob.ok("decline ann")
    assert ann.last("challenge")["status"] == "declined"
    ann.send("challenge bob connect4", "unplay")
    assert bob.last("challenge")["status"] == "withdrawn"
    assert bob.refused("accept") == "no_offer"


def test_a_challenge_ends_when_either_side_leaves(lobby):
    ann, bob, cy = map(lobby.login, ("ann", "bob", "cy"))
    ann.ok("challenge bob connect4")
    bob.ok("challenge cy connect4")
    bob.drop()
    lobby.wait(60)
    assert (ann.last("challenge")["status"], cy.refused("accept")) == ("declined", "no_offer")
    assert ann.last("challenge")["expired"]


def test_two_challenges_need_a_name(lobby):
    ann, bob, cy = map(lobby.login, ("ann", "bob", "cy"))
    ann.ok("challenge cy connect4")
    bob.ok("challenge cy gomoku")
    assert "ann, bob" in cy.error("accept")["message"]
    cy.ok("accept bob")
    assert cy.last("start")["game"] == "gomoku"


def test_only_someone_else_who_is_here_can_be_challenged(lobby):
    ann = lobby.login("ann")
    assert ann.refused("challenge ann connect4") == "bad_argument"
    assert ann.refused("challenge bob connect4") == "no_such_player"


def test_a_house_bot_plays_at_once_and_opens_the_rematch(lobby):
    ann = lobby.login("ann")
    ann.send("play connect4 bot=medium", "move 1")
    lobby.house_thinks()
    assert ann.last("start")["players"] == ["ann", "house:medium"]
    assert ann.last("turn")["ply"] == 2
    ann.send("resign", "ready")
    lobby.house_thinks()
    assert (ann.last("start")["seat"], ann.last("turn")["ply"]) == (1, 1)


def test_a_house_move_that_comes_too_late_is_dropped(lobby):
    ann = lobby.login("ann")
    ann.send("play connect4 bot=easy", "move 1", "takeback", "move 2")
    lobby.house_thinks()
    assert [(m["ply"], m["seat"]) for m in ann.received("moved")] == [
        (0, 0),
        (1, 0),
        (2, 0),
        (3, 1),
    ]


def test_house_bots_have_a_limit(make_lobby):
    lobby = make_lobby(max_bot_matches=1)
    ann, bob = lobby.login("ann"), lobby.login("bob")
    ann.ok("play connect4 bot=easy")
    assert bob.refused("play connect4 bot=easy") == "server_full"
    assert bob.send("create connect4 bot=easy", "ready")[1]["code"] == "server_full"
    ann.ok("resign")
    assert bob.ok("ready")
