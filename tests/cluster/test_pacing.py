import pytest
from twisted.internet.task import Clock

from gamelobby.cluster.pacing import LONGEST_REST, Pacer


def rest_after(messages, meanwhile=0):
    clock = Clock()
    pacer = Pacer(clock, LONGEST_REST, lambda: messages, lambda: None)
    pacer.act_soon()
    clock.advance(0)
    clock.rightNow += meanwhile
    pacer.act_soon()
    (call,) = clock.getDelayedCalls()
    return call.getTime() - clock.seconds()


def test_only_a_large_batch_earns_a_rest_and_none_a_long_one():
    assert rest_after(1) == rest_after(8) == 0 < rest_after(9) < rest_after(30) < LONGEST_REST
    assert rest_after(100_000) == LONGEST_REST


def test_idle_time_counts_as_rest_and_a_clock_set_back_does_not_lengthen_it():
    assert rest_after(100, meanwhile=LONGEST_REST) == 0
    assert rest_after(100, meanwhile=-3600) == pytest.approx(LONGEST_REST)
