// @ts-check
// The line in which one types chat. What starts with a slash is an order, and is never said.

import { el, fill, form, toast } from "../dom.js";
import { ask } from "../lobby.js";
import { relate, report } from "./menu.js";

/** @typedef {{usage: string, run: (name: string, text: string) => Promise<unknown>}} Order */

/** @type {Order} */
const TELL = {
  usage: "/tell NAME TEXT",
  run: (name, text) =>
    ask(`tell ${name} ${text}`).then(() => toast(`Sent to ${name} alone. See Messages.`)),
};
/** @type {Map<string, Order>} */
const ORDERS = new Map([
  ["tell", TELL],
  ["msg", TELL],
  ["w", TELL],
  ["ignore", { usage: "/ignore NAME", run: (name) => relate("ignore", name) }],
  ["unignore", { usage: "/unignore NAME", run: (name) => relate("unignore", name) }],
  ["friend", { usage: "/friend NAME", run: (name) => relate("friend", name) }],
  ["unfriend", { usage: "/unfriend NAME", run: (name) => relate("unfriend", name) }],
  ["report", { usage: "/report NAME TEXT", run: report }],
]);
/** A slash, as any keyboard or a slip of the finger makes it, after anything that is unseen. */
const SLASH = /^[\s\p{C}]*[/\\／]\s*/u;

/**
 * @param {string} label Says who will hear.
 * @param {(text: string) => Promise<unknown>} say It rejects with the server's refusal.
 * @returns {HTMLElement}
 */
export function composer(label, say) {
  const problem = el("p", { class: "problem", role: "alert" });
  const input = el("input", {
    ...{ name: "text", maxlength: 500, required: true, autocomplete: "off", enterkeyhint: "send" },
    ...{ placeholder: label, "aria-label": label },
  });
  // The form is never busy. The line is emptied at once, and the next need not wait for the server.
  const submit = () => {
    const text = input.value.trim();
    if (!text) return;
    input.value = "";
    fill(problem);
    (SLASH.test(text) ? obey(text.replace(SLASH, "")) : say(text)).catch((refusal) => {
      fill(problem, refusal.message, input.value && [" Not sent: ", el("bdi", {}, text)]);
      input.value ||= text;
    });
  };
  // A press on Send leaves the focus in the line, so a phone's keyboard stays up.
  const onmousedown = (/** @type {Event} */ event) => event.preventDefault();
  const send = el("button", { onmousedown, "data-repeats": true }, "Send");
  return el("div", { class: "composer" }, problem, form(submit, { class: "row" }, input, send));
}

/** @param {string} line What follows the slash. */
async function obey(line) {
  const [, verb, name, text] = line.match(/^(\S*)\s*(\S*)\s*(.*)$/s) ?? [];
  const order = ORDERS.get(verb.toLowerCase());
  if (!order) {
    const usages = [...new Set(ORDERS.values())].map(({ usage }) => usage);
    throw new Error(`Nothing was sent. After a slash, these work: ${usages.join(", ")}.`);
  }
  if (!name || Boolean(text) !== order.usage.endsWith("TEXT"))
    throw new Error(`Nothing was sent. Type it as ${order.usage}.`);
  await order.run(name, text);
}
