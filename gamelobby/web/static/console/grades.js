// @ts-check
// Downloading a hosted tournament's grades, in the rows and columns of a class list if one is given.

import { el, field, fill } from "../dom.js";
import { askWithFile, downloadZip } from "../frame/transfer.js";
import { orderForm } from "./forms.js";
import { askWithClassList, listFileInput, readingFields } from "./rosters.js";

/** @import { Values } from "./types.js" */

/** @param {number} number The tournament's. */
export function gradesForm(number) {
  const file = listFileInput();
  const reading = el("div", { class: "stack", hidden: true }, readingFields());
  const remarks = el("div", { class: "stack", role: "status" });
  file.addEventListener("change", () => {
    reading.hidden = !file.files.length;
  });

  /** @param {Values} values */
  async function submit(values) {
    const [chosen] = file.files;
    const line = `grades ${number}`;
    fill(remarks);
    /** @type {{remarks: string[]}} */
    const graded = await (chosen ? askWithClassList(line, chosen, values) : askWithFile(line));
    await downloadZip("grades", `grades-${number}.zip`);
    fill(
      remarks,
      graded.remarks.map((remark) => el("p", { class: "news" }, remark)),
    );
  }

  const about = "The zip has grades.csv, Gradescope's results, and feedback for each student.";
  const help = el("small", {}, "Optional. grades.csv then keeps its rows and columns.");
  return el(
    "div",
    { class: "stack" },
    orderForm(
      { label: "Download the grades", submit },
      el("p", { class: "faint" }, about),
      field("Your class list or gradebook, as CSV", [file, help]),
      reading,
    ),
    remarks,
  );
}
