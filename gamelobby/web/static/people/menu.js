// @ts-check
// All that one can do about another player. It opens from their name.

import { showDialog } from "../dialogs.js";
import { button, el, field, form, toast } from "../dom.js";
import { act, ask, publish, state } from "../lobby.js";
import { challengeDialog } from "./challenge.js";
import { invitations } from "./invite.js";
import { messagesPath, profilePath } from "./name.js";
import { statusLine } from "./person.js";

/** @import { Whois } from "./types.js" */

/** What each change to one's friends and ignored names says, once the server has made it. */
const RELATIONS = {
  friend: "is among your friends.",
  unfriend: "is off your friends.",
  ignore: "is ignored, and is not told so.",
  unignore: "can reach you again.",
};

/** @typedef {keyof typeof RELATIONS} Relation */

/**
 * The menu opens only when all of it is known, so that no button moves under a finger.
 * @param {string} name
 */
export async function openMenu(name) {
  /** @type {[Whois | null, {label: string, send: () => Promise<unknown>}[]]} */
  const [whois, invites] = await Promise.all([act(`whois ${name}`), invitations(name)]);
  if (!whois || !state.me) return;
  const { player, registered } = whois;
  const isMember = state.me.registered;
  const isReachable = player && (player.status !== "away" || (registered && isMember));
  /** @type {(label: string, action: () => unknown, kind?: string) => HTMLElement} */
  const choice = (label, action, kind) =>
    button(
      label,
      () => {
        dialog.close();
        return action();
      },
      { class: kind },
    );
  /** @type {(label: string, relation: Relation) => HTMLElement} */
  const change = (label, relation) =>
    choice(label, () => relate(relation, name).catch((refusal) => toast(refusal.message)));
  /** @type {(label: string, href: string) => HTMLElement} */
  const place = (label, href) =>
    el("a", { class: "button", href, onclick: () => dialog.close() }, label);
  const dialog = showDialog(
    name,
    statusLine(whois),
    el(
      "div",
      { class: "name-menu" },
      isReachable && [
        choice("Challenge", () => challengeDialog(player, registered), "primary"),
        place("Message", messagesPath(name)),
        invites.map(({ label, send }) => choice(label, send)),
      ],
      player && place("Profile", profilePath(name)),
      player?.status === "playing" && place("Watch", `#/table/${player.tables.at(-1)}`),
      isMember &&
        registered &&
        (whois.is_friend ? change("Remove friend", "unfriend") : change("Add friend", "friend")),
      whois.is_ignored ? change("Stop ignoring", "unignore") : change("Ignore", "ignore"),
      isMember && choice("Report", () => reportDialog(name), "danger"),
    ),
    !isMember &&
      el("small", {}, "With an account, you can also keep friends, leave messages and report."),
  );
}

/**
 * It rejects with the server's refusal.
 * @param {Relation} relation
 * @param {string} name
 */
export async function relate(relation, name) {
  await ask(`${relation} ${name}`);
  if (relation === "ignore")
    state.chat = state.chat.filter(
      ({ scope, from }) => scope === "server" || from.toLowerCase() !== name.toLowerCase(),
    );
  toast(`${name} ${RELATIONS[relation]}`);
  publish({ type: "related" });
}

/**
 * It rejects with the server's refusal.
 * @param {string} name
 * @param {string} text
 */
export async function report(name, text) {
  await ask(`report ${name} ${text}`);
  toast("The operators have your report.");
}

/** @param {string} name */
function reportDialog(name) {
  const problem = el("p", { class: "problem", role: "alert" });
  const text = el("textarea", { name: "text", rows: 4, maxlength: 500, required: true });
  const submit = () =>
    report(name, text.value).then(
      () => dialog.close(),
      (refusal) => problem.replaceChildren(refusal.message),
    );
  const dialog = showDialog(
    `Report ${name}`,
    form(
      submit,
      { class: "stack" },
      field("What happened?", text),
      el("small", {}, "The operators also get the latest chat between the two of you."),
      problem,
      el("button", { class: "primary" }, "Send the report"),
    ),
  );
  text.focus();
}
