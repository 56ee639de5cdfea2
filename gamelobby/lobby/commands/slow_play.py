"""What only slow matches have: a list of open offers, and holidays."""

from gamelobby.common.layout import columns
from gamelobby.common.refusals import Refused
from gamelobby.common.text import quoted
from gamelobby.match.clocks import parse_ms, spell_roughly
from gamelobby.replies import Holiday, OfferInfo, Offers

from ..tables.proposals import terms_of
from .call_kinds import ProposalsCall
from .calls import Call
from .paging import page_of
from .registry import command


@command("offers [GAME] [page=N]", "Finding a match", repeatable=True)
def offers(call: ProposalsCall, game: str | None, page: int | None) -> Offers:
    """List the open offers of a slow match. To make one, or to take one, type play with its game
    and options, such as play GAME clock=3d/move.
    """
    name = call.menu.game(game).name if game else None
    wanted = [each for each in call.proposals.open_offers() if name in (None, each.game)]
    listed, page, pages = page_of(wanted, page, f"offers {name}" if name else "offers")
    infos = [
        OfferInfo(
            call.players.name_of(each.player),
            each.game,
            each.options,
            call.menu.words(terms_of(each)),
        )
        for each in listed
    ]
    rows = columns([(each.name, f"play {each.request}") for each in infos])
    more = f"\nThat is page {page} of {pages}." * (page < pages)
    message = rows + more if infos else "There are no offers. Try: play GAME clock=3d/move"
    return Offers(infos, page, pages, message=message)


@command("holiday [TIME]", "Playing")
def holiday(call: Call, time: str | None) -> Holiday:
    """Pause your clocks in all slow matches for a TIME such as 7d, or with holiday off, end the
    pause. Without TIME, see how much of the year's allowance is left.
    """
    account, clock = call.own_account(), call.tables.slow.clock
    if time is not None:
        length_ms = 0 if time.casefold() == "off" else parse_ms(time.casefold(), "d")
        if length_ms is None:
            raise Refused(
                "bad_argument", f"{quoted(time)} is not a time.", "holiday 7d", "holiday off"
            )
        clock.set_holiday(account, length_ms)
        call.tables.slow.holiday_changed(account.id)
        call.reopening.on_holiday_change(account.id)
    left_ms = clock.holiday_left_ms(account.id)
    allowance_ms = max(0, clock.allowance_ms(account.id) - left_ms)
    state = f"are paused for {spell_roughly(left_ms)}" if left_ms else "run"
    message = f"Your slow clocks {state}. You have {spell_roughly(allowance_ms)} of holiday left."
    return Holiday(left_ms, allowance_ms, message=message)
