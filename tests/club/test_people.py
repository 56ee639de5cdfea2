"""Looking up one player, and one's own challenges."""

from tests.club.members import SLOW, all_leave
from tests.world import PASSWORD


def test_whois_tells_accounts_guests_and_bots_apart_and_how_one_stands_to_them(club):
    ann, bob, _ = club.register("ann"), club.register("Bob"), club.login("cy")
    bob.ok(f"identify {PASSWORD}"), bob.ok("bot deep")
    ann.ok("friend bob"), ann.ok("ignore CY"), ann.ok("ignore gone")
    all_leave(club, bob)

    def facts(name):
        reply = ann.ok(f"whois {name}")
        return reply["message"], reply["registered"], reply["is_friend"], reply["is_ignored"]

    assert facts("bob") == (
        "Bob is an account, and is away. They are among your friends.",
        *(True, True, False),
    )
    assert facts("cy") == ("cy is a guest, and is idle. You ignore that name.", False, False, True)
    assert facts("gone") == ("Nobody is called gone. You ignore that name.", False, False, True)
    assert ann.ok("whois gone")["player"] is None
    assert ann.ok("whois deep")["player"]["owner"] == "Bob"
    assert ann.ok("ignore")["names"] == ["cy", "gone"]
    assert ann.refused("whois house:easy") == "bad_argument"


def test_only_an_operator_learns_of_a_mute_from_whois(lobby):
    root, ann, _ = lobby.register("root", operator=True), lobby.login("ann"), lobby.login("bob")
    root.ok("mute bob")
    assert (root.ok("whois BOB")["sanctions"], ann.ok("whois bob")["sanctions"]) == (["mute"], [])


def test_one_challenge_is_withdrawn_and_the_others_stand(club):
    ann, bob, cy = map(club.register, ("ann", "bob", "cy"))
    cy.ok("ignore ann"), cy.ok(f"challenge ann {SLOW}")
    for line in (f"challenge bob {SLOW}", f"challenge cy {SLOW}", f"play {SLOW}"):
        ann.ok(line)

    def listed(member):
        return [(each["from"], each["to"]) for each in member.ok("challenges")["challenges"]]

    assert listed(ann) == [("cy", "ann"), ("ann", "bob"), ("ann", "cy")]
    assert listed(cy) == [("cy", "ann")]
    ann.ok("unchallenge BOB")
    assert bob.last("challenge")["status"] == "withdrawn"
    assert (listed(ann), listed(bob)) == ([("cy", "ann"), ("ann", "cy")], [])
    assert len(ann.ok("offers")["offers"]) == 1
    assert [ann.refused(f"unchallenge {name}") for name in ("bob", "nobody")] == ["no_offer"] * 2
