// @ts-check
// What a member can do about their place in a tournament. Only what would succeed is offered.

import { confirmDialog } from "../dialogs.js";
import { button, el, toast } from "../dom.js";
import { isPlayingIn, playIn, stopPlayingIn } from "../frame/availability.js";
import { isSlow } from "../home/clock-field.js";
import { act, state } from "../lobby.js";
import { isOver, takesEntries } from "./summary.js";

/** @import { Standings, TournamentInfo } from "./types.js" */

const BY_ENROLMENT = "Its organiser enrols the entrants.";

/** @param {string} text */
const note = (text) => el("p", {}, text);

/**
 * @param {Standings} reply
 * @param {{reload: () => Promise<unknown>, logIn: () => void}} page
 * @returns {(HTMLElement | false)[]}
 */
export function entryControls({ info, standings }, { reload, logIn }) {
  const { me } = state;
  if (info.hosted) return [hostedLink(info)];
  if (isOver(info)) return [];
  if (!me) {
    const mayEnter = takesEntries(info) && !info.entry;
    const label = mayEnter ? "Log in to enter" : "Log in to play";
    return [Boolean(info.entry) && note(BY_ENROLMENT), button(label, logIn)];
  }
  if (standings.some(({ name, withdrawn }) => name === me.name && !withdrawn))
    return entrantControls(info, reload);
  if (!takesEntries(info)) {
    const takesLatecomers = info.format === "swiss" && info.round < (info.rounds ?? 0);
    return [takesLatecomers && note("It has started. Its organiser can still add you.")];
  }
  if (info.entry) return [note(BY_ENROLMENT)];
  if (info.options.rated && !me.registered) return [note("It is rated, so it needs an account.")];
  const enter = () => act(`enter ${info.tournament}`).then(reload);
  return [button("Enter", enter, { class: "primary" })];
}

/**
 * Handing in a bot is what enters a hosted tournament.
 * @param {TournamentInfo} info
 */
function hostedLink(info) {
  const label = takesEntries(info) ? "Hand in a bot" : "My versions and games";
  return el("a", { class: "button primary", href: `#/course/${info.tournament}` }, label);
}

/**
 * @param {TournamentInfo} info
 * @param {() => Promise<unknown>} reload
 */
function entrantControls({ tournament, status, options }, reload) {
  const cost = status === "open" ? "" : " You forfeit the matches that are scheduled for you.";
  const withdraw = button("Withdraw", () =>
    confirmDialog(`Leave this tournament?${cost}`, "Withdraw", () =>
      act(`withdraw ${tournament}`).then(reload),
    ),
  );
  if (isSlow(options.clock)) return [note("You are in. You need not stay connected."), withdraw];
  /** @param {(tournament: number) => Promise<void>} choose */
  const choosing = (choose) => () =>
    choose(tournament).then(reload, (refusal) => toast(refusal.message));
  if (!isPlayingIn(tournament)) {
    return [
      note("You are in, but this page is not seated for your matches. Is a bot playing them?"),
      button("Play here", choosing(playIn), { class: "primary" }),
      withdraw,
    ];
  }
  return [
    note("You are in. Keep this page open, and your matches start by themselves."),
    Boolean(state.me?.registered) && button("Play elsewhere", choosing(stopPlayingIn)),
    withdraw,
  ];
}
