// @ts-check
// A student's page of a hosted tournament. An organiser sees the same page of any entrant.

import { section } from "../console/forms.js";
import { summary } from "../contest/summary.js";
import { button, el, fill } from "../dom.js";
import { logOut } from "../frame/logout.js";
import { api, ask, state } from "../lobby.js";
import { changesPanel } from "./changes.js";
import { factList, fromNow } from "./facts.js";
import { gamesPanel } from "./games.js";
import { handingIn } from "./handing-in.js";
import { wholeList } from "./lists.js";
import { versionsPanel } from "./versions.js";

/** @import { Standings } from "../contest/types.js" */
/** @import { MakePage } from "../frame/types.js" */
/** @import { Course, Version } from "./types.js" */

const LOOK_EVERY = 1000;
/** While no trial or test is waited for. */
const LOOKS_TO_SKIP = 4;

/** @type {MakePage} */
export function coursePage({ every, fail }, word, named = "") {
  const number = Number(word);
  const student = named.replace(/\s/g, "_");
  const desk = { number, student, reload };
  const heading = el("header", { class: "summary" });
  const standing = el("p", { class: "news" });
  const facts = el("div");
  const handing = handingIn(desk);
  const history = versionsPanel(desk);
  const games = gamesPanel(desk);
  const changes = changesPanel(number, student);
  let looksToSkip = 0;
  let loading = Promise.resolve();

  async function look() {
    /** @type {[Course, Version[], Standings]} */
    const [course, versions, table] = await Promise.all([
      ask(`course ${number}`),
      wholeList(`versions ${number} ${student}`.trim(), "versions"),
      api(`tournaments/${number}/standings`),
    ]);
    const isGuest = !state.me?.registered;
    fill(heading, summary(course.info, "h1"));
    fill(standing, standingText(course, versions, table, student));
    fill(facts, factList(course, student));
    handing.show(course, versions);
    history.show(versions, course.zone, table.marks ?? []);
    guestNote.hidden = !isGuest;
    handing.node.hidden = history.node.hidden = isGuest;
    await Promise.all([games.load(course, versions), changes.load(course.zone)]);
    const isOnTrial = course.runners > 0 && versions.some(({ status }) => status === "waiting");
    looksToSkip = isOnTrial || games.isWaiting() ? 0 : LOOKS_TO_SKIP;
    node.hidden = false;
  }

  /** One look at a time, or a slow one could draw over a later one. */
  function load() {
    loading = loading.then(look, look);
    return loading;
  }

  /** After a lost connection the frame loads the page again, so that is no failure. */
  function reload() {
    return load().catch((error) => error.code === "offline" || !node.isConnected || fail(error));
  }

  const guestNote = section(
    "You are a guest",
    el("p", {}, "Log out, and then log in with the name and the token that your teacher gave you."),
    el("div", { class: "row" }, button("Log out", logOut)),
  );
  /** @type {(path: string, label: string) => HTMLElement} */
  const leadTo = (path, label) => el("a", { class: "button", href: `#/${path}` }, label);
  const node = el(
    "div",
    { class: "console course stack", hidden: true },
    heading,
    el(
      "div",
      { class: "row" },
      standing,
      leadTo(`tournament/${number}`, "Standings"),
      state.me?.operator && leadTo(`console/tournament/${number}`, "Manage"),
    ),
    el(
      "div",
      { class: "halves" },
      el("div", { class: "stack" }, guestNote, handing.node, section("The terms", facts)),
      el("div", { class: "stack" }, history.node, games.node, changes.node),
    ),
  );
  every(LOOK_EVERY, () => state.online && looksToSkip-- <= 0 && load());
  return {
    node,
    title: `Tournament ${number}`,
    load,
    hear(event) {
      if (event.type === "tournament" && event.tournament === number) looksToSkip = 0;
    },
  };
}

/**
 * @param {Course} course
 * @param {Version[]} versions
 * @param {Standings} table
 * @param {string} student
 */
function standingText({ is_archived, deadline_ms: deadline }, versions, { standings }, student) {
  const playing = versions.find((each) => each.is_playing);
  const row = standings.find(({ name }) => name === playing?.owner);
  const hasRank = row && row.wins + row.draws + row.losses > 0;
  const who = student ? `${student} is` : "You are";
  return [
    is_archived && "This tournament is archived.",
    hasRank && `${who} at rank ${row.rank} of ${standings.length}.`,
    !student && deadline && deadline > Date.now() && `The deadline is ${fromNow(deadline)}.`,
  ]
    .filter(Boolean)
    .join(" ");
}
