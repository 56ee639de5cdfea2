// @ts-check
// The page of private conversations: their list, and the one that is open.

import { chatLog, fillLog } from "../chat.js";
import { confirmDialog } from "../dialogs.js";
import { button, el, fill, link } from "../dom.js";
import { ask, state } from "../lobby.js";
import { composer } from "./composer.js";
import { conversations, conversationWith, deleteConversation, markRead } from "./conversations.js";
import { messagesPath, nameControl } from "./name.js";
import { nameForm } from "./name-form.js";
import { statusLine } from "./person.js";
import { whenText } from "./times.js";

/** @import { MakePage, PageTools } from "../frame/types.js" */
/** @import { Conversation, Whois } from "./types.js" */

const STATUS_EVERY = 10_000;

/** @type {MakePage} */
export function messagesPage(tools, name) {
  if (!state.me) return { node: el("div"), title: "Messages" };
  const list = el("ul", { class: "rows" });
  const open = name ? thread(tools, name) : null;
  const start = nameForm("Write to", "Write", ({ name: found }) => {
    location.hash = messagesPath(found);
  });
  const node = el(
    "div",
    { class: open ? "messages has-thread" : "messages" },
    el("section", { class: "panel stack inbox" }, el("h1", {}, "Messages"), start, list),
    open?.node ?? el("p", { class: "empty" }, "Only the two of you see a private conversation."),
  );
  document.addEventListener("visibilitychange", tools.render);
  return {
    node,
    title: "Messages",
    load: async () => open?.load(),
    render() {
      open?.render();
      const rows = conversations().map((each) => conversationRow(each, each.name === name));
      fill(list, rows.length ? rows : el("li", { class: "faint" }, "No conversations yet."));
    },
    hear(event) {
      if (event.type === "related") open?.load().catch(() => {});
    },
    close: () => document.removeEventListener("visibilitychange", tools.render),
  };
}

/**
 * @param {Conversation} conversation
 * @param {boolean} [isOpen]
 */
export function conversationRow({ name, lines, unread }, isOpen = false) {
  const { isMine, text, at } = lines[lines.length - 1];
  const attributes = { href: messagesPath(name), "aria-current": isOpen, "data-key": `to ${name}` };
  return el(
    "li",
    { class: "conversation" },
    el(
      "a",
      attributes,
      el("b", {}, el("bdi", {}, name)),
      unread > 0
        ? el("span", { class: "badge" }, unread, el("span", { class: "unseen" }, " unread"))
        : el("small", {}, whenText(at)),
      el("span", { class: "faint" }, isMine && "You: ", el("bdi", {}, text)),
    ),
  );
}

/**
 * @param {PageTools} tools
 * @param {string} name From the address, so it is anyone's text.
 */
function thread({ every }, name) {
  const lines = chatLog(`Conversation with ${name}`);
  const status = el("div");
  const remove = () =>
    confirmDialog("Delete this conversation from this browser?", "Delete", () => {
      deleteConversation(name);
      location.hash = "#/messages";
    });

  // A second word in the name would become the start of the message, and go to the first.
  const askAbout = (/** @type {string} */ verb, text = "") =>
    /^[^\s\p{C}]+$/u.test(name)
      ? ask(`${verb} ${name} ${text}`)
      : Promise.reject(new Error(`"${name}" cannot be a name.`));

  async function load() {
    if (name.startsWith("deleted:")) return;
    /** @type {Whois} */
    const whois = await askAbout("whois");
    const { player, registered } = whois;
    if (player && player.name !== name) return location.replace(messagesPath(player.name));
    const willWait = player?.status === "away" && registered && state.me?.registered;
    fill(status, statusLine(whois), willWait && el("small", {}, "Your messages wait for them."));
  }

  every(STATUS_EVERY, load);
  const back = link("messages", "‹");
  back.setAttribute("aria-label", "All conversations");
  const node = el(
    "section",
    { class: "panel thread" },
    el(
      "header",
      {},
      back,
      el("div", {}, el("h2", {}, nameControl(name)), status),
      button("Delete", remove, { class: "quiet" }),
    ),
    lines,
    composer(`Write to ${name} alone`, (text) => askAbout("tell", text)),
  );
  return {
    node,
    load,
    render() {
      if (!document.hidden) markRead(name);
      fillLog(lines, conversationWith(name)?.lines.map(bubble) ?? []);
    },
  };
}

/** @param {Conversation["lines"][number]} line */
function bubble({ isMine, text, at }) {
  return el(
    "li",
    { class: isMine && "mine" },
    isMine && el("span", { class: "unseen" }, "You: "),
    el("bdi", {}, text),
    el("small", {}, whenText(at)),
  );
}
