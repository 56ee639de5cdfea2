"""A Gomocup engine that takes the first free point, and repeats what it hears as DEBUG lines."""

import sys

quirk = sys.argv[1] if sys.argv[1:] else ""
size, taken = 0, set()


def say(text):
    sys.stdout.write(text + ("\r" if quirk == "cr" else "\r\n"))
    sys.stdout.flush()


def move():
    point = next(f"{x},{y}" for y in range(size) for x in range(size) if f"{x},{y}" not in taken)
    if quirk == "suggests":
        return say(f"SUGGEST {point}")
    taken.add(point)
    say("MESSAGE considering 3,3")
    return say({"outside": f"{size},0", "refuses": "ERROR no such rule"}.get(quirk, point))


for line in sys.stdin.buffer:
    assert line.endswith(b"\r\n")
    word, _, rest = line.decode().strip().partition(" ")
    say(f"DEBUG {word} {rest}".strip())
    if word == "START":
        size = int(rest)
        say("OK" if size >= 9 else "ERROR too small")
    elif word == "RESTART":
        taken.clear()
        say("UNKNOWN" if quirk == "once" else "OK")
    elif word == "BOARD":
        taken.clear()
    elif word[0].isdigit():
        taken.add(word.rpartition(",")[0])
    elif word in ("BEGIN", "TURN", "DONE"):
        taken.add(rest)
        move()
    elif word == "PLAY":
        taken.add(rest)
        say(rest)
    elif word == "END":
        break
