// @ts-check
// The runners that play a hosted tournament's bots, and tokens for more of them.

import { showDialog } from "../dialogs.js";
import { button, el, fill } from "../dom.js";
import { ask } from "../lobby.js";
import { counted, inputField, oneWord, orderDialog, section } from "./forms.js";

/** @import { Course } from "../course/types.js" */
/** @import { Values } from "./types.js" */

/** The label of the runners that the server itself has started. */
const OWN = "local";
const NONE =
  "No runner is connected, so nothing is played. Start the server with --runners 2, " +
  "or add a runner on another machine.";

/** @param {() => Promise<unknown>} reload */
export function runnersPanel(reload) {
  const status = el("div", { class: "stack" });
  const list = el("ul", { class: "listing" });

  /** @param {Course} course */
  async function load({ runners: count, trials_waiting: waiting, is_settled, trouble }) {
    /** @type {{runners: {label: string, connected: number}[]}} */
    const { runners } = await ask("runners");
    const work = waiting
      ? `Waiting for a trial: ${counted(waiting, "version")}.`
      : is_settled && "There is nothing left to play.";
    fill(
      status,
      count
        ? el("p", {}, `Connected: ${counted(count, "runner")}. `, work)
        : el("p", { class: "problem" }, NONE),
      trouble && el("p", { class: "problem" }, `A runner could not play: ${trouble}`),
    );
    const rows = runners.map(({ label, connected }) =>
      el(
        "li",
        {},
        el("div", {}, el("bdi", {}, label), el("p", { class: "faint" }, `${connected} connected`)),
        label !== OWN &&
          button("End its token", () => end(label), { class: "quiet", "data-key": `end ${label}` }),
      ),
    );
    fill(list, rows);
  }

  /** @param {string} label */
  function end(label) {
    orderDialog(
      `End the token of ${label}?`,
      { label: "End it", isGrave: true, submit: () => ask(`runner ${label} off`).then(reload) },
      "Its runners are put out, and others play their games.",
    );
  }

  function add() {
    /** @param {Values} values */
    const submit = async ({ label }) => {
      const { token } = await ask(`runner ${oneWord(label, "A label")}`);
      const command = `gamelobby runner --server HOST:PORT --token ${token}`;
      showDialog(
        "The runner's token",
        el("p", {}, "It is shown only now. Run this on that machine, with this server's address:"),
        el("code", { class: "command" }, command),
      );
      await reload();
    };
    orderDialog(
      "Add a runner",
      { label: "Make its token", submit },
      "Whoever has the token can fetch every submission, and report results.",
      inputField("A label for its machine", "label", {
        required: true,
        help: "It replaces any token with the same label.",
      }),
    );
  }

  const adding = el("div", { class: "row" }, button("Add a runner", add));
  return { node: section("Runners", status, list, adding), load };
}
