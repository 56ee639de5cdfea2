// @ts-check
// The operator's console: its tabs, and the pane that the address asks for.

import { el, fill } from "../dom.js";
import { ask, state } from "../lobby.js";
import { classListsPane } from "./class-lists.js";
import { organisingPane } from "./organising.js";
import { peoplePane } from "./people.js";
import { reportsPane } from "./reports.js";
import { serverPane } from "./server.js";
import { tournamentPane } from "./tournament.js";

/** @import { MakePage } from "../frame/types.js" */
/** @import { MakePane } from "./types.js" */

const REFRESH_EVERY = 3000;
const TABS = {
  tournaments: "Tournaments",
  "class-lists": "Class lists",
  reports: "Reports",
  people: "People",
  server: "Server",
};
/** @type {Map<string, MakePane>} */
const PANES = new Map([
  ["tournaments", organisingPane],
  ["tournament", tournamentPane],
  ["class-lists", classListsPane],
  ["reports", reportsPane],
  ["people", peoplePane],
  ["server", serverPane],
]);

/** @type {MakePage} */
export function consolePage(tools, name = "tournaments", ...words) {
  const makePane = PANES.get(name);
  const pane = makePane?.({ ...tools, reload }, ...words);
  const current = name === "tournament" ? "tournaments" : name;
  const tabs = el("nav", { class: "tabs", "aria-label": "Console" });
  const body = el("div", { class: "stack", hidden: true }, tabs, pane?.node);

  /** The server says who is an operator, since that can change during a login. */
  async function load() {
    if (!pane) throw new Error("There is no such page.");
    const { reports, pages } = await ask("reports").catch((refusal) => {
      throw refusal.code === "not_allowed" ? new Error("The console is for operators.") : refusal;
    });
    const waiting = reports.length > 0 && `${reports.length}${pages > 1 ? "+" : ""}`;
    const links = Object.entries(TABS).map(([key, label]) =>
      el(
        "a",
        { href: `#/console/${key}`, "data-key": key, "aria-current": key === current && "page" },
        label,
        key === "reports" && waiting && el("span", { class: "badge" }, waiting),
      ),
    );
    fill(tabs, links);
    await pane.load();
    body.hidden = false;
  }

  /** After a lost connection the frame loads the page again, so that is no failure. */
  function reload() {
    return load().catch(
      (error) => error.code === "offline" || !node.isConnected || tools.fail(error),
    );
  }

  tools.every(REFRESH_EVERY, () => state.online && reload());
  const node = el("div", { class: "console stack" }, el("h1", {}, "Console"), body);
  return { node, title: "Console", load };
}
