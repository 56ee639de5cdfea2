"""How a match ended, in words."""

from gamelobby.common.text import harmless
from gamelobby.replies import Ending


def result(ending: Ending, players: tuple[str, str], seat: int | None) -> str:
    winner, detail = ending.winner, harmless(ending.detail)
    if winner is None:
        verdict = "The match is aborted" if ending.reason == "aborted" else "It is a draw"
        why = {"agreed": "both agreed", "timeout": detail or "both ran out of time"}.get(
            ending.reason, detail
        )
    else:
        verdict = "You win" if winner == seat else f"{players[winner]} wins"
        loser = "you" if seat == 1 - winner else players[1 - winner]
        why = {
            "resigned": f"{loser} resigned",
            "timeout": f"{loser} ran out of time",
            "abandoned": f"{loser} stayed away",
        }.get(ending.reason, detail)
    score = ""
    if ending.scores:
        score = f" {players[0]} {ending.scores[0]:g}, {players[1]} {ending.scores[1]:g}."
    return f"{verdict}: {why}.{score}" if why else f"{verdict}.{score}"
