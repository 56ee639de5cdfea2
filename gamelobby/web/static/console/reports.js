// @ts-check
// The open reports, each with its chat and what can be done about it.

import { momentText } from "../contest/summary.js";
import { button, el, fill } from "../dom.js";
import { ask } from "../lobby.js";
import { nameControl } from "../people/name.js";
import { pager } from "../ratings.js";
import { orderDialog } from "./forms.js";
import { imposeButton } from "./sanctions.js";

/** @import { MakePane, Report } from "./types.js" */

/** @type {MakePane} */
export function reportsPane({ reload }, page = "1") {
  const node = el("div", { class: "stack" });

  async function load() {
    /** @type {{reports: Report[], page: number, pages: number}} */
    const reply = await ask(`reports page=${Number(page) || 1}`);
    if (reply.page > reply.pages) return location.replace(`#/console/reports/${reply.pages}`);
    const none = el("p", { class: "empty" }, "There are no open reports.");
    const cards = reply.reports.map(card);
    fill(node, cards.length ? cards : none, pager("console/reports", reply.page, reply.pages));
  }

  /** @param {Report} report */
  function card({ report, made_ms: made, reporter, accused, text, chat }) {
    const dismiss = () =>
      orderDialog(
        `Dismiss report ${report}?`,
        { label: "Dismiss", submit: () => ask(`dismiss ${report}`).then(reload) },
        "It is closed, and its chat is deleted.",
      );
    const lines = chat.map((line) => el("li", {}, line));
    return el(
      "article",
      { class: "panel stack report", "aria-label": `Report ${report}` },
      el(
        "header",
        {},
        el("h2", {}, nameControl(accused)),
        el("p", { class: "faint" }, "Reported by ", nameControl(reporter), `, ${momentText(made)}`),
      ),
      el("p", {}, text),
      lines.length
        ? el("ol", { "aria-label": "Their chat" }, lines)
        : el("p", { class: "faint" }, NO_CHAT),
      el(
        "div",
        { class: "row even" },
        imposeButton("mute", accused, reload),
        imposeButton("ban", accused, reload),
        el(
          "a",
          { class: "button", href: `#/console/people/${encodeURIComponent(accused)}` },
          "More",
        ),
        button("Dismiss", dismiss, { "data-key": `dismiss ${report}` }),
      ),
    );
  }

  return { node, load };
}

const NO_CHAT = "The server has no chat between the two.";
