// @ts-check
// Pages whose code is fetched only when someone goes there.

import { el } from "../dom.js";

/** @import { MakePage } from "./types.js" */

export class OnDemand {
  #path;
  #name;
  #styles;
  /** @type {MakePage | null} */
  makePage = null;

  /**
   * Stands in a route in place of the function that makes its page.
   * @param {string} path The module, from the static folder, such as "console/page.js".
   * @param {string} name The function that it exports.
   * @param {string[]} styles Any style sheets that the page needs, from the same folder.
   */
  constructor(path, name, ...styles) {
    this.#path = path;
    this.#name = name;
    this.#styles = styles;
  }

  async fetch() {
    const [module] = await Promise.all([import(`../${this.#path}`), ...this.#styles.map(addStyle)]);
    this.makePage = module[this.#name];
  }
}

/** @type {Map<string, Promise<unknown>>} */
const sheets = new Map();

/** @param {string} path */
function addStyle(path) {
  const adding =
    sheets.get(path) ??
    new Promise((onload, onerror) => {
      document.head.append(
        el("link", { rel: "stylesheet", href: `static/${path}`, onload, onerror }),
      );
    });
  sheets.set(path, adding);
  return adding;
}
