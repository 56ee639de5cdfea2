// @ts-check
// Choosing a bot's files: by dropping them, or with a button for files and one for a folder.

import { counted, refusal } from "../console/forms.js";
import { button, el, fill } from "../dom.js";
import { MIB, sizeOf } from "../frame/transfer.js";
import { sizeText } from "./facts.js";

/** @import { Attachment } from "../frame/transfer.js" */
/** @import { Course } from "./types.js" */

/** As `is_junk` has it on the server, which would pass over these. */
const JUNK = /(^|\/)(\.[^/]*|__MACOSX|__pycache__|Thumbs\.db|desktop\.ini)(\/|$)/;
/** No tournament takes more, so a larger folder is not read to its end. */
const MOST_FILES = 5000;

export class Chooser {
  /** @type {Attachment[] | null} */
  #chosen = null;
  #told = el("p", { role: "status" });
  #onChange;

  /** @param {() => void} [onChange] */
  constructor(onChange) {
    this.#onChange = onChange;
    const files = this.#input({ multiple: true });
    const folder = this.#input({ webkitdirectory: true });
    /** @type {HTMLElement} */
    this.node = el(
      "div",
      { class: "chooser" },
      this.#told,
      el(
        "div",
        { class: "row" },
        button("Choose files", () => files.click()),
        button("Choose a folder", () => folder.click()),
      ),
      files,
      folder,
    );
    this.node.addEventListener("dragover", (event) => {
      event.preventDefault();
      this.node.classList.add("over");
    });
    this.node.addEventListener("dragleave", () => this.node.classList.remove("over"));
    this.node.addEventListener("drop", async (event) => {
      event.preventDefault();
      this.node.classList.remove("over");
      try {
        this.#take(await dropped(event.dataTransfer));
      } catch {
        this.clear();
        fill(this.#told, "That could not be read. Try one of the buttons.");
      }
    });
    this.clear();
  }

  clear() {
    this.#chosen = null;
    fill(this.#told, "Drop a file, a folder, a zip or a notebook here.");
  }

  /**
   * What is chosen. What the server would refuse for its size is refused before it is sent.
   * @param {Course} course
   */
  checked({ settings }) {
    const chosen = this.#chosen;
    if (!chosen) throw refusal("Choose your bot's files first.");
    if (!sizeOf(chosen)) throw refusal("There is nothing in what you chose.");
    const limit = "and a submission here is limited to";
    if (chosen.length > settings.files)
      throw refusal(`That is ${fileCount(chosen)}, ${limit} ${settings.files}.`);
    if (sizeOf(chosen) > settings.upload * MIB)
      throw refusal(`That is ${sizeText(sizeOf(chosen))}, ${limit} ${settings.upload} MiB.`);
    return chosen;
  }

  /** @param {Record<string, boolean>} attributes */
  #input(attributes) {
    const onchange = () => {
      /** @type {File[]} */
      const files = [...input.files];
      this.#take(files.map((file) => ({ path: file.webkitRelativePath || file.name, file })));
      input.value = ""; // Or choosing the same file again, once it is mended, would be no change.
    };
    const input = el("input", { type: "file", hidden: true, onchange, ...attributes });
    return input;
  }

  /** @param {Attachment[]} found */
  #take(found) {
    const chosen = found.filter(({ path }) => !JUNK.test(path));
    const tops = [...new Set(chosen.map(({ path }) => path.replace(/\/.*/, "/")))];
    const name = tops.slice(0, 3).join(", ") + (tops.length > 3 ? ", …" : "");
    const size = el(
      "span",
      { class: "faint" },
      `${fileCount(chosen)}, ${sizeText(sizeOf(chosen))}`,
    );
    this.#chosen = chosen;
    fill(this.#told, el("b", {}, el("bdi", {}, name)), " ", size);
    this.#onChange?.();
  }
}

/** @param {Attachment[]} chosen */
function fileCount({ length }) {
  return length > MOST_FILES ? `over ${counted(MOST_FILES, "file")}` : counted(length, "file");
}

/** @param {DataTransfer | null} transfer */
async function dropped(transfer) {
  // The browser empties `transfer` at the first wait.
  const items = [...(transfer?.items ?? [])].map(
    (item) => /** @type {const} */ ([item.webkitGetAsEntry(), item.getAsFile()]),
  );
  /** @type {Attachment[]} */
  const found = [];
  for (const [entry, file] of items) {
    if (entry) await gather(entry, entry.name, found);
    else if (file) found.push({ path: file.name, file });
  }
  return found;
}

/**
 * @param {FileSystemEntry} entry
 * @param {string} path
 * @param {Attachment[]} found
 */
async function gather(entry, path, found) {
  if (JUNK.test(path) || found.length > MOST_FILES) return;
  if (entry.isFile) {
    const source = /** @type {FileSystemFileEntry} */ (entry);
    found.push({ path, file: await new Promise((give, fail) => source.file(give, fail)) });
    return;
  }
  const reader = /** @type {FileSystemDirectoryEntry} */ (entry).createReader();
  for (;;) {
    /** @type {FileSystemEntry[]} */
    const some = await new Promise((give, fail) => reader.readEntries(give, fail));
    if (!some.length) return;
    for (const each of some) await gather(each, `${path}/${each.name}`, found);
  }
}
