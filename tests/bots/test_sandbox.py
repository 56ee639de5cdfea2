"""The limits of bubblewrap, against bots that try each way round them."""

import os
import socket
import sys
import time
from contextlib import ExitStack
from functools import cache
from pathlib import Path

import psutil
import pytest

from gamelobby.bots.failures import BotFailed
from gamelobby.bots.processes.cores import Core
from gamelobby.bots.sandbox import open_sandbox
from gamelobby.bots.submissions import Submission
from gamelobby.catalog.discovery import LoadError
from gamelobby.contest.bot_limits import BotLimits
from tests.arena.helpers import GAMES, shell_bot, write
from tests.bots.helpers import driven, first_move
from tests.bots.misbehaving import FORFEITS, SOURCES, bot, connecting_to, looking_for
from tests.daemons import eventually, need

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="bubblewrap needs Linux")
SMALL = {"memory_mib": 128, "processes": 16, "disk_mib": 4, "output_kib": 64}


@cache
def sandbox(**limits):
    need("bwrap")
    return open_sandbox("bubblewrap", GAMES["connect4"], (), (), BotLimits(**limits))


@pytest.fixture
def start(here):
    """A bot from its source, by default within SMALL."""
    with ExitStack() as bots:

        def started(source, **limits):
            file = write(here / "bot.py", source)
            return bots.enter_context(driven(file, sandbox=sandbox(**SMALL | limits)))

        yield started


def failure_of(action):
    with pytest.raises(BotFailed) as caught:
        action()
    return caught.value


def tree_of(running):
    """Its processes, the sandbox's idle ones, bwrap and its guard."""
    guard = psutil.Process(running.driver._pipes.confined.pid).parent()
    return [guard, *guard.children(recursive=True)]


