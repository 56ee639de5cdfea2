// @ts-check
// The tabs by which a phone shows one part of the room at a time. A wide screen shows it all.
//
// A part of the room names its tabs in `data-under`, and room.css does the hiding.

import { button, el, fill } from "../dom.js";
import { state } from "../lobby.js";

/** @import { LobbyEvent } from "../frame/types.js" */

const LABELS = { play: "Play", tables: "Tables", chat: "Chat", people: "People" };

export function roomTabs() {
  const node = el("div", {
    class: "tabs room-tabs",
    role: "group",
    "aria-label": "Parts of the room",
  });
  /** @type {Record<string, string | number>} */
  const counts = {};
  let unread = 0;
  node.dataset.chosen = "play";

  /** @param {string} tab */
  function choose(tab) {
    node.dataset.chosen = tab;
    if (tab === "chat") unread = 0;
    scrollTo(0, 0);
    render();
  }

  function render() {
    const tabs = Object.entries(LABELS).map(([tab, label]) => {
      const isNews = tab === "chat" && unread > 0;
      const count = isNews ? unread : counts[tab];
      const mark = count
        ? el("small", { class: isNews && "badge", "aria-hidden": true }, count)
        : null;
      return button([label, mark], () => choose(tab), {
        "aria-pressed": String(tab === node.dataset.chosen),
        "data-key": `tab ${tab}`,
      });
    });
    fill(node, tabs);
  }

  render();
  return {
    node,
    /** @type {(tab: keyof typeof LABELS, count: string | number) => void} */
    count(tab, count) {
      counts[tab] = count;
      render();
    },
    /** @param {LobbyEvent} event */
    hear(event) {
      const isNews =
        event.type === "chat" &&
        ["lobby", "server"].includes(event.scope) &&
        event.from !== state.me?.name;
      if (isNews && node.dataset.chosen !== "chat") unread++;
    },
  };
}
