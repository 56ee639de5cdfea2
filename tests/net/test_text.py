"""What a person sees."""

import pytest

from gamelobby.lobby.commands.registry import COMMANDS


@pytest.fixture
def people(lobby):
    ann, bob = lobby.person("ann"), lobby.person("bob")
    ann.type("play connect4")
    bob.type("play connect4")
    ann.screen()
    return ann, bob


def test_the_two_lines_of_the_greeting_start_a_match(lobby):
    newcomer = lobby.person()
    lines = [line.strip() for line in newcomer.screen().splitlines() if line.startswith("  ")]
    assert len(lines) == 2
    screens = [newcomer.type(line) for line in lines]
    assert "resume " in screens[0]
    assert screens[1].endswith("+\nYour move (X). Type a column, 1 to 7.\n")


def test_a_bare_move_is_shown_to_both_with_the_last_disc_marked(people):
    ann, bob = people
    assert "You played 4." in ann.type("4")
    screen = bob.screen()
    assert "ann played 4." in screen
    assert "| .  .  . (X) .  .  . |" in screen
    assert "Your move (O)" in screen


def test_a_verb_wins_over_a_move_and_a_move_over_a_guess(lobby):
    ann = lobby.person("ann")
    ann.type("play gomoku bot=easy swap2=yes opening=h8,h9,i9")
    ann.type("resign\nready")
    assert "Type black or white" in ann.type("look")
    assert "You played black." in ann.type("BLACK")


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        ("resgin", "Did you mean resign?"),
        ("undo", "Did you mean takeback?"),
        ("gomoku", "Did you mean play gomoku?"),
        ("help gomuku", "Did you mean gomoku?"),
        ("8", '"8" is not a legal move. Type a column, 1 to 7.'),
        ("sit", "Try: sit TABLE [SEAT]"),
        ("stand", "resign"),
        ("good game", "To talk, type say"),
        ("yes", "Did you mean accept?"),
    ],
)
def test_a_refusal_shows_the_way_out(people, typed, shown):
    assert shown in people[0].type(typed)


def test_a_move_at_the_wrong_time_is_explained(people):
    ann, bob = people
    assert bob.type("4") == "It is not your turn. Wait for ann.\n"
    assert (
        "You win: ann resigned.\nType ready for a rematch" in (ann.type("resign"), bob.screen())[1]
    )
    assert "Try: ready" in bob.type("4")


def test_colour_is_off_until_asked_for(people):
    ann, _ = people
    assert "\x1b" not in ann.type("4")
    ann.type("colour")
    assert "(\x1b[31mX\x1b[0m)" in ann.type("look")
    ann.type("color off")
    assert "\x1b" not in ann.type("look")


def test_with_two_matches_each_line_names_its_table(people):
    ann, _ = people
    assert "[table 2] Your move (black X). Type #2 and a point" in ann.type("play gomoku bot=easy")
    assert "[table 1] You played 4." in ann.type("#1 4")


def test_a_person_who_gets_a_match_stops_waiting_for_others_and_is_told(lobby):
    ann = lobby.person("ann")
    ann.type("play connect4")
    assert ann.type("play connect4 bot=easy").startswith("You are no longer waiting for connect4.")
    assert "ticket" in lobby.login("bob").ok("play connect4")


def test_switching_to_text_in_a_match_still_draws_boards(lobby):
    ann, bob = lobby.playing_pair()
    bob.type("mode text")
    ann.ok("move 4")
    assert "ann played 4." in bob.screen()


@pytest.mark.parametrize("topic", ["", "options", "connect4", "gomoku", "pennies", *COMMANDS])
def test_each_command_and_game_has_help_that_fits_a_terminal(lobby, topic):
    lines = lobby.person().type(f"help {topic}").splitlines()
    assert len(lines) >= 2
    assert max(map(len, lines)) <= 80


def test_the_overview_lists_every_command(lobby):
    operator = lobby.register("root", operator=True)
    assert {each.verb for each in COMMANDS.values()} <= set(operator.ok("help")["message"].split())
    assert "kick" not in lobby.person().type("help")


def test_listings(lobby, people):
    ann, bob = people
    cy = lobby.person("cy")
    cy.type("create gomoku size=9\nready\nplay gomoku")
    ann.type("4")
    assert bob.type("tables").splitlines() == [
        "Table  Game           Seat 0      Seat 1  Try",
        "1      connect4       ann         bob     #1 look",
        "2      gomoku size=9  cy (ready)  (free)  sit 2",
    ]
    assert (
        bob.type("who").splitlines()[-1] == "cy   waiting, seated at table 2 (to join: play gomoku)"
    )
    assert bob.type("moves").splitlines()[1:] == ["   0  ann  4", "It is still live."]
    assert "five in a line wins" in bob.type("games")


def test_what_others_do_is_told_with_what_to_type(lobby, people):
    ann, bob = people
    cy = lobby.person("cy")
    cy.type("follow\nchallenge ann gomoku\ncreate gomoku\ninvite ann\ntell ann hi")
    bob.type("draw")
    bob.drop()
    lobby.wait(60)
    assert ann.screen().splitlines() == [
        "cy challenges you to gomoku. Try: accept cy, or decline cy",
        "cy invites you to table 2, for gomoku. Try: sit 2, or watch 2",
        "[private] cy to ann: hi",
        "bob offered a draw. Type accept or decline.",
        "bob has lost the connection. The seat is held.",
        "bob is still away. The opponent can wait on, or type claim to win.",
    ]
    assert "You win: bob stayed away." in ann.type("claim")
    assert cy.screen() == "Table 1, connect4: ann and bob.\n"


def test_notices_scores_and_legal_moves_serve_a_game_with_no_hints(lobby):
    ann = lobby.person("ann")
    assert "Type one of: bury ace, bury king." in ann.type("play cards bot=easy")
    assert "You drew " in ann.type("bury ace")
    lobby.house_thinks()
    screen = ann.screen()
    assert "house:easy played bury ?." in screen
    assert "ann 1, house:easy 2." in screen


def test_columns_line_up_whatever_the_width_of_a_names_letters(lobby):
    cells = {"ann": 3, "王小明": 6, "アイ": 4, "สมศักดิ์": 5, "किताब": 5}
    people = [lobby.person(name) for name in cells]
    rows = [row.partition(" ") for row in people[0].type("who").splitlines()]
    assert sorted(len(gap) + len(rest) - len("idle") for _, gap, rest in rows) == sorted(
        8 - width for width in cells.values()
    )