def is_dead(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


@pytest.mark.parametrize("name", sorted(FORFEITS.keys() - {"loops"}))
def test_a_breach_has_its_own_reason_and_leaves_nothing_running(start, name):
    running = start(SOURCES[name])
    running.begin()
    processes = tree_of(running)
    failure = failure_of(running.move)
    assert (failure.reason, failure.was_killed) == (FORFEITS[name], False)
    eventually(lambda: all(map(is_dead, processes)))


HIDING = {
    "memory as it loads": ("memory", bot("", "kept = b'x' * (200 << 20); time.sleep(1)")),
    "memory and files together": (
        "memory",
        bot("""
            kept = b"x" * (70 << 20)
            open("/dev/shm/a", "wb").write(kept)
            time.sleep(1)
        """),
    ),
    "memory of a process whose first thread has ended": (
        "memory",
        bot("""
            if not os.fork():
                import ctypes
                eat = lambda: [time.sleep(0.1), b"x" * (200 << 20), time.sleep(5), os._exit(0)]
                threading.Thread(target=eat).start()
                ctypes.CDLL(None).pthread_exit(None)
            os.wait()
        """),
    ),
    "memory in sockets": (
        "memory",
        bot("""
            for _ in range(4):
                if not os.fork():
                    kept = [socket.socketpair() for _ in range(100)]
                    time.sleep(5)
                    os._exit(0)
            os.wait()
        """),
    ),
    "orphans": ("processes", bot("os.system('for n in $(seq 30); do sleep 5 & done; sleep 1')")),
    "empty files": ("disk", bot("for n in range(9000): open(f'/tmp/{n}', 'w').close()")),
}


@pytest.mark.parametrize("way", HIDING)
def test_what_is_hidden_still_counts(start, way):
    reason, source = HIDING[way]
    assert failure_of(start(source).move).reason == reason


def test_a_bot_just_within_every_limit_plays_match_after_match(start):
    """Its forks share its pages, and so do the children that it starts by vfork."""
    running = start(
        bot(
            """
            open("/tmp/notes", "wb").write(bytes(3 << 20))
            print("x" * 60_000)
            for _ in range(20):
                os.waitpid(os.posix_spawnp("true", ["true"], {}), 0)
            """,
            """
            kept = b"x" * (70 << 20)
            for _ in range(8):
                if not os.fork():
                    time.sleep(30)
                    os._exit(0)
            """,
        )
    )
    for _ in range(3):
        running.begin()
        assert running.move() == "1"


REFUSED = {
    "the root": "open('/a', 'w')",
    "its folder": "open('a', 'w')",
    "/dev": "open('/dev/a', 'w')",
    "a device's mode": "os.chmod('/dev/null', 0o666)",
    "its Python's mode": "os.chmod('/proc/self/exe', os.stat('/proc/self/exe').st_mode)",
    "the first process's memory": "open('/proc/1/mem', 'r+b')",
    "a memfd": "os.memfd_create('a')",
    "nameless shared memory": "mmap.mmap(-1, 4096)",
    "shared zeros": "mmap.mmap((zeros := open('/dev/zero', 'r+b')).fileno(), 4096)",
    "huge pages": "mmap.mmap(-1, 1 << 21, mmap.MAP_PRIVATE | 0x44000)",  # HUGETLB and NORESERVE
    "System V memory": "call(libc.shmget(0, 4096, 0o600))",
    "a user namespace": "call(libc.unshare(0x10000000))",
    "its own loopback": "talk_to(socket.create_server(('127.0.0.1', 0)))",
    "a timer": "call(libc.timer_create(0, None, ctypes.byref(ctypes.c_void_p())))",
    "SIGCONT on input": "fcntl.fcntl(0, fcntl.F_SETSIG, signal.SIGCONT)",
    "SIGCONT at a death": "call(libc.prctl(1, signal.SIGCONT))",
}


def test_the_ways_round_the_limits_are_refused(start):
    before = """
        import ctypes, fcntl, mmap
        libc = ctypes.CDLL(None)
        def talk_to(own):
            with own:
                socket.create_connection(own.getsockname(), 1).close()
        def call(result):
            if result == -1:
                raise OSError
    """
    trying = f"""
        for name, code in {REFUSED | {"/tmp": "open('/tmp/a', 'w')"}!r}.items():
            try:
                eval(code, globals())
                print(name)
            except OSError:
                pass
        zeros.close()
        print(*(line for line in open("/proc/self/status") if line.startswith("CapPrm")), end="")
        held = filter(os.path.exists, (f"/proc/self/fd/{{n}}" for n in range(256)))
        print(*sorted({{os.readlink(each).partition(":")[0] for each in held}}))
    """
    running = start(bot(trying, before))
    running.move()
    assert running.printed() == ["/tmp", f"CapPrm:\t{0:016}", "/dev/null pipe"]


def test_it_finds_no_rival_and_no_network(start, here):
    rival = start(bot(""))
    running = start(looking_for(rival.driver.spec.folder, here, "/usr"))
    running.move()
    assert running.printed() == ["found /usr"]
    with socket.create_server(("127.0.0.1", 0)) as listener:
        running = start(connecting_to(listener.getsockname()[1]))
        running.move()
    assert running.printed() == ["no network"]


def test_it_cannot_widen_its_one_core(start):
    running = start(SOURCES["widens_its_cores"])
    running.move()
    assert running.printed()[0].isdecimal()


def test_claims_spread_over_the_cores_and_end_with_their_users(monkeypatch):
    monkeypatch.setattr("gamelobby.bots.processes.cores._CLAIMS", f"\0test-{os.getpid()}")
    cores, shared = sorted(os.sched_getaffinity(0)), Core()
    with ExitStack() as claims:
        others = [claims.enter_context(Core().use()) for _ in range(2 * len(cores) - 1)]
        with shared.use() as first, shared.use() as second:
            assert first == second and sorted([*others, first]) == sorted(2 * cores)
        assert claims.enter_context(Core().use()) == first


RESTLESS = """
    end = time.monotonic() + 30
    def think():
        while time.monotonic() < end:
            os.kill(0, signal.SIGCONT)
        os._exit(0)
    for leave in (os.setsid, os.setpgrp):
        if not os.fork():
            leave()
            think()
    threading.Thread(target=think, daemon=True).start()
"""


def test_it_is_frozen_from_its_launch_until_its_own_start(start):
    running = start(bot(""))
    running.driver.launch()
    eventually(lambda: any(each.status() == psutil.STATUS_STOPPED for each in tree_of(running)))
    assert running.move()


def test_it_is_frozen_off_its_turn_with_its_threads_and_children(start):
    running = start(bot("time.sleep(0.05)", RESTLESS))
    running.begin()
    main = psutil.Process(running.driver._pipes.confined.pid)
    family = [main, *main.children()]
    assert len(family) == 3
    for _ in range(3):
        assert running.move() == "1"
        eventually(lambda: all(each.status() == psutil.STATUS_STOPPED for each in family))
        used = [each.cpu_times() for each in family]
        time.sleep(0.1)
        assert [each.cpu_times() for each in family] == used


def test_it_may_ponder_but_the_limits_hold_while_nobody_listens(start):
    eating = "threading.Timer(0.2, lambda: [b'x' * (200 << 20), time.sleep(5)]).start()"
    running = start(bot(eating), ponder=True)
    assert running.move() == "1"
    main = psutil.Process(running.driver._pipes.confined.pid)
    eventually(lambda: is_dead(main))
    assert failure_of(running.move).message == "used more than 128 MB of memory"


def test_an_orphans_time_is_its_bots(start):
    orphan = """
        reading, writing = os.pipe()
        if not os.fork():
            if not os.fork():
                while time.process_time() < 0.1:
                    pass
                os.write(writing, b".")
                time.sleep(5)
            os._exit(0)
        os.read(reading, 1)
    """
    running = start(bot(orphan))
    running.move()
    (usage := running.driver.stopwatch.usage).find_descendants()
    assert usage.cpu_seconds() > 0.1


def built(here, script):
    write(here / "ann/build.sh", script)
    write(here / "ann/bot.txt", shell_bot())
    return Submission("ann", here / "ann").install(here / "copy", "connect4", sandbox(**SMALL))


@pytest.mark.parametrize(
    ("reason", "script"),
    [
        ("disk", "head -c 100000000 /dev/zero > big"),
        ("disk", "truncate -s 200M sparse"),
        ("processes", "for n in $(seq 200); do sleep 5 & done; wait"),
        ("output", "yes | head -c 20000000"),
        ("memory", "head -c 600000000 /dev/zero > /dev/shm/big"),
    ],
)
def test_a_build_has_limits_too(here, reason, script):
    failure = failure_of(lambda: built(here, script))
    assert failure.reason == reason and failure.message.startswith("cannot be built: build.sh")
    assert sorted(file.name for file in (here / "copy").iterdir()) == ["bot.txt", "build.sh"]


def test_what_a_build_makes_is_kept_without_its_tricks(here):
    secret = write(here / "secret", "s")
    built(here, f"mkdir a; echo 1 >a/b; chmod 4755 a/b; ln -s {secret} link; mkfifo c; rm build.sh")
    assert sorted(file.name for file in (here / "copy").iterdir()) == ["a", "bot.txt", "link"]
    assert (here / "copy/link").is_symlink() and Path(secret).read_text() == "s"
    assert (here / "copy/a/b").stat().st_mode & 0o7777 == 0o755


def test_numpy_and_a_pool_of_processes_work_within_the_defaults(here):
    pytest.importorskip("numpy")
    using = """
        assert (numpy.ones((500, 500)) @ numpy.ones((500, 500)))[0, 0] == 500
        with multiprocessing.get_context("fork").Pool(2) as pool:
            assert pool.map(abs, [-1, -2]) == [1, 2]
    """
    assert (
        first_move(write(here / "a.py", bot(using, "import multiprocessing, numpy")), sandbox())
        == "1"
    )


def test_it_imports_packages_installed_anywhere_and_no_other_folder_of_the_path(here, monkeypatch):
    write(here / "target/helpful.py", "")
    write(here / "target/helpful-1.dist-info/METADATA", "")
    rival = write(here / "project/rival.py", "")
    monkeypatch.setattr(sys, "path", [*sys.path, str(here / "target"), str(here / "project")])
    source = bot(f"assert not os.path.exists({str(rival)!r})", "import helpful")
    assert first_move(write(here / "a.py", source), sandbox.__wrapped__()) == "1"


@pytest.mark.parametrize(("mib", "reason"), [(600, "memory"), (-1, "crash")])
def test_a_full_java_heap_is_a_breach_and_no_other_exception_is(here, mib, reason):
    need("javac")
    main = f"public static void main(String[] words) {{ byte[] all = new byte[{mib} << 20]; }}"
    write(here / "ann/Hog.java", f"class Hog {{ {main} }}")
    write(here / "ann/bot.txt", "exec:java Hog.java")
    failure = failure_of(lambda: first_move("ann", sandbox()))
    assert failure.reason == reason and "at Hog.main" in failure.detail


def test_a_program_that_is_not_there_is_the_bots_fault(here):
    write(here / "ann/bot.txt", "exec:./missing")
    failure = failure_of(lambda: first_move("ann", sandbox()))
    assert failure.reason == "crash" and "could not be started" in failure.message


def test_where_there_is_no_sandbox_the_message_says_what_to_do(here, monkeypatch):
    monkeypatch.setenv("PATH", str(here))
    with pytest.raises(LoadError, match="apt install bubblewrap"):
        open_sandbox("bubblewrap", GAMES["connect4"], (), ())
    Path(write(here / "bwrap", "#!/bin/sh\necho no uid map >&2; exit 1")).chmod(0o755)
    with pytest.raises(LoadError, match=r"no uid map.*user namespaces"):
        open_sandbox("bubblewrap", GAMES["connect4"], (), ())
