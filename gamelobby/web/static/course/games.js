// @ts-check
// A version's games, each with why it ended, and the ways to try the bot now.

import { counted, orderDialog, section } from "../console/forms.js";
import { button, el, field, fill } from "../dom.js";
import { act, ask } from "../lobby.js";
import { displayName, resultText } from "../words.js";
import { isFrozen } from "./facts.js";

/** @import { Course, Desk, Game, Version } from "./types.js" */

const SHOWN = {
  losses: "Losses",
  "": "All games",
  test: "Test matches",
  baseline: "Against baselines",
  ranked: "Ranked games",
  trial: "The trial",
};
const KINDS = { trial: "trial", test: "test", baseline: "baseline", ranked: "" };

/**
 * @param {number} number The tournament's.
 * @param {number} match
 */
export const outputPath = (number, match) => `#/match/${match}/in/${number}`;

/**
 * @param {number} number The tournament's.
 * @param {number} match
 * @param {() => Promise<unknown>} done
 */
export function rerunDialog(number, match, done) {
  orderDialog(
    `Play match ${match} again?`,
    { label: "Play it again", submit: () => ask(`rerun ${number} ${match}`).then(done) },
    "Both matches of its pair are played again, with the same opening and dice. " +
      "The new results take the place of the old ones.",
  );
}

/** @param {Desk} desk */
export function gamesPanel({ number, student, reload }) {
  const options = Object.entries(SHOWN).map(([value, text]) => el("option", { value }, text));
  const only = el("select", { onchange: () => turnTo(1) }, options);
  const which = el("select", { onchange: () => turnTo(1) });
  const trying = el("div", { class: "row even" });
  const news = el("p", { class: "news", role: "status" });
  const list = el("ol", { class: "listing long" });
  const pager = el("div", { class: "row pager" });
  const filters = el("div", { class: "filters" }, field("Show", only), field("Of", which));
  const node = section(student ? "Games" : "My games", trying, news, filters, list, pager);
  let page = 1;
  let testsWaiting = 0;

  /** @param {number} wanted */
  function turnTo(wanted) {
    page = wanted;
    return reload();
  }

  /** @param {string} baseline */
  async function test(baseline) {
    if (!(await act(`test ${number} ${baseline}`))) return;
    only.value = "test";
    which.value = "";
    await turnTo(1);
  }

  async function spar() {
    const seated = await act(`spar ${number}`);
    if (seated) location.hash = `#/table/${seated.table}`;
  }

  /**
   * @param {Course} course
   * @param {Version[]} versions The latest first.
   */
  async function load(course, versions) {
    const playing = versions.find((each) => each.is_playing);
    const tried = versions.filter(({ status }) => status !== "waiting");
    node.hidden = !tried.length;
    if (node.hidden) return;
    const usual = playing ?? tried[0];
    const chosen = which.value;
    const choices = [usual, ...tried.filter((each) => each !== usual)].map((each) =>
      el("option", { value: each === usual ? "" : each.number }, `Version ${each.number}`),
    );
    fill(which, choices);
    which.value = chosen;
    if (which.selectedIndex < 0) which.value = "";

    const tests = course.baselines
      .filter(({ is_playing }) => is_playing)
      .map(({ name }) => button(`Test against ${name}`, () => test(name)));
    const mayTry = Boolean(playing) && !student && !isFrozen(course);
    fill(trying, mayTry && [button("Play against my bot", spar), tests]);

    const words = [
      student,
      only.value && `only=${only.value}`,
      `version=${which.value || usual.number}`,
    ];
    const line = `played ${number} ${words.filter(Boolean).join(" ")}`;
    const asked = page;
    /** @type {{games: Game[], waiting: number, page: number, pages: number}} */
    const reply = await ask(`${line} page=${page}`).catch((error) => {
      if (asked === 1) throw error;
      return ask(line); // The list has become shorter.
    });
    if (page !== asked) return; // The page was turned meanwhile, and that loads the list again.
    page = reply.page;
    testsWaiting = reply.waiting;
    fill(news, testsWaiting > 0 && `Waiting to be played: ${counted(testsWaiting, "test")}.`);
    const mayRerun = Boolean(student) && !isFrozen(course);
    const none = !reply.games.length && el("li", { class: "faint" }, "There are none yet.");
    fill(
      list,
      reply.games.map((game) => row(game, mayRerun)),
      none,
    );
    fill(
      pager,
      page > 1 && button("Newer", () => turnTo(page - 1), { class: "quiet" }),
      page < reply.pages && button("Older", () => turnTo(page + 1), { class: "quiet" }),
    );
  }

  /**
   * @param {Game} game
   * @param {boolean} mayRerun
   */
  function row(game, mayRerun) {
    const { match, kind, opponent, points } = game;
    const result = points === 1 ? "Beat" : points ? "Drew with" : "Lost to";
    const counts = kind === "ranked" || kind === "baseline";
    const again = { class: "quiet", "data-key": `again ${match}` };
    return el(
      "li",
      {},
      el(
        "div",
        {},
        el(
          "span",
          {},
          [`${result} `, el("b", {}, el("bdi", {}, displayName(opponent)))],
          KINDS[kind] && el("span", { class: "tag" }, KINDS[kind]),
        ),
        el("p", { class: "faint" }, `Match ${match}: ${why(game, student)}`),
      ),
      mayRerun && counts && button("Play again", () => rerunDialog(number, match, reload), again),
      el(
        "a",
        { class: "button quiet", href: outputPath(number, match), "data-key": match },
        "Replay",
      ),
    );
  }

  return { node, load, isWaiting: () => testsWaiting > 0 };
}

/**
 * @param {Game} game
 * @param {string} student
 */
function why({ seat, opponent, points, reason }, student) {
  const players = seat ? [opponent, student] : [student, opponent];
  const winner = points === 0.5 ? null : points ? seat : 1 - seat;
  const told = resultText({ winner, reason }, players, student ? null : seat);
  return told.why || "played to the end";
}
