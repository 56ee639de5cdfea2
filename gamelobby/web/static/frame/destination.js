// @ts-check
// Where someone was going when they had to log in. `#/login/tournament/3` logs in, and goes on to
// `#/tournament/3`.

import { el } from "../dom.js";
import { keep, kept } from "./kept.js";

/** The address of this page without its `#/`, or of the page that a login here leads to. */
export function destination() {
  return location.hash.replace(/^#\/?(login(\/|$))?/, "");
}

/**
 * A link to the entry screen that comes back to this page after the login.
 * @param {string} label
 * @param {string} [kind] Its class.
 */
export function loginLink(label, kind) {
  return el("a", { href: `#/login/${destination()}`, class: kind, "data-key": label }, label);
}

/** The entry screen's link to the recovery of a password, which is only a detour. */
export function recoveryLink() {
  const onclick = () => keep("destination", destination());
  return el("a", { href: "#/recover", class: "recover", onclick }, "Forgot your password?");
}

/** Where to go on to once the password is recovered. */
export function destinationAfterRecovery() {
  return kept("destination", "") || "home";
}
