// The way in: as a guest, with an account, or only to watch.

import { newPasswordField } from "./account/password.js";
import { button, el, field, fill, form } from "./dom.js";
import { recoveryLink } from "./frame/destination.js";
import { earlierLoginPanel } from "./frame/earlier-login.js";
import { enter, state } from "./lobby.js";
import { gameIcon } from "./words.js";

export function entryPage(isInvited, isStudent) {
  const { guests, registration, join_password: isLocked, games, welcome } = state.server;
  const modes = { guest: guests && "Guest", login: "Log in", register: registration && "Register" };
  const tabs = el("div", { class: "tabs" });
  const secrets = el("div", { class: "stack" });
  const problem = el("p", { class: "problem", role: "alert" }, state.farewell);
  const name = el("input", {
    ...{ name: "name", required: true, maxlength: 24, autofocus: true },
    ...{ autocomplete: "username", autocapitalize: "off", spellcheck: "false" },
  });
  const secret = (key, autocomplete) =>
    el("input", { name: key, type: "password", required: true, autocomplete });
  const password = field("Password or token", secret("password", "current-password"));
  const newPassword = newPasswordField("New password", "password");
  const knock = secret("knock", "off");
  const knockField = field("This server's join password", knock);
  const lookAround = button("Just look around", visit, { class: "quiet" });
  let mode;

  function choose(chosen) {
    mode = chosen;
    const tab = ([key, label]) =>
      label && button(label, () => choose(key), { "aria-pressed": String(key === mode) });
    fill(tabs, Object.entries(modes).map(tab));
    const fields = {
      guest: [isLocked && knockField],
      login: [password, recoveryLink()],
      register: [newPassword, isLocked && knockField],
    };
    secrets.replaceChildren(...fields[mode].filter(Boolean));
  }

  function attempt(...lines) {
    problem.textContent = "";
    return enter(...lines.filter(Boolean)).catch(
      (refusal) => (problem.textContent = refusal.message),
    );
  }

  function submit({ password = "", knock }) {
    // A space would start the password.
    const word = name.value.trim().replace(/\s+/g, "_");
    return attempt(
      knock && `knock ${knock}`,
      `${mode === "register" ? mode : "login"} ${word} ${password}`,
    );
  }

  function visit() {
    if (isLocked) choose("guest");
    if (isLocked && !knock.value) {
      problem.textContent = "Give the join password first. You need no name to look around.";
      return knock.focus();
    }
    const visitor = `guest-${Math.floor(1000 + 9000 * Math.random())}`;
    return attempt(isLocked && `knock ${knock.value}`, `login ${visitor}`);
  }

  function offerAgain(ended) {
    name.value = ended.name;
    choose(ended.registered || !guests ? "login" : "guest");
    problem.textContent = "That login has ended. Enter again.";
  }

  choose(guests && !isStudent ? "guest" : "login");
  const greeting = isStudent ? "Use the name and the token that your teacher gave you." : welcome;
  const node = el(
    "div",
    { class: "entry" },
    el(
      "div",
      { class: "row icons" },
      games.slice(0, 6).map((game) => gameIcon(game.name)),
    ),
    el("h1", {}, isInvited ? "Come to the table" : isStudent ? "Hand in your bot" : "Take a seat"),
    el("p", { class: "faint" }, greeting || "Games for two, with people or bots."),
    earlierLoginPanel(offerAgain),
    el(
      "section",
      { class: "panel stack" },
      tabs,
      form(
        submit,
        { class: "stack" },
        field("Your name", name),
        secrets,
        problem,
        el("button", { class: "primary" }, "Enter"),
      ),
    ),
    guests && !isStudent && lookAround,
  );
  return { node, title: "Welcome" };
}
