// @ts-check
// Handing in a version, and the verdict on the latest one.

import { orderForm, section } from "../console/forms.js";
import { checkbox } from "../dialogs.js";
import { el, fill } from "../dom.js";
import { askWithAttachments } from "../frame/transfer.js";
import { Chooser } from "./chooser.js";
import { isFrozen, ofEntrant } from "./facts.js";
import { failureView } from "./versions.js";

/** @import { Values } from "../console/types.js" */
/** @import { Course, Desk, Version } from "./types.js" */

const STARTERS = { python: "Python", java: "Java", cpp: "C++" };

/** @param {Desk} desk */
export function handingIn({ number, student, reload }) {
  const chooser = new Chooser(() => fill(form.querySelector(".problem")));
  const bar = el("progress", { hidden: true, "aria-label": "Sent" });
  const warning = el("p", { class: "news" });
  const repeat = el("p", { class: "news", role: "status" });
  const verdict = el("div", { class: "stack", role: "status" });
  /** @type {Course} */
  let course;
  let latestId = 0;

  /** @param {Values} values */
  async function submit({ late }) {
    const chosen = chooser.checked(course);
    const [account] = ofEntrant(course.teams, student) ?? [student];
    const line = ["submit", number, account, late && "late"].filter(Boolean).join(" ");
    fill(repeat);
    Object.assign(bar, { hidden: false, value: 0 });
    const known = latestId;
    const { version, message } = await askWithAttachments(line, chosen, (share) => {
      bar.value = share;
    }).finally(() => {
      bar.hidden = true;
    });
    chooser.clear();
    if (version.id === known) fill(repeat, message);
    await reload();
  }

  const form = orderForm(
    { label: "Hand in", submit },
    warning,
    chooser.node,
    student && checkbox("late", "It is a day late", "Otherwise it counts as on time."),
    bar,
  );
  const starters = Object.entries(STARTERS).map(([language, label]) =>
    el("a", { class: "button quiet", href: `starters/${language}-bot.zip`, download: true }, label),
  );
  const node = section(
    student ? `Hand in for ${student}` : "Hand in your bot",
    form,
    repeat,
    verdict,
    !student &&
      el("div", { class: "row starters" }, el("span", {}, "Download a starter:"), starters),
  );

  /**
   * @param {Course} latest
   * @param {Version[]} versions The latest first.
   */
  function show(latest, versions) {
    course = latest;
    latestId = versions[0]?.id ?? 0;
    form.hidden = isFrozen(course);
    fill(warning, !student && warningAbout(course));
    fill(verdict, versions.length > 0 && verdictOn(versions, course));
  }

  return { node, show };
}

/**
 * The server's clock decides, so nothing is refused here by this device's.
 * @param {Course} course
 */
function warningAbout({ deadline_ms: deadline, late_ms: late }) {
  if (!deadline || Date.now() <= deadline) return "";
  if (late && Date.now() <= late)
    return "The deadline has passed. A new version counts as late, and plays in place of your last.";
  return "The deadline has passed. Your teacher can give you an extension.";
}

/**
 * @param {Version[]} versions
 * @param {Course} course
 */
function verdictOn(versions, { runners, trials_waiting: waiting }) {
  const [latest] = versions;
  const playing = versions.find((each) => each.is_playing);
  /** @type {(mood: string, words: string, ...more: unknown[]) => HTMLElement} */
  const told = (mood, words, ...more) =>
    el("div", { class: `finding ${mood}` }, el("b", {}, `Version ${latest.number} ${words}`), more);
  if (latest.status === "waiting") {
    const others = waiting > 1 ? `${waiting} versions wait for theirs.` : "";
    const note = runners ? others : "No runner is connected just now. You need not wait here.";
    return told("", "is kept, and waits for its trial.", note && el("p", {}, note));
  }
  if (latest.status === "failed") {
    const note = playing && el("p", {}, `Version ${playing.number} plays on.`);
    return told("bad", "has failed its trial.", failureView(latest.message, latest.detail), note);
  }
  return latest.is_playing && told("good", "has passed its trial, and plays.");
}
