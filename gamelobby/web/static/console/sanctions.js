// @ts-check
// Muting, banning and blocking: the dialog that imposes one, and the list of those in force.

import { momentText } from "../contest/summary.js";
import { button, el, field, select, toast } from "../dom.js";
import { act, ask } from "../lobby.js";
import { nameControl } from "../people/name.js";
import { orderDialog } from "./forms.js";

/** @import { Sanction, Values } from "./types.js" */
/** @typedef {() => Promise<unknown>} Reload */

const SPANS = {
  "10m": "10 minutes",
  "1h": "1 hour",
  "1d": "1 day",
  "7d": "7 days",
  "30d": "30 days",
  "": "Until it is lifted",
};
const KINDS = {
  mute: {
    label: "Mute",
    state: "muted",
    effect: "They can still play, but cannot chat, challenge or invite.",
  },
  ban: {
    label: "Ban",
    state: "banned",
    effect: "They and their bots are put out, and their matches are resigned.",
  },
  block: {
    label: "Block",
    state: "blocked",
    effect:
      "They are put out, and nobody can connect from their address, which a whole school may " +
      "share. It is for a guest who returns under new names.",
  },
};

/**
 * @param {Sanction["kind"]} kind
 * @param {string} name
 * @param {Reload} reload
 * @returns {HTMLElement}
 */
export function imposeButton(kind, name, reload) {
  const { label, state, effect } = KINDS[kind];
  /** @param {Values} values */
  const submit = async ({ span }) => {
    await ask(`${kind} ${name} ${span}`);
    toast(`${name} is ${state}.`);
    await reload();
  };
  const open = () =>
    orderDialog(
      `${label} ${name}?`,
      { label, submit, isGrave: true },
      effect,
      field("For how long", select("span", SPANS, "1d")),
    );
  return button(label, open, { "data-key": `${kind} ${name}`, "aria-label": `${label} ${name}` });
}

/**
 * @param {Sanction["kind"]} kind
 * @param {string} target A name, or the address of a block.
 * @param {Reload} reload
 * @returns {HTMLElement}
 */
export function liftButton(kind, target, reload) {
  const lift = () => act(`un${kind} ${target}`).then(reload);
  const label = `Un${kind} ${target}`;
  return button(`Un${kind}`, lift, { "data-key": label, "aria-label": label });
}

/**
 * @param {Sanction} sanction
 * @param {Reload} reload
 * @returns {HTMLElement}
 */
export function sanctionRow({ kind, target, until_ms: until, operator }, reload) {
  const span = until ? `until ${momentText(until)}` : "until it is lifted";
  const about = el(
    "div",
    {},
    kind === "block" ? el("bdi", {}, target) : nameControl(target),
    el("p", { class: "faint" }, `${KINDS[kind].state} ${span}, by `, el("bdi", {}, operator)),
  );
  return el("li", {}, about, liftButton(kind, target, reload));
}
