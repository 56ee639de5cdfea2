// @ts-check
// Running one tournament: its start and end, its entrants, and its matches.

import { fixtureList } from "../contest/fixtures.js";
import { isOver, summary, takesEntries } from "../contest/summary.js";
import { outputPath, rerunDialog } from "../course/games.js";
import { button, el, fill, link, toast } from "../dom.js";
import { act, api, ask } from "../lobby.js";
import { nameControl } from "../people/name.js";
import { pager } from "../ratings.js";
import { courseParts } from "./course.js";
import { inputField, oneWord, orderForm, section } from "./forms.js";
import { TournamentDialogs } from "./tournament-dialogs.js";

/** @import { Crosstable, Fixture, Results, Standing, Standings, TournamentInfo } from "../contest/types.js" */
/** @import { MakePane, Values } from "./types.js" */

const MOST_PAGES_OF_PEOPLE = 10;

/** @param {TournamentInfo} info */
export function mayEnrolIn(info) {
  // Late work may come even when one of these is over.
  if (info.hosted && ["ladder", "round-robin"].includes(info.format))
    return info.status !== "stopped";
  const hasRoundsToPair = info.format === "swiss" && info.round < (info.rounds ?? 0);
  return takesEntries(info) || (hasRoundsToPair && !isOver(info));
}

/** @param {TournamentInfo} info */
const mayReplay = ({ format, status, decided, hosted }) =>
  !hosted && format !== "ladder" && status !== "stopped" && decided > 0;

