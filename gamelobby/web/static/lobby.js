// Who this page is in the lobby, and what it has heard there. Views read `state` and subscribe.

import { readingToken, setWatchedToken, watchedToken } from "./account/watched-bot.js";
import { toast } from "./dom.js";
import { checkChallenges, keptInvitations, noteAsk } from "./frame/asks.js";
import { availabilityLines, noteChoice } from "./frame/availability.js";
import { forgetAll, KEY, keep, kept } from "./frame/kept.js";
import { watchedFetch } from "./frame/reach.js";
import { checkWishes, noteOwnMatch, noteWish, repeatWishes } from "./frame/wishes.js";
import { follow, matches } from "./matches.js";
import { Refusal, Wire } from "./wire.js";

const KEPT_CHAT = 200;
const CHECK_EVERY = 5000;
const PASSING = ["shutdown", "login_timeout", "too_many_connections"];
const WORTH_ANOTHER_TRY = ["offline", "interrupted", "server_error", "server_full", "closed"];

/** @type {import("./frame/types.js").State} */
export const state = {
  server: null, // What api/server says.
  me: null, // {name, token, registered, operator}
  online: false,
  isStalled: false, // Whether the connection is silent or lost.
  lag: 0, // The round trip, in ms.
  isUnreachable: false, // Whether the latest request over HTTP failed to arrive.
  farewell: "", // Why the lobby last ended this page's login.
  queued: [],
  asks: [], // Challenges and invitations.
  chat: kept("chat", []),
};

const listeners = new Set();
const wire = new Wire({ onOpen, onEvent, onLost, onStall, onLag: (ms) => (state.lag = ms) });
let entering = null;

export function subscribe(listener) {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

export function publish(event = { type: "changed" }) {
  for (const listener of [...listeners]) listener(event);
}

export function ask(line, then) {
  return wire.ask(line, (reply) => (noteWish(line, reply), noteChoice(line), then?.(reply)));
}

// For a click: a refusal is shown, and gives null.
export function act(line, then) {
  return ask(line, then).catch((refusal) => (toast(refusal.message), null));
}

export async function api(path, token = readingToken(state.me?.token)) {
  const headers = token ? { authorization: `Bearer ${token}` } : {};
  const onSilence = () => ((state.isUnreachable = true), publish());
  const response = await watchedFetch(`api/${path}`, headers, onSilence);
  const reply = await response?.json().catch(() => null);
  if (state.isUnreachable !== !reply) ((state.isUnreachable = !reply), publish());
  if (response?.ok && reply) return reply;
  if (reply?.code === "bad_credentials" && token === watchedToken()) setWatchedToken(null);
  throw new Refusal(
    reply ?? { code: "offline", message: "The server cannot be reached just now." },
  );
}

// A login is this tab's, so that two tabs can be two players. Another tab can join it.
export function start() {
  state.me = stored(sessionStorage);
  if (state.me) wire.open();
  const check = () => state.me && !document.hidden && wire.check();
  for (const type of ["online", "offline", "pageshow"]) addEventListener(type, check);
  document.addEventListener("visibilitychange", check);
  // A phone may discard a hidden tab without a `pagehide`.
  for (const type of ["pagehide", "visibilitychange"])
    addEventListener(type, () => state.me && keep("chat", state.chat));
  const compare = () => Promise.all([checkWishes(), checkChallenges()]).catch(() => {});
  setInterval(() => state.online && !state.isStalled && compare(), CHECK_EVERY);
}

export function earlierLogin() {
  return stored(localStorage);
}

export function forgetEarlierLogin() {
  localStorage.removeItem(KEY);
}

// The last of `lines` enters. The socket opens only now, since the lobby gives little time to.
export function enter(...lines) {
  return new Promise((resolve, reject) => {
    entering = { lines, resolve, reject };
    if (wire.isOpen) onOpen();
    else wire.open();
  });
}

export function renew({ name, token, registered, operator = false }) {
  const isNewKind = registered !== state.me?.registered;
  state.me = { name, token, registered, operator };
  if (isNewKind) for (const line of availabilityLines()) ask(line).catch(() => {});
  for (const storage of [sessionStorage, localStorage])
    storage.setItem(KEY, JSON.stringify(state.me));
}

async function onOpen() {
  const attempt = entering;
  entering = null;
  if (!attempt && !state.me) return;
  const lines = attempt?.lines ?? [`resume ${state.me.token}`];
  try {
    const settings = ["views drawn", "share on", ...availabilityLines()];
    await Promise.all([...settings, ...lines.slice(0, -1)].map((line) => ask(line)));
    await ask(lines.at(-1), entered);
    const knock = lines.find((line) => line.startsWith("knock "));
    if (knock && !state.me.registered) keep("knock", knock);
    attempt?.resolve();
  } catch (refusal) {
    if (attempt) attempt.reject(refusal);
    else await comeBack(refusal);
  }
}

// A guest's code lapses a minute after their connection if they hold no seat.
async function comeBack(refusal) {
  if (refusal.code === "bad_credentials" && state.me?.registered === false) {
    try {
      if (state.server.join_password) await ask(kept("knock", "knock"));
      return await ask(`login ${state.me.name}`, entered);
    } catch (second) {
      refusal = second;
    }
  }
  if (!state.me) return;
  if (WORTH_ANOTHER_TRY.includes(refusal.code)) {
    if (refusal.code !== "offline") toast(refusal.message);
    wire.close();
  } else leave(refusal.code === "bad_credentials" ? "Your login has ended." : refusal.message);
}

function entered(reply) {
  renew(reply);
  matches.clear();
  const asks = keptInvitations();
  Object.assign(state, { online: true, farewell: "", queued: reply.queued, asks });
  state.isStalled = false;
  publish({ type: "entered", tables: reply.tables });
  repeatWishes().catch(() => {});
}

// A page that looks logged out is: the browser keeps nothing with which to get back in.
export function leave(farewell) {
  if (earlierLogin()?.token === state.me?.token) forgetEarlierLogin();
  sessionStorage.removeItem(KEY);
  forgetAll();
  matches.clear();
  Object.assign(state, { me: null, online: false, farewell, queued: [], asks: [], chat: [] });
  state.isStalled = false;
  wire.close();
  publish({ type: "left" });
}

function onLost() {
  entering?.reject(new Refusal({ code: "offline", message: unreachable() }));
  entering = null;
  Object.assign(state, { online: false, isStalled: state.me !== null });
  for (const match of matches.values())
    Object.assign(match, { legal: [], revision: match.revision + 1 });
  publish();
  return state.me !== null;
}

function onStall(isStalled) {
  state.isStalled = state.me !== null && (isStalled || !state.online);
  publish();
}

function unreachable() {
  return `The lobby cannot be reached. If this page is behind a proxy or a name of its own, the \
server needs --public-url ${location.origin}${location.pathname}`;
}

function onEvent(event) {
  follow(event);
  const isOwn = event.type === "start" ? event.seat !== null : event.type === "over" && isMine(event);
  const isPaired = isOwn && noteOwnMatch(event);
  if (event.type === "chat") state.chat = [...state.chat.slice(1 - KEPT_CHAT), event];
  if (event.type === "tournament") toast(event.message);
  noteAsk(event);
  if (event.type === "bye" && !PASSING.includes(event.reason) && state.me) leave(event.message);
  publish(event);
  if (isPaired) publish({ type: "paired", start: event });
}

const isMine = (over) => over.players.includes(state.me?.name);

function stored(storage, key = KEY) {
  try {
    return JSON.parse(storage.getItem(key));
  } catch {
    return null;
  }
}
