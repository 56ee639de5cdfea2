// @ts-check
// The banners: what matters on every page, wherever one has scrolled.

import { button, el, fill, link, toast } from "../dom.js";
import { isSlow } from "../home/clock-field.js";
import { act, ask, publish, state } from "../lobby.js";
import { nameControl } from "../people/name.js";
import { endBanner } from "../play/ends.js";
import { gameInfo, termTags } from "../words.js";
import { announcement, dismissAnnouncement, dropAsks } from "./asks.js";
import { icon } from "./icons.js";
import { quickRequests } from "./wishes.js";

/** @import { Ask, ChallengeEvent, Options, Refusal } from "./types.js" */
/** @typedef {{table: number, game: string, options: Options, legal: string[]}} OwnMatch */

/** More would cover a phone's screen. The next one comes as each is answered. */
const MOST_ASKS = 2;
const MOST_MATCHES = 2;
/** @type {string[]} */
let shownNews = [];

/**
 * @param {Element} node
 * @param {OwnMatch[]} own One's live matches.
 * @param {(match: {table: number}) => boolean} isShown Whether its table is on the screen.
 */
export function fillBanners(node, own, isShown) {
  fill(
    node,
    connectionBanner() || [
      announcementBanner(),
      askBanners(),
      waitBanner(),
      endBanner(isShown),
      matchBanners(own.filter((match) => !isShown(match))),
    ],
  );
  // An open dialog covers the banners, but not the toast.
  const news = [...node.querySelectorAll("[data-news]")].map(
    (each) => each.getAttribute("data-news") ?? "",
  );
  const latest = news.find((text) => !shownNews.includes(text));
  if (latest && document.querySelector("dialog[open]")) toast(latest);
  shownNews = news;
}

/** @param {string} text */
export function offlineBanner(text = "Connecting to the server…") {
  return el("div", { class: "banner offline", "data-news": text }, text);
}

function connectionBanner() {
  if (state.me ? state.isStalled : state.isUnreachable)
    return offlineBanner("The server is not answering. Reconnecting…");
  return state.me && !state.online && offlineBanner();
}

function announcementBanner() {
  const said = announcement();
  if (!said) return null;
  return el(
    "div",
    { class: "banner announcement", "data-news": `${said.from}: ${said.text}` },
    el("p", {}, el("b", {}, el("bdi", {}, said.from), ": "), el("bdi", {}, said.text)),
    dismissButton("Dismiss", dismissAnnouncement),
  );
}

function waitBanner() {
  const requests = quickRequests();
  if (!requests.length) return null;
  const titles = new Set(requests.map((request) => gameInfo(request.split(" ")[0]).title));
  // A bare `unplay` would also withdraw challenges, and offers of slow matches.
  const stop = async () => {
    await Promise.all(quickRequests().map((request) => act(`unplay ${request}`)));
    publish();
  };
  return el(
    "div",
    { class: "banner waiting" },
    el("p", {}, `Waiting for an opponent: ${[...titles].join(", ")}`),
    button("Stop waiting", stop),
  );
}

/** @param {Ask} asked */
const canWait = ({ type, options }) => type === "challenge" && isSlow(options.clock);

/** Someone who waits at the board comes before a challenge that can wait for days. */
function askBanners() {
  const asks = state.asks.toSorted((a, b) => Number(canWait(a)) - Number(canWait(b)));
  return asks.slice(0, MOST_ASKS).map(askBanner);
}

/** @param {Ask} asked */
function askBanner(asked) {
  const { type, from, game, options } = asked;
  const words = ` ${type === "challenge" ? "challenges" : "invites"} you to ${gameInfo(game).title}`;
  const key = (/** @type {string} */ label) => ({
    "data-key": `${label} ${type} ${from} ${type === "invited" ? asked.table : ""}`,
  });
  const accept = () => {
    if (asked.type === "challenge") return answer("accept", asked);
    location.hash = `#/table/${asked.table}`;
    return putAway(asked);
  };
  const decline = () => (asked.type === "challenge" ? answer("decline", asked) : putAway(asked));
  return el(
    "div",
    { class: canWait(asked) ? "banner can-wait" : "banner", "data-news": from + words },
    el("p", {}, nameControl(from), words, " ", termTags(game, options)),
    el(
      "div",
      { class: "row" },
      button("Accept", accept, { class: "primary", ...key("accept") }),
      button("Decline", decline, key("decline")),
      canWait(asked) && button("Later", () => putAway(asked), { class: "quiet", ...key("later") }),
    ),
  );
}

/**
 * The banner stays if the challenge does, as when its sender has just lost the connection.
 * @param {"accept" | "decline"} verb
 * @param {ChallengeEvent} challenge
 */
function answer(verb, challenge) {
  return ask(`${verb} ${challenge.from}`, () => putAway(challenge)).catch(
    (/** @type {Refusal} */ refusal) => {
      toast(refusal.message);
      if (refusal.code === "no_offer") putAway(challenge);
    },
  );
}

/** @param {Ask} asked */
function putAway({ type, from }) {
  dropAsks((each) => each.type === type && each.from === from);
  publish();
}

/**
 * Slow matches are listed at home, and may be dozens.
 * @param {OwnMatch[]} others Those that are not on the screen.
 */
function matchBanners(others) {
  const quick = others.filter(({ options }) => !isSlow(options.clock));
  if (quick.length <= MOST_MATCHES) return quick.map((match) => matchBanner(match));
  const due = quick.filter(({ legal }) => legal.length);
  const [first, ...rest] = due.length ? due : quick;
  return matchBanner(first, rest.length);
}

/**
 * @param {OwnMatch} match
 * @param {number} [more] How many other matches it stands for.
 */
function matchBanner({ table, game, legal }, more = 0) {
  const lead = `${legal.length ? "Your move in" : "Back to"} ${gameInfo(game).title}`;
  const text = more ? `${lead}, and ${more} more` : lead;
  const attributes = legal.length
    ? { class: "banner yours", "data-news": text }
    : { class: "banner" };
  return el("div", attributes, link(`table/${table}`, text));
}

/**
 * @param {string} label
 * @param {() => void} dismiss
 */
function dismissButton(label, dismiss) {
  return button(icon("cross"), dismiss, { class: "quiet", "aria-label": label, "data-key": label });
}
