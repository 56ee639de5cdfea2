// @ts-check
// The field for a new password. Its owner can show it, and so see a slip before it locks them out.

import { el, field } from "../dom.js";

/**
 * @param {string} label
 * @param {string} name The key of the password among the form's values.
 * @returns {HTMLElement}
 */
export function newPasswordField(label, name) {
  const input = el("input", {
    ...{ name, type: "password", required: true, autocomplete: "new-password" },
    ...{ autocapitalize: "off", autocorrect: "off", spellcheck: "false" },
  });
  const show = el("input", {
    type: "checkbox",
    onchange: () => input.setAttribute("type", show.checked ? "text" : "password"),
  });
  return el(
    "div",
    { class: "new-password" },
    field(label, input),
    el("label", { class: "check" }, show, el("span", {}, "Show what I type")),
  );
}
