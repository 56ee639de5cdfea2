// Who this page is in the lobby, and what it has heard there. Views read `state` and subscribe.

import { readingToken, setWatchedToken, watchedToken } from "./account/watched-bot.js";
import { toast } from "./dom.js";
import { availabilityLines, noteChoice } from "./frame/availability.js";
import { forgetAll, KEY } from "./frame/kept.js";
import { follow, matches } from "./matches.js";
import { Refusal, Wire } from "./wire.js";

const KEPT_CHAT = 200;
const WISHES = `${KEY} wishes`;
const PASSING = ["shutdown", "login_timeout", "too_many_connections"];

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
  chat: [],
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
  return wire.ask(line, (reply) => (noteWish(line), then?.(reply)));
}

// A lost connection clears ready flags and the queue, so the page asks for them again.
function noteWish(line) {
  const [verb, ...words] = line.replace(/^#\d+ /, "").split(" ");
  if (["enter", "withdraw"].includes(verb) && words.length === 1)
    noteChoice(words[0], verb === "enter");
  if (["ready", "play"].includes(verb)) keepWishes([...wishes(), line]);
  if (["unready", "unplay", "stand"].includes(verb)) keepWishes([]);
}

const wishes = () => stored(sessionStorage, WISHES) ?? [];
const keepWishes = (lines) => sessionStorage.setItem(WISHES, JSON.stringify([...new Set(lines)]));

async function repeatWishes() {
  await ask("ping"); // By its answer, any match that began meanwhile has ended the wishes.
  for (const line of wishes()) {
    const reply = await ask(line).catch(() => null);
    if (reply?.request && !reply.table) state.queued.push(reply.request);
  }
  publish({ type: "wished" });
}

// For a click: a refusal is shown, and gives null.
export function act(line, then) {
  return ask(line, then).catch((refusal) => (toast(refusal.message), null));
}

export async function api(path, token = readingToken(state.me?.token)) {
  const headers = token ? { authorization: `Bearer ${token}` } : {};
  const response = await fetch(`api/${path}`, { headers }).catch(() => null);
  const reply = await response?.json().catch(() => null);
  if (state.isUnreachable !== !reply) ((state.isUnreachable = !reply), publish());
  if (response?.ok && reply) return reply;
  if (reply?.code === "bad_credentials" && token === watchedToken()) setWatchedToken(null);
  throw new Refusal(
    reply ?? { code: "offline", message: "The server cannot be reached just now." },
  );
}

// A login is this tab's, so that two tabs can be two players. Another tab can take it over.
export function start() {
  state.me = stored(sessionStorage);
  if (state.me) wire.open();
  const check = () => state.me && !document.hidden && wire.check();
  for (const type of ["online", "offline", "pageshow"]) addEventListener(type, check);
  document.addEventListener("visibilitychange", check);
}

export function earlierLogin() {
  return stored(localStorage);
}

// The last of `lines` enters. The socket opens only now, since the lobby gives little time to.
export function enter(...lines) {
  return new Promise((resolve, reject) => {
    entering = { lines, resolve, reject };
    if (wire.isOpen) onOpen();
    else wire.open();
  });
}

export async function logOut() {
  if (await act("logout")) leave("", true);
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
    const settings = ["views on", "share on", ...availabilityLines()];
    await Promise.all([...settings, ...lines.slice(0, -1)].map((line) => ask(line)));
    await ask(lines.at(-1), entered);
    attempt?.resolve();
  } catch (refusal) {
    if (attempt) attempt.reject(refusal);
    else if (refusal.code !== "offline") await comeBack(refusal);
  }
}

// A guest's code lapses with their connection if they hold no seat, as on a reload in the room.
async function comeBack(refusal) {
  const { name, registered } = state.me;
  if (refusal.code === "bad_credentials" && !registered && !state.server.join_password) {
    if (await ask(`login ${name}`, entered).catch(() => null)) return;
  }
  leave(refusal.code === "bad_credentials" ? "Your login has ended." : refusal.message, true);
}

function entered(reply) {
  renew(reply);
  matches.clear();
  Object.assign(state, { online: true, farewell: "", queued: reply.queued, asks: [] });
  state.isStalled = false;
  publish({ type: "entered", tables: reply.tables });
  if (wishes().length) repeatWishes().catch(() => {});
}

function leave(farewell, isForGood) {
  if (isForGood && earlierLogin()?.token === state.me?.token) localStorage.removeItem(KEY);
  sessionStorage.removeItem(KEY);
  forgetAll();
  matches.clear();
  Object.assign(state, { me: null, online: false, farewell, queued: [], asks: [], chat: [] });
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
  if (event.type === "start" ? event.seat !== null : event.type === "over" && isMine(event))
    keepWishes([]);
  if (event.type === "chat") state.chat = [...state.chat.slice(1 - KEPT_CHAT), event];
  if (event.type === "tournament") toast(event.message);
  if (event.type === "challenge" || event.type === "invited") {
    state.asks = state.asks.filter((ask) => ask.type !== event.type || ask.from !== event.from);
    if (event.type === "invited" || event.status === "offered") state.asks.push(event);
    if (event.status === "declined") toast(`${event.to} declined your challenge.`);
  }
  if (event.type === "bye" && !PASSING.includes(event.reason) && state.me) {
    leave(event.message, event.reason !== "replaced");
  }
  publish(event);
}

const isMine = (over) => over.players.includes(state.me?.name);

function stored(storage, key = KEY) {
  try {
    return JSON.parse(storage.getItem(key));
  } catch {
    return null;
  }
}
