"""Finding an opponent: quick match and challenges."""

from gamelobby.common.refusals import Refused
from gamelobby.common.text import quoted
from gamelobby.replies import Ok, Queued, Seated

from ..identity.players import Player
from ..tables import pairing, seating
from .registry import Call, command


@command("play GAME [option=value ...]", "Finding a match")
def play(call: Call, game: str, options: dict[str, str]) -> Queued:
    """Play the next person who asks for the same game and options. With bot=easy, bot=medium
    or bot=hard, play a house bot at once. With rated=yes, near ratings are paired first.
    """
    hall, player = call.hall, call.player
    terms = call.terms(game, options)
    seating.check_doors(hall)
    seating.check_may_be_rated(player, terms)
    if terms not in player.queued:
        seating.check_player_room(hall, player)
    if terms.bot:
        seating.check_house_room(hall, terms)
        seating.check_table_room(hall, player)
        return Queued(pairing.against_house(hall, player, terms).id, 0)
    if terms not in player.queued and (ticket := pairing.waiter_for(hall, player, terms)):
        waiter = hall.players[ticket.player]
        seating.check_table_room(hall, waiter, player)
        pairing.dequeue(hall, waiter, terms)
        return Queued(pairing.pair(hall, waiter, player, terms, (ticket.id, None)).id, 1)
    ticket = pairing.enqueue(hall, player, terms)
    words = hall.spell(terms)
    return Queued(
        ticket=ticket.id,
        request=words,
        message=f"Waiting for someone to ask for {words}; unplay stops that. "
        f"Rather not wait? Try: play {words.replace(' rated=yes', '')} bot=easy",
    )


@command("unplay [GAME] [option=value ...]", "Finding a match")
def unplay(call: Call, game: str | None, options: dict[str, str]) -> Ok:
    """Stop waiting for a quick match, and withdraw your challenges. With a game and its options,
    stop waiting only for that.
    """
    hall, player = call.hall, call.player
    if game is None:
        pairing.withdraw_all(hall, player)
        return Ok(message="Your requests and challenges are withdrawn.")
    terms = call.terms(game, options)
    if terms in player.queued:
        pairing.dequeue(hall, player, terms)
    return Ok(message=f"You are not waiting for {hall.spell(terms)}.")


@command("challenge NAME GAME [option=value ...]", "Finding a match")
def challenge(call: Call, name: str, game: str, options: dict[str, str]) -> Ok:
    """Offer one player a match. If they accept, it starts at once, with you in seat 0."""
    hall, player = call.hall, call.player
    target, terms = call.find_player(name), call.terms(game, options)
    seating.check_doors(hall)
    if terms.bot:
        raise Refused("bad_argument", f"A challenge has no bot. Try: play {hall.spell(terms)}")
    seating.check_may_be_rated(player, terms)
    if terms.rated and target.account is None:
        raise Refused("not_allowed", f"{target.name} has no account. Leave out rated=yes.")
    if target.id not in player.challenged:
        seating.check_player_room(hall, player)
    call.spend_chat()
    if target.id in player.challenged:
        pairing.withdraw_challenge(hall, player, target)
    pairing.add_challenge(hall, player, target, terms)
    return Ok(message=f"You challenged {target.name} to {hall.spell(terms)}; unplay withdraws it.")


def challengers(call: Call) -> list[Player]:
    everyone = (call.hall.players[other] for other in call.player.challengers)
    return [other for other in everyone if not call.player.ignores(other)]


def find_challenger(call: Call, name: str) -> Player:
    challenger = call.hall.players.names.get(name)
    if challenger is None or challenger not in challengers(call):
        raise Refused("no_offer", f"You have no challenge from {quoted(name)}. Try: challenge")
    return challenger


def accept_challenge(call: Call, challenger: Player) -> Seated:
    hall, player = call.hall, call.player
    seating.check_doors(hall)
    seating.check_player_room(hall, player)
    seating.check_table_room(hall, challenger, player)
    terms = pairing.remove_challenge(challenger, player)
    return Seated(pairing.pair(hall, challenger, player, terms).id, 1)


def decline_challenge(call: Call, challenger: Player) -> Ok:
    pairing.decline_challenge(call.hall, challenger, call.player)
    return Ok(message=f"You declined the challenge from {challenger.name}.")
