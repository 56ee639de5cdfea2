// @ts-check
// What a teacher is asked before a hosted tournament is changed.

import { Chooser } from "../course/chooser.js";
import { ofEntrant } from "../course/facts.js";
import { el, field, select } from "../dom.js";
import { askWithAttachments, askWithFile } from "../frame/transfer.js";
import { ask } from "../lobby.js";
import { changedSettings, courseFields, wallTime } from "./course-fields.js";
import { inputField, oneWord, orderDialog, refusal } from "./forms.js";

/** @import { Course } from "../course/types.js" */
/** @import { Values } from "./types.js" */

const BASELINES = {
  easy: "House bot: easy",
  medium: "House bot: medium",
  hard: "House bot: hard",
  own: "A bot of my own",
};
const EXAMPLE = "60 for 70% against medium\n40 for rank\n-10% for each day late";
const OTHER_RULES =
  "Other rules: up to 30 for 70% against hard; 10 for running; 5 for top 3; 5 for top 25%; " +
  "-5 for late. A house bot that you name becomes a baseline.";

export class CourseDialogs {
  #latest;
  #done;

  /**
   * @param {() => Course} latest
   * @param {() => Promise<unknown>} done Called once the server has agreed.
   */
  constructor(latest, done) {
    this.#latest = latest;
    this.#done = done;
  }

  get #number() {
    return this.#latest().info.tournament;
  }

  /**
   * @param {string} verb
   * @param {string} rest What follows the tournament's number.
   */
  async #order(verb, rest) {
    await ask(`${verb} ${this.#number} ${rest}`);
    await this.#done();
  }

  arrange() {
    const course = this.#latest();
    /** @param {Values} values */
    const submit = async (values) => this.#order("arrange", changedSettings(values, course));
    orderDialog("Deadlines and limits", { label: "Save", submit }, courseFields(course));
  }

  addBaseline() {
    const chooser = new Chooser();
    const own = el(
      "fieldset",
      { class: "stack", hidden: true, disabled: true },
      inputField("Its name", "name", { required: true }),
      chooser.node,
      el("small", {}, "No student can fetch its files. It replaces a baseline of the same name."),
    );
    const kind = select("kind", BASELINES, "medium");
    kind.addEventListener("change", () => {
      own.hidden = own.disabled = kind.value !== "own";
    });
    /** @param {Values} values */
    const submit = async ({ kind, name }) => {
      const line = `baseline ${this.#number} ${kind === "own" ? oneWord(name, "A name") : kind}`;
      if (kind === "own") await askWithAttachments(line, chooser.checked(this.#latest()));
      else await askWithFile(line);
      await this.#done();
    };
    orderDialog(
      "Add a baseline",
      { label: "Add it", submit },
      "Every version meets it, and points can be given for a score against it.",
      field("Opponent", kind),
      own,
    );
  }

  /** @param {string} name */
  removeBaseline(name) {
    orderDialog(
      `Remove the baseline ${name}?`,
      { label: "Remove it", isGrave: true, submit: () => this.#order("baseline", `${name} off`) },
      "If points are given for a score against it, set the points again.",
    );
  }

  setPoints() {
    const attributes = { name: "rules", rows: 5, required: true, placeholder: EXAMPLE };
    const rules = el("textarea", attributes, this.#latest().points.replaceAll("; ", "\n"));
    /** @param {Values} values */
    const submit = async ({ rules }) => {
      if (!rules.trim()) throw refusal("Give at least one rule.");
      await this.#order("points", rules.trim().replace(/\s*\n\s*/g, "; "));
    };
    orderDialog(
      "Set the points",
      { label: "Save", submit },
      field("Rules, one on each line", rules),
      el("small", {}, OTHER_RULES),
    );
  }

  /** @param {string} name */
  extend(name) {
    const { zone, extensions, deadline_ms: deadline } = this.#latest();
    orderDialog(
      `An extension for ${name}`,
      { label: "Save", submit: ({ until }) => this.#order("extend", `${name} ${until || "off"}`) },
      inputField("Their deadline", "until", {
        type: "datetime-local",
        value: wallTime(ofEntrant(extensions, name) ?? deadline, zone),
        help: `In ${zone}. Their late deadline moves with it. Empty it to take the extension back.`,
      }),
    );
  }

  /** @param {string} [team] One whose members are to be changed. */
  makeTeam(team = "") {
    /** @param {Values} values */
    const submit = async ({ name, members }) =>
      this.#order("team", `${oneWord(name, "A team's name")} ${members}`);
    orderDialog(
      team ? `Change the team ${team}` : "Make a team",
      { label: "Save", submit },
      "Its members share their versions, their rank and their grade. Make it before they hand in.",
      inputField("The team's name", "name", { value: team, required: true }),
      inputField("Members", "members", {
        value: team && this.#latest().teams[team].join(" "),
        required: true,
        help: "Their accounts, with spaces between them.",
      }),
    );
  }

  closeNow() {
    orderDialog(
      "Close it now?",
      { label: "Close it", submit: () => this.#order("arrange", "deadline=now late=off") },
      "The deadline becomes now, with no late work, but extensions stand. " +
        "It is over once the remaining games are played.",
    );
  }

  archive() {
    orderDialog(
      "Archive the tournament?",
      { label: "Archive it", submit: () => this.#order("archive", "on") },
      "All of it can still be read, but nothing changes until you reopen it.",
    );
  }

  copy() {
    const submit = async () => {
      const { info } = await ask(`copy ${this.#number}`);
      location.hash = `#/console/tournament/${info.tournament}`;
    };
    orderDialog(
      "Copy it for another class?",
      { label: "Copy it", submit },
      "The copy has its game, limits, baselines and points, but no entrants or deadlines.",
    );
  }
}
