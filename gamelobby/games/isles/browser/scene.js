// What every part of the board draws from: the position, and what the player has half chosen.

const ONLY_TOOL = { settle: "settle", robber: "robber", port: "port" };

/**
 * A choice lasts until the next move. Its `tool` is the verb whose places the map offers, or
 * "trade". It may also have the `ship` to move, the `partner` of a trade, the resource to `give`
 * the bank, and whether the map is seen from `close`.
 */
export function sceneOf(position, kit) {
  const { view, seat, legal, history } = position;
  const ply = history.at(-1)?.ply;
  const movesOf = (...words) => legal.filter((move) => move.startsWith(`${words.join(" ")} `));

  const choice = { tool: firstTool(view.phase, movesOf) };
  if (kit.memory.ply === ply) Object.assign(choice, kit.memory.choice);
  if (legal.length === 0) choice.tool = null;

  function choose(changes) {
    Object.assign(kit.memory, { ply, choice: { ...choice, ...changes } });
    kit.redraw();
    if (changes.tool || changes.ship) focusOnMap();
  }

  return { ...position, kit, own: view.players[seat] ?? null, movesOf, choice, choose };
}

function focusOnMap() {
  const spots = [...document.querySelectorAll(".isles .spot")];
  (spots.find((spot) => spot.matches(".target")) ?? spots[0])?.focus({ preventScroll: true });
}

function firstTool(phase, movesOf) {
  if (phase === "link" || phase === "roads") return movesOf("road").length > 0 ? "road" : "ship";
  return ONLY_TOOL[phase];
}

/** A button that changes the choice, and makes no move. */
export function chooser({ kit, choose }, key, changes, attributes, ...children) {
  const onclick = () => choose(changes);
  return kit.el("button", { type: "button", "data-key": key, onclick, ...attributes }, ...children);
}

/** A button for a move, which is disabled unless the move is legal. */
export function mover({ kit, legal }, move, label, attributes, ...children) {
  const isLegal = legal.includes(move);
  const button = kit.el(
    "button",
    { type: "button", disabled: !isLegal, "aria-label": label, ...attributes },
    children.length > 0 ? children : label,
  );
  return isLegal ? kit.target(button, move, label) : button;
}
