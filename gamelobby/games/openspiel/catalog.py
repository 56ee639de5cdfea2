"""Which of OpenSpiel's games may be played, and why the others may not.

They run as native code on the server's one thread, where a fault would end every match. So a
game is listed only once benchmarks/openspiel_check.py has passed it, and takes no parameters.
"""

from attrs import frozen

from . import guesses
from .clues import Guess


@frozen
class Secrets:
    """What the bridge must know of a game of imperfect information, and OpenSpiel does not say."""

    public: str | None = None
    """A pattern for the start of the moves that both seats see."""
    has_public_observer: bool = False
    needs_observation: bool = False
    """Its information state shows no board."""
    has_retries: bool = False
    """A move onto a hidden stone is made again. A table shows whose turn it is, so both know."""
    guess: Guess | None = None
    """For a game that hides too much for a blind search."""


_ALL = ""

OPEN = (
    *("amazons", "antichess", "backgammon", "banqi", "breakthrough", "checkers", "chess"),
    *("chinese_checkers", "clobber", "connect_four", "crazyhouse", "cursor_go", "dots_and_boxes"),
    *("einstein_wurfelt_nicht", "go", "gomoku", "havannah", "hex", "hive", "lines_of_action"),
    *("maedn", "mancala", "mnk", "nim", "nine_mens_morris", "othello", "oware", "pentago", "pig"),
    *("quoridor", "shogi", "tic_tac_toe", "twixt", "ultimate_tic_tac_toe", "xiangqi", "y", "yacht"),
)

SECRET = {
    "bargaining": Secrets(_ALL),
    "battleship": Secrets("shoot", needs_observation=True, guess=guesses.battleship),
    "coin_game": Secrets(),
    "coordinated_mp": Secrets(has_public_observer=True),
    "crazy_eights": Secrets(_ALL, guess=guesses.crazy_eights),
    "dark_hex": Secrets(has_retries=True),
    "dark_hex_ir": Secrets(has_retries=True),
    "first_sealed_auction": Secrets(),
    "hanabi": Secrets(_ALL, guess=guesses.hanabi),
    "kuhn_poker": Secrets(_ALL, has_public_observer=True),
    "latent_ttt": Secrets(),
    "leduc_poker": Secrets(_ALL, has_public_observer=True),
    "lewis_signaling": Secrets("Message"),
    "liars_dice": Secrets(_ALL),
    "liars_dice_ir": Secrets(_ALL),
    "phantom_ttt": Secrets(has_retries=True),
    "phantom_ttt_ir": Secrets(has_retries=True),
    "repeated_leduc_poker": Secrets(_ALL),
    "sheriff": Secrets("Bribe|InspectionFeedback"),
    "tiny_bridge_2p": Secrets(_ALL),
    "tiny_hanabi": Secrets(_ALL),
    "trade_comm": Secrets("Utter"),
    "universal_poker": Secrets(_ALL),
}

_OWN_CHANCE = "it draws from a random generator of its own, so a match could not be replayed"
_NO_SAMPLE = (
    "the bridge cannot find a state that fits all that one seat has seen, "
    "which bots and the test for leaks need"
)

REFUSED = {
    "bridge_uncontested_bidding": _OWN_CHANCE,
    "negotiation": _OWN_CHANCE,
    "go_fish": "OpenSpiel shows each player the cards that the other draws",
    "cribbage": _NO_SAMPLE,
    "dark_chess": _NO_SAMPLE,
    "gin_rummy": _NO_SAMPLE,
    "kriegspiel": _NO_SAMPLE,
    "phantom_go": _NO_SAMPLE,
    "rbc": _NO_SAMPLE,
}
