"""A UCI or GTP engine that prints what it hears, and gives the moves that are its arguments."""

import sys

answers = sys.argv[1:]
COMMANDS = "genmove play level time_settings time_left final_status_list kgs-genmove_cleanup"
OPTIONS = """id name Parrot
option name Skill Level type spin default 20 min 0 max 20
option name Style type combo default Solid var Solid var Very Wild
option name OwnBook type check default false
uciok"""

for line in sys.stdin:
    word = line.split()[0]
    print("heard", line.strip(), flush=True)
    if word == "uci":
        print(OPTIONS)
    elif word == "isready":
        print("readyok")
    elif word == "go" and answers:
        print("info depth 1 score cp 1\ninfo depth 2 score cp 2\ninfo currmove a2a3")
        print("bestmove", answers.pop(0), "ponder a7a6")
    elif word == "list_commands":
        print("=", *COMMANDS.split(), sep="\n", end="\n\n")
    elif "genmove" in word or word == "final_status_list":
        if answers:
            print("=", answers.pop(0).replace("+", "\n"), end="\n\n")
    elif word not in ("go", "position", "setoption", "ucinewgame"):
        print("? no such level\n" if line == "level high\n" else "=\n")
    sys.stdout.flush()
