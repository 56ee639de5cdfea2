// @ts-check
// The rows of challenges and invitations on the home page.

import { button } from "../dom.js";
import { act, publish, state } from "../lobby.js";
import { gameRow } from "../people/match-row.js";
import { nameControl } from "../people/name.js";

/** @import { ChallengeEvent, InvitedEvent } from "../frame/types.js" */

/**
 * @param {ChallengeEvent | InvitedEvent} asked
 * @param {() => Promise<unknown>} refresh
 */
export function askRow(asked, refresh) {
  /** @type {(label: string, action: () => unknown, kind?: string) => HTMLElement} */
  const answer = (label, action, kind) =>
    button(label, action, { class: kind, "data-key": `${label} ${JSON.stringify(asked)}` });
  const forget = () => {
    state.asks = state.asks.filter(({ type, from }) => type !== asked.type || from !== asked.from);
    publish();
  };
  /** @param {string} line */
  const order = (line) => async () => {
    const reply = await act(line);
    if (reply) forget();
    if (reply?.table) location.hash = `#/table/${reply.table}`;
    else await refresh();
  };

  if (asked.type === "invited") {
    const go = () => {
      forget();
      location.hash = `#/table/${asked.table}`;
    };
    return gameRow(asked, {
      title: nameControl(asked.from),
      note: `invites you to table ${asked.table}`,
      actions: [answer("Accept", go, "primary"), answer("Decline", forget)],
    });
  }
  if (asked.from === state.me?.name)
    return gameRow(asked, {
      title: nameControl(asked.to),
      note: "has not answered yet",
      actions: answer("Withdraw", order(`unchallenge ${asked.to}`)),
    });
  return gameRow(asked, {
    title: nameControl(asked.from),
    note: "challenges you",
    actions: [
      answer("Accept", order(`accept ${asked.from}`), "primary"),
      answer("Decline", order(`decline ${asked.from}`)),
    ],
  });
}
