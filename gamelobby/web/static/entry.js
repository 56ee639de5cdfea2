// The way in: as a guest, with an account, or only to watch.

import { newPasswordField } from "./account/password.js";
import { button, el, field, fill, form, link } from "./dom.js";
import { earlierLogin, enter, state } from "./lobby.js";
import { gameIcon } from "./words.js";

export function entryPage(isInvited) {
  const { guests, registration, join_password: isLocked, games } = state.server;
  const modes = { guest: guests && "Guest", login: "Log in", register: registration && "Register" };
  const tabs = el("div", { class: "tabs" });
  const secrets = el("div", { class: "stack" });
  const problem = el("p", { class: "problem", role: "alert" }, state.farewell);
  const name = el("input", {
    ...{ name: "name", required: true, maxlength: 24, autofocus: true },
    ...{ autocomplete: "username", autocapitalize: "off", spellcheck: "false" },
  });
  let mode;

  function choose(chosen) {
    mode = chosen;
    const tab = ([key, label]) =>
      label && button(label, () => choose(key), { "aria-pressed": String(key === mode) });
    const secret = (label, key, autocomplete) =>
      field(label, el("input", { name: key, type: "password", required: true, autocomplete }));
    fill(tabs, Object.entries(modes).map(tab));
    fill(
      secrets,
      mode === "login" && secret("Password or token", "password", "current-password"),
      mode === "login" && link("recover", "Forgot your password?"),
      mode === "register" && newPasswordField("New password", "password"),
      mode !== "login" && isLocked && secret("This server's join password", "knock", "off"),
    );
  }

  function attempt(...lines) {
    enter(...lines.filter(Boolean)).catch((refusal) => (problem.textContent = refusal.message));
  }

  function submit({ password = "", knock }) {
    // A space would start the password.
    const word = name.value.trim().replace(/\s+/g, "_");
    attempt(
      knock && `knock ${knock}`,
      `${mode === "register" ? mode : "login"} ${word} ${password}`,
    );
  }

  choose(guests ? "guest" : "login");
  const earlier = earlierLogin();
  const visitor = `guest-${Math.floor(1000 + 9000 * Math.random())}`;
  const comeBack = () =>
    enter(`resume ${earlier.token}`).catch(() => {
      name.value = earlier.name;
      choose(earlier.registered || !guests ? "login" : "guest");
      problem.textContent = "That login has ended. Enter again.";
    });
  const node = el(
    "div",
    { class: "entry" },
    el(
      "div",
      { class: "row icons" },
      games.slice(0, 6).map((game) => gameIcon(game.name)),
    ),
    el("h1", {}, isInvited ? "Come to the table" : "Take a seat"),
    el("p", { class: "faint" }, "Games for two, with people or bots."),
    el(
      "section",
      { class: "panel stack" },
      earlier && button(`Continue as ${earlier.name}`, comeBack),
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
    guests &&
      !isLocked &&
      button("Just look around", () => attempt(`login ${visitor}`), { class: "quiet" }),
  );
  return { node, title: "Welcome" };
}
