// @ts-check
// Sending a class list to the server, which has the one reader of them, and making its accounts.

import { checkbox } from "../dialogs.js";
import { el, field, select } from "../dom.js";
import { askWithFile, MIB } from "../frame/transfer.js";
import { ask } from "../lobby.js";
import { inputField, refusal } from "./forms.js";

/** @import { Values } from "./types.js" */

const NAMES_IN_A_LINE = 20;
const ENCODINGS = {
  "": "Unicode or Western European",
  cp1250: "Central European",
  cp1251: "Cyrillic",
  cp1253: "Greek",
  cp1254: "Turkish",
  cp1255: "Hebrew",
  cp1256: "Arabic",
  cp1257: "Baltic",
  cp1258: "Vietnamese",
  cp874: "Thai",
  cp932: "Japanese",
  cp949: "Korean",
  gb18030: "Chinese, simplified",
  cp950: "Chinese, traditional",
  cp1252: "Western European (Windows)",
  mac_roman: "Western European (old Mac)",
  cp850: "Western European (MS-DOS)",
};

export const listFileInput = () => el("input", { type: "file", accept: ".csv,.tsv,.txt,text/*" });

/**
 * The fields that say how a list is to be read.
 * @param {string} [headings] The id of a datalist that has its headings.
 */
export function readingFields(headings) {
  return [
    checkbox("tidy", "Tidy the names", "Ann O'Neil becomes Ann_ONeil."),
    inputField("Column", "column", {
      list: headings ?? false,
      placeholder: "name or username",
      help: "The heading above the names. Put a comma between two that are to be joined.",
    }),
    field("The file's encoding", select("encoding", ENCODINGS, "")),
  ];
}

/**
 * @param {string} line A command that reads a class list, without its options.
 * @param {Blob} file
 * @param {Values} how Those of `readingFields`.
 */
export async function askWithClassList(line, file, { column, encoding, tidy }) {
  if (!file.size) throw refusal("The list is empty.");
  if (file.size > MIB)
    throw refusal("The list is over 1 MiB. Leave out the columns that you do not need.");
  // The server compares only the letters and digits of a heading.
  const columns = column.replace(/[^\p{L}\p{N},]/gu, "");
  const options = [columns && `column=${columns}`, encoding && `encoding=${encoding}`];
  return askWithFile([line, ...options, tidy && "tidy=yes"].filter(Boolean).join(" "), file);
}

/**
 * @param {string[]} names As the server has vetted them.
 * @param {string} tournament The number of one to enrol them in, or "".
 * @returns {Promise<{tokens: Record<string, string>, problems: Record<string, string>}>}
 */
export async function issue(names, tournament) {
  await sendRoster(names, NAMES_IN_A_LINE).catch((error) => {
    if (error.code !== "line_too_long") throw error;
    return sendRoster(names, 1);
  });
  return ask(`issue ${tournament}`).catch((error) => {
    if (error.code !== "offline" && error.code !== "interrupted") throw error;
    throw refusal(
      "The connection was lost, so the accounts may have been made. Check the list again. " +
        "If they were, reset their passwords under People.",
    );
  });
}

/**
 * In place of any that this connection has.
 * @param {string[]} names
 * @param {number} size How many go in a line.
 */
function sendRoster(names, size) {
  const lines = ["roster"];
  for (let start = 0; start < names.length; start += size)
    lines.push(`roster ${names.slice(start, start + size).join(" ")}`);
  return Promise.all(lines.map((line) => ask(line)));
}
