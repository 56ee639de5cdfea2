"""Who may end another's lease. PostgreSQL's clock cannot be set, so the limits are."""

from contextlib import closing

import pytest

from gamelobby.store.postgres import leases
from gamelobby.store.postgres.link import Link


@pytest.fixture
def link(postgres, monkeypatch):
    monkeypatch.setattr(leases, "_RETURN_SECONDS", 0)
    monkeypatch.setattr(leases, "_GAP_SECONDS", 3600)
    monkeypatch.setattr(leases, "_HAS_EXPIRED", "expires < clock_timestamp()")  # It has just begun.
    with closing(Link(postgres.new_database())) as link:
        link.migrate()
        yield link


def join(link):
    return leases.Lease(link, leases.join(link, {}))


def expire(link):
    link.run("UPDATE nodes SET expires = '-infinity'")


def members_after(lease, unheard=()):
    return [(member.id, member.is_host) for member in lease.renew(unheard)]


def test_a_node_that_was_there_ends_an_expired_lease_and_takes_over(link):
    host, other = join(link), join(link)
    host.renew(()), other.renew(())
    expire(link)
    assert members_after(other) == [(2, True)]


def test_a_node_that_was_away_itself_ends_only_the_leases_of_the_silent(link, monkeypatch):
    host, other = join(link), join(link)
    host.renew(()), other.renew(())
    expire(link)
    monkeypatch.setattr(leases, "_GAP_SECONDS", 0)
    assert members_after(other) == [(1, True), (2, False)]
    assert members_after(other, unheard=[1]) == [(2, True)]


def test_a_node_that_starts_as_an_outage_ends_takes_no_lease_away(link):
    join(link).renew(())
    expire(link)
    leases.await_room(link)
    assert members_after(join(link)) == [(1, True), (2, False)]


def test_a_check_that_an_outage_held_up_takes_no_lease_away(link, monkeypatch):
    host, other = join(link), join(link)
    host.renew(()), other.renew(())
    run = link.run

    def late(statement, values=None):
        if statement.startswith("DELETE"):
            run("UPDATE nodes SET expires = clock_timestamp()")
        return run(statement, values)

    monkeypatch.setattr(link, "run", late)
    assert members_after(other) == [(1, True), (2, False)]


def test_a_cluster_and_a_lone_server_follow_each_other_once_the_leases_have_expired(link):
    for versions in ({}, None, {}):
        expire(link)
        node = leases.join(link, versions)
        assert link.run("SELECT id FROM nodes") == [(node,)]
