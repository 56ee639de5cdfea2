// A panel of chat: the lobby's, or one table's.

import { el, fill } from "./dom.js";
import { ask, state } from "./lobby.js";
import { composer } from "./people/composer.js";
import { nameControl } from "./people/name.js";

export function chatPanel(table) {
  const lines = chatLog("Chat");
  const label = table ? "Say to this table" : "Say to everyone";
  const send = (text) => ask(table ? `#${table} say ${text}` : `shout ${text}`);
  const isHere = (chat) =>
    chat.scope === "table" ? chat.table === table : chat.scope === "server" || (!table && chat.scope === "lobby");
  const line = (chat) => {
    const rank = chat.scope === "server" && " (operator)";
    return el("li", {}, el("b", {}, nameControl(chat.from), rank), " ", el("bdi", {}, chat.text));
  };
  return {
    node: el("section", { class: "panel chat" }, el("h2", {}, "Chat"), lines, composer(label, send)),
    render: () => fillLog(lines, state.chat.filter(isHere).map(line)),
  };
}

// It goes to its end when it comes into sight, or a phone's keyboard makes it shorter.
export function chatLog(label) {
  const list = el("ol", { class: "lines", tabindex: 0, "aria-label": label, "aria-live": "polite" });
  new ResizeObserver(() => (list.scrollTop = list.scrollHeight)).observe(list);
  return list;
}

// It stays at its end, unless the reader has scrolled away from there.
export function fillLog(list, items) {
  const wasAtEnd = list.scrollHeight - list.scrollTop - list.clientHeight < 30;
  fill(list, items);
  if (wasAtEnd) list.scrollTop = list.scrollHeight;
}
