// The latest match of each table that this connection follows, kept up from the events.

export const matches = new Map();
const lastEnds = new Map(); // By table. A repeated `over` comes before its match is recalled.

export function follow(event) {
  if (event.type === "start") {
    matches.set(event.table, fresh(event, { history: event.moves ?? [] }));
    return;
  }
  const match = matches.get(event.table);
  if (match && match.match === event.match && event.type in CHANGES) {
    CHANGES[event.type](match, event);
    if (!["offer", "presence"].includes(event.type)) match.revision++;
  } else if (event.type === "over") lastEnds.set(event.table, event);
}

// For a table whose match had ended before this connection came to it.
export function recall(looked) {
  const { table, game, options, tournament } = looked.info;
  const start = { ...looked, table, game, options, tournament, ply: looked.ply ?? 0 };
  const over = lastEnds.get(table); // Unlike `look`, it has the ratings and the seed.
  matches.set(table, fresh(start, { result: over?.match === looked.match ? over : looked.result }));
}

// The reply to `look` settles the clocks and the offers.
export function reconcile(looked) {
  const match = matches.get(looked.info.table);
  if (!match || match.match !== looked.match) return;
  setClock(match, looked, looked.running ?? []);
  match.offers = looked.offers ?? [null, null];
  Object.assign(match, { isDue: Boolean(looked.legal), isUnsure: false });
}

// A watcher is not sent the log so far, and asks for it.
export function fillIn(match, entries) {
  match.history = [...entries, ...match.history.filter((entry) => entry.ply >= entries.length)];
  match.revision++;
}

// The server counts a held move's clock as running, so that the opponent learns nothing of it.
export function isRunning(match, seat) {
  return !match.result && match.running.includes(seat) && (seat !== match.seat || match.isDue);
}

export function timeLeft(match, seat, now = performance.now()) {
  if (!match.clock) return null;
  if (match.result?.reason === "timeout" && match.result.winner !== seat) return 0;
  const spent = isRunning(match, seat) ? Math.max(0, now - match.clockAt) : 0;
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
    running: start.running ?? [],
    isDue: false,
    isUnsure: false,
    offers: [null, null],
    declined: [],
    away: [null, null],
    result: null,
    revision: 0,
    ...more,
  };
}

function setClock(match, { clock_ms: clock }, running = match.running) {
  if (clock) Object.assign(match, { clock, clockAt: performance.now(), running });
}

const CHANGES = {
  moved(match, event) {
    const { ply, seat, move, undoes, view, to_move: toMove = [] } = event;
    match.history.push({ ply, seat, move, undoes, notices: [] });
    Object.assign(match, { view, ply: ply + 1, toMove, legal: [], isDue: false, deadline: null });
    match.canUndo = false;
    // Whether an absent player's time runs, and which offer outlasts moves made at once, is not told.
    const isHere = (each) => !match.away[each];
    match.isUnsure ||= match.offers.includes("draw") || (!!match.clock && !toMove.every(isHere));
    const stands = (kind, each) => kind === "draw" && each === seat && !undoes;
    match.offers = match.offers.map((kind, each) => (stands(kind, each) ? kind : null));
    match.declined = [];
    const people = toMove.filter((each) => !match.players[each].startsWith("house:"));
    setClock(match, event, people.filter(isHere));
  },
  notice(match, { kind, data, text }) {
    match.history.at(-1)?.notices.push({ kind, data, text });
  },
  turn(match, event) {
    const deadline = "deadline_ms" in event ? performance.now() + event.deadline_ms : null;
    Object.assign(match, { view: event.view, legal: event.legal, duePly: event.ply, deadline });
    match.isDue = true;
    match.canUndo = Boolean(event.can_undo);
    setClock(match, event);
  },
  offer(match, { seat, kind, status }) {
    if (status === "offered") match.offers[seat] = kind;
    else match.offers[1 - seat] = null;
    if (status === "declined" && 1 - seat === match.seat) match.declined.push(kind);
  },
  presence(match, event) {
    match.away[event.seat] = event.status === "back" ? null : event.status;
    setClock(match, event, event.running ?? []);
  },
  time_reset(match, event) {
    setClock(match, event);
    match.isUnsure = true;
  },
  over(match, event) {
    match.clock &&= [timeLeft(match, 0), timeLeft(match, 1)];
    Object.assign(match, { result: event, legal: [], toMove: [], isDue: false, deadline: null });
    Object.assign(match, { away: [null, null], offers: [null, null] });
  },
};
