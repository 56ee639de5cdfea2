// @ts-check
// The masthead: the club's name, the places to go, and who one is.
//
// A laptop shows every place in a row. A phone has the first few in a bar at the bottom, which
// gives way to a board, and all of them in a menu.

import { registerDialog, showDialog } from "../dialogs.js";
import { button, el, link } from "../dom.js";
import { earlierLogin, publish, state } from "../lobby.js";
import { loginLink } from "./destination.js";
import { icon } from "./icons.js";
import { logOut } from "./logout.js";

/** @import { IconName } from "./icons.js" */
/** @typedef {{path: string, label: string, picture: IconName, covers: RegExp}} Place */

const IN_THE_BAR = 4;
/** @type {Record<string, Place>} */
const PLACES = {
  home: { path: "home", label: "Home", picture: "home", covers: /^home/ },
  room: { path: "", label: "Room", picture: "room", covers: /^$/ },
  tournaments: {
    path: "tournaments",
    label: "Tournaments",
    picture: "cup",
    covers: /^(tournament|course)/,
  },
  leaders: {
    path: "leaderboard",
    label: "Leaderboards",
    picture: "podium",
    covers: /^leaderboard/,
  },
  messages: { path: "messages", label: "Messages", picture: "speech", covers: /^messages/ },
  bot: { path: "bot", label: "My bot", picture: "bot", covers: /^bot/ },
  account: { path: "account", label: "Account", picture: "person", covers: /^account/ },
  console: { path: "console", label: "Console", picture: "sliders", covers: /^console/ },
};
/** @type {Map<string, number>} */
const badges = new Map();

/**
 * Shows beside a place how many things wait there.
 * @param {string} path Such as "home" or "messages".
 * @param {number} count
 */
export function setBadge(path, count) {
  if ((badges.get(path) ?? 0) === count) return;
  badges.set(path, count);
  publish();
}

/** @param {boolean} [isAtEntry] Whether the page is the entry screen, which needs no link to it. */
export function masthead(isAtEntry) {
  const { me, server } = state;
  const inBar = places()
    .filter((place) => !(me && place === PLACES.leaders))
    .slice(0, IN_THE_BAR);
  const links = places().map((place) => placeLink(place, inBar.includes(place) ? null : "spare"));
  const waiting = places().reduce((sum, place) => sum + countAt(place), 0);
  const menu = { class: "quiet menu", "data-key": "Menu", "aria-haspopup": "dialog" };
  return [
    el(
      "a",
      { class: "brand", href: "#/" },
      el("img", { src: "static/icon.svg", alt: "" }),
      el("span", {}, server.name),
    ),
    el("nav", { "aria-label": "Site" }, links),
    me && el("div", { class: "me" }, ownName(me), loginButtons()),
    !me && !isAtEntry && loginLink(earlierLogin() ? "Continue" : "Log in", "button way-in"),
    button([icon("menu"), el("span", { class: "unseen" }, "Menu"), badge(waiting)], openMenu, menu),
  ];
}

function places() {
  const { room, tournaments, leaders, bot } = PLACES;
  if (!state.me) return [room, tournaments, leaders, bot];
  return Object.values(PLACES).filter((place) => place !== PLACES.console || state.me?.operator);
}

/** @param {Place} place */
function countAt(place) {
  return state.me ? (badges.get(place.path) ?? 0) : 0;
}

/**
 * @param {Place} place
 * @param {string | null} kind
 */
function placeLink(place, kind) {
  const { path, label, picture, covers } = place;
  const count = countAt(place);
  const attributes = {
    href: `#/${path}`,
    class: kind,
    "data-key": label,
    "aria-current": covers.test(location.hash.slice(2)) && "page",
    "aria-description": count > 0 && `${count} waiting`,
  };
  return el("a", attributes, icon(picture), el("span", {}, label), badge(count));
}

/** @param {number} count */
function badge(count) {
  const text = count > 99 ? "99+" : String(count);
  return count > 0 && el("span", { class: "badge", "aria-hidden": true }, text);
}

/** @param {{name: string, registered: boolean}} me */
function ownName({ name, registered }) {
  return registered ? link(`player/${encodeURIComponent(name)}`, name) : el("bdi", {}, name);
}

function loginButtons() {
  const mayRegister = !state.me?.registered && state.server.registration;
  return [
    mayRegister && button("Register", () => registerDialog(), { class: "quiet" }),
    button("Log out", logOut, { class: "quiet" }),
  ];
}

function openMenu() {
  const links = places().map((place) => placeLink(place, null));
  const dialog = showDialog(
    state.me?.name ?? state.server.name,
    el("nav", { class: "places", "aria-label": "Menu" }, links),
    state.me && el("div", { class: "row even" }, loginButtons()),
  );
  dialog.addEventListener("click", (/** @type {MouseEvent} */ { target }) => {
    if (target instanceof Element && target.closest("a, button")) dialog.close();
  });
}
