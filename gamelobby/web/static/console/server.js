// @ts-check
// The server as a whole: announcements, the doors, its rules, and its matches, live and old.

import { livePath, pairText } from "../contest/fixtures.js";
import { button, el, field, fill, link, toast } from "../dom.js";
import { act, ask } from "../lobby.js";
import { pager } from "../ratings.js";
import { gameInfo } from "../words.js";
import { counted, inputField, orderDialog, orderForm, refusal, section } from "./forms.js";

/** @import { TableInfo } from "../frame/types.js" */
/** @import { MakePane, Values } from "./types.js" */

const CLOSING = "Nobody new can enter and no match starts, but live matches are played out.";

/** @param {number} count */
const matchCount = (count) => counted(count, "match", "matches");

/** @type {MakePane} */
export function serverPane({ reload }, page = "1") {
  const doors = el("div", { class: "stack" });
  const live = el("div", { class: "stack" });

  async function load() {
    /** @type {[{closed: boolean, live_matches: number}, {tables: TableInfo[], page: number, pages: number}]} */
    const [{ closed, live_matches: left }, listed] = await Promise.all([
      ask("doors"),
      ask(`tables page=${Number(page) || 1}`),
    ]);
    const state = el("b", {}, closed ? "The doors are closed." : "The doors are open.");
    fill(
      doors,
      el("p", { role: "status" }, state, ` Live: ${matchCount(left)}, apart from slow ones.`),
      closed && el("p", { class: "faint" }, CLOSING, " A restart opens them."),
      el("div", { class: "row" }, closed ? openButton : closeButton),
    );
    const rows = listed.tables.filter(({ match }) => match !== null).map(matchRow);
    fill(
      live,
      el("ul", { class: "listing long" }, rows),
      pager("console/server", listed.page, listed.pages),
    );
  }

  const openButton = button("Open the doors", () => act("doors open").then(reload), {
    class: "primary",
  });
  const closeButton = button("Close the doors", () =>
    orderDialog(
      "Close the doors?",
      { label: "Close them", isGrave: true, submit: () => ask("doors closed").then(reload) },
      `${CLOSING} Everyone is told.`,
    ),
  );

  /** @param {TableInfo} info */
  function matchRow(info) {
    const match = Number(info.match);
    const attributes = { "data-key": match, "aria-label": `Abort match ${match}` };
    const about = el("p", { class: "faint" }, `${gameInfo(info.game).title}, match ${match}`);
    return el(
      "li",
      {},
      el("div", {}, link(livePath(info), pairText(info)), about),
      button("Abort", () => abortDialog(match, pairText(info)), attributes),
    );
  }

  /**
   * @param {number} match
   * @param {string} [pair] Its players, if they are known.
   */
  function abortDialog(match, pair) {
    const submit = async () => {
      await ask(`abort ${match}`);
      toast(`Match ${match} is aborted.`);
      await reload();
    };
    const effect = `${pair ?? "It"} ends with no winner, and is not rated.`;
    orderDialog(`Abort match ${match}?`, { label: "Abort", isGrave: true, submit }, effect);
  }

  const unlisted = orderForm(
    { label: "Abort it", submit: async ({ match }) => abortDialog(Number(match)) },
    inputField("A private or slow match, by its number", "match", {
      type: "number",
      min: 1,
      required: true,
    }),
  );
  const node = el(
    "div",
    { class: "halves" },
    el(
      "div",
      { class: "stack" },
      section("Announce", announcing()),
      section("Doors", doors),
      section("Rules", reloading()),
    ),
    el(
      "div",
      { class: "stack" },
      section("Live matches", live, unlisted),
      section("Old matches", pruning()),
    ),
  );
  return { node, load };
}

function announcing() {
  /** @type {(values: Values, node: HTMLFormElement) => Promise<void>} */
  const submit = async ({ text }, node) => {
    if (!text.trim()) throw refusal("There is nothing to announce.");
    await ask(`announce ${text}`);
    node.reset();
    toast("It is announced.");
  };
  const text = el("textarea", { name: "text", rows: 2, required: true });
  return orderForm({ label: "Announce", submit }, field("To everyone who is here", text));
}

function reloading() {
  const told = el("p", { role: "status" });
  const submit = async () => {
    fill(told);
    fill(told, (await ask("reload")).message);
  };
  const about = "If a game's own file has a new version, the server can offer it with no restart.";
  return orderForm({ label: "Reload the rules", submit }, el("p", { class: "faint" }, about), told);
}

function pruning() {
  /** @param {Values} values */
  const count = async ({ days }) => {
    const age = `${Number(days)}d`;
    const { matches } = await ask(`prune ${age}`);
    if (!matches) throw refusal("No such match is that old.");
    const submit = async () => {
      const deleted = await ask(`prune ${age} forever`);
      toast(`Deleted: ${matchCount(deleted.matches)}.`);
    };
    orderDialog(
      `Delete ${matchCount(matches)}?`,
      { label: "Delete for ever", isGrave: true, submit },
      "Their replays go too. This cannot be undone.",
    );
  };
  return orderForm(
    { label: "Count them", submit: count },
    el("p", { class: "faint" }, "You can delete those that are unrated and in no tournament."),
    inputField("Older than, in days", "days", {
      type: "number",
      min: 1,
      value: 365,
      required: true,
    }),
  );
}
