// @ts-check
// The log in a drawn board's own words. A game's moves and notices are worded for its text board.

/**
 * @typedef {{ move: string | null, notices?: { text?: string | false }[] }} Entry
 * @typedef {{ move?: string, notices?: (string | false | undefined)[] }} Words
 */

/** A live entry's notices arrive one by one, so a retelling is kept with their count. */
export class LogWords {
  /** @type {WeakMap<Entry, { count: number, retold: Entry }>} */
  #known = new WeakMap();

  /**
   * @param {Entry[]} history
   * @param {(entry: Entry) => Words | undefined} describe
   */
  retell(history, describe) {
    return history.map((entry) => {
      const count = entry.notices?.length ?? 0;
      let known = this.#known.get(entry);
      if (known?.count !== count) {
        known = { count, retold: retold(entry, describe) };
        this.#known.set(entry, known);
      }
      return known.retold;
    });
  }
}

/**
 * @param {Entry} entry
 * @param {(entry: Entry) => Words | undefined} describe
 * @returns {Entry}
 */
function retold(entry, describe) {
  if (entry.move === null) return entry; // It is a take-back.
  try {
    const words = describe(entry);
    const notices = entry.notices?.map((notice, index) => ({
      ...notice,
      text: words?.notices?.[index] ?? notice.text,
    }));
    return { ...entry, move: words?.move ?? entry.move, notices };
  } catch (error) {
    console.error(error);
    return entry;
  }
}
