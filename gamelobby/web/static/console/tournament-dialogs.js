// @ts-check
// What an operator is asked before a tournament is changed, stopped or played again.

import { checkbox } from "../dialogs.js";
import { el, field, select } from "../dom.js";
import { askWithFile, MIB } from "../frame/transfer.js";
import { ask } from "../lobby.js";
import { displayName } from "../words.js";
import { counted, inputField, oneWord, orderDialog, refusal } from "./forms.js";
import { LONGEST_TITLE } from "./organising.js";

/** @import { Fixture, Standings } from "../contest/types.js" */
/** @import { Values } from "./types.js" */

const MOST_NAMED = 10;
const WHICH = {
  forfeits: "Those lost by absence or on time",
  aborted: "Those that were aborted",
  all: "All that are decided",
};
const REPLACES = "The new results take the place of the old ones.";

export class TournamentDialogs {
  #latest;
  #done;

  /**
   * @param {() => Standings} latest
   * @param {(news?: string) => Promise<unknown>} done Called once the server has agreed.
   */
  constructor(latest, done) {
    this.#latest = latest;
    this.#done = done;
  }

  /**
   * @param {string} verb
   * @param {string} rest What follows the tournament's number.
   */
  async #order(verb, rest) {
    await ask(`${verb} ${this.#latest().info.tournament} ${rest}`);
    await this.#done();
  }

  rename() {
    const value = this.#latest().info.name ?? "";
    orderDialog(
      "Rename the tournament",
      { label: "Save", submit: ({ name }) => this.#order("title", name) },
      inputField("Name", "name", { value, required: true, maxlength: LONGEST_TITLE }),
    );
  }

  schedule() {
    const { starts_ms: starts, weekly } = this.#latest().info;
    const [day, time] = localParts(starts ?? Date.now());
    /** @param {Values} typed */
    const submit = async (typed) => {
      const zone = oneWord(typed.zone, "A time zone");
      const repeat = typed.weekly ? "weekly" : "once";
      await this.#order("schedule", `${typed.day} ${typed.time} ${repeat} ${zone}`);
    };
    const zone = Intl.DateTimeFormat().resolvedOptions().timeZone;
    orderDialog(
      "Schedule the start",
      { label: "Save", submit },
      "It starts by itself, or is called off if fewer than two have entered.",
      inputField("Day", "day", { type: "date", value: day, required: true }),
      inputField("Time", "time", { type: "time", value: starts ? time : "", required: true }),
      inputField("Zone", "zone", { value: zone, required: true }),
      checkbox("weekly", "Every week", "The next one opens as this one starts.", weekly),
    );
  }

  addBook() {
    const file = el("input", { type: "file", required: true });
    const submit = async () => {
      const [chosen] = file.files;
      if (!chosen.size) throw refusal("The file is empty.");
      if (chosen.size > MIB)
        throw refusal("The file is over 1 MiB. The command gamelobby book takes larger ones.");
      const { message } = await askWithFile(`book ${this.#latest().info.tournament}`, chosen);
      await this.#done(message);
    };
    orderDialog(
      "Add a book of openings",
      { label: "Add them", submit },
      "Each pair of matches begins with one of its lines. Of a long book, 100 are drawn.",
      field("A file with a line of moves for each opening, Gomocup's offsets, PGN or EPD", file),
    );
  }

  stop() {
    orderDialog(
      "Stop the tournament?",
      { label: "Stop it for good", isGrave: true, submit: () => this.#order("tournament", "stop") },
      "Its live matches are aborted, and the rest are cancelled. It cannot go on afterwards.",
    );
  }

  /** @param {string} name */
  withdraw(name) {
    orderDialog(
      `Withdraw ${displayName(name)}?`,
      { label: "Withdraw", isGrave: true, submit: () => this.#order("withdraw", name) },
      "Their results stand, and they forfeit any matches that are scheduled for them.",
    );
  }

  replayMany() {
    const names = this.#latest()
      .standings.filter((row) => !row.withdrawn)
      .map((row) => row.name);
    // A key that looks like a number would be put first, so each begins with a space.
    const whose = Object.fromEntries([["", "Everyone"], ...names.sort().map((n) => [` ${n}`, n])]);
    orderDialog(
      "Play matches again",
      { label: "Play them again", submit: ({ which, name }) => this.#replay(which + name) },
      REPLACES,
      field("Matches", select("which", WHICH, "forfeits")),
      field("Of", select("name", whose, "")),
    );
  }

  /** @param {Fixture} fixture */
  replayPairing({ pairing, players, round }) {
    const pair = players.map((name) => displayName(name ?? "")).join(" and ");
    orderDialog(
      "Play this pairing again?",
      { label: "Play it again", submit: () => this.#replay(String(pairing)) },
      `${pair} play their decided matches of round ${round} again. ${REPLACES}`,
    );
  }

  /** @param {string} which */
  async #replay(which) {
    const { info, matches, away } = await ask(`replay ${this.#latest().info.tournament} ${which}`);
    const others = away.length > MOST_NAMED ? ` and ${away.length - MOST_NAMED} more` : "";
    const sentences = [
      `${counted(matches, "match", "matches")} will be played again.`,
      away.length > 0 &&
        `These are away, and forfeit unless they come: ${away.slice(0, MOST_NAMED).join(", ")}${others}.`,
      info.status === "paused" && "The tournament waits until you press Resume.",
    ];
    await this.#done(sentences.filter(Boolean).join(" "));
  }
}

/**
 * The day and the time in this browser's zone, as their inputs spell them.
 * @param {number} ms
 */
function localParts(ms) {
  const shifted = new Date(ms - 60_000 * new Date(ms).getTimezoneOffset());
  return shifted.toISOString().slice(0, 16).split("T");
}
