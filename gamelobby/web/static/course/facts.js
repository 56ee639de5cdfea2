// @ts-check
// A hosted tournament's terms in words: its deadlines, limits, baselines and points.

import { momentText } from "../contest/summary.js";
import { el } from "../dom.js";

/** @import { Course } from "./types.js" */

/** @param {Course} course */
export const isFrozen = ({ is_archived, info }) => is_archived || info.status === "stopped";

/**
 * An entrant may be called "constructor", which every object has.
 * @template T
 * @param {Record<string, T>} byName
 * @param {string} name
 */
export const ofEntrant = (byName, name) => (Object.hasOwn(byName, name) ? byName[name] : null);

/** @param {number} bytes */
export function sizeText(bytes) {
  const unit = bytes < 1 << 10 ? 0 : bytes < 1 << 20 ? 1 : 2;
  const count = Math.ceil((10 * bytes) / 1024 ** unit) / 10;
  return `${count} ${[bytes === 1 ? "byte" : "bytes", "KiB", "MiB"][unit]}`;
}

/** @param {number} ms */
export function fromNow(ms) {
  const minutes = (ms - Date.now()) / 60_000;
  const hours = minutes / 60;
  const words = new Intl.RelativeTimeFormat("en");
  if (Math.abs(hours) >= 48) return words.format(Math.trunc(hours / 24), "day");
  if (Math.abs(minutes) >= 120) return words.format(Math.trunc(hours), "hour");
  if (Math.abs(minutes) >= 1) return words.format(Math.trunc(minutes), "minute");
  return minutes > 0 ? "in under a minute" : "just now";
}

/** @param {Course} course */
function limitsText({ settings, info }) {
  const { memory, processes, disk, output, ponder } = settings;
  return (
    `${info.options.clock}, one core, ${memory} MiB of memory, ${processes} processes, ` +
    `${disk} MiB of disk and ${output} KiB of output. ` +
    (ponder ? "It may think in its opponent's time." : "It is frozen off its turn.")
  );
}

/**
 * @param {Course} course
 * @param {string} [student] The entrant whom an organiser looks at.
 * @returns {HTMLElement}
 */
export function factList(course, student = "") {
  const extension = ofEntrant(course.extensions, student);
  const { zone, settings } = course;
  /** @param {number} ms */
  const moment = (ms) => [
    momentText(ms, zone),
    el("span", { class: "faint" }, ` (${fromNow(ms)})`),
  ];
  const baselines = course.baselines.filter(({ is_playing }) => is_playing);
  const facts = {
    Deadline: course.deadline_ms ? moment(course.deadline_ms) : "None",
    "Late work until": course.late_ms && moment(course.late_ms),
    Extension: extension && moment(extension),
    Team: (student ? ofEntrant(course.teams, student) : course.team)?.join(", "),
    Points: course.points.replaceAll("; ", "\n"),
    Baselines: baselines.map(({ name }) => name).join(", "),
    "A bot gets": limitsText(course),
    "A version": `Up to ${settings.upload} MiB in ${settings.files} files. At most ${settings.daily} are taken in 24 hours.`,
  };
  const rows = Object.entries(facts).map(
    ([term, text]) => Boolean(text) && el("div", {}, el("dt", {}, term), el("dd", {}, text)),
  );
  return el("dl", { class: "terms" }, rows);
}
