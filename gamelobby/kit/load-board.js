// @ts-check
// For Node.js: loads ./board.js as the page would, and prints what is wrong with it as JSON.

import fs from "node:fs";
import vm from "node:vm";

/**
 * It stands in for each of the browser's own objects: it can be read, called and constructed.
 * @type {object}
 */
const anything = new Proxy(Object.bind(null), {
  get: (_, name) => (name === Symbol.toPrimitive ? () => 0 : anything),
  set: () => true,
  construct: () => anything,
  apply: () => anything,
});
const OF_THE_BROWSER = `
  addEventListener Audio AudioContext cancelAnimationFrame clearInterval clearTimeout console crypto
  CSS CSSStyleSheet customElements devicePixelRatio document DOMMatrix DOMPoint fetch
  getComputedStyle HTMLElement Image innerHeight innerWidth localStorage location matchMedia
  MutationObserver navigator OffscreenCanvas Path2D performance queueMicrotask
  requestAnimationFrame ResizeObserver screen self sessionStorage setInterval setTimeout
  structuredClone TextDecoder TextEncoder URL URLSearchParams window`;
const names = OF_THE_BROWSER.trim().split(/\s+/);
const context = vm.createContext(Object.fromEntries(names.map((name) => [name, anything])));
const modules = new Map();
let unparsed = "";

/** @param {string} specifier */
function load(specifier) {
  const file = specifier.replace(/^\.\//, "");
  if (file === specifier || file.includes("/") || !fs.readdirSync(".").includes(file)) {
    throw new Error(`it imports "${specifier}", but can import only "./NAME.js" from its folder`);
  }
  if (!modules.has(file)) {
    unparsed = file;
    const text = fs.readFileSync(file, "utf8");
    const initializeImportMeta = (/** @type {{url: string}} */ meta) => (meta.url = file);
    modules.set(
      file,
      new vm.SourceTextModule(text, { context, identifier: file, initializeImportMeta }),
    );
    unparsed = "";
  }
  return modules.get(file);
}

async function problem() {
  try {
    const board = load("./board.js");
    await board.link(load);
    await board.evaluate();
    return typeof board.namespace.draw === "function" ? null : "it exports no function draw";
  } catch (error) {
    const { name, message, stack } = Object(error);
    if (unparsed) return { file: unparsed, message: `${unparsed}: ${name}: ${message}` };
    const [, file, line] = /^\s+at (?:.*\()?([^\s():/]+\.js):(\d+)/m.exec(stack ?? "") ?? [];
    const cause = name === "Error" ? message : `${name ?? error}: ${message}`;
    return file ? `${file}, line ${line}: ${cause}` : cause;
  }
}

console.log(JSON.stringify(await problem()));
