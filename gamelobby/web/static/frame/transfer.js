// @ts-check
// Sending files to the server over the lobby's connection, a line at a time, and fetching one.

import { refusal } from "../console/forms.js";
import { ask } from "../lobby.js";
import { saveFile } from "./save-file.js";

/** @typedef {{path: string, file: Blob}} Attachment */

export const MIB = 1 << 20;
/** These fit the default --max-line-bytes, and the least. */
const BYTES_IN_A_LINE = 3000;
const BYTES_IN_THE_SHORTEST_LINE = 54;
const LINES_AT_ONCE = 64;

/** The server holds one upload for a connection, so each waits for the one before. */
let latest = Promise.resolve();

/**
 * Asks `line` while the server holds `file` for it, or else holds nothing.
 * @param {string} line
 * @param {Blob} [file]
 */
export function askWithFile(line, file) {
  return askAfter(line, async () => file && upload(file));
}

/**
 * Asks `line` while the server holds these files, each under its name.
 * @param {string} line
 * @param {Attachment[]} attachments
 * @param {(share: number) => void} [onProgress] It goes from 0 to 1.
 */
export function askWithAttachments(line, attachments, onProgress) {
  const total = sizeOf(attachments);
  return askAfter(`${line} bytes=${total}`, async () => {
    let done = 0;
    for (const { path, file } of attachments) {
      await upload(file, (sent) => onProgress?.((done + sent) / total));
      await ask(`attach ${path}`);
      done += file.size;
      onProgress?.(done / total);
    }
  });
}

/** @param {Attachment[]} attachments */
export const sizeOf = (attachments) => attachments.reduce((sum, { file }) => sum + file.size, 0);

/**
 * @param {string} line
 * @param {() => Promise<unknown>} send
 * @returns {Promise<any>}
 */
function askAfter(line, send) {
  const forget = () => ask("upload");
  const asking = latest
    .then(forget)
    .then(send)
    .then(() => ask(line));
  // After a refusal the server would keep the files, but the page sends them afresh.
  latest = asking.catch(forget).catch(() => {});
  return asking;
}

/** @param {Blob} file */
async function bytesOf(file) {
  const buffer = await file.arrayBuffer().catch(() => {
    throw refusal("A file has changed or gone since you chose it. Choose it again.");
  });
  return new Uint8Array(buffer);
}

/**
 * Adds to what the server holds.
 * @param {Blob} file
 * @param {(sent: number) => void} [onProgress]
 */
async function upload(file, onProgress) {
  const bytes = await bytesOf(file);
  /** @type {(start: number, size: number) => Promise<unknown>} */
  const sendLine = (start, size) =>
    ask(`upload ${btoa(String.fromCharCode(...bytes.subarray(start, start + size)))}`);
  if (!bytes.length) return;
  // The first line goes alone, so that no later one is taken in its place if it is too long.
  let size = BYTES_IN_A_LINE;
  await sendLine(0, size).catch((error) => {
    if (error.code !== "line_too_long") throw error;
    size = BYTES_IN_THE_SHORTEST_LINE;
    return sendLine(0, size);
  });
  for (let sent = size; sent < bytes.length; ) {
    onProgress?.(sent);
    const lines = [];
    for (; sent < bytes.length && lines.length < LINES_AT_ONCE; sent += size)
      lines.push(sendLine(sent, size));
    await Promise.all(lines);
  }
}

/**
 * Saves a zip that the server has for this player.
 * @param {string | number} what As `fetch` takes it.
 * @param {string} name
 */
export async function downloadZip(what, name) {
  const pieces = [];
  for (let part = 1, parts = 1; part <= parts; part++) {
    const reply = await ask(`fetch ${what} part=${part}`);
    pieces.push(Uint8Array.from(atob(reply.data), (letter) => letter.charCodeAt(0)));
    parts = reply.parts;
  }
  saveFile(name, "application/zip", new Blob(pieces));
}
