from types import SimpleNamespace

import pytest

from gamelobby.net.addresses import address_of


@pytest.mark.parametrize(
    ("host", "counted_as"),
    [
        ("127.0.0.9", None),
        ("::1", None),
        ("::ffff:127.0.0.1", None),
        ("::ffff:192.0.2.1", "192.0.2.1"),
        ("2001:db8:0:1:2:3:4:5", "2001:db8:0:1::/64"),
        ("fe80::1%eth0", "fe80::/64"),
        ("\x1b[2J", "unknown"),
    ],
)
def test_what_an_address_is_counted_as(host, counted_as):
    assert address_of(SimpleNamespace(host=host)) == counted_as


def test_one_address_has_a_limit_and_loopback_has_none(make_lobby):
    lobby = make_lobby(max_address_connections=2)
    first, second, third = (lobby.connect("192.0.2.1") for _ in range(3))
    assert (second.closed, third.last("bye")["reason"]) == (False, "too_many_connections")
    assert "\nYour address is at its limit of 2 connections" in third.screen()
    first.drop(), third.drop()
    assert not any(lobby.connect(at).closed for at in ["192.0.2.1", "192.0.2.2", *["::1"] * 3])
