"""Each row of the Color Belot table, checked against the rules' own views of the match."""

import re
import subprocess
from pathlib import Path
from random import Random

import pytest
from msgspec.json import decode

from gamelobby.games.belot.cards import CARDS, NAMES
from gamelobby.net.classic import java
from gamelobby.net.classic.belot import BelotProtocol
from tests.daemons import PATIENCE, need
from tests.world import Client

JOKER = "\N{PLAYING CARD BLACK JOKER}"


class Classic(Client):
    def __init__(self, world):
        super().__init__(world, front=BelotProtocol)
        world.wait(0)

    @property
    def match(self):
        (player,) = (p for p in self.world.state.players if p.name == self.protocol.name)
        return self.world.room(player.tables[0]).match

    @property
    def seat(self):
        return self.protocol.seat

    @property
    def view(self):
        return decode(self.match.view(self.seat))

    @property
    def legal(self):
        return self.match.legal(self.seat)

    def say(self, *messages):
        self.write(b"".join(java.frame(f"#{message}#") for message in messages))

    def play(self, move):
        bid = "FIRSTBID" if len(self.view["bids"]) < 2 else "SECONDBID"
        self.say(f"PLAYCARD#{CARDS[move]}" if move in CARDS else f"{bid}#{move.capitalize()}")

    def heard(self):
        """The messages since the last look, without their outer #s."""
        texts = [java.text_of(data) for data in java.Frames(0xFFFF).feed(self.transport.value())]
        self.transport.clear()
        assert all(text[0] == text[-1] == "#" for text in texts)
        return [text[1:-1] for text in texts]


@pytest.fixture
def pair(lobby):
    """The non-dealer and the dealer, with all said so far read."""
    clients = Classic(lobby), Classic(lobby)
    for client in clients:
        client.heard()
    return sorted(clients, key=lambda client: not client.legal)


@pytest.fixture
def playing(pair):
    """The same, before the first lead in a contract of nothing."""
    play(pair, "pass", "pass", "nothing")
    return pair


def to_move(pair):
    return next(client for client in pair if client.legal)


def play(pair, *moves):
    """None stands for the first legal move."""
    for move in moves:
        client = to_move(pair)
        client.play(move or client.legal[0])
    for client in pair:
        client.heard()


def play_to_the_end(pair):
    while pair[0].match.live:
        play(pair, None)


def hand_messages(view, turned):
    numbers = [CARDS[card] for card in view["hand"]] + [-1] * 3
    return [
        *(f"CARD#{position}#{numbers[position]}" for position in range(8)),
        f"CARD#10#{CARDS[view[turned]]}",
        f"CARDSTODISPLAY#{len(view['hand'])}",
        points("RAWPOINTS", view, view["raw"]),
    ]


def deal_messages(view):
    cleared = ["CARD#8#-1", "CARD#9#-1", "PAINT", "STARTBIDDING"]
    return [f"DEALER#{view['dealer']}", *hand_messages(view, "turned"), *cleared]


def points(command, view, by_seat):
    return f"{command}#{by_seat[view['seat']]}#{by_seat[1 - view['seat']]}"


def result(lobby):
    ending = lobby.store.match(1).record.result
    return ending.winner, ending.reason


def test_a_card_is_seven_times_its_suit_plus_its_rank():
    assert [CARDS[card] for card in ("8c", "Ac", "8d", "10h", "As")] == [0, 6, 7, 16, 27]


def test_nothing_is_said_before_the_seat_and_the_first_deal(lobby):
    first = Classic(lobby)
    first.say("MESSAGE#anyone there?", "PLAYCARD#3", "AGAIN")
    assert first.heard() == []
    for seat, client in enumerate([first, Classic(lobby)]):
        opening = [f"YOURNUMBER#{seat}", "GAMEPOINTS#0#0", "TOTALPOINTS#0#0"]
        assert client.heard() == opening + deal_messages(client.view)


def test_a_bid_goes_to_the_opponent_and_four_passes_bring_a_new_deal(pair):
    first, dealer = pair
    first.say("FIRSTBID#Pass")
    dealer.say("FIRSTBID#pass")
    first.say("SECONDBID#Pass")
    dealer.say("SECONDBID#Pass")
    for client in pair:
        assert client.heard() == ["FIRSTBID#Pass", "SECONDBID#Pass", *deal_messages(client.view)]
    assert first.view["dealer"] == first.seat


def test_a_call_brings_the_trump_and_eight_cards_and_the_non_dealer_leads(pair):
    first, dealer = pair
    play(pair, "pass")
    suit = dealer.legal[0].capitalize()
    dealer.say(f"FIRSTBID#{suit}")
    assert dealer.heard() == [f"TRUMP#{suit}", *hand_messages(dealer.view, "shown"), "PAINT"]
    assert first.heard() == [
        f"FIRSTBID#{suit}",
        f"TRUMP#{suit}",
        *hand_messages(first.view, "shown"),
        "PAINT",
        "PLAYCARD",
    ]


