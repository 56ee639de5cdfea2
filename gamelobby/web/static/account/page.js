// @ts-check
// The account settings: a menu, and the chosen section. A phone shows one of the two at a time.

import { registerDialog } from "../dialogs.js";
import { button, el, fill, link } from "../dom.js";
import { state } from "../lobby.js";
import { botsSection } from "./bots.js";
import { dataSection } from "./data.js";
import { friendsSection } from "./friends.js";
import { devicesSection, passwordSection } from "./logins.js";
import { notificationsSection } from "./notifications.js";
import { panel } from "./parts.js";

/** @import { MakePage, PageTools } from "../frame/types.js" */
/** @import { Section } from "./types.js" */

/** @type {Record<string, [string, string, (tools: PageTools, code?: string) => Section]>} */
const SECTIONS = {
  password: ["Password", "Change it, and see how to recover it", passwordSection],
  devices: ["Devices", "Where you are logged in", devicesSection],
  notifications: ["Notifications", "Your address, and what it is told", notificationsSection],
  friends: ["Friends", "And those you ignore", friendsSection],
  bots: ["Bots and tokens", "Let a program play", botsSection],
  data: ["Your data", "Download it, or delete the account", dataSection],
};

/** @type {MakePage} */
export function accountPage(tools, tab, code) {
  const chosen = tab && Object.hasOwn(SECTIONS, tab) ? tab : null;
  const [title, , makeSection] = SECTIONS[chosen ?? "password"];
  const node = el("div", { class: `settings${chosen ? "" : " at-menu"}` });
  /** @type {Section | null} */
  let section = null;

  async function load() {
    if (!state.me?.registered) return void fill(node, guestPanel());
    if (!section) {
      section = makeSection(tools, code);
      const back = el("a", { href: "#/account", class: "back" }, "Account");
      const heading = el("header", {}, back, el("h1", {}, title));
      node.replaceChildren(menu(chosen), el("div", { class: "stack" }, heading, section.node));
    }
    await section.load?.().catch(refused);
  }

  // A login with a bot's token is an account's, but may change nothing of it.
  /** @param {Error & {code?: string}} refusal */
  function refused(refusal) {
    if (refusal.code !== "not_allowed") throw refusal;
    section?.node.replaceChildren(el("p", { class: "panel" }, refusal.message));
  }

  function render() {
    if (!section && state.online && state.me?.registered) load().catch(tools.fail);
  }

  return { node, title: chosen ? title : "Account", load, render };
}

/** @param {string | null} chosen */
function menu(chosen) {
  const links = Object.entries(SECTIONS).map(([key, [title, summary]]) =>
    el(
      "a",
      { href: `#/account/${key}`, "aria-current": key === chosen && "page" },
      el("b", {}, title),
      el("small", {}, summary),
    ),
  );
  return el("nav", { "aria-label": "Account" }, el("h1", {}, "Account"), links);
}

function guestPanel() {
  const gains =
    "With an account, the name stays yours. You can play rated matches, log in on several " +
    "devices, be told when it is your move, and own bots.";
  return el(
    "div",
    { class: "stack guest" },
    el("h1", {}, "Account"),
    panel(
      "You are a guest",
      gains,
      state.server.registration
        ? button("Keep my name", () => registerDialog(), { class: "primary" })
        : el("p", {}, "On this server, an operator makes the accounts."),
      link("unsubscribe", "Stop notifications with a code"),
    ),
  );
}
