// @ts-check
// The fields for passwords. A new one can be shown, so its owner sees a slip before it locks them out.

import { el, field } from "../dom.js";

// The server reads a password of nothing but spaces as none.
const NOT_BLANK = { required: true, pattern: ".*\\S.*", title: "More than spaces" };

/**
 * @param {string} label
 * @param {string} name The key of the password among the form's values.
 * @returns {HTMLElement}
 */
export function newPasswordField(label, name) {
  const input = el("input", {
    ...{ name, type: "password", autocomplete: "new-password", ...NOT_BLANK },
    ...{ autocapitalize: "off", autocorrect: "off", spellcheck: "false" },
  });
  const show = el("input", {
    type: "checkbox",
    onchange: () => input.setAttribute("type", show.checked ? "text" : "password"),
  });
  // A form that is emptied clears the tick without a change event.
  input.addEventListener("input", () => show.checked || input.setAttribute("type", "password"));
  return el(
    "div",
    { class: "new-password" },
    field(label, input),
    el("label", { class: "check" }, show, el("span", {}, "Show what I type")),
  );
}

/**
 * The field `present`, for `identify`. The page asks for it even where the server would not, since
 * someone else may have sat down at a page that is logged in.
 * @param {string} label
 * @returns {HTMLElement}
 */
export function presentPasswordField(label) {
  const kind = { type: "password", autocomplete: "current-password" };
  return field(label, el("input", { name: "present", ...kind, ...NOT_BLANK }));
}
