// A panel of chat: the lobby's, or one table's.

import { el, fill, form } from "./dom.js";
import { act, state } from "./lobby.js";

export function chatPanel(table) {
  const lines = el("ol", { class: "lines", role: "log", tabindex: 0, "aria-label": "Chat" });
  const label = table ? "Say to this table" : "Say to everyone";
  const input = el("input", {
    ...{ name: "text", maxlength: 500, required: true, autocomplete: "off" },
    ...{ placeholder: label, "aria-label": label },
  });
  const send = async ({ text }) => {
    input.value = "";
    if (!(await act(table ? `#${table} say ${text}` : `shout ${text}`))) input.value ||= text;
  };
  const isHere = (chat) =>
    chat.scope === "table" ? chat.table === table : !table || chat.scope !== "lobby";
  const line = (chat) => {
    const to = { private: ` to ${chat.to}`, server: " (operator)" }[chat.scope] ?? "";
    return el("li", {}, el("b", {}, el("bdi", {}, chat.from), to), " ", el("bdi", {}, chat.text));
  };
  return {
    node: el(
      "section",
      { class: "panel chat" },
      el("h2", {}, "Chat"),
      lines,
      form(send, { class: "row" }, input, el("button", {}, "Send")),
    ),
    render: () => fillLog(lines, state.chat.filter(isHere).map(line)),
  };
}

// It stays at its end, unless the reader has scrolled away from there.
export function fillLog(list, items) {
  const wasAtEnd = list.scrollHeight - list.scrollTop - list.clientHeight < 30;
  fill(list, items);
  if (wasAtEnd) list.scrollTop = list.scrollHeight;
}
