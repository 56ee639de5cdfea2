"""Making an operator while the server runs. `gamelobby operator` leaves a request in the store."""

from attrs import frozen

from gamelobby.common.refusals import Refused
from gamelobby.events import Bye

from ..identity.accounts import Accounts
from ..identity.players import Roster
from ..identity.sessions import Session, Sessions
from ..journal import AccountRecord
from ..outbox import NotYet, Query
from ..runtime import Runtime
from ..waiting import PromotionGone, PromotionRecord
from .admission import Admission
from .presence import Presence


@frozen
class Promotions:
    _runtime: Runtime
    _accounts: Accounts
    _players: Roster
    _sessions: Sessions
    _admission: Admission
    _presence: Presence

    def look_for_requests(self) -> None:
        query = Query(lambda archive: archive.promotions(), self._carry_out_all)
        self._runtime.environment.in_background(query)

    def _carry_out_all(self, requests: list[PromotionRecord]) -> None:
        log = self._runtime.environment.log
        for request in requests:
            try:
                self._carry_out(request)
                log("promotion", "{name} was made an operator", name=request.name)
            except NotYet:
                continue
            except Refused as refusal:
                log("promotion_refused", "No operator was made: {cause}", cause=refusal.cause)
            self._runtime.store(PromotionGone(request.id))

    def _carry_out(self, request: PromotionRecord) -> None:
        account = self._accounts.named(request.name)
        if account is None:
            self._admission.check_name_free(request.name, Session(0))
            self._admission.clear_name(request.name, Session(0))
            account = AccountRecord(next(self._players.ids), request.name, "")
            self._accounts.add(account)
        if request.password_hash:
            account.password_hash = request.password_hash
            self._accounts.revoke(account, list(account.tokens))
            for session in self._sessions.of(account.id):
                self._presence.dismiss(session, Bye("kicked", "Your password has been reset."))
        account.operator = True
        self._runtime.store(account)