/** @type {MakePane} */
export function tournamentPane({ reload }, word, page = "1") {
  const number = Number(word) || 0;
  const path = `tournaments/${number}`;
  const heading = el("header", { class: "summary" });
  const controls = el("div", { class: "row even" });
  const news = el("p", { class: "news", role: "status" });
  const entrants = el("ul", { class: "listing long" });
  const fixtures = el("div", { class: "stack" });
  const course = courseParts(number, reload);
  const halves = el("div", { class: "halves" });
  /** @type {Standings} */
  let latest;
  const dialogs = new TournamentDialogs(
    () => latest,
    (text = "") => {
      news.textContent = text;
      if (text) news.scrollIntoView({ block: "nearest" });
      return reload();
    },
  );

  /** @type {(values: Values, node: HTMLFormElement) => Promise<void>} */
  const enrol = async ({ name }, node) => {
    await ask(`enrol ${number} ${oneWord(name, "A name")}`);
    toast(`${name.trim()} is enrolled.`);
    node.reset();
    await reload();
  };
  const whom = el("div");
  const enrolling = el(
    "div",
    { class: "stack" },
    orderForm({ label: "Enrol", submit: enrol }, whom),
    el("p", {}, link(`console/class-lists/${number}`, "Make accounts from a class list")),
  );

  async function load() {
    /** @type {[Standings, Crosstable, Results]} */
    const [table, { live }, results] = await Promise.all([
      api(`${path}/standings`),
      api(`${path}/crosstable`),
      api(`${path}/results?page=${Number(page) || 1}`),
    ]);
    const { info, standings } = table;
    const connected = isOver(info) || info.hosted ? null : await connectedNames();
    if (info.hosted) await course.load();
    if (!halves.children.length) layOut(info);
    latest = table;
    fill(heading, summary(info, "h2"));
    fill(controls, mainControls(info));
    enrolling.hidden = !mayEnrolIn(info) || (info.hosted && course.isFrozen());
    fill(
      entrants,
      standings
        .toSorted((a, b) => a.name.localeCompare(b.name))
        .map((row) => entrant(row, info, connected)),
      !standings.length && el("li", { class: "faint" }, "Nobody has entered yet."),
    );
    fill(
      fixtures,
      fixtureList(
        results.results,
        live,
        (fixture) => (info.hosted ? rerunButton(fixture) : replayButton(fixture, table)),
        info.hosted ? (match) => outputPath(number, match) : undefined,
      ),
      pager(`console/tournament/${number}`, results.page, results.pages),
    );
  }

  /** @param {TournamentInfo} info */
  function layOut({ hosted }) {
    const label = hosted ? "An account" : "An account, or a guest who is here";
    whom.append(inputField(label, "name", { required: true }));
    const people = section("Entrants", enrolling, entrants, hosted && course.teamControl);
    const matches = section("Matches", fixtures);
    if (!hosted) return halves.append(people, matches);
    fixtures.classList.add("long");
    halves.append(
      el("div", { class: "stack" }, course.setup),
      el("div", { class: "stack" }, people, course.changes, matches),
    );
  }

  /** @param {TournamentInfo} info */
  function mainControls(info) {
    /** @type {(label: string, action: string, kind?: string) => HTMLElement} */
    const order = (label, action, kind) => {
      const send = async () => {
        if (await act(`tournament ${number} ${action}`)) news.textContent = "";
        await reload();
      };
      return button(label, send, { class: kind });
    };
    const isOpen = info.status === "open";
    const unschedule = () => act(`unschedule ${number}`).then(reload);
    const mayStart = isOpen && !(info.hosted && info.format === "ladder");
    return [
      info.hosted && course.mainControls(),
      mayStart && order("Start now", "start", info.hosted ? undefined : "primary"),
      info.status === "running" && order("Pause", "pause"),
      info.status === "paused" && order("Resume", "resume", "primary"),
      isOpen &&
        !info.hosted &&
        button(info.starts_ms ? "Reschedule" : "Schedule", () => dialogs.schedule()),
      isOpen && info.starts_ms && button("Unschedule", unschedule),
      isOpen && button("Add a book", () => dialogs.addBook()),
      mayReplay(info) && button("Play matches again", () => dialogs.replayMany()),
      button("Rename", () => dialogs.rename()),
      !isOver(info) && button("Stop", () => dialogs.stop(), { class: "danger" }),
    ];
  }

  /**
   * @param {Standing} row
   * @param {TournamentInfo} info
   * @param {Set<string> | null} connected
   */
  function entrant(row, info, connected) {
    const { name, withdrawn } = row;
    const isAway = !withdrawn && connected?.has(name) === false;
    const attributes = { class: "quiet", "data-key": name, "aria-label": `Withdraw ${name}` };
    const withdraw =
      !withdrawn && !isOver(info) && button("Withdraw", () => dialogs.withdraw(name), attributes);
    if (info.hosted) return course.entrant(row, withdraw);
    return el(
      "li",
      {},
      el(
        "div",
        { class: "entrant" },
        nameControl(name),
        withdrawn && el("span", { class: "tag" }, "withdrawn"),
        isAway && el("span", { class: "tag bad" }, "away"),
      ),
      withdraw,
    );
  }

  /**
   * @param {Fixture} fixture
   * @param {Standings} table
   */
  function replayButton(fixture, { info, standings }) {
    const isPast = info.format === "knockout" && fixture.round < info.round;
    const isOut = standings.some((row) => row.withdrawn && fixture.players.includes(row.name));
    if (!mayReplay(info) || !fixture.reason || !fixture.players[1] || isPast || isOut) return false;
    const attributes = { class: "quiet", "data-key": `again ${fixture.number}` };
    return button("Play again", () => dialogs.replayPairing(fixture), attributes);
  }

  /** @param {Fixture} fixture */
  function rerunButton({ match }) {
    if (!match || course.isFrozen()) return false;
    const attributes = { class: "quiet", "data-key": `again ${match}` };
    return button("Play again", () => rerunDialog(number, match, reload), attributes);
  }

  const views = el(
    "div",
    { class: "row even" },
    el("a", { class: "button quiet", href: `#/tournament/${number}` }, "Standings"),
    el("a", { class: "button quiet", href: `#/projector/${number}` }, "Projector"),
  );
  const node = el(
    "div",
    { class: "stack" },
    el("section", { class: "panel stack" }, heading, controls, news, views),
    halves,
  );
  return { node, load };
}

/** Null in a crowd, which would take too many pages to list. */
async function connectedNames() {
  /** @type {Set<string>} */
  const names = new Set();
  for (let page = 1, pages = 1; page <= pages; page++) {
    const reply = await ask(`who page=${page}`);
    pages = reply.pages;
    if (pages > MOST_PAGES_OF_PEOPLE) return null;
    for (const { name, status } of reply.players) if (status !== "away") names.add(name);
  }
  return names;
}
