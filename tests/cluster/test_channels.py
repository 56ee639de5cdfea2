"""The reactor on a real Redis. The tests beat by hand, so no silence takes time."""

import signal
from contextlib import closing

import pytest
import trustme
from pytest_twisted import ensureDeferred
from twisted.internet import reactor
from twisted.internet.defer import DeferredQueue, execute

from gamelobby.cluster.channels import Channels
from tests.daemons import PATIENCE, eventually
from tests.relay import Relay
from tests.services import Redis, free_port


class Listener:
    def __init__(self, url, redis):
        self._heard, self._redis = DeferredQueue(), redis
        self.channels = Channels(reactor, execute, url, "test", [1], self._take)

    def _take(self, data):
        assert data != b"garbage"
        self._heard.put(data)

    def connect(self):
        self.channels.tend()
        eventually(lambda: self._redis.ask("PUBSUB", "NUMSUB", "gamelobby:test:1")[1] == 1)

    async def echoes(self, *packets):
        for data in packets:
            self.channels.publish(1, data)
        return [await self.next() for _ in packets]

    def next(self):
        return self._heard.get().addTimeout(PATIENCE, reactor)


@pytest.fixture(scope="module")
def doors(tmp_path_factory):
    """A Redis, and its other addresses."""
    folder, authority, port = tmp_path_factory.mktemp("redis"), trustme.CA(), free_port()
    authority.cert_pem.write_to_path(ca := folder / "ca.pem")
    certificate = authority.issue_cert("127.0.0.1").private_key_and_cert_chain_pem
    certificate.write_to_path(pem := folder / "server.pem")
    tls = f"--tls-port {port} --tls-cert-file {pem} --tls-key-file {pem} --tls-auth-clients no"
    with closing(Redis(*tls.split(), "--unixsocket", "socket")) as redis:
        redis.ask("ACL", "SETUSER", "few", "on", ">hunter2", "+publish", "+subscribe", "&*")
        urls = {
            "plain": redis.url,
            "tls": f"rediss://127.0.0.1:{port}?ssl_ca_certs={ca}",
            "unix": f"unix://{redis.folder}/socket",
            "few rights": redis.url.replace("//", "//few:hunter2@"),
        }
        yield redis, urls


@pytest.fixture
def listener(doors, request):
    redis, urls = doors
    listener = Listener(urls[getattr(request, "param", "plain")], redis)
    with closing(listener.channels):
        listener.connect()
        yield listener


@pytest.mark.parametrize("listener", ["plain", "tls", "unix", "few rights"], indirect=True)
@ensureDeferred
async def test_more_than_a_socket_takes_arrives_whole_and_in_order(listener):
    packets = [bytes([number]) * size for number, size in enumerate([1, 1 << 20, 3] * 6)]
    assert await listener.echoes(*packets) == packets


@ensureDeferred
async def test_a_redis_that_hangs_holds_nothing_up_and_is_connected_to_afresh(doors, listener):
    redis, channels = doors[0], listener.channels
    redis.process.send_signal(signal.SIGSTOP)
    try:
        for _ in range(9):
            channels.publish(2, bytes(1 << 20))
            channels.tend()
    finally:
        redis.process.send_signal(signal.SIGCONT)
    before = redis.ask("CLIENT", "ID")
    for _ in range(2):
        channels.tend()
    assert channels.fault == "it has been silent for 2 seconds"
    eventually(
        lambda: any(int(c["id"]) > before for c in redis.ask("CLIENT LIST", "TYPE", "pubsub"))
    )
    assert await listener.echoes(b"again") == [b"again"]


@ensureDeferred
async def test_it_comes_back_after_any_number_of_refusals_and_of_lost_connections():
    with closing(Redis()) as redis, closing((listener := Listener(redis.url, redis)).channels):
        redis.stop()
        for _ in range(200):
            listener.channels.tend()
        redis.start()
        for _ in range(60):
            listener.connect()
            assert await listener.echoes(b"again") == [b"again"]
            redis.ask("CLIENT", "KILL", "TYPE", "pubsub")
            listener.channels._wires[1].doRead()


@ensureDeferred
async def test_a_dead_way_out_is_replaced_though_others_are_still_heard(doors):
    redis = doors[0]
    with closing(Relay(redis.port)) as relay:
        listener = Listener(f"redis://127.0.0.1:{relay.port}", redis)
        with closing(listener.channels):
            listener.connect()
            relay.muted.add(relay.connections[0])
            for _ in range(10):
                redis.ask("PUBLISH", "gamelobby:test:1", "another's beat")
                assert await listener.next() == b"another's beat"
                listener.channels.tend()
            assert len(relay.connections) == 2
            listener.channels.tend()
            assert len(relay.connections) == 4


@ensureDeferred
async def test_an_unreadable_packet_is_logged_and_the_next_arrives(listener, failures):
    listener.channels.publish(1, b"garbage")
    assert await listener.echoes(b"next") == [b"next"]
    assert "could not be read" in failures.pop()
