def choose(turn):
    print("thinking")
    return turn.legal[0]
