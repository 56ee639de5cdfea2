// The frame around the pages, and which page the address asks for.
//
// A page is {node, title} and, if it needs them: load(), called on opening and after each login;
// render(), after any event; hear(event); close(); and isPublic, if it needs no login.
// A route has the function that makes its page, or new OnDemand(module, function, ...styles).

import { button, el, fill, link, toast } from "./dom.js";
import { entryPage } from "./entry.js";
import { masthead as frame } from "./frame/navigation.js";
import { OnDemand } from "./frame/on-demand.js";
import { act, api, publish, start, state, subscribe } from "./lobby.js";
import { matches } from "./matches.js";
import { myBotPage } from "./mybot.js";
import { endBanner, noteEnd } from "./play/ends.js";
import { leaderboardPage, playerPage } from "./ratings.js";
import { replayPage } from "./replay.js";
import { roomPage } from "./room.js";
import { tablePage } from "./table.js";
import { tournamentPage, tournamentsPage } from "./tournaments.js";
import { gameInfo, resultText, termTags } from "./words.js";

const RENDER_AFTER = 15;
const RETRY_AFTER = 2000;
const ROUTES = [
  [/^$/, roomPage],
  // With ?match=M, the link leads to the replay of M once the table has closed or moved on.
  [/^table\/(\d+)(?:\/([\w-]+))?(?:\?match=(\d+))?$/, tablePage],
  [/^match\/(\d+)(?:\/(\d+))?$/, replayPage],
  [/^leaderboard(?:\/([^/]+)(?:\/(\d+))?)?$/, leaderboardPage],
  [/^player\/([^/]+)$/, playerPage],
  [/^tournaments(?:\/(\d+))?$/, tournamentsPage],
  [/^tournament\/(\d+)(?:\/(\w+)(?:\/(\d+))?)?$/, tournamentPage],
  [/^bot$/, myBotPage],
  [/^bot\/match\/(\d+)(?:\/(\d+))?$/, replayPage],
  [/^account(?:\/(\w+)(?:\/([\w-]+))?)?$/, new OnDemand("account/page.js", "accountPage")],
  [/^recover(?:\/([^/]+)(?:\/([\w-]+))?)?$/, new OnDemand("account/recovery.js", "recoverPage")],
  [/^unsubscribe(?:\/([\w-]+))?$/, new OnDemand("account/recovery.js", "unsubscribePage")],
];
const [masthead, banners, main] = ["masthead", "banners", "page"].map((id) =>
  document.getElementById(id),
);
const announced = new Set(); // Matches whose start has been acted on.
let page = null;
const timers = [];
let isRenderDue = false;

