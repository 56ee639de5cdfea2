"""Finding an opponent: quick match and challenges."""

from gamelobby.common.layout import columns
from gamelobby.common.refusals import Refused
from gamelobby.common.text import quoted
from gamelobby.match.terms import Terms
from gamelobby.replies import Challenges, Ok, Queued, Seated

from ..tables.capacity import check_may_be_rated
from ..tables.proposals import terms_of
from ..tables.table import Table
from ..waiting import ProposalRecord
from .call_kinds import PairingCall, ProposalsCall
from .registry import command


@command("play GAME [option=value ...]", "Finding a match")
def play(call: PairingCall, game: str, options: dict[str, str]) -> Queued:
    """Play the next person who asks for the same game and options. With bot=easy, bot=medium
    or bot=hard, play a house bot at once. With rated=yes, near ratings are paired first. With a
    slow clock, such as clock=3d/move, your offer waits while you are away.
    """
    player = call.player
    terms = call.terms(game, options)
    call.capacity.check_doors()
    check_may_be_rated(player, terms)
    if terms.is_slow and not terms.bot:
        return _play_slowly(call, terms)
    if terms not in player.queued:
        call.capacity.check_player_tables(player, terms)
    if terms.bot:
        call.absences.make_room_for_a_house_bot(terms)
        call.capacity.check_house_bots(terms)
        call.capacity.check_server_tables(terms, player)
        return Queued(call.pairing.against_house(player, terms).id, 0)
    if terms not in player.queued and (ticket := call.queue.waiter_for(player, terms)):
        waiter = call.players[ticket.player]
        call.capacity.check_server_tables(terms, waiter, player)
        call.queue.remove(waiter, terms)
        return Queued(call.pairing.pair(waiter, player, terms, (ticket.id, None)).id, 1)
    words = call.menu.words(terms)
    return Queued(
        ticket=call.pairing.wait(player, terms),
        request=words,
        message=f"Waiting for someone to ask for {words}; unplay stops that. "
        f"Rather not wait? Try: play {words.replace(' rated=yes', '')} bot=easy",
    )


@command("unplay [GAME] [option=value ...]", "Finding a match")
def unplay(call: PairingCall, game: str | None, options: dict[str, str]) -> Ok:
    """Stop waiting for a quick match, and withdraw your challenges and offers. With a game and its
    options, stop waiting only for that.
    """
    player = call.player
    if game is None:
        call.queue.remove_all(player)
        for proposal in call.proposals.made_by(player.id):
            call.proposals.withdraw(proposal)
        return Ok(message="Your requests and challenges are withdrawn.")
    terms = call.terms(game, options)
    if terms in player.queued:
        call.queue.remove(player, terms)
    for offer in call.proposals.offers_by(player.id):
        if terms_of(offer) == terms:
            call.proposals.withdraw(offer)
    return Ok(message=f"You are not waiting for {call.menu.words(terms)}.")


@command("challenge NAME GAME [option=value ...]", "Finding a match")
def challenge(call: PairingCall, name: str, game: str, options: dict[str, str]) -> Ok:
    """Offer one player a match. If they accept, it starts at once, with you in seat 0. With a slow
    clock, such as clock=3d/move, the challenge waits for an account that is away.
    """
    player = call.player
    away = call.absent_account(name)
    target = away or call.find_player(name)
    terms = call.terms(game, options)
    if away and not terms.is_slow:
        cause = f"{away.name} is away, and only a challenge to a slow match can wait."
        raise Refused("no_such_player", cause, f"challenge {away.name} {terms.game} clock=3d/move")
    call.capacity.check_doors()
    if terms.bot:
        raise Refused("bad_argument", "A challenge has no bot.", f"play {call.menu.words(terms)}")
    check_may_be_rated(player, terms)
    if terms.rated and call.accounts.get(target.id) is None:
        raise Refused("not_allowed", f"{target.name} has no account.", typed="Leave out rated=yes.")
    earlier = call.proposals.between(player.id, target.id)
    if earlier is None:
        call.capacity.check_challenges(player, target.id, target.name)
    if earlier is None or terms_of(earlier).is_slow != terms.is_slow:
        call.capacity.check_player_tables(player, terms)
    call.chat_rate.spend(call.player, call.session.address)
    if earlier:
        call.proposals.withdraw(earlier)
    call.proposals.add(player.id, target.id, terms)
    words = call.menu.words(terms)
    return Ok(message=f"You challenged {target.name} to {words}; unplay withdraws it.")


