// @ts-check
// An entrant's versions: what became of each, and how their ratings have gone.

import { counted, section } from "../console/forms.js";
import { momentText } from "../contest/summary.js";
import { showDialog } from "../dialogs.js";
import { button, el, fill, toast } from "../dom.js";
import { downloadZip } from "../frame/transfer.js";
import { plot } from "../ratings.js";
import { points } from "../words.js";
import { sizeText } from "./facts.js";

/** @import { Mark } from "../contest/types.js" */
/** @import { Desk, Version } from "./types.js" */

const HASH_SHOWN = 8;
const STATES = {
  waiting: ["on trial", ""],
  good: ["passed", ""],
  failed: ["failed", "bad"],
  removed: ["removed", ""],
};

/** @param {Version} version */
export function stateTags({ status, is_playing, late_ms }) {
  const [text, mood] = is_playing ? ["plays", "good"] : STATES[status];
  return [
    el("span", { class: `tag ${mood}` }, text),
    late_ms > 0 && el("span", { class: "tag bad" }, "late"),
  ];
}

/**
 * @param {string} message The words after "It".
 * @param {string} detail
 */
export function failureView(message, detail) {
  return [
    message && el("p", {}, `It ${message}`),
    detail && el("pre", { class: "printed", tabindex: 0 }, detail),
  ];
}

/**
 * Buttons for what a version's line leaves out: why it failed, and its files.
 * @param {Version} version
 */
export function versionButtons({ id, owner, number, status, message, detail, size }) {
  const name = `${owner.replace(":", "-")}-v${number}.zip`;
  const save = () => downloadZip(id, name).catch((error) => toast(error.message));
  const explain = () =>
    showDialog("Why it failed", failureView(message, detail)).classList.add("wide");
  return [
    status === "failed" && button("Why", explain, { class: "quiet", "data-key": `why ${id}` }),
    size > 0 && button("Download", save, { class: "quiet", "data-key": `download ${id}` }),
  ];
}

/** @param {Version} version */
export function strengthText({ rating, games, baselines }) {
  const scores = baselines
    .filter((each) => each.games)
    .map((each) => `${points(each.points)} of ${each.games} against ${each.baseline}`);
  const rated =
    rating &&
    `Rating ${rating.rating} (${rating.low} to ${rating.high}) in ${counted(games, "game")}`;
  return [rated, ...scores].filter(Boolean).join(" · ");
}

/** @param {Desk} desk */
export function versionsPanel({ student }) {
  const chart = el("div", { class: "stack" });
  const list = el("ol", { class: "listing long" });

  /**
   * @param {Version[]} versions The latest first.
   * @param {string} zone
   * @param {Mark[]} marks
   */
  function show(versions, zone, marks) {
    const series = versions.toReversed().flatMap(({ rating, number }) => {
      if (!rating) return [];
      return {
        rating: rating.rating,
        deviation: (rating.high - rating.low) / 4,
        label: `v${number}`,
      };
    });
    fill(chart, series.length > 1 && plot(series, marks));
    const none = !versions.length && el("li", { class: "faint" }, "Nothing has been handed in.");
    fill(
      list,
      versions.map((version) => row(version, zone)),
      none,
    );
  }

  return { node: section(student ? "Versions" : "My versions", chart, list), show };
}

/**
 * @param {Version} version
 * @param {string} zone
 */
function row(version, zone) {
  const { number, name, made_ms, size, sha256 } = version;
  return el(
    "li",
    {},
    el(
      "div",
      {},
      el("span", {}, el("b", {}, `Version ${number}`), stateTags(version)),
      el(
        "p",
        { class: "faint" },
        [momentText(made_ms, zone), " · ", el("bdi", {}, name), ` · ${sizeText(size)} · `],
        el("code", { title: `SHA-256 ${sha256}` }, sha256.slice(0, HASH_SHOWN)),
      ),
      el("p", { class: "strength" }, strengthText(version)),
    ),
    el("div", { class: "row" }, versionButtons(version)),
  );
}
