// @ts-check
// Sending a class list to the server, which has the one reader of them, and making its accounts.

import { ask } from "../lobby.js";
import { refusal } from "./forms.js";

/** @import { ClassList } from "./types.js" */

const MOST_BYTES = 1 << 20;
/** The first fits the default --max-line-bytes, and the second fits the least. */
const BYTES_IN_A_LINE = [3000, 54];
const NAMES_IN_A_LINE = [20, 1];

/**
 * @param {Blob} file
 * @param {{column: string, encoding: string, tidy: boolean}} how
 * @returns {Promise<ClassList>}
 */
export async function readClassList(file, { column, encoding, tidy }) {
  if (!file.size) throw refusal("The list is empty.");
  await upload(file, "The list is over 1 MiB. Leave out the columns that you do not need.");
  // The server compares only the letters and digits of a heading.
  const columns = column.replace(/[^\p{L}\p{N},]/gu, "");
  const options = [columns && `column=${columns}`, encoding && `encoding=${encoding}`];
  return ask(["classlist", ...options, tidy && "tidy=yes"].filter(Boolean).join(" "));
}

/**
 * Give the server a file for the next command that reads one.
 * @param {Blob} file
 * @param {string} ifTooLarge
 */
export async function upload(file, ifTooLarge) {
  if (file.size > MOST_BYTES) throw refusal(ifTooLarge);
  const buffer = await file.arrayBuffer().catch(() => {
    throw refusal("The file has changed or gone since you chose it. Choose it again.");
  });
  const bytes = new Uint8Array(buffer);
  await sendInLines("upload", bytes.length, BYTES_IN_A_LINE, (start, end) =>
    btoa(String.fromCharCode(...bytes.subarray(start, end))),
  );
}

/**
 * @param {string[]} names As the server has vetted them.
 * @param {string} tournament The number of one to enrol them in, or "".
 * @returns {Promise<{tokens: Record<string, string>, problems: Record<string, string>}>}
 */
export async function issue(names, tournament) {
  await sendInLines("roster", names.length, NAMES_IN_A_LINE, (start, end) =>
    names.slice(start, end).join(" "),
  );
  return ask(`issue ${tournament}`).catch((error) => {
    if (error.code !== "offline" && error.code !== "interrupted") throw error;
    throw refusal(
      "The connection was lost, so the accounts may have been made. Check the list again. " +
        "If they were, reset their passwords under People.",
    );
  });
}

/**
 * Empties what `verb` has gathered on this connection, and sends it `length` items.
 * @param {string} verb
 * @param {number} length
 * @param {number[]} sizes How many items go in a line. If one is too many, the next is tried.
 * @param {(start: number, end: number) => string} spell
 * @returns {Promise<unknown>}
 */
function sendInLines(verb, length, [size, ...smaller], spell) {
  const lines = [verb];
  for (let start = 0; start < length; start += size)
    lines.push(`${verb} ${spell(start, start + size)}`);
  return Promise.all(lines.map((line) => ask(line))).catch((error) => {
    if (error.code !== "line_too_long" || !smaller.length) throw error;
    return sendInLines(verb, length, smaller, spell);
  });
}
