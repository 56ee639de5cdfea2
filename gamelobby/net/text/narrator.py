"""Events and replies, told in sentences."""

from collections.abc import Iterator
from datetime import UTC, datetime

from msgspec import json

from gamelobby import events, replies
from gamelobby.common.layout import WIDTH, wrapped
from gamelobby.common.steps import Steps
from gamelobby.common.text import harmless
from gamelobby.match import exports, verdicts

from ..hub import Hub
from . import contests, listings
from .scene import Scene, spell_time
from .style import paint

_OFFERS = {"draw": "a draw", "takeback": "to take back a move"}
_SEATING = {
    "sat": "sits down.",
    "stood": "leaves the table.",
    "ready": "is ready. Players type ready to start.",
    "unready": "is no longer ready.",
}
_PRESENCE = {
    "away": "has lost the connection. The seat is held.",
    "overdue": "is still away. The opponent can wait on, or type claim to win.",
    "back": "is back.",
    "holiday": "is on holiday, so their clock stands still.",
}
OBSERVED = frozenset(
    {events.Start, events.Over, replies.Left, replies.Entered, replies.Leaving, replies.LoggedOut}
)
_SALTING = "To add chance of your own to them, type ready salt=WORD."


class Narrator:
    """One for each connection. It remembers who plays in each match that it has seen start."""

    __slots__ = ("_hub", "_menu", "_name", "_scenes", "colour")

    def __init__(self, hub: Hub) -> None:
        self._hub, self._menu = hub, hub.lobby.menu
        self._name = ""
        self._scenes: dict[int, Scene] = {}
        self.colour = False

    def encode(self, text: str) -> bytes:
        return (text + "\n").replace("\n", "\r\n").encode(errors="replace") if text else b""

    def tell(self, event: events.Event, told: dict[object, bytes]) -> bytes:
        """`told` is shared with those who get the same events, so that a board is drawn once."""
        if type(event) is events.Moved:
            key = id(event), self._scenes[event.table].seat, self._at(event.table), self.colour
            if key not in told:
                told[key] = self.encode(self._moved(event))
            return told[key]
        if isinstance(event, replies.Ok):
            return self.encode(self._reply(event))
        if type(event) is events.Chat:
            if (chat := (id(event), self.colour)) not in told:
                told[chat] = self.encode(self._lobby_event(event))
            return told[chat]
        return self.encode(self._match_event(event) or self._lobby_event(event))

    def telling(self, reply: replies.Log | replies.Exported) -> Steps[bytes]:
        encoded = []
        for part in self._with_log(reply):
            encoded.append(self.encode(part))
            yield
        return b"".join(encoded)

    def _with_log(self, reply: replies.Log | replies.Exported) -> Iterator[str]:
        """Whole lines, a few hundred at a time."""
        if isinstance(reply, replies.Log):
            return listings.log(reply, self._menu)
        return map(_harmless_json, exports.in_lines(reply.record))

    def observe(self, event: events.Event) -> None:
        """Keep track of an event that was sent as JSON, in case text is asked for later."""
        if type(event) not in OBSERVED:
            return
        if type(event) is events.Start:
            game = self._menu.rules_of(event.game, event.version)
            self._scenes[event.table] = Scene(
                game, event.players, event.seat, event.match, self._hub, event.options["clock"]
            )
        elif type(event) is events.Over or type(event) is replies.Left:
            self._scenes.pop(event.table, None)
        elif type(event) is replies.Entered:
            self._name = event.name
        elif type(event) is replies.Leaving:
            self._name = ""
        elif type(event) is replies.LoggedOut:
            self._scenes.clear()

    def _reply(self, reply: replies.Ok) -> str:
        self.observe(reply)
        match reply:
            case replies.Entered():
                hello = f"Hello, {reply.name}. If you lose the connection, get back in with:"
                code = f"resume {reply.token}"
                joint = " " if len(hello + code) < WIDTH else "\n  "
                return f"{hello}{joint}{code}\n{reply.message}".rstrip()
            case replies.Games():
                return listings.games(reply)
            case replies.Who():
                return listings.who(reply)
            case replies.Tables():
                return listings.tables(reply, self._menu, self._name)
            case replies.MatchList():
                return listings.matches(reply, self._name)
            case replies.Log() | replies.Exported():
                return "\n".join(self._with_log(reply))
            case replies.Looked():
                return self._position(reply)
            case replies.Logins():
                return listings.logins(reply)
            case replies.OwnData():
                text = _harmless_json(json.format(json.encode(reply.data)).decode())
                return text + listings.more(reply.page, reply.pages)
            case replies.Seated(commitment=str() as commitment):
                return f"{wrapped(reply.message)}\n{_sealed(commitment)}\n{_SALTING}"
        return contests.tell(reply, self._menu) or wrapped(reply.message)

    def _lobby_event(self, event: events.Event) -> str:
        match event:
            case replies.Error():
                return self._paint(wrapped(event.message), "red")
            case events.Chat():
                place = f"table {event.table}" if event.table else event.scope
                to = f" to {event.to}" if event.to else ""
                if event.sent_ms:
                    place += (
                        f", {datetime.fromtimestamp(event.sent_ms / 1000, UTC):%d %b %H:%M} UTC"
                    )
                return f"{self._paint(f'[{place}] {event.sender}{to}:', 'cyan')} {event.text}"
            case events.Seating():
                return f"[table {event.table}] {event.name} {_SEATING[event.status]}"
            case events.Challenge(status="offered", sender=name):
                words = self._menu.spell(event.game, event.options)
                return wrapped(
                    f"{name} challenges you to {words}. Try: accept {name}, or decline {name}"
                )
            case events.Challenge(status="withdrawn"):
                return f"{event.sender} withdrew the challenge."
            case events.Challenge(expired=True):
                return f"{event.to} has gone, so your challenge has lapsed."
            case events.Challenge():
                return f"{event.to} declined your challenge."
            case events.Invited(table=table):
                words = self._menu.spell(event.game, event.options)
                invitation = f"{event.sender} invites you to table {table}, for {words}."
                return wrapped(f"{invitation} Try: sit {table}, or watch {table}")
            case events.Unqueued():
                return wrapped(f"You are no longer waiting for {' or '.join(event.requests)}.")
            case events.TableChanged():
                return listings.table(event.info, self._menu)
            case events.TableClosed():
                return f"Table {event.table} has closed."
            case events.TournamentNews() if event.status == "finished":
                return wrapped(f"{event.message} Try: standings {event.tournament}")
            case events.Bye() | events.TournamentNews():
                return wrapped(event.message)
        return ""

    def _match_event(self, event: events.Event) -> str:
        match event:
            case events.Start():
                self.observe(event)
                return self._start(event)
            case events.Notice():
                return self._at(event.table) + harmless(event.text or f"{event.kind}: {event.data}")
            case events.TurnDue():
                prefix = f"#{event.table} and " if self._at(event.table) else ""
                prompt = self._scenes[event.table].prompt(event, prefix)
                if event.deadline_ms is not None:
                    prompt += f" You have {spell_time(event.deadline_ms)}."
                return self._paint(wrapped(self._at(event.table) + prompt), "bold")
            case events.Offer():
                return self._at(event.table) + self._offer(event)
            case events.Presence():
                if self._scenes[event.table].is_slow and event.status != "holiday":
                    return ""
                name = self._scenes[event.table].players[event.seat]
                return wrapped(f"{self._at(event.table)}{name} {_PRESENCE[event.status]}")
            case events.TimeReset():
                news = (
                    f"{self._at(event.table)}A server was lost, so this turn's time begins again."
                )
                return news + self._scenes[event.table].clocks(event.clock_ms)
            case events.Over():
                return self._over(event)
        return ""

    def _start(self, event: events.Start) -> str:
        scene = self._scenes[event.table]
        words = self._menu.spell(event.game, event.options)
        heading = (
            f"Match {event.match} at table {event.table}, {words}: {scene.line_up(event.view)}."
        )
        if scene.is_slow and event.moves and event.seat not in event.to_move:
            return wrapped(f"{heading} It is not your move.")  # Someone may have dozens of these.
        board = scene.board(event.view, self.colour) + scene.clocks(event.clock_ms)
        heading = wrapped(heading)
        if event.commitment:
            heading += f"\n{_sealed(event.commitment)}"
        if event.salts and any(event.salts):
            heading += "\n" + wrapped(f"Salts: {' and '.join(filter(None, event.salts))}.")
        if event.time_reset:
            board += "\nThe server restarted during this turn, so its time has begun again."
        return f"\n{heading}\n\n{board}"

    def _moved(self, event: events.Moved) -> str:
        scene = self._scenes[event.table]
        if event.move is None:
            count = len(event.undoes)
            did = f"took back {'a move' if count == 1 else f'{count} moves'}"
        elif event.late:
            did = f"sent no move in time, which counts as {harmless(event.move)}"
        else:
            did = f"played {harmless(event.move)}"
        line = f"{self._at(event.table)}{scene.name(event.seat)} {did}."
        # At their own pace, another's hidden move comes while the reader may be typing.
        interrupts = len(event.to_move) == 2 and event.seat != scene.seat
        draw = scene.changed_board if interrupts else scene.board
        if event.view is None or (board := draw(event.view, self.colour)) is None:
            return line
        return f"\n{line}\n\n{board}{scene.clocks(event.clock_ms)}"

    def _offer(self, event: events.Offer) -> str:
        scene = self._scenes[event.table]
        name, what = scene.name(event.seat), _OFFERS[event.kind]
        if event.status == "declined":
            return f"{name} declined the {'draw' if event.kind == 'draw' else 'take-back'}."
        answer = " Type accept or decline." if scene.seat == 1 - event.seat else ""
        return f"{name} {'offered' if event.kind == 'draw' else 'asked'} {what}.{answer}"

    def _over(self, event: events.Over) -> str:
        at = self._at(event.table)
        self.observe(event)
        players = event.players
        seat = players.index(self._name) if self._name in players else None
        ending = replies.Ending(event.winner, event.reason, event.detail, event.scores)
        verdict = self._paint(wrapped(at + verdicts.result(ending, players, seat)), "bold")
        if event.ratings:
            moved = (
                f"{name} {new} ({new - old:+})"
                for name, (old, new) in zip(players, event.ratings, strict=True)
            )
            verdict += f"\nRatings: {', '.join(moved)}."
        if event.seed:
            verdict += f"\nDice seed:   {event.seed}"
        way_on = "Type ready for a rematch, play GAME for another match, or quit."
        if at:
            way_on = f"Type #{event.table} ready for a rematch."
        if event.tournament:
            way_on = f"Any next match starts by itself. Try: standings {event.tournament}"
        if event.next_commitment:
            way_on = f"{_sealed(event.next_commitment, 'Next')}\n{way_on}"
        return verdict if seat is None else f"{verdict}\n{way_on}"

    def _position(self, reply: replies.Looked) -> str:
        heading = listings.table(reply.info, self._menu)
        if reply.info.commitment and reply.info.match is None:
            heading += f"\n{_sealed(reply.info.commitment, 'Next')}"
        if reply.players is None or reply.match is None:
            return f"{heading}\nA match starts when both players have typed ready."
        game = self._menu.rules_of(reply.info.game, reply.version)
        scene = Scene(game, reply.players, reply.seat, reply.match, self._hub)
        if reply.result:
            status = verdicts.result(reply.result, reply.players, reply.seat)
        elif reply.legal:
            status = self._paint(wrapped(scene.prompt(reply, "")), "bold")
        else:
            movers = [reply.players[seat] for seat in reply.to_move if seat != reply.seat]
            status = f"Waiting for {' and '.join(movers)}."
        line_up = f"Match {reply.match}: {scene.line_up(reply.view)}."
        board = scene.board(reply.view, self.colour) + scene.clocks(reply.clock_ms)
        return f"{heading}\n{line_up}\n\n{board}\n{status}"

    def _at(self, table: int) -> str:
        """Which table a line is about, for someone who follows more than one match."""
        return f"[table {table}] " if self._scenes.keys() - {table} else ""

    def _paint(self, text: str, colour: str) -> str:
        return paint(text, colour) if self.colour else text


def _harmless_json(text: str) -> str:
    if text.isascii() and "\x7f" not in text:  # JSON escapes the other controls.
        return text
    return "\n".join(map(harmless, text.split("\n")))


def _sealed(commitment: str, which: str = "Dice") -> str:
    return f"{which} sealed: {commitment}"