def test_a_trick(playing):
    first, dealer = playing
    led = CARDS[first.view["hand"][2]]
    first.say(f"PLAYCARD#{led}")
    assert first.heard() == ["CARD#2#-1", f"CARD#8#{led}", "CARD#9#-1", "PAINT"]
    assert dealer.heard() == [f"CARD#9#{led}", "CARD#8#-1", "PAINT", f"FOLLOWCARD#{led}"]
    answer = dealer.legal[0]
    position = dealer.view["hand"].index(answer)
    dealer.play(answer)
    shown = [f"CARD#9#{CARDS[answer]}"], [f"CARD#{position}#-1", f"CARD#8#{CARDS[answer]}"]
    for client, cards in zip(playing, shown, strict=True):
        raw = points("RAWPOINTS", client.view, client.view["raw"])
        assert client.heard() == [*cards, raw, "PAINT", *["PLAYCARD"] * bool(client.legal)]


def test_a_hand_ends_with_three_scores_a_pause_and_the_next_deal(playing):
    play(playing, *[None] * 15)
    last = to_move(playing)
    last.play(last.legal[0])
    for client in playing:
        view = client.view
        assert client.heard()[1 + (client is last) :] == [
            points("RAWPOINTS", view, view["result"]["raw"]),
            points("GAMEPOINTS", view, view["result"]["game"]),
            points("TOTALPOINTS", view, view["totals"]),
            "PAINT",
            "SLEEP",
            *deal_messages(view),
        ]


def test_an_illegal_play_gets_a_message_and_the_prompt_again(playing):
    first, dealer = playing
    theirs = dealer.view["hand"][0]
    first.play(theirs)
    assert first.heard() == [f"MESSAGE#You do not hold {theirs}.", "PLAYCARD"]
    first.say("PLAYCARD#28", "PLAYCARD#Pass")
    assert first.heard() == ["MESSAGE#There is no such card or bid.", "PLAYCARD"] * 2
    dealer.play(theirs)
    assert dealer.heard() == ["MESSAGE#It is not your turn."]

    led = next(card for card in first.legal if any(card[-1] == c[-1] for c in dealer.view["hand"]))
    play(playing, led)
    dealer.play(next(card for card in dealer.view["hand"] if card not in dealer.legal))
    cause, prompt = dealer.heard()
    assert re.fullmatch(r"MESSAGE#You hold \w+, so you must follow suit\.", cause)
    assert (prompt, first.heard()) == (f"FOLLOWCARD#{CARDS[led]}", [])


def test_an_illegal_bid_gets_a_message_and_can_be_made_again(pair):
    first, dealer = pair
    first.say("SECONDBID#Pass", "FIRSTBID#Everything", "FIRSTBID#Pass")
    wrong_round, too_soon = first.heard()
    assert wrong_round == "MESSAGE#It is time for FIRSTBID."
    assert too_soon.startswith("MESSAGE#The first round is only for")
    assert dealer.heard() == ["FIRSTBID#Pass"]


def test_no_hidden_card_is_sent(pair):
    rng = Random(0)
    while pair[0].match.live:
        mover = to_move(pair)
        before = [client.view for client in pair]
        mover.play(move := rng.choice(mover.legal))
        for client, old in zip(pair, before, strict=True):
            view = client.view
            known = {*view["hand"], view["turned"], view["shown"], old["led"], move}
            for message in client.heard():
                assert not message.startswith("MESSAGE")
                if card := re.fullmatch(r"(CARD#\d+|FOLLOWCARD)#(\d+)", message):
                    assert NAMES[int(card[2])] in known


def test_again_from_both_is_a_rematch_with_the_seats_swapped(lobby, pair):
    first, second = pair
    first.say("AGAIN")
    assert first.heard() == ["MESSAGE#Your match at table 1 is live."]
    play_to_the_end(pair)
    assert result(lobby)[1] == "rules"
    old_seat = first.seat
    first.say("AGAIN")
    assert first.heard() == second.heard() == []
    second.say("AGAIN")
    assert first.heard()[:3] == [f"YOURNUMBER#{1 - old_seat}", "GAMEPOINTS#0#0", "TOTALPOINTS#0#0"]


def test_quit_resigns_and_the_opponent_is_told(lobby, pair):
    first, second = pair
    first.say("QUIT", "FIRSTBID#Pass")
    assert (first.heard(), second.heard()) == ([], ["QUIT"])
    assert first.closed and second.closed
    assert result(lobby) == (second.seat, "resigned")


