"""Reporting a player to the operators, and their reading of the reports."""

from datetime import UTC, datetime

from gamelobby.common.refusals import Refused
from gamelobby.common.text import harmless, quoted
from gamelobby.events import Chat
from gamelobby.replies import Ok, OpenReports, ReportInfo

from ..waiting import ReportRecord
from .call_kinds import ReportsCall
from .paging import page_of
from .registry import OPERATING, command
from .syntax import whole_number

_LONGEST_TEXT = 500


@command("report NAME TEXT", "Chat")
def report(call: ReportsCall, name: str, text: str) -> Ok:
    """Tell the operators about someone. They also get the latest chat between the two of you."""
    own = call.own_account()
    holder = call.accounts.named(name) or call.players.names.get(name)
    found = (holder.id, holder.name) if holder else call.reports.latest_speaker(name)
    if found is None:
        raise Refused("no_such_player", f"There is no player {quoted(name)}.", "who")
    accused, name = found
    if accused == own.id:
        raise Refused("bad_argument", "That is your own name.", "who")
    if len(text) > _LONGEST_TEXT:
        raise Refused("bad_argument", f"A report is limited to {_LONGEST_TEXT} characters.")
    call.reports.add(own.id, accused, "" if call.accounts.get(accused) else name, harmless(text))
    call.players.log("report", "{name} reported {accused}", call.session, accused=name)
    operators = (each.id for each in call.players if each.account and each.account.operator)
    call.sessions.tell_all(operators, Chat("server", own.name, f"I report {name}. Try: reports"))
    return Ok(message=f"The operators have your report. To hear no more, try: ignore {name}")


@command("reports [page=N]", OPERATING, repeatable=True)
def reports(call: ReportsCall, page: int | None) -> OpenReports:
    """List the open reports, the earliest first, each with its chat."""
    listed, page, pages = page_of(list(call.reports.values()), page, "reports")
    shown = [_describe(call, each) for each in listed]
    lines = [line for each in shown for line in _lines_of(each)]
    message = "\n".join([*lines, f"Page {page} of {pages}. Try: dismiss REPORT"])
    return OpenReports(shown, page, pages, message=message if shown else "There are none.")


@command("dismiss REPORT", OPERATING)
def dismiss(call: ReportsCall, number: str) -> Ok:
    """Close a report, and delete its chat."""
    if (found := call.reports.get(whole_number(number) or 0)) is None:
        raise Refused("bad_argument", f"There is no report {quoted(number)}.", "reports")
    call.reports.close(found)
    call.log_action("dismiss", found.id)
    return Ok(message=f"Report {found.id} is closed.")


def _describe(call: ReportsCall, report: ReportRecord) -> ReportInfo:
    name_of = call.players.name_of
    reporter, accused = name_of(report.player), report.guest_name or name_of(report.accused)
    return ReportInfo(report.id, report.made_ms, reporter, accused, report.text, report.chat)


def _lines_of(report: ReportInfo) -> list[str]:
    made = f"{datetime.fromtimestamp(report.made_ms / 1000, UTC):%Y-%m-%d %H:%M} UTC"
    about = f"{report.reporter} on {report.accused}: {report.text}"
    return [f"Report {report.report}, {made}, {about}", *(f"  {c}" for c in report.chat)]
