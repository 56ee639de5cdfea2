// @ts-check
// The entry screen's word on a login that this browser still holds, from another tab or a closed one.

import { button, el } from "../dom.js";
import { earlierLogin, enter, forgetEarlierLogin } from "../lobby.js";
import { logOut } from "./logout.js";

/** @import { Me, Refusal } from "./types.js" */

/**
 * Null if the browser holds no login.
 * @param {(login: Me) => void} onEnded Called if the login turns out to work no more.
 */
export function earlierLoginPanel(onEnded) {
  /** @type {Me | null} */
  const login = earlierLogin();
  if (!login) return null;
  const problem = el("p", { class: "problem", role: "alert" });

  /** @param {string[]} settings */
  const resume = async (...settings) => {
    try {
      // Another tab may have logged out, or been put out, since this screen was drawn.
      if (earlierLogin()?.token === login.token) {
        await enter(...settings, `resume ${login.token}`);
        return true;
      }
    } catch (error) {
      const refusal = /** @type {Refusal} */ (error);
      problem.textContent = refusal.message;
      if (refusal.code !== "bad_credentials") return false;
      forgetEarlierLogin();
    }
    panel.remove();
    onEnded(login);
    return false;
  };
  // A quiet login leaves the messages that wait to their owner.
  const end = async () => (await resume("share quietly")) && logOut();

  const panel = el(
    "section",
    { class: "panel stack earlier" },
    el("p", {}, "This browser is still logged in."),
    problem,
    el(
      "div",
      { class: "row even" },
      button(`Continue as ${login.name}`, () => resume(), { class: "primary" }),
      button("Log out", end),
    ),
  );
  return panel;
}
