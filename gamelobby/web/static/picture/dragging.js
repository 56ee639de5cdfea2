// @ts-check
// Dragging a piece to where its move ends. Nothing is drawn again meanwhile, or a touch would end.

const LEAST_PX = 8;

/**
 * @param {HTMLElement | SVGElement} node A place.
 * @param {Set<string>} ends The places where it can be dropped.
 * @param {(end: string) => void} drop
 */
export function makeDraggable(node, ends, drop) {
  const piece = node.querySelector(".pic-piece");
  if (!(piece instanceof SVGElement)) return;
  node.classList.add("pic-draggable");
  node.addEventListener("pointerdown", (event) => {
    const drawing = piece.ownerSVGElement;
    if (!(event instanceof PointerEvent) || event.button !== 0 || !drawing) return;
    const listening = new AbortController();
    const carried = /** @type {SVGElement} */ (piece.cloneNode(true));
    carried.classList.add("pic-carried");

    /** @param {boolean} isOn */
    const show = (isOn) => {
      node.classList.toggle("pic-lifted", isOn);
      for (const each of drawing.querySelectorAll("[data-place]")) {
        each.classList.toggle("pic-drop", isOn && ends.has(each.getAttribute("data-place") ?? ""));
      }
      if (isOn) drawing.append(carried);
      else carried.remove();
    };
    /** @param {PointerEvent} now */
    const follow = ({ clientX: x, clientY: y }) => {
      if (!carried.isConnected && Math.hypot(x - event.clientX, y - event.clientY) < LEAST_PX)
        return;
      if (!carried.isConnected) show(true);
      const at = new DOMPoint(x, y).matrixTransform(drawing.getScreenCTM()?.inverse());
      carried.setAttribute("transform", `translate(${at.x},${at.y})`);
    };
    /** @param {PointerEvent} now */
    const finish = ({ type, clientX, clientY }) => {
      listening.abort();
      if (!carried.isConnected) return;
      show(false);
      const under = document.elementFromPoint(clientX, clientY)?.closest("[data-place]");
      const end = under?.getAttribute("data-place");
      if (type === "pointerup" && end && ends.has(end)) drop(end);
    };
    const { signal } = listening;
    addEventListener("pointermove", follow, { signal });
    addEventListener("pointerup", finish, { signal });
    addEventListener("pointercancel", finish, { signal });
  });
}
