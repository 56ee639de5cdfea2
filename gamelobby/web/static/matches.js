// The latest match of each table that this connection follows, kept up from the events.

export const matches = new Map();

export function follow(event) {
  if (event.type === "start") {
    matches.set(event.table, fresh(event, { history: event.moves ?? [] }));
    return;
  }
  const match = matches.get(event.table);
  if (match && match.match === event.match && event.type in CHANGES) {
    CHANGES[event.type](match, event);
    match.revision++;
  }
}

// For a table whose match had ended before this connection came to it.
export function recall(looked) {
  const { table, game, options, tournament } = looked.info;
  const start = { ...looked, table, game, options, tournament, ply: looked.ply ?? 0 };
  matches.set(table, fresh(start, { result: looked.result }));
}

// A watcher is not sent the log so far, and asks for it.
export function fillIn(match, entries) {
  match.history = [...entries, ...match.history.filter((entry) => entry.ply >= entries.length)];
  match.revision++;
}

export function timeLeft(match, seat) {
  if (!match.clock) return null;
  const isWaiting = match.result || !match.toMove.includes(seat);
  const isHouse = match.players[seat].startsWith("house:");
  const spent = isWaiting || isHouse ? 0 : performance.now() - match.clockAt;
  return Math.max(0, match.clock[seat] - spent);
}

function fresh(start, more) {
  const { table, match, game, options, players, view, ply, tournament, commitment, salts } = start;
  return {
    ...{ table, match, game, options, players, view, ply, tournament, commitment, salts },
    seat: start.seat ?? null,
    toMove: start.to_move ?? [],
    legal: [],
    history: [],
    deadline: null,
    clock: start.clock_ms ?? null,
    clockAt: performance.now(),
    offer: null,
    away: [null, null],
    result: null,
    revision: 0,
    ...more,
  };
}

function setClock(match, event) {
  if (event.clock_ms) Object.assign(match, { clock: event.clock_ms, clockAt: performance.now() });
}

const CHANGES = {
  moved(match, event) {
    const { ply, seat, move, view } = event;
    match.history.push({ ply, seat, move, notices: [] });
    Object.assign(match, { view, ply: ply + 1, toMove: event.to_move ?? [], legal: [] });
    if (match.offer?.kind !== "draw" || match.offer.seat !== seat) match.offer = null;
    match.deadline = null;
    setClock(match, event);
  },
  notice(match, { kind, data, text }) {
    match.history.at(-1)?.notices.push({ kind, data, text });
  },
  turn(match, event) {
    const deadline = "deadline_ms" in event ? performance.now() + event.deadline_ms : null;
    Object.assign(match, { view: event.view, legal: event.legal, duePly: event.ply, deadline });
    setClock(match, event);
  },
  offer(match, event) {
    match.offer = event.status === "offered" ? event : null;
  },
  presence(match, { seat, status }) {
    match.away[seat] = status === "back" ? null : status;
  },
  time_reset: setClock,
  over(match, event) {
    match.clock &&= [timeLeft(match, 0), timeLeft(match, 1)];
    Object.assign(match, { result: event, legal: [], toMove: [], offer: null, deadline: null });
    match.away = [null, null];
  },
};
