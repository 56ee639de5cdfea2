// The frame around the pages, and which page the address asks for.
//
// A page is {node, title} and, if it needs them: load(), called on opening and after each login;
// render(), after any event; hear(event); close(); and isPublic, if it needs no login.
// A route has the function that makes its page, or new OnDemand(module, function, ...styles).

import { button, el, fill, link, toast } from "./dom.js";
import { entryPage } from "./entry.js";
import { fillBanners, offlineBanner } from "./frame/banners.js";
import { destination } from "./frame/destination.js";
import { masthead as frame } from "./frame/navigation.js";
import { OnDemand } from "./frame/on-demand.js";
import { isReachable } from "./frame/reach.js";
import { followTurns } from "./home/alerts.js";
import { isSlow } from "./home/clock-field.js";
import { api, start, state, subscribe } from "./lobby.js";
import { matches } from "./matches.js";
import { followConversations } from "./people/conversations.js";
import { noteEnd } from "./play/ends.js";
import { roomPage } from "./room.js";
import { tablePage } from "./table.js";
import { resultText } from "./words.js";

const RENDER_AFTER = 15;
const RETRY_AFTER = 2000;
const ROUTES = [
  [/^$/, roomPage],
  // With ?match=M, the link leads to the replay of M once the table has closed or moved on.
  [/^table\/(\d+)(?:\/([\w-]+))?(?:\?match=(\d+))?$/, tablePage],
  [/^match\/(\d+)(?:\/(\d+))?$/, new OnDemand("replay.js", "replayPage")],
  [/^leaderboard(?:\/([^/]+)(?:\/(\d+))?)?$/, new OnDemand("ratings.js", "leaderboardPage")],
  [/^home$/, new OnDemand("home/page.js", "homePage", "home/home.css")],
  [/^messages(?:\/([^/]+))?$/, new OnDemand("people/messages.js", "messagesPage")],
  [
    /^player\/([^/]+)(?:\/(\d+)|\/in\/([^/]+)(?:\/(\d+))?)?$/,
    new OnDemand("people/profile.js", "profilePage"),
  ],
  [/^tournaments(?:\/(\d+))?$/, new OnDemand("tournaments.js", "tournamentsPage")],
  [/^tournament\/(\d+)(?:\/(\w+)(?:\/(\d+))?)?$/, new OnDemand("tournaments.js", "tournamentPage")],
  [
    /^course\/(\d+)(?:\/of\/([^/]+))?$/,
    new OnDemand("course/page.js", "coursePage", "console/console.css", "course/course.css"),
  ],
  [/^match\/(\d+)\/in\/(\d+)$/, new OnDemand("course/output.js", "outputPage", "course/course.css")],
  [/^projector(?:\/(\d+))?$/, new OnDemand("contest/projector.js", "projectorPage")],
  [
    /^console(?:\/([\w-]+)(?:\/([^/]+)(?:\/(\d+))?)?)?$/,
    new OnDemand("console/page.js", "consolePage", "console/console.css", "course/course.css"),
  ],
  [/^bot$/, new OnDemand("mybot.js", "myBotPage")],
  [/^bot\/match\/(\d+)(?:\/(\d+))?$/, new OnDemand("replay.js", "replayPage")],
  [/^account(?:\/(\w+)(?:\/([\w-]+))?)?$/, new OnDemand("account/page.js", "accountPage")],
  [/^recover(?:\/([^/]+)(?:\/([\w-]+))?)?$/, new OnDemand("account/recovery.js", "recoverPage")],
  [/^unsubscribe(?:\/([\w-]+))?$/, new OnDemand("account/recovery.js", "unsubscribePage")],
];
const [masthead, banners, main] = ["masthead", "banners", "page"].map((id) =>
  document.getElementById(id),
);
let page = null;
const timers = [];
let isRenderDue = false;

function route() {
  const path = destination();
  const wantsLogin = /^#\/login(\/|$)/.test(location.hash);
  if (wantsLogin && state.me) history.replaceState(null, "", `#/${path}`);
  const [pattern, maker] = ROUTES.find(([each]) => each.test(path)) ?? [];
  close();
  if (wantsLogin && !state.me) return showEntry();
  if (!pattern) return fail(new Error("There is no such page."));
  const makePage = maker instanceof OnDemand ? maker.makePage : maker;
  if (!makePage) return fetchPage(maker);
  const words = path
    .match(pattern)
    .slice(1)
    .map((word) => word && decoded(word));
  const wanted = makePage({ render: renderSoon, every, fail }, ...words);
  if (!state.me && !wanted.isPublic) return showEntry();
  show(wanted);
  load();
}

function showEntry() {
  close();
  const [isInvited, isStudent] = ["table/", "course/"].map((path) => destination().startsWith(path));
  show({ ...entryPage(isInvited, isStudent), isEntry: true, isStandIn: true });
}

// A browser may remember that a module failed to come, so only a reload is sure to try again.
function fetchPage(onDemand) {
  const node = el("div", { class: "entry" }, el("p", { class: "faint" }, "Loading…"));
  show({ node, title: "Loading", isPublic: true });
  onDemand.fetch().then(
    () => page.node === node && route(),
    async (error) => {
      let wasAway = false;
      while (page.node === node && !(await isReachable())) {
        wasAway = true;
        fill(node, offlineBanner());
        await new Promise((resolve) => setTimeout(resolve, RETRY_AFTER));
      }
      if (page.node !== node) return;
      if (wasAway) return location.reload();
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
  const isAtBoard = !page.isStandIn && /^(table|(bot\/)?match|projector)\b/.test(destination());
  document.documentElement.classList.toggle("at-board", isAtBoard);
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
  if (error.code === "login_required" && !state.me) return showEntry();
  close();
  const mayBePrivate = error.code === "no_match" && !state.me;
  const node = el(
    "div",
    { class: "entry" },
    el("h1", {}, error.message),
    mayBePrivate && button("It is private, and mine: log in", showEntry),
    link("", "Back to the room"),
  );
  show({ node, title: "Not found", isStandIn: true });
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
  fill(masthead, frame(page.isEntry));
  fillBanners(banners, own, isShown);
  page.render?.();
}

function isShown(match) {
  return location.hash.split(/[/?]/).slice(1, 3).join() === `table,${match.table}`;
}

// A new match opens its table, unless another of one's own is being played on the screen.
function started(event) {
  if (event.ply > 0 && location.hash.length > 2) return;
  const isPlaying = [...matches.values()].some(
    (match) =>
      isShown(match) && match.seat !== null && !match.result && !isSlow(match.options.clock),
  );
  if (isPlaying) return;
  const last = [...matches.values()].find((match) => isShown(match) && match.table !== event.table);
  if (last?.result)
    toast(`Last match: ${resultText(last.result, last.players, last.seat).verdict}`);
  location.hash = `#/table/${event.table}`;
}

function hear(event) {
  if (event.type === "left" || (event.type === "entered" && page.isStandIn)) route();
  else if (event.type === "entered") load();
  else if (event.type === "paired") started(event.start);
  else if (event.type === "over") noteEnd(event);
  page.hear?.(event);
  renderSoon();
}

while (!(state.server = await api("server").catch(() => null))) {
  fill(banners, offlineBanner());
  await new Promise((resolve) => setTimeout(resolve, RETRY_AFTER));
}
new ResizeObserver(() =>
  document.documentElement.style.setProperty("--banners", `${banners.offsetHeight}px`),
).observe(banners);
subscribe(hear);
followConversations();
followTurns();
start();
addEventListener("hashchange", route);
route();
