// @ts-check
// What needs no login: setting a forgotten password, and stopping notifications.

import { el, fill, link, toast } from "../dom.js";
import { destinationAfterRecovery } from "../frame/destination.js";
import { enter, state } from "../lobby.js";
import { Wire } from "../wire.js";
import { actionForm, codeIn, oneWord, wordField } from "./parts.js";
import { newPasswordField } from "./password.js";

/** @import { MakePage } from "../frame/types.js" */

/** @type {MakePage} */
export function recoverPage(_, name, code) {
  const path = (/** @type {string} */ typed) => `recover/${encodeURIComponent(typed)}`;
  const nameField = wordField("Your name", "name", {
    ...{ value: name, maxlength: 24, autocomplete: "username", autofocus: !code },
  });
  const body = el("section", { class: "panel stack" });

  function askForName() {
    const hint = "A code for a new one goes to the address that your account has confirmed.";
    const haveCode = el("button", { type: "button", class: "quiet" }, "I have a code");
    haveCode.addEventListener("click", () => askForPassword("Give the code that was sent to you."));
    const form = actionForm({ label: "Send a code" }, sendCode, nameField);
    body.replaceChildren(el("p", {}, hint), form, haveCode);
  }

  /** @param {Record<string, string>} values */
  async function sendCode(values) {
    await askOnce(`recover ${oneWord(values.name)}`);
    history.replaceState(null, "", `#/${path(oneWord(values.name))}`);
    askForPassword(
      "If that account has a confirmed address, a code is on its way there. It works for an " +
        "hour. Open its link, or give the code here.",
    );
  }

  /** @param {string} hint */
  function askForPassword(hint) {
    const form = actionForm(
      { label: "Set the password" },
      setPassword,
      nameField,
      wordField("Code", "code", { value: code, autocomplete: "one-time-code" }),
      newPasswordField("New password", "password"),
    );
    const again = el("button", { type: "button", class: "quiet" }, "Ask for another code");
    again.addEventListener("click", askForName);
    body.replaceChildren(el("p", {}, hint), form, again);
    form.querySelector("input[name=code]:invalid")?.scrollIntoView({ block: "nearest" });
  }

  /** @param {Record<string, string>} values */
  async function setPassword(values) {
    const account = oneWord(values.name);
    await askOnce(`recover ${account} ${codeIn(values.code)} ${values.password}`);
    toast("Your password is changed.");
    location.replace(`#/${destinationAfterRecovery()}`);
    // The code is spent, so a login that fails must not look as if the form had.
    if (!state.me)
      enter(`login ${account} ${values.password}`).catch((/** @type {Error} */ refusal) =>
        toast(`Your password is changed. ${refusal.message}`),
      );
  }

  if (!state.server.notifications)
    fill(body, el("p", {}, "This server sends no mail. Ask an operator to reset your password."));
  else if (code) askForPassword("Your devices are then logged out. Your bots play on.");
  else askForName();
  return publicPage("Set a new password", body);
}

/** @type {MakePage} */
export function unsubscribePage(_, code) {
  const body = el("section", { class: "panel stack" });

  // It takes a press, since a mail server may open every link to check it.
  /** @param {Record<string, string>} values */
  async function stop(values) {
    await askOnce(`unsubscribe ${codeIn(code ?? values.code)}`);
    const done = "The address is forgotten, and gets no more notifications.";
    body.replaceChildren(el("p", { role: "status" }, done));
  }

  const effect = "The server forgets the address, which then cannot recover a password either.";
  body.append(
    el("p", {}, effect),
    actionForm(
      { label: "Stop all notifications" },
      stop,
      !code && wordField("The code at the end of a notification", "code"),
    ),
    link("account/notifications", "Choose which ones to get"),
  );
  return publicPage("Stop notifications", body);
}

/**
 * @param {string} title
 * @param {HTMLElement} body
 */
function publicPage(title, body) {
  const back = link("", state.me ? "Back to the room" : "Back to the entrance");
  const node = el("div", { class: "entry locked-out" }, el("h1", {}, title), body, back);
  return { node, title, isPublic: true };
}

/**
 * Asks on a connection of its own, since the page has none until someone enters.
 * @param {string} line
 */
async function askOnce(line) {
  const ignore = () => {};
  /** @type {Wire} */
  const wire = await new Promise((resolve, reject) => {
    const opening = new Wire({
      ...{ onEvent: ignore, onStall: ignore, onLag: ignore },
      onOpen: () => resolve(opening),
      onLost: () => reject(new Error("The server cannot be reached just now.")),
    });
    opening.open();
  });
  return wire.ask(line).finally(() => wire.close());
}