@command("unchallenge NAME", "Finding a match")
def unchallenge(call: ProposalsCall, name: str) -> Ok:
    """Withdraw your challenge to one player."""
    target = call.accounts.named(name) or call.players.names.get(name)
    proposal = call.proposals.between(call.player.id, target.id) if target else None
    if target is None or proposal is None:
        raise Refused("no_offer", f"You have no challenge to {quoted(name)}.", "challenges")
    call.proposals.withdraw(proposal)
    return Ok(message=f"Your challenge to {target.name} is withdrawn.")


@command("challenges", "Finding a match", repeatable=True)
def challenges(call: ProposalsCall) -> Challenges:
    """List the challenges that await your answer, and then those that you have made."""
    listed = call.proposals.standing_challenges(call.player.id)
    spell = call.menu.spell
    rows = columns([(f"{c.sender} to {c.to}", spell(c.game, c.options)) for c in listed])
    return Challenges(listed, message=rows or "There are none. Try: challenge NAME GAME")


def find_challenge(call: ProposalsCall, name: str) -> ProposalRecord:
    sender = call.accounts.named(name) or call.players.names.get(name)
    for proposal in call.proposals.challenges_to(call.player.id):
        if sender and proposal.player == sender.id:
            return proposal
    raise Refused("no_offer", f"You have no challenge from {quoted(name)}.", "challenge")


def accept_challenge(call: PairingCall, proposal: ProposalRecord) -> Seated:
    terms = terms_of(proposal)
    if not terms.is_slow and proposal.player not in call.sessions.present:
        cause = f"{call.players.name_of(proposal.player)} has just lost the connection."
        raise Refused("too_soon", cause, advice="The challenge stands, so try again in a moment.")
    call.menu.game(terms.game)  # It may have been uninstalled since.
    call.capacity.check_doors()
    return Seated(_take_up(call, proposal).id, 1)


def decline_challenge(call: ProposalsCall, proposal: ProposalRecord) -> Ok:
    name = call.players.name_of(proposal.player)
    call.proposals.decline(proposal)
    return Ok(message=f"You declined the challenge from {name}.")


def _play_slowly(call: PairingCall, terms: Terms) -> Queued:
    player = call.player.id
    alike = [each for each in call.proposals.open_offers() if terms_of(each) == terms]
    own = next((each for each in alike if each.player == player), None)
    welcome = (each for each in alike if not call.players.ignores(each.player, player))
    if own is None and (offer := next(welcome, None)):
        return Queued(_take_up(call, offer).id, 1)
    if own is None:
        call.capacity.check_player_tables(call.player, terms)
        own = call.proposals.add(player, None, terms)
    words = call.menu.words(terms)
    message = f"Your offer of {words} waits, also while you are away; unplay withdraws it."
    return Queued(ticket=own.id, request=words, message=message)


def _take_up(call: PairingCall, proposal: ProposalRecord) -> Table:
    terms = terms_of(proposal)
    call.capacity.check_player_tables(call.player, terms)
    if maker := call.players.get(proposal.player):
        call.capacity.check_server_tables(terms, maker, call.player)
    call.proposals.remove(proposal)
    ticket = proposal.id if proposal.target is None else None
    maker = call.players.summon(proposal.player)
    return call.pairing.pair(maker, call.player, terms, (ticket, None))
