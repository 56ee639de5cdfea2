// @ts-check
// Accounts for a class: choose the list, check its names, and take the tokens away.
//
// The server shows tokens once. So the tab keeps them, through a reload, until they are let go.

import { tournamentName } from "../contest/summary.js";
import { button, el, field, fill, link, select } from "../dom.js";
import { keep, kept } from "../frame/kept.js";
import { saveFile } from "../frame/save-file.js";
import { ask } from "../lobby.js";
import { asCsv } from "./csv.js";
import { counted, orderDialog, orderForm, refusal, section } from "./forms.js";
import { askWithClassList, issue, listFileInput, readingFields } from "./rosters.js";
import { mayEnrolIn } from "./tournament.js";

/** @import { TournamentInfo } from "../contest/types.js" */
/** @import { ClassList, MakePane, Values } from "./types.js" */
/** @typedef {{sheet: string[][], tournament: string}} Issued The sheet's first row is headings. */

const ISSUED = "issued tokens";

/** @type {MakePane} */
export function classListsPane(_, wanted = "") {
  const node = el("div", { class: "halves" });
  const checked = el("div", { class: "stack" });
  const headings = el("datalist", { id: "class-list-headings" });
  const file = listFileInput();
  const typed = el("textarea", { rows: 3, autocapitalize: "none", spellcheck: "false" });
  let edits = 0;

  /** @param {Values} values */
  async function check({ column, encoding, tidy }) {
    const [chosen] = file.files;
    if (!chosen && !typed.value.trim()) throw refusal("Choose a file, or type some names.");
    if (chosen && typed.value.trim())
      throw refusal("There is a file, and typed names too. Clear one.");
    const before = edits;
    checked.replaceChildren();
    const how = { column, encoding: chosen ? encoding : "utf-8", tidy };
    /** @type {ClassList} */
    const list = await askWithClassList("classlist", chosen ?? new Blob([typed.value]), how);
    const { tournaments } = await ask("tournaments");
    if (edits !== before) return;
    const choices = list.headings.map((text) => el("option", { value: text.replaceAll(",", "") }));
    fill(headings, choices);
    showNames(list, tournaments.filter(mayEnrolIn), Boolean(tidy));
    checked.scrollIntoView({ block: "nearest" });
  }

  /**
   * @param {ClassList} list
   * @param {TournamentInfo[]} open
   * @param {boolean} isTidied
   */
  function showNames(list, open, isTidied) {
    /** @param {Values} values */
    const submit = async ({ tournament }) => {
      const names = list.rows.map(({ name }) => name);
      const { tokens, problems } = await issue(names, tournament);
      const late = new Map(Object.entries(problems));
      if (late.size) {
        const rows = list.rows.map((row) => ({ ...row, problem: late.get(row.name) ?? "" }));
        return showNames({ ...list, rows }, open, isTidied);
      }
      const rows = list.rows.map(({ name, cells }) => [name, tokens[name], ...cells]);
      const issued = { sheet: [["account", "token", ...list.headings], ...rows], tournament };
      keep(ISSUED, issued);
      show(issued);
    };
    const faulty = list.rows.filter(({ problem }) => problem);
    const titles = Object.fromEntries(open.map((info) => [info.tournament, tournamentName(info)]));
    const enrolment = select("tournament", titles, wanted);
    enrolment.prepend(el("option", { value: "", selected: !(wanted in titles) }, "No tournament"));
    const label = `Make ${counted(list.rows.length, "account")}`;
    checked.replaceChildren(
      section(
        "The names",
        list.remarks.map((remark) => el("p", { class: "news" }, remark)),
        faulty.length > 0 &&
          el("p", { class: "problem", role: "alert" }, verdict(faulty, isTidied)),
        nameList(faulty.length ? faulty : list.rows),
        !faulty.length && orderForm({ label, submit }, field("Enrol them in", enrolment)),
      ),
    );
  }

  const clear = () => {
    file.value = "";
    file.dispatchEvent(new Event("input", { bubbles: true }));
  };
  const clearButton = button("Clear the file", clear, { class: "quiet", hidden: true });
  const choosing = orderForm(
    { label: "Check the names", submit: check },
    el("p", { class: "faint" }, "Each name gets an account, and a token that is its password."),
    field("A list saved as CSV", file),
    clearButton,
    field("Or names, one on each line", typed),
    readingFields(headings.id),
    headings,
  );
  // The names on the screen must be those of the form as it stands.
  choosing.addEventListener("input", () => {
    edits++;
    checked.replaceChildren();
    clearButton.hidden = !file.files.length;
  });

  /** @param {Issued | null} issued */
  function show(issued) {
    const forget = async () => {
      keep(ISSUED, null);
      show(null);
    };
    choosing.reset();
    choosing.dispatchEvent(new Event("input"));
    if (issued) node.replaceChildren(tokensView(issued, forget));
    else node.replaceChildren(section("A class list", choosing), checked);
  }

  show(kept(ISSUED, /** @type {Issued | null} */ (null)));
  return { node, load: async () => {} };
}

/**
 * @param {ClassList["rows"]} faulty
 * @param {boolean} isTidied
 */
function verdict(faulty, isTidied) {
  const wouldTidy = !isTidied && faulty.some(({ name }) => /[^\p{L}\p{M}\p{N}_-]/u.test(name));
  const advice = wouldTidy ? "Tick Tidy the names, or mend the list," : "Mend the list,";
  return `${counted(faulty.length, "name")} cannot be had. ${advice} and check it again.`;
}

/** @param {ClassList["rows"]} rows */
function nameList(rows) {
  const items = rows.map(({ line, name, problem }) =>
    el(
      "li",
      {},
      el("div", {}, el("bdi", {}, name), problem && el("p", { class: "faint" }, problem)),
      el("span", { class: "faint" }, `line ${line}`),
    ),
  );
  return el("ol", { class: "listing long tight", tabindex: 0, "aria-label": "Names" }, items);
}

/**
 * @param {Issued} issued
 * @param {() => Promise<void>} forget
 */
function tokensView({ sheet, tournament }, forget) {
  const rows = sheet.slice(1);
  const items = rows.map(([name, token]) =>
    el("li", {}, el("bdi", {}, name), el("code", {}, token)),
  );
  const done = () =>
    orderDialog(
      "Have you saved the tokens?",
      { label: "Forget them here", submit: forget },
      "They cannot be shown again.",
    );
  const save = () => saveFile("tokens.csv", "text/csv", asCsv(sheet));
  const enrolled = link(`console/tournament/${tournament}`, `tournament ${tournament}`);
  return section(
    "The tokens",
    el(
      "p",
      { role: "status" },
      `Made: ${counted(rows.length, "account")}`,
      tournament && [", enrolled in ", enrolled],
      ".",
    ),
    el(
      "p",
      { class: "news" },
      "Save the tokens before you close this tab or log out. Each student logs in with theirs in place of a password.",
    ),
    el(
      "div",
      { class: "row even" },
      button("Download as CSV", save, { class: "primary" }),
      button("Done", done),
    ),
    el("ol", { class: "listing long tight tokens", tabindex: 0, "aria-label": "Tokens" }, items),
  );
}
