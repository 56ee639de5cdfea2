"""Finding an opponent: quick match and challenges."""

from gamelobby.common.refusals import Refused
from gamelobby.common.text import quoted
from gamelobby.replies import Ok, Queued, Seated

from ..identity.players import Player
from ..tables.capacity import check_may_be_rated
from .calls import Call
from .registry import command


@command("play GAME [option=value ...]", "Finding a match")
def play(call: Call, game: str, options: dict[str, str]) -> Queued:
    """Play the next person who asks for the same game and options. With bot=easy, bot=medium
    or bot=hard, play a house bot at once. With rated=yes, near ratings are paired first.
    """
    lobby, player = call.lobby, call.player
    terms = call.terms(game, options)
    lobby.capacity.check_doors()
    check_may_be_rated(player, terms)
    if terms not in player.queued:
        lobby.capacity.check_player_tables(player)
    if terms.bot:
        lobby.capacity.check_house_bots(terms)
        lobby.capacity.check_server_tables(player)
        return Queued(lobby.pairing.against_house(player, terms).id, 0)
    if terms not in player.queued and (ticket := lobby.queue.waiter_for(player, terms)):
        waiter = lobby.players[ticket.player]
        lobby.capacity.check_server_tables(waiter, player)
        lobby.queue.remove(waiter, terms)
        return Queued(lobby.pairing.pair(waiter, player, terms, (ticket.id, None)).id, 1)
    ticket_id = lobby.pairing.wait(player, terms)
    words = lobby.menu.words(terms)
    return Queued(
        ticket=ticket_id,
        request=words,
        message=f"Waiting for someone to ask for {words}; unplay stops that. "
        f"Rather not wait? Try: play {words.replace(' rated=yes', '')} bot=easy",
    )


@command("unplay [GAME] [option=value ...]", "Finding a match")
def unplay(call: Call, game: str | None, options: dict[str, str]) -> Ok:
    """Stop waiting for a quick match, and withdraw your challenges. With a game and its options,
    stop waiting only for that.
    """
    lobby, player = call.lobby, call.player
    if game is None:
        lobby.queue.remove_all(player)
        lobby.challenges.withdraw_all(player)
        return Ok(message="Your requests and challenges are withdrawn.")
    terms = call.terms(game, options)
    if terms in player.queued:
        lobby.queue.remove(player, terms)
    return Ok(message=f"You are not waiting for {lobby.menu.words(terms)}.")


@command("challenge NAME GAME [option=value ...]", "Finding a match")
def challenge(call: Call, name: str, game: str, options: dict[str, str]) -> Ok:
    """Offer one player a match. If they accept, it starts at once, with you in seat 0."""
    lobby, player = call.lobby, call.player
    target, terms = call.find_player(name), call.terms(game, options)
    lobby.capacity.check_doors()
    if terms.bot:
        raise Refused("bad_argument", "A challenge has no bot.", f"play {lobby.menu.words(terms)}")
    check_may_be_rated(player, terms)
    if terms.rated and target.account is None:
        raise Refused("not_allowed", f"{target.name} has no account.", typed="Leave out rated=yes.")
    if target.id not in player.challenged:
        lobby.capacity.check_player_tables(player)
    call.spend_chat()
    if target.id in player.challenged:
        lobby.challenges.withdraw(player, target)
    lobby.challenges.add(player, target, terms)
    return Ok(
        message=f"You challenged {target.name} to {lobby.menu.words(terms)}; unplay withdraws it."
    )


def find_challenger(call: Call, name: str) -> Player:
    challenger = call.lobby.players.names.get(name)
    if challenger is None or challenger not in call.lobby.challenges.to(call.player):
        raise Refused("no_offer", f"You have no challenge from {quoted(name)}.", "challenge")
    return challenger


def accept_challenge(call: Call, challenger: Player) -> Seated:
    lobby, player = call.lobby, call.player
    lobby.capacity.check_doors()
    lobby.capacity.check_player_tables(player)
    lobby.capacity.check_server_tables(challenger, player)
    terms = lobby.challenges.remove(challenger, player)
    return Seated(lobby.pairing.pair(challenger, player, terms).id, 1)


def decline_challenge(call: Call, challenger: Player) -> Ok:
    call.lobby.challenges.decline(challenger, call.player)
    return Ok(message=f"You declined the challenge from {challenger.name}.")
