// @ts-check
// The open offers of a slow match, which anyone may take up.

import { button, el, fill } from "../dom.js";
import { act, ask, publish, state } from "../lobby.js";
import { gameRow } from "./match-row.js";
import { nameControl } from "./name.js";

/** @import { Offer } from "./types.js" */

export function offersPanel() {
  const list = el("ul", { class: "panel rows" });
  const heading = el("h2", {}, "Slow matches on offer");
  const node = el(
    "section",
    { class: "offers", "data-under": "play tables", hidden: true },
    heading,
    list,
  );
  let wanted = 1;

  async function load() {
    const { offers, hasMore } = await openOffers(wanted);
    const showMore = () => {
      wanted++;
      return load();
    };
    node.hidden = offers.length === 0;
    fill(
      list,
      offers.map((offer) => offerRow(offer, load)),
      hasMore && el("li", {}, button("Show more", showMore)),
    );
  }

  return { node, load };
}

/** @param {number} mostPages */
export async function openOffers(mostPages) {
  /** @type {Offer[]} */
  const offers = [];
  let pages = 1;
  for (let page = 1; page <= Math.min(pages, mostPages); page++) {
    const reply = await ask(`offers page=${page}`);
    offers.push(...reply.offers);
    pages = reply.pages;
  }
  return { offers, hasMore: pages > mostPages };
}

/**
 * @param {Offer} offer
 * @param {() => Promise<unknown>} refresh
 */
export function offerRow(offer, refresh) {
  const isOwn = offer.name === state.me?.name;

  async function withdraw() {
    if (!(await act(`unplay ${offer.request}`))) return;
    state.queued = state.queued.filter((request) => request !== offer.request);
    publish();
    await refresh();
  }

  // If someone else was quicker, the same words make an offer of one's own, which the list shows.
  async function takeUp() {
    const reply = await act(`play ${offer.request}`);
    if (reply?.table) location.hash = `#/table/${reply.table}`;
    else if (reply) await refresh();
  }

  const key = { "data-key": `offer ${offer.name} ${offer.request}` };
  return gameRow(offer, {
    title: isOwn ? "Your offer to anyone" : nameControl(offer.name),
    actions: isOwn ? button("Withdraw", withdraw, key) : button("Take up", takeUp, key),
  });
}
