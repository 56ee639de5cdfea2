// @ts-check
// Logging out, which first asks if anything would be lost by it.

import { registerDialog, showDialog } from "../dialogs.js";
import { button, el } from "../dom.js";
import { isSlow, isSlowRequest } from "../home/clock-field.js";
import { ask, leave, state } from "../lobby.js";
import { displayName, gameInfo } from "../words.js";
import { isPlayingIn } from "./availability.js";

/** @import { ChallengeEvent, Me, Refusal } from "./types.js" */
/** @import { ListedMatch } from "../people/types.js" */
/**
 * @typedef {object} Loss
 * @property {string} text
 * @property {string} [command] What gives it up, where the server will not log out before that.
 * @typedef {{tournament: number, status: string, name?: string, game: string}} Contest
 */

export async function logOut() {
  const { me } = state;
  if (!me) return;
  if (state.isStalled || !state.online) return askToForget();
  try {
    const losses = await lossesOf(me);
    if (losses.length) askFirst(me, losses);
    else await endLogin([]);
  } catch (refusal) {
    askToForget(/** @type {Refusal} */ (refusal).message);
  }
}

/**
 * Tournaments come first, so that giving up one match does not bring the next.
 * @param {Me} me
 * @returns {Promise<Loss[]>}
 */
async function lossesOf(me) {
  if (me.registered && (await isConnectedElsewhere())) return [];
  const [contests, matches, waits] = await Promise.all([
    contestLosses(me),
    matchLosses(me),
    me.registered ? [] : waitLosses(me),
  ]);
  return [...contests, ...matches, ...waits];
}

async function isConnectedElsewhere() {
  /** @type {{logins: {is_this: boolean, addresses: string[]}[]} | null} */
  const reply = await ask("logins").catch(() => null); // A bot's token may not ask.
  return reply?.logins.some((login) => !login.is_this && login.addresses.length > 0);
}

/** @param {Me} me */
async function contestLosses(me) {
  /** @type {Loss[]} */
  const losses = [];
  for (let page = 1, pages = 1; page <= pages; page++) {
    /** @type {{pages: number, tournaments: (Contest & {options: {clock: string}})[]}} */
    const reply = await ask(`tournaments page=${page}`);
    pages = reply.pages;
    for (const { tournament, status, name, game, options } of reply.tournaments) {
      const isAtStake = me.registered
        ? status === "running" && isPlayingIn(tournament) && !isSlow(options.clock)
        : status !== "finished" && status !== "stopped";
      if (!isAtStake || !(await isEntered(me, tournament))) continue;
      const title = name || `the ${gameInfo(game).title} tournament`;
      losses.push(
        me.registered
          ? { text: `You may forfeit matches of ${title} while away.`, command: "available off" }
          : {
              text: `You leave ${title}, and forfeit your matches in it.`,
              command: `withdraw ${tournament}`,
            },
      );
    }
  }
  return losses;
}

/**
 * @param {Me} me
 * @param {number} tournament
 */
async function isEntered(me, tournament) {
  /** @type {{standings: {name: string, withdrawn: boolean}[]}} */
  const { standings } = await ask(`standings ${tournament}`);
  return standings.some(({ name, withdrawn }) => name === me.name && !withdrawn);
}

/** @param {Me} me */
async function matchLosses(me) {
  /** @type {{matches: ListedMatch[]}} */
  const { matches } = await ask("matches");
  /** @type {Loss[]} */
  const losses = matches
    .filter(({ result, options }) => !result && !(me.registered && isSlow(options.clock)))
    .map(({ table, game, players }) => {
      const opponent = displayName(players[1 - players.indexOf(me.name)]);
      const text = `You resign your match of ${gameInfo(game).title} against ${opponent}.`;
      return { text, command: `#${table} resign` };
    });
  if (!me.registered && matches.some(({ result, options }) => result && options.private))
    losses.push({ text: "You lose the replays of your private matches." });
  return losses;
}

/**
 * An account's challenges and offers of slow matches wait for it. A guest's do not.
 * @param {Me} me
 * @returns {Promise<Loss[]>}
 */
async function waitLosses(me) {
  /** @type {{challenges: ChallengeEvent[]}} */
  const { challenges } = await ask("challenges");
  const isWaiting =
    state.queued.some(isSlowRequest) ||
    challenges.some(({ from, options }) => from === me.name && isSlow(options.clock));
  return isWaiting
    ? [{ text: "You withdraw your offers of slow matches.", command: "unplay" }]
    : [];
}

/**
 * @param {Me} me
 * @param {Loss[]} losses
 */
function askFirst(me, losses) {
  const problem = el("p", { class: "problem", role: "alert" });
  const agree = () =>
    endLogin(losses).catch((/** @type {Refusal} */ refusal) => {
      problem.textContent = refusal.message;
    });
  const register = () => {
    dialog.close();
    registerDialog();
  };
  const dialog = showDialog(
    "Log out?",
    el(
      "ul",
      { class: "losses" },
      losses.map(({ text }) => el("li", {}, text)),
    ),
    !me.registered &&
      el("p", { class: "faint" }, "A guest who has logged out cannot come back to any of this."),
    problem,
    el(
      "div",
      { class: "row even" },
      button("Stay", () => dialog.close(), { class: "primary" }),
      !me.registered && state.server.registration && button("Register first", register),
      button("Log out anyway", agree, { class: "danger" }),
    ),
  );
}

/**
 * Someone at a shared machine must be able to walk away, even if the server cannot be told.
 * @param {string} cause
 */
function askToForget(cause = "The server cannot be reached just now.") {
  const dialog = showDialog(
    "Log out?",
    el("p", {}, cause),
    el("p", {}, "This browser can forget your login all the same. Any clock of yours runs on."),
    el(
      "div",
      { class: "row even" },
      button("Stay", () => dialog.close(), { class: "primary" }),
      button("Forget my login", goToTheDoor, { class: "danger" }),
    ),
  );
}

/** @param {Loss[]} losses */
async function endLogin(losses) {
  // A match may have ended while the question stood. `logout` tells if anything is still in its way.
  for (const { command } of losses) if (command) await ask(command).catch(() => {});
  await ask("logout");
  goToTheDoor();
}

/** The next person to log in here is not going where this one was. */
function goToTheDoor() {
  history.replaceState(null, "", "#/");
  leave("");
}
