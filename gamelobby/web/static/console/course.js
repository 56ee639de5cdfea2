// @ts-check
// What a hosted tournament adds to its pane: its terms, baselines, grades, runners and changes.

import { isOver, momentText } from "../contest/summary.js";
import { changesPanel } from "../course/changes.js";
import { factList, isFrozen, ofEntrant } from "../course/facts.js";
import { wholeList } from "../course/lists.js";
import { stateTags, strengthText, versionButtons } from "../course/versions.js";
import { linkDialog } from "../dialogs.js";
import { button, el, fill } from "../dom.js";
import { act, ask } from "../lobby.js";
import { CourseDialogs } from "./course-dialogs.js";
import { section } from "./forms.js";
import { gradesForm } from "./grades.js";
import { runnersPanel } from "./runners.js";

/** @import { Standing } from "../contest/types.js" */
/** @import { Course, Version } from "../course/types.js" */

/**
 * @param {number} number The tournament's.
 * @param {() => Promise<unknown>} reload
 */
export function courseParts(number, reload) {
  /** @type {Course} */
  let course;
  /** @type {Map<string, Version>} */
  let latestVersions;
  const dialogs = new CourseDialogs(() => course, reload);
  const terms = el("div", { class: "stack" });
  const baselines = el("ul", { class: "listing" });
  const points = el("ul", { class: "listing tight" });
  const grades = gradesForm(number);
  const runners = runnersPanel(reload);
  const changes = changesPanel(number);
  /** @type {(label: string, action: () => void) => HTMLElement} */
  const changing = (label, action) => el("div", { class: "row" }, button(label, action));
  const controls = {
    terms: changing("Deadlines and limits", () => dialogs.arrange()),
    baselines: changing("Add a baseline", () => dialogs.addBaseline()),
    points: changing("Set the points", () => dialogs.setPoints()),
    teams: changing("Make a team", () => dialogs.makeTeam()),
  };

  async function load() {
    /** @type {[Course, Version[]]} */
    const [found, versions] = await Promise.all([
      ask(`course ${number}`),
      wholeList(`versions ${number} *`, "versions"),
    ]);
    course = found;
    latestVersions = new Map(versions.map((version) => [version.owner, version]));
    for (const control of Object.values(controls)) control.hidden = isFrozen(course);
    // Points and baselines have sections of their own here.
    fill(terms, factList({ ...course, points: "", baselines: [] }));
    /** @param {string} text */
    const none = (text) => el("li", { class: "faint" }, text);
    const rules = course.points.split("; ").map((rule) => el("li", {}, rule));
    fill(points, course.points ? rules : none("No points are given yet."));
    fill(
      baselines,
      course.baselines.length ? course.baselines.map(baseline) : none("There are none."),
    );
    grades.hidden = !course.points;
    await Promise.all([runners.load(course), changes.load(course.zone)]);
  }

  /** @param {Version} version */
  function baseline(version) {
    const { name, is_playing, id } = version;
    const attributes = {
      class: "quiet",
      "data-key": `remove ${id}`,
      "aria-label": `Remove ${name}`,
    };
    const remove = () => dialogs.removeBaseline(name);
    return el(
      "li",
      {},
      el(
        "div",
        {},
        el("span", {}, el("b", {}, el("bdi", {}, name)), stateTags(version)),
        el("p", { class: "strength" }, strengthText(version)),
      ),
      el(
        "div",
        { class: "row" },
        versionButtons(version),
        is_playing && !isFrozen(course) && button("Remove", remove, attributes),
      ),
    );
  }

  /**
   * An entrant's row, with their latest version.
   * @param {Standing} row
   * @param {Node | false} withdraw
   */
  function entrant({ name, withdrawn }, withdraw) {
    const { zone, teams, extensions } = course;
    const version = latestVersions.get(name);
    const [team, until] = [ofEntrant(teams, name), ofEntrant(extensions, name)];
    const facts = [
      team?.join(", "),
      version
        ? `Version ${version.number}, ${momentText(version.made_ms, zone)}`
        : "Nothing handed in",
      until && `extension to ${momentText(until, zone)}`,
    ];
    /** @type {(label: string, action: () => void) => HTMLElement} */
    const control = (label, action) => {
      const spoken = `${label}: ${name}`;
      return button(label, action, { class: "quiet", "data-key": spoken, "aria-label": spoken });
    };
    const href = `#/course/${number}/of/${encodeURIComponent(name)}`;
    return el(
      "li",
      { class: "student" },
      el(
        "div",
        {},
        el(
          "span",
          {},
          el("a", { href, "data-key": href }, el("bdi", {}, name)),
          withdrawn && el("span", { class: "tag" }, "withdrawn"),
          version && stateTags(version),
        ),
        el("p", { class: "faint" }, facts.filter(Boolean).join(" · ")),
        version && el("p", { class: "strength" }, strengthText(version)),
      ),
      !isFrozen(course) &&
        el(
          "div",
          { class: "row" },
          control("Extension", () => dialogs.extend(name)),
          team && control("Team", () => dialogs.makeTeam(name)),
          withdraw,
        ),
    );
  }

  /** For the row of buttons at the top. */
  function mainControls() {
    const { info, is_archived, deadline_ms, late_ms } = course;
    const invite = () =>
      linkDialog(
        "The students' page",
        "Each logs in there with their name and token, and hands in their bot.",
        `#/course/${number}`,
      );
    const isTaking = !isOver(info) && (late_ms ?? deadline_ms ?? Infinity) > Date.now();
    const reopen = () => act(`archive ${number} off`).then(reload);
    return [
      !isFrozen(course) && button("Link for students", invite),
      isTaking && button("Close now", () => dialogs.closeNow()),
      isOver(info) && !is_archived && button("Archive", () => dialogs.archive()),
      is_archived && button("Reopen for appeals", reopen),
      button("Copy for another class", () => dialogs.copy()),
    ];
  }

  return {
    load,
    entrant,
    mainControls,
    isFrozen: () => isFrozen(course),
    teamControl: controls.teams,
    setup: [
      section("The terms", terms, controls.terms),
      section("Baselines", baselines, controls.baselines),
      section("Grades", points, controls.points, grades),
      runners.node,
    ],
    changes: changes.node,
  };
}