def test_vanishing_after_the_match_is_told_too(lobby, pair):
    first, second = pair
    play_to_the_end(pair)
    first.drop()
    assert (second.heard(), second.closed) == (["QUIT"], True)
    assert (lobby.state.tables, len(lobby.state.players)) == ({}, 0)


def test_twenty_passed_out_deals_end_with_quit_since_the_totals_cannot_show_it(lobby, pair):
    play(pair, *["pass"] * 79)
    to_move(pair).play("pass")
    assert [client.heard()[-1] for client in pair] == ["QUIT", "QUIT"]
    assert result(lobby) == (None, "rules")


def test_frames_may_be_split_or_joined(pair):
    first, second = pair
    data = java.frame("#MESSAGE#ten bytes#") + java.frame("#MESSAGE#a#") + java.frame("#MESSAGE#b#")
    for packet in (data, *(bytes([byte]) for byte in data)):
        first.write(packet)
    assert second.heard() == ["MESSAGE#ten bytes", "MESSAGE#a", "MESSAGE#b"] * 2


@pytest.mark.parametrize(
    "data",
    [
        b"\0\0",
        b"\0\5hello",
        b"\0\7#DANCE#",
        b"\0\7x#QUIT#",
        b"\0\x0b#MESSAGE#\xff#",
        b"\0\x0e#MESSAGE#" + JOKER.encode() + b"#",
        b"\xff\xff",
        b"GET / HTTP/1.1\r\n\r\n",
    ],
)
def test_a_bad_or_oversized_frame_ends_only_its_own_connection(lobby, pair, data):
    first, second = pair
    others = Classic(lobby), Classic(lobby)
    first.write(java.frame("#MESSAGE#bye#") + data + java.frame("#MESSAGE#too late#"))
    assert (first.heard(), first.closed) == ([], True)
    assert second.heard() == ["MESSAGE#bye", "QUIT"]
    play(others, "pass", "pass", "nothing")
    assert not any(client.closed for client in others)


@pytest.mark.parametrize(
    ("text", "data"),
    [
        ("", b"\0\0"),
        ("a\0é€", b"\0\x08a\xc0\x80\xc3\xa9\xe2\x82\xac"),
        (JOKER, b"\0\x06\xed\xa0\xbc\xed\xb3\x8f"),
    ],
)
def test_modified_utf8(text, data):
    assert (java.frame(text), java.text_of(data[2:])) == (data, text)


def test_chat_with_an_ordinary_player_goes_both_ways(lobby):
    ann, watcher = lobby.login("ann"), lobby.login("wes")
    ann.ok("play belot")
    classic = Classic(lobby)
    classic.heard()
    watcher.send("watch 1", "say I am not the opponent")
    ann.send(f"say #1 {JOKER}#QUIT#", "shout not for the table")
    assert classic.heard() == [f"MESSAGE#_1 {JOKER}_QUIT_"]
    classic.say(f"MESSAGE#{JOKER}\0#1\nresign")
    assert ann.last("chat")["text"] == f"{JOKER} #1 resign"
    classic.write(b"\0\x0d#MESSAGE#\xed\xa0\xbc#")
    assert ann.last("chat")["text"] == "\N{REPLACEMENT CHARACTER}"
    assert classic.heard() == []


def test_the_longest_chat_still_fits_a_frame(make_lobby):
    lobby = make_lobby(max_line_bytes=100_000)
    ann = lobby.login("ann")
    ann.ok("play belot")
    classic = Classic(lobby)
    ann.ok(f"say {JOKER * 20_000}")
    assert classic.heard()[-1].startswith(f"MESSAGE#{JOKER * 10_000}")


def test_a_java_client_plays_an_ordinary_player_to_500(daemons):
    program = need("java"), Path(__file__).with_name("BelotClient.java")
    daemon = daemons.start("--belot", "0")
    port = re.search(r"belot clients on 127.0.0.1:(\d+)", daemon.log)[1]
    ann, rng = daemon.connect("login ann", "play belot"), Random(0)
    client = daemons.spawn(*program, port, stdout=subprocess.PIPE, text=True)
    ann.next("start")
    ann.ask(f"say é{JOKER}")
    assert [ann.next("chat")["text"].strip() for _ in range(2)] == [f"é{JOKER}"] * 2
    while (event := ann.next("turn", "over"))["type"] == "turn":
        ann.ask(f"move {rng.choice(event['legal'])}")
    printed, _ = client.communicate(timeout=PATIENCE)
    assert (event["reason"], event["detail"]) == ("rules", "reached 500")
    assert (client.returncode, printed) == (0, "1 {1:g} {0:g}\n".format(*event["scores"]))
