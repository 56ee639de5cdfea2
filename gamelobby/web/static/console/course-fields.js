// @ts-check
// The fields for a hosted tournament's deadlines and limits, when it is opened and later.

import { isKnownZone } from "../contest/summary.js";
import { checkbox } from "../dialogs.js";
import { el } from "../dom.js";
import { inputField, oneWord } from "./forms.js";

/** @import { Course } from "../course/types.js" */
/** @import { Values } from "./types.js" */

/** Each has its label, and the server's default. */
const LIMITS = {
  memory: ["Memory, in MiB", 512],
  processes: ["Processes and threads", 64],
  disk: ["Disk, in MiB", 64],
  output: ["Output in a match, in KiB", 4096],
  upload: ["A submission's size, in MiB", 10],
  files: ["Files in a submission", 200],
  daily: ["Submissions in 24 hours", 30],
  baseline_games: ["Games against each baseline", 20],
  ladder_games: ["Games of a version on a ladder", 200],
};

/**
 * The fields are named lobby.NAME, since a game may have an option NAME.
 * @param {Course} [course] What they begin with.
 */
export function courseFields(course) {
  const zone = course?.zone ?? Intl.DateTimeFormat().resolvedOptions().timeZone;
  const zones = Intl.supportedValuesOf("timeZone").map((value) => el("option", { value }));
  /** @type {(label: string, name: string, ms: number | null | undefined, help: string) => Node} */
  const time = (label, name, ms, help) =>
    inputField(label, `lobby.${name}`, { type: "datetime-local", value: wallTime(ms, zone), help });
  const limits = Object.entries(LIMITS).map(([name, [label, usual]]) =>
    inputField(String(label), `lobby.${name}`, {
      type: "number",
      min: 1,
      value: course?.settings[name] ?? usual,
      required: true,
    }),
  );
  const ponder = "A bot may think in its opponent's time.";
  return [
    time("Deadline", "deadline", course?.deadline_ms, "Optional. It can be changed later."),
    time("Late work until", "late", course?.late_ms, "Optional. Without it, none is taken."),
    inputField("Time zone", "lobby.zone", { value: zone, required: true, list: "zones" }),
    el("datalist", { id: "zones" }, zones),
    el(
      "details",
      {},
      el("summary", {}, "Limits"),
      el(
        "div",
        { class: "stack" },
        limits,
        checkbox("lobby.ponder", "Pondering", ponder, course?.settings.ponder),
      ),
    ),
  ];
}

/**
 * What those fields hold, as the words of `arrange`.
 * @param {Values} values
 * @param {Course} course
 */
export function changedSettings(values, course) {
  const zone = oneWord(values["lobby.zone"], "A time zone");
  const times = Object.entries({ deadline: course.deadline_ms, late: course.late_ms })
    // A field has no seconds, so a time that was left alone is not sent back.
    .filter(([name, ms]) => zone !== course.zone || values[`lobby.${name}`] !== wallTime(ms, zone))
    .map(([name]) => `${name}=${values[`lobby.${name}`] || "off"}`);
  const limits = Object.keys(LIMITS).map((name) => `${name}=${values[`lobby.${name}`]}`);
  return [`zone=${zone}`, ...times, ...limits, `ponder=${values["lobby.ponder"] ?? "no"}`].join(
    " ",
  );
}

/**
 * As an input of the type datetime-local spells it.
 * @param {number | null | undefined} ms
 * @param {string} timeZone
 */
export function wallTime(ms, timeZone) {
  if (!(ms && isKnownZone(timeZone))) return "";
  // Swedish dates are those of ISO 8601.
  return new Date(ms).toLocaleString("sv", { timeZone }).slice(0, 16).replace(" ", "T");
}
