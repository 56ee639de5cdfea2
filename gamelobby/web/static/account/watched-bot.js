// @ts-check
// The token of the bot that this tab watches, and the pages that are read with it.

import { keep, kept } from "../frame/kept.js";

/** @returns {string | null} */
export const watchedToken = () => kept("watched bot", null);

/** @param {string | null} token */
export const setWatchedToken = (token) => keep("watched bot", token);

/**
 * The token that a request over HTTP carries. The pages under #/bot see with the bot's eyes. So
 * does a tab with no login, or a server that is only for its players would ask it to log in.
 * @param {string | undefined} own That of the tab's login.
 */
export function readingToken(own) {
  return location.hash.startsWith("#/bot/") ? (watchedToken() ?? own) : (own ?? watchedToken());
}
