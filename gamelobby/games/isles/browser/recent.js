// What has just happened, read from the log.

const PLACING = ["settle", "city", "road", "ship", "sail", "port"];

/** The corners and edges that were built on since the latest roll, or lately in the set-up. */
export function freshPlaces(history) {
  const roll = history.findLastIndex(({ move }) => move === "roll");
  return history
    .slice(roll < 0 ? -2 : roll)
    .map(({ move }) => move.split(" "))
    .filter(([verb]) => PLACING.includes(verb))
    .map((words) => words.at(-1));
}

/** The latest roll, if any: its seat, its dice and total, and the cards that each seat gained. */
export function latestRoll(history) {
  const entry = history.findLast(({ move }) => move === "roll");
  if (!entry) return null;
  const told = (kind) => entry.notices.filter((notice) => notice.kind === kind);
  const { dice } = told("rolled")[0].data;
  const gains = Object.fromEntries(told("gained").map(({ data }) => [data.seat, data.cards]));
  return { seat: entry.seat, dice, total: dice[0] + dice[1], gains };
}
