// @ts-check
// Rows of text as CSV, in which a spreadsheet runs no cell as a formula.

const FORMULA = /^[ "]*[=+\-@\uff1d\uff0b\uff0d\uff20]/;
/** A negative grade, and Moodle's dash for none, must reach a gradebook as they left it. */
const NO_FORMULA = /^-(\d+([.,]\d+)?)?$/;
const UNPRINTABLE = /[\p{Cc}\p{Zl}\p{Zp}\ufffe\uffff]/gu;

/**
 * As `gamelobby accounts` writes it. Without the byte order mark, Excel misreads accents.
 * @param {string[][]} rows
 */
export function asCsv(rows) {
  const lines = rows.map((row) => `${filledOut(row, rows[0]).map(csvCell).join(",")}\r\n`);
  return `\ufeff${lines.join("")}`;
}

/** @type {(row: string[], headings: string[]) => string[]} */
const filledOut = (row, headings) => headings.map((_, place) => row[place] ?? "");

/** @param {string} text */
function csvCell(text) {
  // Where a spreadsheet splits at semicolons, each part may begin a cell.
  const parts = text.replace(UNPRINTABLE, " ").split(";");
  const guarded = parts.map((part) => (FORMULA.test(part) ? `'${part}` : part)).join(";");
  const safe = NO_FORMULA.test(text) ? text : guarded;
  return /[",]/.test(safe) ? `"${safe.replaceAll('"', '""')}"` : safe;
}
