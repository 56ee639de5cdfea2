// @ts-check
// The pieces from which the account's screens are built.

import { el, field, form } from "../dom.js";

/** @typedef {Node | string | false | null | undefined} Child */

/**
 * A panel with a heading, and a sentence on what it is for.
 * @param {string} title
 * @param {string} explanation
 * @param {(Child | Child[])[]} children
 * @returns {HTMLElement}
 */
export function panel(title, explanation, ...children) {
  return el(
    "section",
    { class: "panel stack", "aria-label": title },
    el("h2", {}, title),
    explanation && el("p", { class: "faint" }, explanation),
    children,
  );
}

/**
 * A form that shows a refusal above its button, and is emptied only once `submit` has succeeded.
 * @param {{label: string, kind?: string}} action The button's text, and its class.
 * @param {(values: Record<string, string>) => Promise<unknown>} submit
 * @param {(Child | Child[])[]} fields
 * @returns {HTMLFormElement}
 */
export function actionForm({ label, kind = "primary" }, submit, ...fields) {
  const problem = el("p", { class: "problem", role: "alert" });
  /** @param {Record<string, string>} values */
  const send = (values) => {
    problem.textContent = "";
    return submit(values).then(
      () => node.reset(),
      (/** @type {Error} */ refusal) => {
        problem.textContent = refusal.message;
      },
    );
  };
  const go = el("button", { class: kind }, label);
  const node = form(send, { class: "stack action-form" }, fields, problem, go);
  return node;
}

/**
 * A field for a name, a label, a code or an address. Read its value with `oneWord`.
 * @param {string} label
 * @param {string} name
 * @param {Record<string, string | number | boolean | undefined>} [attributes]
 */
export function wordField(label, name, attributes) {
  const input = el("input", {
    ...{ name, required: true, autocomplete: "off" },
    ...{ autocapitalize: "off", autocorrect: "off", spellcheck: "false", ...attributes },
  });
  return field(label, input);
}

/**
 * On the wire, a space would begin the command's next argument.
 * @param {string} typed
 */
export function oneWord(typed) {
  const word = typed.trim().replace(/\s+/g, "_");
  if (!word) throw new Error("That is only spaces.");
  return word;
}

/**
 * The code in what was pasted, which may be the whole line or link from a notification.
 * @param {string} pasted
 */
export function codeIn(pasted) {
  const words = pasted.trim().split(/[\s/]/);
  return oneWord(words.at(-1) ?? "");
}

/**
 * One line of a list: what it is, a remark under that, and its controls.
 * @param {Child | Child[]} title
 * @param {Child | Child[]} remark
 * @param {Child[]} controls
 */
export function item(title, remark, ...controls) {
  return el(
    "li",
    {},
    el("div", { class: "about" }, el("div", {}, title), remark && el("small", {}, remark)),
    el("div", { class: "row" }, controls),
  );
}

/** @param {number} ms */
export function dateText(ms) {
  return new Date(ms).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
}

/** @type {Record<string, string>} */
const STATUSES = {
  away: "Not connected",
  idle: "Connected",
  waiting: "Waiting for an opponent",
  watching: "Watching a match",
  seated: "At a table",
  playing: "Playing",
};

/** @param {{status: string}} player */
export const statusText = ({ status }) => STATUSES[status] ?? status;