function route() {
  const path = location.hash.replace(/^#\/?/, "");
  const [pattern, maker] = ROUTES.find(([each]) => each.test(path)) ?? [];
  close();
  document.documentElement.classList.toggle("at-board", /^(table|(bot\/)?match|projector)\b/.test(path));
  if (!pattern) return fail(new Error("There is no such page."));
  const makePage = maker instanceof OnDemand ? maker.makePage : maker;
  if (!makePage) return fetchPage(maker);
  const words = path
    .match(pattern)
    .slice(1)
    .map((word) => word && decoded(word));
  const wanted = makePage({ render: renderSoon, every, fail }, ...words);
  show(state.me || wanted.isPublic ? wanted : (close(), entryPage(makePage === tablePage)));
  load();
}

// A browser may remember that a module failed to come, so only a reload is sure to try again.
function fetchPage(onDemand) {
  const node = el("div", { class: "entry" }, el("p", { class: "faint" }, "Loading…"));
  show({ node, title: "Loading", isPublic: true });
  onDemand.fetch().then(
    () => page.node === node && route(),
    (error) => {
      console.error(error);
      const retry = button("Try again", () => location.reload(), { class: "primary" });
      fill(node, el("h1", {}, "This page could not be fetched."), retry);
    },
  );
}

function decoded(word) {
  try {
    return decodeURIComponent(word);
  } catch {
    return word;
  }
}

function show(next) {
  page = next;
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
  main.replaceChildren(page.node);
  (main.querySelector("[autofocus]") ?? main).focus({ preventScroll: true });
  scrollTo(0, 0);
  render();
}

function close() {
  page?.close?.();
  page = null;
  for (const timer of timers.splice(0)) clearInterval(timer);
}

function load() {
  const loading = page;
  const isReady = state.online || (page.isPublic && !state.me);
  if (isReady) page.load?.().catch((error) => loading === page && fail(error));
}

function fail(error) {
  if (error.code === "offline") return void timers.push(setTimeout(load, RETRY_AFTER));
  close();
  if (error.code === "login_required") return show(entryPage(false));
  const mayBePrivate = error.code === "no_match" && !state.me;
  const node = el(
    "div",
    { class: "entry" },
    el("h1", {}, error.message),
    mayBePrivate && button("It is private, and mine: log in", () => show(entryPage(false))),
    link("", "Back to the room"),
  );
  show({ node, title: "Not found" });
}

// Repeats `action` while this page is open and in sight, and never twice at once.
function every(ms, action) {
  let isBusy = false;
  const tick = async () => {
    if (isBusy || document.hidden) return;
    isBusy = true;
    await Promise.resolve(action()).catch((error) => error.code ?? console.error(error));
    isBusy = false;
  };
  timers.push(setInterval(tick, ms));
}

function renderSoon() {
  if (!isRenderDue) setTimeout(render, RENDER_AFTER);
  isRenderDue = true;
}

function render() {
  isRenderDue = false;
  const own = [...matches.values()].filter((match) => match.seat !== null && !match.result);
  const isMyMove = own.some((match) => match.legal.length);
  document.title = `${isMyMove ? "Your move! " : ""}${page.title} · ${state.server.name}`;
  fill(masthead, frame());
  fill(banners, notices(own.filter((match) => !isShown(match))));
  page.render?.();
}

function isShown(match) {
  return location.hash.split(/[/?]/).slice(1, 3).join() === `table,${match.table}`;
}

function notices(elsewhere) {
  const banner = (kind, ...children) => el("div", { class: `banner ${kind}` }, children);
  const title = (game) => gameInfo(game.split(" ")[0]).title;
  if (state.me ? !state.online : state.isUnreachable)
    return banner("offline", "Connecting to the server…");
  if (state.isStalled) return banner("offline", "The server is not answering. Reconnecting…");
  const unplay = () => act("unplay").then(() => ((state.queued = []), publish()));
  return [
    state.queued.length > 0 &&
      banner(
        "",
        `Waiting for an opponent: ${state.queued.map(title).join(", ")}`,
        button("Stop waiting", unplay),
      ),
    state.asks.map((ask) => banner("", askLines(ask, title(ask.game)))),
    endBanner(isShown),
    elsewhere.map((match) =>
      banner(
        match.legal.length ? "yours" : "",
        link(
          `table/${match.table}`,
          `${match.legal.length ? "Your move in" : "Back to"} ${title(match.game)}`,
        ),
      ),
    ),
  ];
}

function askLines(ask, title) {
  const answer = (line) => () => {
    state.asks = state.asks.filter(({ type, from }) => type !== ask.type || from !== ask.from);
    if (line?.startsWith("#/")) location.hash = line;
    else if (line) act(line);
    publish();
  };
  const key = (label) => ({ "data-key": `${label} ${ask.from} ${ask.table}` });
  const isChallenge = ask.type === "challenge";
  return [
    el(
      "span",
      {},
      el("bdi", {}, ask.from),
      ` ${isChallenge ? "challenges" : "invites"} you to ${title}`,
      termTags(ask.game, ask.options),
    ),
    button(
      "Accept",
      answer(isChallenge ? `accept ${ask.from}` : `#/table/${ask.table}`),
      key("accept"),
    ),
    button("Decline", answer(isChallenge ? `decline ${ask.from}` : null), key("decline")),
  ];
}

// A new match opens its table, unless another of one's own is being played on the screen.
function started(event) {
  if (event.seat === null || announced.has(event.match)) return;
  announced.add(event.match);
  if (event.ply > 0 && location.hash.length > 2) return;
  if (state.queued.length) act("unplay");
  state.queued = [];
  const isPlaying = [...matches.values()].some(
    (match) => isShown(match) && match.seat !== null && !match.result,
  );
  if (isPlaying) return;
  const last = [...matches.values()].find((match) => isShown(match) && match.table !== event.table);
  if (last?.result)
    toast(`Last match: ${resultText(last.result, last.players, last.seat).verdict}`);
  location.hash = `#/table/${event.table}`;
}

function hear(event) {
  if (event.type === "left" || (event.type === "entered" && !page.load && !page.isPublic)) route();
  else if (event.type === "entered") load();
  else if (event.type === "start") started(event);
  else if (event.type === "over") noteEnd(event);
  page.hear?.(event);
  renderSoon();
}

while (!(state.server = await api("server").catch(() => null))) {
  fill(banners, el("div", { class: "banner offline" }, "Connecting to the server…"));
  await new Promise((resolve) => setTimeout(resolve, RETRY_AFTER));
}
new ResizeObserver(() =>
  document.documentElement.style.setProperty("--banners", `${banners.offsetHeight}px`),
).observe(banners);
subscribe(hear);
start();
addEventListener("hashchange", route);
route();
