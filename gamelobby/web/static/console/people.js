// @ts-check
// What an operator can do about one name, the sanctions in force, and who the operators are.

import { showDialog } from "../dialogs.js";
import { button, el, fill, toast } from "../dom.js";
import { ask, state } from "../lobby.js";
import { nameControl } from "../people/name.js";
import { inputField, oneWord, orderDialog, orderForm, section } from "./forms.js";
import { imposeButton, liftButton, sanctionRow } from "./sanctions.js";

/** @import { MakePane, Sanction, Values, Whois } from "./types.js" */
/** @typedef {() => Promise<unknown>} Reload */

/** @param {string} name */
const pathOf = (name) => `#/console/people/${encodeURIComponent(name)}`;

/** @type {MakePane} */
export function peoplePane({ reload }, sought) {
  const found = el("div", { class: "stack" });
  const sanctionList = el("ul", { class: "listing" });
  const operatorList = el("ul", { class: "listing" });

  /** @param {Values} values */
  async function find({ name }) {
    const word = oneWord(name, "A name");
    await ask(`whois ${word}`);
    location.hash = pathOf(word);
  }

  async function load() {
    /** @type {[{sanctions: Sanction[]}, {operators: string[]}]} */
    const [{ sanctions }, { operators }] = await Promise.all([ask("sanctions"), ask("operators")]);
    const none = !sanctions.length && el("li", { class: "faint" }, "None is in force.");
    fill(sanctionList, none || sanctions.map((each) => sanctionRow(each, reload)));
    fill(operatorList, operators.map(operatorRow));
    if (!sought) return;
    const name = oneWord(sought, "A name");
    fill(found, card(name, await ask(`whois ${name}`), operators, reload));
  }

  /** @param {string} name */
  function operatorRow(name) {
    const attributes = {
      class: "button quiet",
      href: pathOf(name),
      "aria-label": `Change ${name}`,
    };
    const change = name !== state.me?.name && el("a", attributes, "Change");
    return el("li", {}, el("div", {}, nameControl(name)), change);
  }

  const finding = orderForm(
    { label: "Find", submit: find },
    inputField("Name", "name", { value: sought ?? "", required: true }),
  );
  const node = el(
    "div",
    { class: "halves" },
    section("One player", finding, found),
    el(
      "div",
      { class: "stack" },
      section("Mutes, bans and blocks", sanctionList),
      section("Operators", operatorList),
    ),
  );
  return { node, load };
}

/**
 * A name that nobody holds can still be muted or banned, for when its guest comes back.
 * @param {string} typed
 * @param {Whois} whois
 * @param {string[]} operators
 * @param {Reload} reload
 */
function card(typed, { player, registered, sanctions }, operators, reload) {
  const name = player?.name ?? typed;
  const isOperator = operators.includes(name);
  const isHere = player !== null && player.status !== "away";
  let kind = registered ? "An account" : "A guest";
  if (player?.owner) kind = `A bot of ${player.owner}`;
  if (isOperator) kind = "An operator";
  const facts = player ? `${kind}, ${player.status}.` : "Nobody holds this name just now.";
  const about = [el("h3", {}, nameControl(name)), el("p", { class: "faint" }, facts)];
  if (name === state.me?.name) return [about, el("p", {}, "Only another operator can act on you.")];
  /** @param {"mute" | "ban"} each */
  const toggle = (each) =>
    (sanctions.includes(each) ? liftButton : imposeButton)(each, name, reload);
  const controls = [
    !isOperator && [toggle("mute"), toggle("ban"), isHere && imposeButton("block", name, reload)],
    isHere && button("Disconnect", () => kickDialog(name, reload)),
    registered && [
      button("Reset password", () => resetDialog(name)),
      button(isOperator ? "End as operator" : "Make operator", () =>
        operatorDialog(name, !isOperator, reload),
      ),
      button("Delete account", () => deleteDialog(name, reload), { class: "danger" }),
    ],
  ];
  return [about, el("div", { class: "row even" }, controls)];
}

/** @type {(name: string, reload: Reload) => void} */
function kickDialog(name, reload) {
  orderDialog(
    `Disconnect ${name}?`,
    { label: "Disconnect", submit: () => ask(`kick ${name}`).then(reload) },
    "Their seats wait, and they may come back.",
  );
}

/** @param {string} name */
function resetDialog(name) {
  const submit = async () => {
    const { password } = await ask(`reset ${name}`);
    const help = "It is shown only now. Give it to them, and nobody else.";
    const shown = inputField("New password", "password", { value: password, readonly: true, help });
    showDialog(`The password of ${name}`, shown).querySelector("input").select();
  };
  orderDialog(
    `Reset the password of ${name}?`,
    { label: "Reset", isGrave: true, submit },
    "You are shown a new one. Their logins and their bots' tokens stop working.",
  );
}

/** @type {(name: string, isToBe: boolean, reload: Reload) => void} */
function operatorDialog(name, isToBe, reload) {
  const submit = () => ask(`operator ${name} ${isToBe ? "on" : "off"}`).then(reload);
  orderDialog(
    isToBe ? `Make ${name} an operator?` : `Make ${name} an ordinary player?`,
    { label: "Confirm", submit },
    isToBe ? "They can then do all that you can here." : "They lose the console.",
  );
}

/** @type {(name: string, reload: Reload) => void} */
function deleteDialog(name, reload) {
  /** @param {Values} values */
  const submit = async ({ password }) => {
    await ask(`identify ${password}`);
    await ask(`delete ${name} forever`);
    toast(`${name} is deleted.`);
    await reload();
  };
  const secret = { type: "password", autocomplete: "current-password", required: true };
  orderDialog(
    `Delete ${name}?`,
    { label: "Delete for ever", isGrave: true, submit },
    "The account and its bots go, and its live matches are resigned. Its opponents keep their " +
      "matches and ratings. This cannot be undone.",
    inputField("Your own password", "password", secret),
  );
}
