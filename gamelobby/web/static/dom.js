// Building the page. A string only ever becomes a text node, so users' text stays text.

import { guard, passOnBusy, whenFree } from "./frame/presses.js";

export function el(tag, attributes, ...children) {
  return build(document.createElement(tag), attributes, children);
}

export function svg(tag, attributes, ...children) {
  return build(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

// A double press acts once, and the button is busy until a promise from `onclick` settles.
export function button(label, onclick, attributes) {
  const node = el("button", { type: "button", "data-key": label, ...attributes }, label);
  if (!onclick) return node;
  node.addEventListener("click", (event) => whenFree(node, () => onclick(event)));
  return guard(node);
}

export function link(path, ...children) {
  return el("a", { href: `#/${path}`, "data-key": path }, children);
}

export function field(label, input) {
  return el("label", { class: "field" }, el("span", {}, label), input);
}

export function select(name, choices, chosen) {
  const options = Object.entries(choices).map(([value, text]) =>
    el("option", { value, selected: value === String(chosen) }, text),
  );
  return el("select", { name }, options);
}

export function form(onsubmit, attributes, ...children) {
  const submit = (event) => {
    event.preventDefault();
    const node = event.target;
    whenFree(node, () => onsubmit(Object.fromEntries(new FormData(node)), node));
  };
  return el("form", { onsubmit: submit, ...attributes }, children);
}

export function grid(headings, rows, attributes) {
  const head = el(
    "tr",
    {},
    headings.map((text) => el("th", { scope: "col" }, text)),
  );
  const body = rows.map((cells) =>
    el(
      "tr",
      {},
      cells.map((cell) => el("td", {}, cell)),
    ),
  );
  const table = el("table", attributes, el("thead", {}, head), el("tbody", {}, body));
  return el("div", { class: "scroller" }, table);
}

// Gives `node` new children, and keeps those that are the same: a click, a selection or a scroll
// under way survives. The focus stays on whatever has the same data-key.
export function fill(node, ...children) {
  const fresh = nodes(children);
  const focused = node.contains(document.activeElement) && document.activeElement.dataset.key;
  const old = [...node.childNodes];
  fresh.forEach((child, index) => {
    if (old[index]) passOnBusy(old[index], child);
    if (!old[index]) node.append(child);
    else if (isScroller(old[index]) && isScroller(child)) fill(old[index], ...child.childNodes);
    else if (!old[index].isEqualNode(child)) old[index].replaceWith(child);
  });
  for (const extra of old.slice(fresh.length)) extra.remove();
  if (focused && !node.contains(document.activeElement))
    node.querySelector(`[data-key="${CSS.escape(focused)}"]`)?.focus({ preventScroll: true });
  return node;
}

const isScroller = (node) => node.matches?.(".scroller");

export function toast(message, ms = 6000) {
  const node = document.getElementById("toast");
  // A popover lies over any dialog that opened before it.
  node.togglePopover?.(false);
  node.togglePopover?.(true);
  node.textContent = message;
  clearTimeout(toast.timer);
  toast.timer = setTimeout(() => (node.textContent = ""), ms);
}

function build(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes ?? {})) {
    if (typeof value === "function") node.addEventListener(name.slice(2), value);
    else if (value === true) node.setAttribute(name, name.startsWith("aria-") ? "true" : "");
    else if (value !== false && value != null) node.setAttribute(name, value);
  }
  node.append(...nodes(children));
  return node;
}

function nodes(children) {
  return children
    .flat(Infinity)
    .filter((child) => child !== false && child != null && child !== "")
    .map((child) => (child instanceof Node ? child : document.createTextNode(child)));
}
