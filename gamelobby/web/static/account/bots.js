// @ts-check
// The two ways to let a program play: as a bot with a name of its own, or as oneself with a token.

import { confirmDialog, showDialog } from "../dialogs.js";
import { button, el, field, fill, toast } from "../dom.js";
import { act, ask, state } from "../lobby.js";
import { nameControl } from "../people/name.js";
import { deleteDialog } from "./data.js";
import { actionForm, dateText, item, oneWord, panel, statusText, wordField } from "./parts.js";
import { setWatchedToken } from "./watched-bot.js";

/** @import { PageTools } from "../frame/types.js" */
/** @import { ListedPlayer, Section } from "./types.js" */
/** @typedef {{label: string, made_ms: number}} Token */

const REFRESH_MS = 5000;

/**
 * @param {PageTools} tools
 * @returns {Section}
 */
export function botsSection({ every }) {
  const [bots, tokens] = [el("ul", { class: "items" }), el("ul", { class: "items" })];
  const refresh = () => load().catch(() => {}); // The next refresh tries again.

  /**
   * @param {string} command
   * @param {string} title
   */
  async function makeToken(command, title) {
    tokenDialog(title, (await ask(command)).token);
    await refresh();
  }

  /** @param {Record<string, string>} values */
  async function makeBot(values) {
    const name = oneWord(values.name);
    // For a bot that one has, the same command would end its token and disconnect it.
    /** @type {{player: ListedPlayer | null}} */
    const { player } = await ask(`whois ${name}`);
    if (player && player.owner === state.me?.name)
      throw new Error(`You have a bot called ${player.name} already.`);
    await makeToken(`bot ${name}`, `The token of ${name}`);
  }

  /** @param {Record<string, string>} values */
  async function makeOwnToken({ label, use = "play" }) {
    await makeToken(`token ${oneWord(label)} ${use}`, `The token ${oneWord(label)}`);
  }

  /** @param {ListedPlayer} bot */
  function botLine(bot) {
    const { name } = bot;
    const replace = () =>
      confirmDialog(
        `Give ${name} a new token? Its old one stops working, and it is disconnected.`,
        "Replace the token",
        () =>
          makeToken(`bot ${name}`, `The token of ${name}`).catch(({ message }) => toast(message)),
      );
    return item(
      nameControl(name),
      statusText(bot),
      button("New token", replace, named(`New token for ${name}`)),
      button("Delete", () => deleteDialog(name, refresh), named(`Delete ${name}`, "danger")),
    );
  }

  /** @param {Token} token */
  function tokenLine({ label, made_ms }) {
    const revoke = () =>
      confirmDialog(`Revoke ${label}? A program that uses it is disconnected.`, "Revoke it", () =>
        act(`revoke ${label}`).then(refresh),
      );
    return item(
      el("b", {}, el("bdi", {}, label)),
      `Made ${dateText(made_ms)}`,
      button("Revoke", revoke, named(`Revoke ${label}`, "danger")),
    );
  }

  async function load() {
    /** @type {[{players: ListedPlayer[]}, {tokens: Token[]}]} */
    const [owned, made] = await Promise.all([ask("bots"), ask("tokens")]);
    fill(bots, owned.players.map(botLine));
    fill(tokens, made.tokens.map(tokenLine));
  }

  every(REFRESH_MS, load);
  const organise = el(
    "label",
    { class: "check" },
    el("input", { type: "checkbox", name: "use", value: "organise" }),
    el("span", {}, "It may also run tournaments"),
  );
  const node = el(
    "div",
    { class: "stack" },
    panel(
      "Your bots",
      "A bot is a player with its own name and ratings, and is marked as yours.",
      bots,
      actionForm(
        { label: "Make a bot" },
        makeBot,
        wordField("Name of a new bot", "name", { maxlength: 24 }),
      ),
    ),
    panel(
      "Your tokens",
      "A program with a token plays as you, for your ratings. It cannot change your account.",
      tokens,
      actionForm(
        { label: "Make a token", kind: "" },
        makeOwnToken,
        wordField("Label of a new token", "label", { maxlength: 24 }),
        state.me?.operator && organise,
      ),
    ),
  );
  return { node, load };
}

/**
 * The attributes of a button of which each line has one.
 * @param {string} label
 * @param {string} [kind]
 */
function named(label, kind) {
  return { "aria-label": label, "data-key": label, class: kind };
}

/**
 * @param {string} title
 * @param {string} token
 */
function tokenDialog(title, token) {
  const input = el("input", { value: token, readonly: true, class: "secret" });
  async function copy() {
    input.select();
    // Only a secure page has the clipboard, and its user may have denied it.
    const isCopied = await navigator.clipboard?.writeText(token).then(
      () => true,
      () => false,
    );
    const isDone = isCopied || document.execCommand("copy");
    said.textContent = isDone ? "It is copied." : "It is selected, for you to copy.";
  }
  function watch() {
    setWatchedToken(token);
    location.hash = "#/bot";
  }
  const said = el("p", { role: "status" }, "It is shown only now, so copy it.");
  showDialog(
    title,
    said,
    field("Token", input),
    el("p", { class: "faint" }, "Your program reads it from the variable GAMELOBBY_TOKEN."),
    el(
      "div",
      { class: "row even" },
      button("Copy", copy, { class: "primary" }),
      button("Watch it play", watch),
    ),
  );
  input.select();
}
