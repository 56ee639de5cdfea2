// @ts-check
// What a tab remembers of its login through a reload. All of it goes when the login does.

/** Servers under different paths of one site keep apart. */
export const KEY = `gamelobby ${location.pathname}`;

/**
 * @template T
 * @param {string} name
 * @param {T} otherwise
 * @returns {T}
 */
export function kept(name, otherwise) {
  try {
    return JSON.parse(sessionStorage.getItem(`${KEY} ${name}`) ?? "null") ?? otherwise;
  } catch {
    return otherwise;
  }
}

/**
 * @param {string} name
 * @param {unknown} value
 */
export function keep(name, value) {
  try {
    sessionStorage.setItem(`${KEY} ${name}`, JSON.stringify(value));
  } catch {
    // The storage is full. The page works on, and only a reload would lose the value.
  }
}

export function forgetAll() {
  for (const key of Object.keys(sessionStorage)) {
    if (key.startsWith(`${KEY} `)) sessionStorage.removeItem(key);
  }
}
