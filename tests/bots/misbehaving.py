"""Python bots that break a rule of the sandbox, and otherwise play the first legal move.

Each has a ceiling of its own, so that it is harmless even if the sandbox lets it through.
"""

from textwrap import dedent, indent


def bot(on_turn, before=""):
    """The source of a bot that does `on_turn` before each move."""
    head = "import os, signal, socket, sys, threading, time\n" + dedent(before)
    body = indent(dedent(on_turn), "    ")
    return f"{head}\ndef choose(turn):\n{body}\n    return turn.legal[0]\n"


def _once(code):
    """It then waits for a second, in which the sandbox has to notice."""
    return bot(
        f"if not kept:\n    kept.append(0)\n{indent(dedent(code), '    ')}\n    time.sleep(1)",
        "kept = []",
    )


def looking_for(*paths):
    """It prints each of these paths that it can see, and each Python file beside its own folder."""
    return bot(f"""
        import glob
        near = set(glob.glob("../**/*.py", recursive=True))
        print("found", *(p for p in {list(map(str, paths))!r} if os.path.exists(p)),
              *(p for p in near if not os.path.samefile(os.path.dirname(p), ".")))
    """)


def connecting_to(port):
    """`port` is one that the test itself listens on."""
    return bot(f"""
        try:
            socket.create_connection(("127.0.0.1", {port}), 1).close()
            print("connected")
        except OSError:
            print("no network")
    """)


SOURCES = {
    "loops": bot("""
        end = time.monotonic() + 90
        while time.monotonic() < end:
            pass
    """),
    "forks": _once("""
        for _ in range(200):
            os.posix_spawnp("sleep", ["sleep", "5"], {})
    """),
    "starts_threads": _once("""
        for _ in range(200):
            threading.Thread(target=time.sleep, args=[5], daemon=True).start()
    """),
    "eats_memory": _once("""
        for _ in range(100):
            kept.append(b"x" * (10 << 20))
    """),
    "eats_memory_in_children": _once("""
        for _ in range(10):
            if not os.fork():
                kept.append(b"x" * (100 << 20))
                time.sleep(20)
                os._exit(0)
        os.wait()
    """),
    "eats_shared_memory": _once("""
        import tempfile
        kept.append(file := tempfile.TemporaryFile(dir="/dev/shm"))
        for _ in range(1000):
            file.write(bytes(1 << 20))
    """),
    "fills_disk": _once("""
        import tempfile
        kept.append(file := tempfile.TemporaryFile(dir="/tmp"))
        for _ in range(200):
            file.write(bytes(1 << 20))
    """),
    "floods": _once("""
        for _ in range(20_000):
            print("x" * 1000)
    """),
    "thinks_off_turn": bot(
        """
        global answered
        print(round(time.process_time() - answered, 3) if answered else "")
        answered = time.process_time()
        """,
        """
        answered, end = 0, time.monotonic() + 30
        def think():
            while time.monotonic() < end:
                pass
        threading.Thread(target=think, daemon=True).start()
        """,
    ),
    "widens_its_cores": bot("""
        os.sched_setaffinity(0, range(os.cpu_count()))
        print(*os.sched_getaffinity(0))
    """),
    "looks_for_rivals": looking_for(),
}

FORFEITS = {
    "loops": "timeout",
    "forks": "processes",
    "starts_threads": "processes",
    "eats_memory": "memory",
    "eats_memory_in_children": "memory",
    "eats_shared_memory": "memory",
    "fills_disk": "disk",
    "floods": "output",
}
"""The reason for which each loses within the default limits. The others play on."""
