// @ts-check
// A player's home: what waits for them first, and then their past matches and their friends.

import { registerDialog } from "../dialogs.js";
import { button, el, fill, link } from "../dom.js";
import { ask, state } from "../lobby.js";
import { matches } from "../matches.js";
import { conversations } from "../people/conversations.js";
import { matchRow } from "../people/match-row.js";
import { openMenu, relate } from "../people/menu.js";
import { conversationRow } from "../people/messages.js";
import { profilePath } from "../people/name.js";
import { nameForm } from "../people/name-form.js";
import { offerRow, openOffers } from "../people/offers.js";
import { personRow } from "../people/person.js";
import { askRow } from "./challenges.js";
import { isSlowRequest } from "./clock-field.js";
import { isMyMove } from "./next.js";
import { alertSettings, holidaySettings } from "./settings.js";

/** @import { ChallengeEvent, LobbyEvent, MakePage } from "../frame/types.js" */
/** @import { Holiday, ListedMatch, MatchList, Offer, PlayerInfo, Whois } from "../people/types.js" */

const PAST_SHOWN = 5;
const CONVERSATIONS_SHOWN = 3;
const REFRESH_EVERY = 15_000;
/** Events that come within this time of one another lead to one refresh. */
const GATHER_MS = 200;

/** @type {MakePage} */
export function homePage({ render: renderSoon, every }) {
  if (!state.me) return { node: el("div"), title: "Home" };
  const { name } = state.me;
  const quietly = () => load().catch(() => {});
  const holiday = holidaySettings(quietly);
  const toRoom = link("", "Find a match");
  const allMatches = el("a", { href: profilePath(name) }, "All matches");
  const addFriend = nameForm("A member's name", "Add", (player) => relate("friend", player.name));
  const findPlayer = nameForm("Find a player", "Find", (player) =>
    player.name === name ? location.assign(profilePath(name)) : openMenu(player.name),
  );
  const register = button("Register", () => registerDialog());
  const panels = {
    due: panel("Your move"),
    asks: panel("Challenges"),
    waiting: panel("Their move"),
    idle: panel("Your matches", toRoom, el("p", { class: "faint" }, "None is being played.")),
    past: panel("Past matches", allMatches),
    messages: panel("Messages", link("messages", "All messages")),
    friends: panel("Friends", null, addFriend),
    find: panel("Challenge someone", null, findPlayer),
    guest: panel(
      "You are a guest",
      null,
      el("p", {}, "An account has friends, ratings and holidays, and messages wait for it."),
      state.server.registration && register,
    ),
    alerts: panel("When you are wanted", null, alertSettings()),
    holiday: panel("Holiday", null, holiday.node),
  };
  /** @type {Awaited<ReturnType<typeof gather>> | null} */
  let known = null;
  let timer = 0;
  let loads = 0;

  async function load() {
    const turn = ++loads;
    const gathered = await gather(name);
    if (turn === loads) known = gathered;
    renderSoon();
  }

  function render() {
    node.hidden = !known;
    if (!known) return;
    const { listed, challenges, offers, friends } = known;
    const live = listed.filter(({ result }) => !result);
    const rows = (/** @type {ListedMatch[]} */ some) => some.map((match) => matchRow(match, name));
    const invitations = state.asks.filter(({ type }) => type === "invited");
    panels.due.list(rows(live.filter(isMyMove)));
    panels.waiting.list(rows(live.filter((match) => !isMyMove(match))));
    panels.past.list(rows(listed.filter(({ result }) => result).slice(0, PAST_SHOWN)));
    panels.asks.list([
      ...[...invitations, ...challenges].map((asked) => askRow(asked, quietly)),
      ...offers.map((offer) => offerRow(offer, quietly)),
    ]);
    const talks = conversations().filter(
      ({ unread }, index) => unread || index < CONVERSATIONS_SHOWN,
    );
    panels.messages.list(talks.map((each) => conversationRow(each)));
    panels.friends.list(friends?.map((friend) => personRow(friend)) ?? [], Boolean(friends));
    panels.idle.list([], live.length === 0);
    panels.find.list([], true);
    panels.guest.list([], !friends);
    panels.alerts.list([], true);
    panels.holiday.list([], Boolean(known.holiday));
    if (known.holiday) holiday.show(known.holiday);
  }

  /** @param {(keyof typeof panels)[]} names */
  const column = (...names) =>
    el(
      "div",
      { class: "stack" },
      names.map((each) => panels[each].node),
    );
  const node = el(
    "div",
    { class: "columns home" },
    el("h1", { class: "unseen" }, "Home"),
    column("due", "asks", "idle", "waiting", "messages", "past"),
    column("friends", "find", "guest", "alerts", "holiday"),
  );
  every(REFRESH_EVERY, load);
  return {
    node,
    title: "Home",
    load,
    render,
    hear(event) {
      const hasRegistered = known && !known.friends && state.me?.registered;
      if (timer || !(changesHome(event) || hasRegistered)) return;
      timer = setTimeout(() => {
        timer = 0;
        quietly();
      }, GATHER_MS);
    },
    close: () => clearTimeout(timer),
  };
}

