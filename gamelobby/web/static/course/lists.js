// @ts-check
// Reading the server's lists, which come a page at a time.

import { ask } from "../lobby.js";

/**
 * @param {string} line A command that takes page=.
 * @param {string} key The reply's field that has the items.
 * @returns {Promise<any[]>}
 */
export async function wholeList(line, key) {
  const items = [];
  for (let page = 1, pages = 1; page <= pages; page++) {
    const reply = await ask(`${line} page=${page}`);
    items.push(...reply[key]);
    pages = reply.pages;
  }
  return items;
}
