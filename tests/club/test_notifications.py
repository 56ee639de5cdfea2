import re

import pytest

from tests.club.members import DAY, HOUR, SLOW, all_leave, code_in, slow_pair, subscribe
from tests.world import PASSWORD


@pytest.fixture
def lobby(make_lobby):
    services = ("ntfys://push.example.org/",)
    return make_lobby(mail="smtp://127.0.0.1", notify_service=services, club_name="Rooks")


def subjects(lobby):
    sent, lobby.dispatches[:] = list(lobby.dispatches), []
    return [each.subject.removeprefix("Rooks: ") for each in sent]


def test_nothing_is_sent_to_an_address_until_it_is_confirmed(lobby):
    ann, bob = slow_pair(lobby)
    bob.ok("notify bob@example.org")
    assert bob.refused("confirm 2-aaaa") == "bad_credentials"
    bob.drop()
    ann.ok("move 4")
    lobby.wait(DAY)
    assert subjects(lobby) == ["Confirm your address"]


def test_what_comes_together_is_merged_and_then_there_is_a_rest(club):
    ann, bob = slow_pair(club)
    subscribe(club, bob)
    bob.ok("quit")
    ann.send("move 4", "tell bob one", "tell bob two", f"challenge bob {SLOW}")
    club.wait(61)
    (mail,) = club.dispatches
    assert mail.address == "bob@example.org"
    assert mail.text.startswith(
        "It is your move in match 1, against ann.\nann challenges you.\n"
        "ann has sent you a message.\n"
    )
    ann.ok("tell bob three")
    club.wait(120)
    assert len(club.dispatches) == 1


def test_a_low_clock_is_told_once_and_a_tournaments_start_too(lobby):
    root = lobby.register("root", operator=True)
    ann, bob = slow_pair(lobby)
    subscribe(lobby, ann)
    all_leave(lobby, ann, bob)
    lobby.wait(2 * DAY + 13 * HOUR)
    lobby.restart()
    lobby.wait(HOUR)
    assert subjects(lobby) == ["Your time is running low in match 1, against bob"]
    lobby.resume(root).send("organise ladder connect4", "enrol 1 ann", "tournament 1 start")
    lobby.wait(HOUR)
    assert subjects(lobby) == ["Tournament 1 has started"]


def test_someone_who_comes_back_first_or_has_turned_a_kind_off_gets_nothing(lobby):
    ann, bob = slow_pair(lobby)
    subscribe(lobby, bob)
    bob.send("notifying message off", "quit")
    ann.ok("move 4")
    lobby.resume(bob).ok("quit")
    ann.ok("tell bob hello")
    lobby.wait(DAY)
    assert subjects(lobby) == []


def test_a_notification_waits_through_an_outage_and_a_restart(lobby):
    ann, bob = slow_pair(lobby)
    subscribe(lobby, bob)
    bob.ok("quit")
    lobby.is_mail_down = True
    ann.ok("move 4")
    lobby.wait(5 * HOUR)
    lobby.restart()
    lobby.wait(HOUR)
    lobby.is_mail_down = False
    lobby.wait(DAY)
    assert subjects(lobby) == ["It is your move in match 1, against ann"]


def test_each_notification_says_how_to_stop_them_with_no_login(lobby):
    ann, bob = slow_pair(lobby)
    subscribe(lobby, bob)
    bob.ok("quit")
    ann.ok("move 4")
    lobby.wait(HOUR)
    assert lobby.connect().refused("unsubscribe 2-aaaa") == "bad_credentials"
    lobby.connect().ok(f"unsubscribe {code_in(lobby.dispatches.pop().text, 'unsubscribe')}")
    lobby.wait(4 * DAY)
    assert (subjects(lobby), lobby.resume(bob).ok("notify")["address"]) == ([], None)


@pytest.mark.parametrize("page", ["https://example.org/play", "https://example.org/play/"])
def test_with_a_public_address_each_line_links_to_its_place_on_the_page(make_lobby, page):
    lobby = make_lobby(mail="smtp://127.0.0.1", public_url=page)
    root = lobby.register("root", operator=True)
    ann, zoe = slow_pair(lobby, names=("ann", "Zoë"))

    def links():
        return re.findall(
            r"^  https://example.org/play/#/(\S+)$", lobby.dispatches.pop().text, re.M
        )

    zoe.ok("notify zoe@example.org")
    code = code_in(lobby.dispatches[-1].text, "confirm")
    stop = f"unsubscribe/{code}"
    assert links() == [f"account/notifications/{code}", stop]
    zoe.send(f"confirm {code}", "quit")
    ann.send("move 4", "tell Zoë hello", f"challenge Zoë {SLOW}")
    root.send("organise ladder connect4", "enrol 1 Zoë", "tournament 1 start")
    lobby.wait(61)
    assert links() == ["match/1", "tournament/1", "home", "messages", stop]
    lobby.connect().ok("recover zoë")
    code = code_in(lobby.dispatches[-1].text, "recover Zoë")
    assert links() == [f"recover/Zo%C3%AB/{code}", stop]


def test_a_member_is_told_which_addresses_the_server_takes(lobby):
    reply = lobby.register("ann").ok("notify")
    assert (reply["mail"], reply["services"]) == (True, ["ntfys://push.example.org/"])


@pytest.mark.parametrize(
    "address",
    [
        "a@example.org,b@example.org",
        "<a@example.org>",
        "ntfys://push.example.org.example.net/a",
        "ntfys://push.example.org/a?attach=file",
        "ntfys://push.example.org/a,json://127.0.0.1",
        "ntfys://push.example.org/../a",
        "json://127.0.0.1/",
    ],
)
def test_only_one_plain_address_of_an_allowed_kind_is_taken(lobby, address):
    ann = lobby.register("ann")
    assert ann.refused(f"notify {address}") == "bad_argument"
    ann.ok("notify ntfys://push.example.org/anns-topic")


def test_codes_cannot_fill_a_mailbox(lobby):
    replies = lobby.register("ann").send(*["notify victim@example.org"] * 4)
    assert replies[-1]["code"] == lobby.register("bob").refused("notify Victim@example.org")
    assert replies[-1]["code"] == "slow_down"


def test_a_stolen_code_cannot_set_the_address_that_would_reset_the_password(lobby):
    assert lobby.resume(lobby.register("ann")).refused("notify eve@example.org") == "not_allowed"


def test_a_password_is_recovered_by_mail_once_and_within_the_hour(lobby):
    ann, visitor = lobby.register("ann"), lobby.connect()
    subscribe(lobby, ann)
    assert visitor.ok("recover ann") == visitor.ok("recover nobody")
    late = code_in(lobby.dispatches.pop().text, "recover")
    lobby.wait(HOUR)
    assert lobby.connect().refused(f"recover {late} new words") == "bad_credentials"
    (visitor := lobby.connect()).ok("recover ann")
    line = f"recover {code_in(lobby.dispatches.pop().text, 'recover')} new words"
    visitor.ok(line)
    assert (ann.last("bye")["reason"], visitor.refused(line)) == ("logged_out", "bad_credentials")
    assert visitor.refused(f"login ann {PASSWORD}") == "bad_credentials"
    visitor.ok("login ann new words")
