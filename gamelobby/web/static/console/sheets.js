// @ts-check
// Rows of text as a file to download, in which a spreadsheet runs no cell as a formula.
//
// CSV has no way to say that 007 is text, so there is also a workbook, whose cells all say so.

import { el } from "../dom.js";

const FORMULA = /^[ "]*[=+\-@\uff1d\uff0b\uff0d\uff20]/;
const UNPRINTABLE = /[\p{Cc}\p{Zl}\p{Zp}\ufffe\uffff]/gu;
const SCHEMAS = "http://schemas.openxmlformats.org";
const RELATIONS = `${SCHEMAS}/officeDocument/2006/relationships`;
const SHEETS = `${SCHEMAS}/spreadsheetml/2006/main`;
const KIND = "application/vnd.openxmlformats-officedocument.spreadsheetml";

/**
 * @param {string} name
 * @param {Blob} file
 */
export function download(name, file) {
  const href = URL.createObjectURL(file);
  el("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/**
 * As `gamelobby accounts` writes it. Without the byte order mark, Excel misreads accents.
 * @param {string[][]} rows
 */
export function asCsv(rows) {
  const lines = rows.map((row) => `${filledOut(row, rows[0]).map(csvCell).join(",")}\r\n`);
  return new Blob(["\ufeff", ...lines], { type: "text/csv" });
}

/** @type {(row: string[], headings: string[]) => string[]} */
const filledOut = (row, headings) => headings.map((_, place) => row[place] ?? "");

/** @param {string} text */
function csvCell(text) {
  // Where a spreadsheet splits at semicolons, each part may begin a cell.
  const parts = text.replace(UNPRINTABLE, " ").split(";");
  const safe = parts.map((part) => (FORMULA.test(part) ? `'${part}` : part)).join(";");
  return /[",]/.test(safe) ? `"${safe.replaceAll('"', '""')}"` : safe;
}

/**
 * The least that makes an .xlsx file.
 * @param {string[][]} rows
 */
export function asWorkbook(rows) {
  /** @param {string} text */
  const cell = (text) => {
    const escaped = text
      .replace(UNPRINTABLE, " ")
      .replace(/[&<>]/g, (c) => `&#${c.charCodeAt(0)};`);
    return `<c t="inlineStr"><is><t>${escaped}</t></is></c>`;
  };
  /** @type {(kind: string, target: string) => string} */
  const relation = (kind, target) =>
    `<Relationships xmlns="${SCHEMAS}/package/2006/relationships">` +
    `<Relationship Id="rId1" Type="${RELATIONS}/${kind}" Target="${target}"/></Relationships>`;
  const data = rows.map((row) => `<row>${row.map(cell).join("")}</row>`).join("");
  const parts = {
    "[Content_Types].xml":
      `<Types xmlns="${SCHEMAS}/package/2006/content-types"><Default Extension="rels" ` +
      'ContentType="application/vnd.openxmlformats-package.relationships+xml"/>' +
      `<Override PartName="/xl/workbook.xml" ContentType="${KIND}.sheet.main+xml"/>` +
      `<Override PartName="/xl/worksheets/sheet1.xml" ContentType="${KIND}.worksheet+xml"/></Types>`,
    "_rels/.rels": relation("officeDocument", "xl/workbook.xml"),
    "xl/workbook.xml":
      `<workbook xmlns="${SHEETS}" xmlns:r="${RELATIONS}">` +
      '<sheets><sheet name="Sheet1" sheetId="1" r:id="rId1"/></sheets></workbook>',
    "xl/_rels/workbook.xml.rels": relation("worksheet", "worksheets/sheet1.xml"),
    "xl/worksheets/sheet1.xml":
      `<worksheet xmlns="${SHEETS}"><cols><col min="1" max="${rows[0].length}" width="32" ` +
      `customWidth="1"/></cols><sheetData>${data}</sheetData></worksheet>`,
  };
  return new Blob(zipped(parts), { type: `${KIND}.sheet` });
}

/**
 * A zip archive without compression: each file after its header, a directory, and an end record.
 * @param {Record<string, string>} files
 */
function zipped(files) {
  const [entries, directory] = /** @type {Uint8Array<ArrayBuffer>[][]} */ ([[], []]);
  /** @param {Uint8Array[]} parts */
  const size = (parts) => parts.reduce((sum, part) => sum + part.length, 0);
  const [version, firstDayOf1980] = [20, 0x21];
  for (const [path, text] of Object.entries(files)) {
    const [name, data] = [path, text].map((each) => new TextEncoder().encode(each));
    const header = [
      shorts(version, 0, 0, 0, firstDayOf1980),
      longs(crc32(data), data.length, data.length),
      shorts(name.length, 0),
    ];
    const place = [shorts(0, 0, 0), longs(0, size(entries))];
    directory.push(longs(0x02014b50), shorts(version), ...header, ...place, name);
    entries.push(longs(0x04034b50), ...header, name, data);
  }
  const count = Object.keys(files).length;
  const extent = longs(size(directory), size(entries));
  return [
    ...entries,
    ...directory,
    longs(0x06054b50),
    shorts(0, 0, count, count),
    extent,
    shorts(0),
  ];
}

/** @param {number[]} values */
const shorts = (...values) => Uint8Array.from(values.flatMap((value) => [value, value >>> 8]));

/** @param {number[]} values */
const longs = (...values) => shorts(...values.flatMap((value) => [value, value >>> 16]));

/** @param {Uint8Array} bytes */
function crc32(bytes) {
  let crc = ~0;
  for (const byte of bytes) {
    crc ^= byte;
    for (let bit = 0; bit < 8; bit++) crc = (crc >>> 1) ^ (crc & 1 ? 0xedb88320 : 0);
  }
  return ~crc;
}
