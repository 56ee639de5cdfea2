"""Pong, with the send-and-wait call. Run it with: python pong_bot.py [HOST:PORT [turns|live]]"""

import sys

from gamelobby.client import Turn, connect


def height_for(turn):
    """Meet the ball with the middle of the paddle, and serve from the middle of the court."""
    ball = turn.view["ball"]
    goal = ball["arrives"] if ball else turn.view["height"] // 2
    return min(turn.legal, key=lambda height: abs(int(height) - goal))


address = sys.argv[1] if len(sys.argv) > 1 else "localhost:4040"
pace = sys.argv[2] if len(sys.argv) > 2 else "turns"

with connect(address) as lobby:
    # The first call only waits, since end B has nothing to send until A has served.
    due = lobby.wait(lobby.queue("pong", bot="easy", pace=pace).table)
    while isinstance(due, Turn):
        due = lobby.move_and_wait(due, height_for(due))
    for entry in lobby.moves(due.match).moves[-3:]:
        print(entry.ply, entry.notices[0].data)
    print("I won" if due.won else "I lost", due.scores)
