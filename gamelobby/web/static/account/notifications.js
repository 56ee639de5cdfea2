// @ts-check
// The address at which a member is notified: giving it, confirming it, and what it is told.

import { confirmDialog } from "../dialogs.js";
import { button, el, fill, toast } from "../dom.js";
import { act, ask } from "../lobby.js";
import { actionForm, codeIn, item, oneWord, panel, wordField } from "./parts.js";
import { presentPasswordField } from "./password.js";

/** @import { PageTools } from "../frame/types.js" */
/** @import { Notifying, Section } from "./types.js" */

const REFRESH_MS = 3000;
const KINDS = {
  turn: "It is my move in a slow match",
  clock: "My slow clock is running low",
  challenge: "I am challenged to a slow match",
  message: "A message or an invitation waits for me",
  tournament: "A tournament of mine starts",
};

/**
 * @param {PageTools} tools
 * @param {string} [linkedCode] The code in the link that was sent to the address.
 * @returns {Section}
 */
export function notificationsSection({ every }, linkedCode) {
  const node = el("div", { class: "stack" });
  const ticks = Object.keys(KINDS).map((kind) =>
    el("input", { type: "checkbox", name: kind, onchange: choose }),
  );
  /** @type {Notifying | null} */
  let shown = null;

  /** @param {Notifying} now */
  function show(now) {
    // The forms are left alone while the address stands, so that nothing typed is lost.
    if (now.address !== shown?.address || now.confirmed !== shown.confirmed)
      node.replaceChildren(...panels(now));
    for (const tick of ticks) tick.checked = now.kinds.includes(tick.name);
    shown = now;
  }

  /** @param {Notifying} now */
  function panels(now) {
    const canNotify = now.mail || now.services.length > 0;
    const offer = canNotify
      ? addressPanel(now, show)
      : panel("No notifications", "This server sends none. Its operator can set up mail.");
    if (now.address === null) return [offer];
    const status = el(
      "span",
      { class: `tag ${now.confirmed ? "good" : "bad"}` },
      now.confirmed ? "confirmed" : "not confirmed",
    );
    const line = item([el("b", {}, now.address), " ", status], null, button("Remove", remove));
    const address = el("ul", { class: "items" }, line);
    if (!now.confirmed) {
      const wait = "A code is on its way there. Open its link, or give the code here.";
      const code = wordField("Code", "code", { autocomplete: "one-time-code" });
      const form = actionForm({ label: "Confirm" }, (values) => confirm(values.code), code);
      return [panel("Your address", wait, address, form), offer];
    }
    const labels = Object.values(KINDS).map((text, index) =>
      el("label", { class: "check" }, ticks[index], el("span", {}, text)),
    );
    const when = "Only a low clock is told while you are here. What comes together is sent as one.";
    return [
      panel("Your address", "", address),
      panel("Tell me when", when, el("div", {}, labels)),
      offer,
    ];
  }

  /** @param {string} typed */
  async function confirm(typed) {
    show(await ask(`confirm ${codeIn(typed)}`));
    toast("Your address is confirmed.");
  }

  /** @param {Event} event */
  async function choose({ target }) {
    if (!(target instanceof HTMLInputElement)) return;
    const reply = await act(`notifying ${target.name} ${target.checked ? "on" : "off"}`);
    if (reply) shown = reply;
    target.checked = Boolean(shown?.kinds.includes(target.name));
  }

  function remove() {
    confirmDialog(
      "Remove the address? It could then no longer recover your password.",
      "Remove it",
      () => act("notify off", show),
    );
  }

  async function load() {
    show(await ask("notify"));
    if (!linkedCode) return;
    const code = linkedCode;
    // A wrong code counts against the connection, so neither a reload nor a login repeats it.
    linkedCode = undefined;
    history.replaceState(null, "", "#/account/notifications");
    await confirm(code).catch((/** @type {Error} */ refusal) => toast(refusal.message));
  }

  // The link may be opened in another tab, or on another device.
  every(REFRESH_MS, () => shown?.address && !shown.confirmed && load());
  fill(node, el("p", { class: "faint" }, "Loading…"));
  return { node, load };
}

/**
 * @param {Notifying} now
 * @param {(now: Notifying) => void} show
 */
function addressPanel({ address, confirmed, mail, services }, show) {
  /** @param {Record<string, string>} values */
  async function send(values) {
    await ask(`identify ${values.present}`);
    /** @type {Notifying} */
    const reply = await ask(`notify ${oneWord(values.address)}`);
    show(reply);
    if (reply.address) toast(`A code is on its way to ${reply.address}.`);
  }

  const label = services.length ? "Address" : "E-mail address";
  const ways = [
    mail && "an e-mail address",
    services.length > 0 && `an address that begins with ${services.join(" or ")}`,
  ];
  const form = actionForm(
    { label: "Send a code", kind: address ? "" : "primary" },
    send,
    wordField(label, "address", { inputmode: mail ? "email" : "url", autocomplete: "email" }),
    services.length > 0 && el("small", {}, `Give ${ways.filter(Boolean).join(", or ")}.`),
    presentPasswordField("Your password"),
  );
  if (address && confirmed)
    return panel("Use another address", "Nothing is sent until you have confirmed it.", form);
  if (address) return panel("No code has come?", "Give the address again, or another.", form);
  const gains =
    "Be told of your move in a slow match, a challenge or a message. The address also lets " +
    "you back in if you forget your password. No other player sees it.";
  return panel("Get notifications", gains, form);
}
