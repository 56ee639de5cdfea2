// @ts-check
// Dates and long spans of time, in words.

const MINUTE = 60_000;
const HOUR = 60 * MINUTE;
export const DAY = 24 * HOUR;

/**
 * The time if it is today, and otherwise the day.
 * @param {number} ms Since 1970.
 */
export function whenText(ms) {
  const [then, now] = [new Date(ms), new Date()];
  if (then.toDateString() === now.toDateString())
    return then.toLocaleTimeString([], { hour: "numeric", minute: "2-digit" });
  const year = then.getFullYear() === now.getFullYear() ? undefined : "numeric";
  return then.toLocaleDateString([], { day: "numeric", month: "short", year });
}

/**
 * Such as "2 days 5 hours", "7 hours" or "40 minutes".
 * @param {number} ms
 */
export function spanText(ms) {
  /** @type {(count: number, unit: string) => string} */
  const counted = (count, unit) => `${count} ${unit}${count === 1 ? "" : "s"}`;
  if (ms < 2 * HOUR) return counted(Math.max(0, Math.floor(ms / MINUTE)), "minute");
  // A span of three days that has only just begun is still three days.
  const allHours = Math.floor((ms + MINUTE) / HOUR);
  const [days, hours] = [Math.floor(allHours / 24), allHours % 24];
  return [days && counted(days, "day"), hours && counted(hours, "hour")].filter(Boolean).join(" ");
}
