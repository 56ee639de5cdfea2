// Dialogs: the terms of a match, a game's rules, an invitation, and a question.

import { newPasswordField } from "./account/password.js";
import { loadModule } from "./board.js";
import { button, el, field, form, select, toast } from "./dom.js";
import { clockField, isSlow } from "./home/clock-field.js";
import { act, ask, publish, renew, state, subscribe } from "./lobby.js";
import { inviteByName } from "./people/invite.js";
import { gameInfo } from "./words.js";

const OPPONENTS = {
  table: "Open a table, and invite someone",
  quick: "The next person who asks for the same",
  easy: "House bot: easy",
  medium: "House bot: medium",
  hard: "House bot: hard",
};

export function showDialog(title, ...children) {
  const close = button("Close", () => dialog.close(), { class: "quiet" });
  const heading = el("header", {}, el("h2", {}, title), close);
  const dialog = el(
    "dialog",
    { "aria-label": title, onclose: () => dialog.remove() },
    heading,
    children,
  );
  document.body.append(dialog);
  dialog.showModal();
  dialog.querySelector("input, select, .primary")?.focus();
  return dialog;
}

export function confirmDialog(question, label, action) {
  const agree = button(label, () => (dialog.close(), action()), { class: "primary" });
  const dialog = showDialog(question, el("div", { class: "row" }, agree));
  return dialog;
}

// `opponent` is a key of OPPONENTS. What a board.js prefers comes before the game's own defaults.
export async function findMatch(game, opponent, chosen = {}) {
  const options = { ...(await loadModule(game))?.defaults, ...chosen };
  if (!["table", "quick"].includes(opponent)) options.bot = opponent;
  const words = Object.entries(options).map(([name, value]) => `${name}=${value}`);
  const reply = await ask([opponent === "table" ? "create" : "play", game, ...words].join(" "));
  if (reply.table) location.hash = `#/table/${reply.table}`;
  else if (!state.queued.includes(reply.request)) state.queued.push(reply.request);
  publish();
}

export async function termsDialog(game) {
  const problem = el("p", { class: "problem", role: "alert" });
  const submit = ({ "lobby.opponent": opponent, ...values }) =>
    findMatch(game, opponent, chosenTerms(game, values)).then(
      () => dialog.close(),
      (refusal) => (problem.textContent = refusal.message),
    );
  const dialog = showDialog(
    gameInfo(game).title,
    form(
      submit,
      { class: "stack" },
      field("Opponent", select("lobby.opponent", OPPONENTS, "table")),
      await termsFields(game, clockField(), state.me.registered),
      problem,
      el("button", { class: "primary" }, "Start"),
    ),
  );
}

export async function termsFields(game, clock, mayBeRated) {
  const { options } = gameInfo(game);
  const preferred = (await loadModule(game))?.defaults ?? {};
  const own = el("div", { class: "stack" });
  let wasSlow = null;
  // What a board.js prefers, such as play in real time, is for two who sit at the board.
  const suitClock = () => {
    const isSlowNow = isSlow(clock.querySelector("select").value);
    if (isSlowNow === wasSlow) return;
    wasSlow = isSlowNow;
    for (const [index, option] of options.entries()) {
      const fresh = optionField(option, (isSlowNow ? null : preferred[option.name]) ?? option.default);
      if (!own.children[index]) own.append(fresh);
      else if (option.name in preferred) own.children[index].replaceWith(fresh);
    }
  };
  suitClock();
  return el(
    "div",
    { class: "stack", onchange: suitClock },
    clock,
    own,
    checkbox("private", "Private", "Only those with your link can see it."),
    mayBeRated && checkbox("rated", "Rated", "It needs two accounts."),
  );
}

// From a form's values for termsFields, the options. Each is one word.
export function chosenTerms(game, chosen) {
  for (const { name, kind } of gameInfo(game).options) {
    if (kind === "flag") chosen[name] ??= "no";
    chosen[name] = chosen[name].trim().replace(/\s+/g, ",");
  }
  return chosen;
}

export function optionField(option, value) {
  const { name, kind, help, low, high, choices } = option;
  const label = name[0].toUpperCase() + name.slice(1).replaceAll("_", " ");
  if (kind === "flag") return checkbox(name, label, help, value);
  let input = el("input", { name, value, autocomplete: "off" });
  if (kind === "number")
    input = el("input", { name, value, type: "number", min: low, max: high, required: true });
  if (kind === "choice")
    input = select(name, Object.fromEntries(choices.map((each) => [each, each])), value);
  return field(label, [input, el("small", {}, help)]);
}

export function checkbox(name, label, help, checked = false) {
  const input = el("input", { type: "checkbox", name, value: "yes", checked });
  return el("label", { class: "check" }, input, el("span", {}, label, " ", el("small", {}, help)));
}

export async function inviteDialog(table) {
  const reply = await act(`#${table} link`);
  if (!reply) return;
  const path = `#/table/${table}${reply.key ? `/${reply.key}` : ""}`;
  const explanation = "Whoever opens this link can take the free seat, or watch.";
  const dialog = linkDialog("Invite a friend", explanation, path);
  dialog.append(inviteByName(table));
  const stop = subscribe((event) => event.type === "start" && event.table === table && dialog.close());
  dialog.addEventListener("close", stop);
}

export function linkDialog(title, explanation, path) {
  const isLocal = ["localhost", "127.0.0.1", "[::1]"].includes(location.hostname);
  const base = (isLocal && state.server.url) || location.origin + location.pathname;
  const input = el("input", { value: base + path, readonly: true, "aria-label": "Link" });
  const copy = async () => {
    input.select();
    // Only a secure page has the clipboard.
    await (navigator.clipboard?.writeText(input.value) ?? document.execCommand("copy"));
    toast("The link is copied.");
  };
  const dialog = showDialog(
    title,
    el("p", {}, explanation),
    el("div", { class: "row" }, input, button("Copy", copy, { class: "primary" })),
    isLocal && !state.server.url && el("p", { class: "faint" }, LOCAL_ONLY),
  );
  input.select();
  return dialog;
}

const LOCAL_ONLY = "It works only on this computer. Start the server with --lan to let friends in.";

export function registerDialog() {
  const problem = el("p", { class: "problem", role: "alert" });
  const submit = ({ password }) =>
    ask(`register ${state.me.name} ${password}`, renew).then(
      () => (dialog.close(), publish()),
      (refusal) => (problem.textContent = refusal.message),
    );
  const dialog = showDialog(
    `Keep the name ${state.me.name}`,
    el("p", {}, "With an account, the name stays yours and you can play rated matches."),
    form(
      submit,
      { class: "stack" },
      newPasswordField("New password", "password"),
      problem,
      el("button", { class: "primary" }, "Register"),
    ),
  );
}
