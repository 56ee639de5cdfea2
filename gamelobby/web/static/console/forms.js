// @ts-check
// The console's forms. A refusal is shown inside the form, which keeps what was typed.

import { showDialog } from "../dialogs.js";
import { el, field, form } from "../dom.js";
import { Refusal } from "../wire.js";

/** @import { Values } from "./types.js" */
/**
 * @typedef {object} Order
 * @property {string} label That of the button.
 * @property {(values: Values, node: HTMLFormElement) => Promise<unknown>} submit
 * @property {boolean} [isGrave] Whether it does harm, or cannot be undone.
 */

/** @param {string} message */
export const refusal = (message) => new Refusal({ code: "bad_argument", message, advice: "" });

/**
 * What was typed, as one word of a command. A second word would be taken for the next argument.
 * @param {string} typed
 * @param {string} what Such as "A name".
 */
export function oneWord(typed, what) {
  const word = typed.trim();
  if (!/^[^\s\p{Cc}]+$/u.test(word)) throw refusal(`${what} is one word, with no spaces.`);
  return word;
}

/**
 * @param {Order} order
 * @param {unknown[]} fields
 * @returns {HTMLFormElement}
 */
export function orderForm({ label, submit, isGrave }, ...fields) {
  const problem = el("p", { class: "problem", role: "alert" });
  /** @type {Order["submit"]} */
  const attempt = async (values, node) => {
    problem.textContent = "";
    try {
      await submit(values, node);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      problem.textContent = error.message;
    }
  };
  const send = el("button", { class: isGrave ? "primary danger" : "primary" }, label);
  return form(attempt, { class: "stack order" }, fields, problem, send);
}

/**
 * The dialog closes once the order has been carried out.
 * @param {string} title
 * @param {Order} order
 * @param {unknown[]} fields A string among them is a paragraph.
 */
export function orderDialog(title, order, ...fields) {
  /** @type {Order["submit"]} */
  const submit = (values, node) => order.submit(values, node).then(() => dialog.close());
  const parts = fields.map((part) => (typeof part === "string" ? el("p", {}, part) : part));
  const dialog = showDialog(title, orderForm({ ...order, submit }, parts));
}

/**
 * @param {string} label
 * @param {string} name
 * @param {Record<string, string | number | boolean>} [attributes] `help` goes under the input.
 * @returns {HTMLElement}
 */
export function inputField(label, name, { help, ...attributes } = {}) {
  const plain = { autocomplete: "off", autocapitalize: "none", spellcheck: "false" };
  const input = el("input", { name, ...plain, ...attributes });
  return field(label, [input, help && el("small", {}, help)]);
}

/**
 * @param {string} title
 * @param {unknown[]} children
 * @returns {HTMLElement}
 */
export function section(title, ...children) {
  return el(
    "section",
    { class: "panel stack", "aria-label": title },
    el("h2", {}, title),
    children,
  );
}

/**
 * @param {number} count
 * @param {string} one Such as "match".
 * @param {string} [many]
 */
export function counted(count, one, many = `${one}s`) {
  return `${count.toLocaleString("en")} ${count === 1 ? one : many}`;
}
