// @ts-check
// Asking someone by name to one's table, to sit or to watch.

import { button, el, fill, toast } from "../dom.js";
import { ask, state } from "../lobby.js";
import { gameInfo } from "../words.js";
import { nameForm } from "./name-form.js";

/** @import { TableInfo } from "../frame/types.js" */
/** @import { MatchList, PlayerInfo, Whois } from "./types.js" */

const MOST_TABLES = 3;
const MOST_FRIENDS = 6;

/**
 * An invitation for `name` to each of one's own tables that has a free seat or is on the screen.
 * There are none if the server cannot be asked.
 * @param {string} name
 */
export async function invitations(name) {
  const tables = await ownTables().catch(() => []);
  return tables
    .filter(({ players }) => !players.includes(name))
    .map(({ table, game }) => ({
      label: `Invite to ${gameInfo(game).title}, table ${table}`,
      send: () => invite(table, name).then(toast, (refusal) => toast(refusal.message)),
    }));
}

async function ownTables() {
  const shown = Number(location.hash.match(/^#\/table\/(\d+)/)?.[1]);
  /** @type {[Whois, MatchList]} */
  const [{ player }, listed] = await Promise.all([ask(`whois ${state.me?.name}`), ask("matches")]);
  const busy = new Set(listed.matches.filter(({ result }) => !result).map(({ table }) => table));
  const looks = (player?.tables ?? [])
    .filter((table) => table === shown || !busy.has(table))
    .sort((one, other) => Number(other === shown) - Number(one === shown) || other - one)
    .slice(0, MOST_TABLES)
    .map((table) => ask(`#${table} look`));
  /** @type {{info: TableInfo}[]} */
  const looked = await Promise.all(looks);
  return looked
    .map(({ info }) => info)
    .filter(({ table, players }) => table === shown || players.includes(null));
}

/**
 * @param {number} table
 * @param {string} name
 */
async function invite(table, name) {
  await ask(`#${table} invite ${name}`);
  return `${name} is invited.`;
}

/**
 * A form that invites anyone by name, with a button for each friend who is here.
 * @param {number} table
 */
export function inviteByName(table) {
  const outcome = el("p", { role: "status" });
  const friends = el("div", { class: "row" });
  /** @param {{name: string}} player */
  const send = async ({ name }) => fill(outcome, await invite(table, name));
  /** @param {PlayerInfo} friend */
  const shortcut = (friend) =>
    button(`Invite ${friend.name}`, () =>
      send(friend).catch(({ message }) => fill(outcome, message)),
    );
  /** @param {{players: PlayerInfo[]}} reply */
  const offer = ({ players }) => {
    const here = players.filter(({ status }) => status !== "away").slice(0, MOST_FRIENDS);
    fill(friends, here.map(shortcut));
  };
  if (state.me?.registered) ask("friends").then(offer, () => {});
  return el(
    "div",
    { class: "stack invite" },
    nameForm("Or invite by name", "Invite", send),
    friends,
    outcome,
  );
}
