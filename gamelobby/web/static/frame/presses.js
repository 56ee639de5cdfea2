// @ts-check
// One press, one action: a double press acts once, and a control waits for what it has begun.
//
// The second half of a double press is known by its time and place, not by its target. By then a
// dialog may have closed or a row been redrawn, and something else lies under the finger.

const DOUBLE_CLICK_MS = 700;
const DOUBLE_TAP_MS = 400;
const FINGER_PX = 24;

/** @type {WeakSet<EventTarget>} */
const guarded = new WeakSet();
/** @type {Map<Element, Promise<unknown>>} */
const busy = new Map();
let first = { at: -Infinity, x: 0, y: 0, isGuarded: false };
let isTouch = false;

/**
 * Drops the second half of any double press that begins or ends on `node`. Links and buttons
 * have this already, except for a plain button that a game draws on its board. One that is meant
 * to be pressed in quick succession, as a stepper is, opts out with the attribute `data-repeats`.
 * @template {Element} T
 * @param {T} node
 */
export function guard(node) {
  guarded.add(node);
  return node;
}

/** The latest press has only prepared an action, so the next one counts however soon it comes. */
export function forgetPress() {
  first.at = -Infinity;
}

/**
 * Runs `action`, unless `node` is busy. If that gives a promise, `node` is busy until it settles.
 * @param {Element} node
 * @param {() => unknown} action
 */
export function whenFree(node, action) {
  if (busy.has(node)) return;
  const result = action();
  if (!(result instanceof Promise) || node.hasAttribute("data-repeats")) return;
  // An action that fails is still reported as unhandled, once.
  const reported = result.finally(() => {
    for (const [each, work] of busy) if (work === reported) setBusy(each, null);
  });
  setBusy(node, reported);
}

/**
 * A control that is drawn again stays busy.
 * @param {Node} old
 * @param {Node} fresh What is about to take the place of `old`.
 */
export function passOnBusy(old, fresh) {
  for (const [node, work] of [...busy]) {
    if (!old.contains(node)) continue;
    const heir = alike(node, fresh)[alike(node, old).indexOf(node)];
    if (heir) setBusy(heir, work);
  }
}

/**
 * The controls within `root` that have the kind and the key of `node`.
 * @param {Element} node
 * @param {Node} root
 */
function alike(node, root) {
  if (!(root instanceof Element)) return [];
  const key = node.getAttribute("data-key");
  return [root, ...root.querySelectorAll(node.localName)].filter(
    (each) => each.localName === node.localName && each.getAttribute("data-key") === key,
  );
}

/**
 * `aria-disabled` keeps the focus where it is, which `disabled` would not.
 * @param {Element} node
 * @param {Promise<unknown> | null} work
 */
function setBusy(node, work) {
  if (work) busy.set(node, work);
  else busy.delete(node);
  const controls = node.matches("form")
    ? node.querySelectorAll("button:not([type=button])")
    : [node];
  for (const control of controls) {
    for (const name of ["aria-busy", "aria-disabled"]) {
      if (work) control.setAttribute(name, "true");
      else control.removeAttribute(name);
    }
  }
}

/** @param {Event} event */
function isOnGuarded(event) {
  const { target } = event;
  if (!(target instanceof Element) || target.closest("[data-repeats]")) return false;
  return (
    target.closest("a[href], form button, button:not(.board *)") !== null ||
    event.composedPath().some((each) => guarded.has(each))
  );
}

/**
 * A mouse's clicks are counted by the system. Not every phone counts taps.
 * @param {MouseEvent} event
 */
function isSecondHalf({ timeStamp, detail, clientX, clientY }) {
  if (!isTouch) return detail > 1 && timeStamp - first.at < DOUBLE_CLICK_MS;
  const distance = Math.hypot(clientX - first.x, clientY - first.y);
  return distance < FINGER_PX && timeStamp - first.at < DOUBLE_TAP_MS;
}

/** @param {MouseEvent} event */
function sift(event) {
  if (event.detail === 0) return; // A key or a script made this click.
  const isGuarded = isOnGuarded(event);
  if ((isGuarded || first.isGuarded) && isSecondHalf(event)) {
    event.preventDefault();
    event.stopImmediatePropagation();
  } else {
    first = { at: event.timeStamp, x: event.clientX, y: event.clientY, isGuarded };
  }
}

/** @param {PointerEvent} event */
function notePointer(event) {
  isTouch = event.pointerType !== "mouse";
}

/** @param {KeyboardEvent} event */
function dropHeldEnter(event) {
  if (event.repeat && event.key === "Enter" && isOnGuarded(event)) event.preventDefault();
}

addEventListener("pointerdown", notePointer, true);
addEventListener("click", sift, true);
addEventListener("keydown", dropHeldEnter, true);
