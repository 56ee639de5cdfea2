// @ts-check
// Whether the server can be reached over HTTP. A page without a login has no connection to ping.

const DOUBT_AFTER = 1000;
const PROBE_WITHIN = 2000;
const HEADERS_WITHIN = 30_000;

/** Whether the server answers a request that costs it nothing. */
export function isReachable() {
  const signal = AbortSignal.timeout(PROBE_WITHIN);
  return fetch("static/icon.svg", { signal, cache: "no-store" }).then(
    (response) => response.ok,
    () => false,
  );
}

/**
 * Fetches, and gives null if nothing comes. An answer may be slow for a good reason, so a second
 * request tells that from a silent network.
 * @param {string} url
 * @param {Record<string, string>} headers
 * @param {() => void} onSilence Called if the network is silent while the request waits.
 */
export async function watchedFetch(url, headers, onSilence) {
  const request = new AbortController();
  let isWaiting = true;
  const probe = async () => {
    if (!(await isReachable()) && isWaiting) onSilence();
  };
  const timers = [
    setTimeout(probe, DOUBT_AFTER),
    setTimeout(() => request.abort(), HEADERS_WITHIN),
  ];
  const response = await fetch(url, { headers, signal: request.signal }).catch(() => null);
  isWaiting = false;
  for (const timer of timers) clearTimeout(timer);
  return response;
}
