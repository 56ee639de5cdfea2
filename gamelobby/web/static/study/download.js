// @ts-check
// Saving a finished match as a file: its moves for a person, or its record for a program.

import { showDialog } from "../dialogs.js";
import { button, el, fill } from "../dom.js";
import { saveFile } from "../frame/save-file.js";
import { api } from "../lobby.js";
import { displayName, gameInfo, resultText } from "../words.js";

/** @import { GameInfo } from "../frame/types.js" */
/** @import { FinishedMatch } from "../play/types.js" */

/**
 * @param {FinishedMatch} match
 * @param {boolean} isPlayer
 * @param {(path: string) => Promise<{record: unknown}>} [get] Asks as the replay's viewer does.
 */
export function downloadDialog(match, isPlayer, get = api) {
  const name = `${match.game.replace(/\W/g, "-")}-${match.match}`;
  const problem = el("p", { class: "problem", role: "alert" });
  const saveRecord = () =>
    get(`matches/${match.match}/record`).then(
      ({ record }) => {
        fill(problem);
        saveFile(`${name}.json`, "application/json", JSON.stringify(record));
      },
      (refusal) => fill(problem, refusal.message),
    );
  const isWithheld = !isPlayer && /** @type {GameInfo} */ (gameInfo(match.game)).has_secrets;
  showDialog(
    `Download match ${match.match}`,
    button("Moves as text", () => saveFile(`${name}.txt`, "text/plain", movesText(match))),
    el("p", { class: "faint" }, "The moves as the replay shows them, for reading."),
    button("Record as JSON", saveRecord, { disabled: isWithheld }),
    el(
      "p",
      { class: "faint" },
      isWithheld
        ? "The record holds the secrets of this game, so only the two players get it."
        : ["The whole match, which ", el("code", {}, "gamelobby verify"), " can check."],
    ),
    problem,
  );
}

/** @param {FinishedMatch} match */
function movesText({ match, game, options, players, moves, result }) {
  const names = players.map(displayName);
  const { verdict, why } = resultText(result, players, null);
  const terms = Object.entries(options).filter(([, value]) => value !== null && value !== "");
  const lines = [
    `${gameInfo(game).title}, match ${match}: ${names.join(" against ")}`,
    terms.map(([option, value]) => `${option}=${value}`).join(" "),
    "",
    ...moves.flatMap(({ ply, seat, move, notices }) => [
      `${ply + 1}. ${names[seat]}: ${move ?? "took back a move"}`,
      ...notices.flatMap(({ text }) => (text ? `   ${text}` : [])),
    ]),
    "",
    why ? `${verdict}, ${why}` : verdict,
  ];
  return `${lines.join("\n")}\n`;
}