/** @param {LobbyEvent} event */
function changesHome(event) {
  if (event.type === "moved") return matches.get(event.table)?.seat !== null;
  return ["start", "turn", "over", "challenge", "presence", "related"].includes(event.type);
}

/**
 * @param {string} title
 * @param {HTMLElement | null} [beside] A link to more of the same.
 * @param {unknown[]} below
 */
function panel(title, beside = null, ...below) {
  const list = el("ul", { class: "rows" });
  const heading = el("header", { class: "row spread" }, el("h2", {}, title), beside);
  const node = el("section", { class: "panel", "aria-label": title }, heading, list, below);
  return {
    node,
    /** @type {(rows: HTMLElement[], isShown?: boolean) => void} */
    list(rows, isShown = rows.length > 0) {
      node.hidden = !isShown;
      fill(list, rows);
    },
  };
}

/** @param {string} name One's own. */
async function gather(name) {
  const isMember = state.me?.registered;
  const [listed, { challenges }, offers, friends, holiday] = await Promise.all([
    latestMatches(),
    /** @type {Promise<{challenges: ChallengeEvent[]}>} */ (ask("challenges")),
    ownOffers(name),
    /** @type {Promise<{players: PlayerInfo[]} | null>} */ (ifMember("friends")),
    /** @type {Promise<Holiday | null>} */ (ifMember("holiday")),
  ]);
  const typed = challenges.map((each) => ({ ...each, type: /** @type {const} */ ("challenge") }));
  return { listed, challenges: typed, offers, friends: friends?.players, holiday };

  /**
   * A login with a bot's token is refused these.
   * @param {string} line
   */
  async function ifMember(line) {
    if (!isMember) return null;
    return ask(line).catch((refusal) =>
      refusal.code === "not_allowed" ? null : Promise.reject(refusal),
    );
  }
}

/** All the live ones, which may fill several pages, and the latest that are over. */
async function latestMatches() {
  /** @type {ListedMatch[]} */
  const listed = [];
  for (let page = 1; ; page++) {
    /** @type {MatchList} */
    const reply = await ask(`matches page=${page}`);
    listed.push(...reply.matches);
    if (page >= reply.pages || listed.filter(({ result }) => result).length >= PAST_SHOWN)
      return listed;
  }
}

/**
 * @param {string} name One's own.
 * @returns {Promise<Offer[]>}
 */
async function ownOffers(name) {
  /** @type {Whois} */
  const { player } = await ask(`whois ${name}`);
  if (!player?.queued.some(isSlowRequest)) return [];
  return (await openOffers(Infinity)).offers.filter((offer) => offer.name === name);
}
