// @ts-check
// How one gets into the account: its password, and the devices that are logged in.

import { button, el, fill, link, toast } from "../dom.js";
import { act, ask, renew, state } from "../lobby.js";
import { actionForm, dateText, item, panel } from "./parts.js";
import { newPasswordField, presentPasswordField } from "./password.js";

/** @import { PageTools } from "../frame/types.js" */
/** @import { Login, Notifying, Section } from "./types.js" */

const REFRESH_MS = 5000;
const SHORT = 8;

/** @returns {Section} */
export function passwordSection() {
  const recovery = el("div", { class: "stack" });

  /** @param {Record<string, string>} values */
  async function change({ present, password }) {
    await ask(`identify ${present}`);
    await ask(`password ${password}`, (/** @type {{token: string}} */ { token }) => {
      if (state.me) renew({ ...state.me, token });
    });
    const warning = password.length < SHORT ? " It is short, so it is easy to guess." : "";
    toast(`Your password is changed.${warning}`);
  }

  async function load() {
    /** @type {Notifying} */
    const { address, confirmed } = await ask("notify");
    const say = (/** @type {string} */ text) => el("p", {}, text);
    if (!state.server.notifications)
      fill(recovery, say("This server sends no mail, so ask an operator for a new one."));
    else if (confirmed)
      fill(
        recovery,
        say(`A code for a new one can be sent to ${address}.`),
        link(`recover/${encodeURIComponent(state.me?.name ?? "")}`, "I have forgotten it"),
      );
    else
      fill(
        recovery,
        say("You have no confirmed address, so only an operator could let you in again."),
        link("account/notifications", "Give an address"),
      );
  }

  // A password manager finds the entry to update by the hidden name.
  const owner = el("input", { hidden: true, autocomplete: "username", value: state.me?.name });
  const node = el(
    "div",
    { class: "stack" },
    panel(
      "Change your password",
      "Your other devices are then logged out. Your bots play on.",
      actionForm(
        { label: "Change password" },
        change,
        owner,
        presentPasswordField("Present password"),
        newPasswordField("New password", "password"),
      ),
    ),
    panel("If you forget it", "", recovery),
  );
  return { node, load };
}

/**
 * @param {PageTools} tools
 * @returns {Section}
 */
export function devicesSection({ every }) {
  const list = el("ul", { class: "items" });
  const endAll = button("Log out all others", () => end("others"), { hidden: true });

  /** @param {string} which A login's id, or "others". */
  async function end(which) {
    await act(`endlogin ${which}`);
    await load().catch(() => {}); // The next refresh tries again.
  }

  /** @param {Login} login */
  function line({ login, made_ms, addresses, is_this }) {
    const places = [...new Set(addresses)].map((each) =>
      each === "local" ? "the server's own machine" : each,
    );
    const where = places.length ? `Connected from ${places.join(", ")}` : "Not connected";
    const label = { "data-key": login, "aria-label": `End the login of ${dateText(made_ms)}` };
    return item(
      el("b", {}, is_this ? "This device" : "Another device"),
      `${where}. Logged in ${dateText(made_ms)}.`,
      !is_this && button("End", () => end(login), label),
    );
  }

  async function load() {
    /** @type {{logins: Login[]}} */
    const { logins } = await ask("logins");
    logins.sort((a, b) => Number(b.is_this) - Number(a.is_this) || b.made_ms - a.made_ms);
    fill(list, logins.map(line));
    endAll.hidden = logins.every((each) => each.is_this);
  }

  every(REFRESH_MS, load);
  const explanation = "End a login that you do not know, or one that you left on a shared machine.";
  return { node: panel("Your logins", explanation, list, endAll), load };
}
