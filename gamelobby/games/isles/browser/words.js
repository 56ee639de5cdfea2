// What the board calls things, and its line on what to do now.

export const NOUNS = {
  road: "road",
  ship: "ship",
  settle: "settlement",
  city: "city",
  port: "port",
};

const ITEMS = {
  knight: ["Knight", "Move the robber and steal a card"],
  roads: ["Road building", "Place two roads or ships, free"],
  monopoly: ["Monopoly", "Take all of one resource from your opponent"],
  discovery: ["Discovery", "Take any two cards from the bank"],
  point: ["Point card", "Worth a point, and secret until the end"],
  gift: ["Gift point", "Worth a point"],
};

export const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;
export const capitalised = (text) => text[0].toUpperCase() + text.slice(1);
export const hexName = (view, hex) => view.hexes[hex]?.join(" ") ?? "desert";

export function aboutItem(item) {
  if (!item) return { name: "Secret card", picture: "card" };
  if (item.type in ITEMS) {
    const [name, effect] = ITEMS[item.type];
    return { name, effect, picture: item.type };
  }
  const rate = item.type === "any-port" ? "3 of any resource" : `2 ${item.type.split("-")[0]}`;
  const effect = `Once it is placed, the bank gives a card for ${rate}`;
  return { name: capitalised(item.type.replace("-", " ")), effect, picture: "anchor" };
}

export const itemName = (type) => aboutItem({ type }).name;

const ADVICE = {
  settle: ({ own }) =>
    own.settlements.length === 0
      ? "Place a settlement on a corner. More dots mean more cards."
      : "Place your second settlement. It gives you a card from each hex around it.",
  link: ({ choice }) => `Place a ${choice.tool} beside your new settlement.`,
  roll: ({ movesOf }) =>
    movesOf("use").length > 0 ? "Roll the dice, or use a card first." : "Roll the dice.",
  discard: ({ view, seat }) =>
    `A 7: choose ${counted(view.turn.discards[seat], "card")} of your hand to discard.`,
  robber: () => "Move the robber to a hex, to block it and steal from a building there.",
  build: whileBuilding,
  roads: ({ view, choice }) => `Place a free ${choice.tool} (${view.turn.free} to go).`,
  monopoly: () => "Monopoly: choose a resource, and take all that your opponent has.",
  discovery: ({ view }) => `Discovery: take ${counted(view.turn.free, "card")} from the bank.`,
  port: ({ view }) =>
    `Place the ${view.turn.placing.type.replace("-", " ")} on the coast, at one of your buildings.`,
  offer: () => "Add the cards to give and to get, then send your offer.",
  reply: ({ legal }) =>
    legal.includes("agree") ? "Do you agree to this trade?" : "You lack the cards for this trade.",
};

const DOING = {
  settle: "is placing a settlement",
  link: "is placing a road or a ship",
  roll: "is about to roll",
  discard: "is discarding",
  robber: "is moving the robber",
  build: "is building and trading",
  roads: "is placing free roads or ships",
  monopoly: "is naming a monopoly",
  discovery: "is taking cards from the bank",
  port: "is placing a port",
  offer: "is making an offer",
  reply: "is weighing an offer",
};

export function promptOf(scene) {
  const { view, legal, players, isOver } = scene;
  if (isOver || view.phase === "over") return "The match is over.";
  if (legal.length > 0) return ADVICE[view.phase](scene);
  return `${players[view.to_move]} ${DOING[view.phase]}.`;
}

function whileBuilding({ choice: { tool, ship }, legal }) {
  if (tool === "trade") return "Choose what to give, then what to get.";
  if (tool === "sail") return ship ? "Choose where the ship goes." : "Choose the ship to move.";
  if (tool === "city") return "Choose the settlement that becomes a city.";
  if (tool) return `Choose a place for the ${NOUNS[tool]}.`;
  const canBuild = legal.some((move) => move === "buy" || move.split(" ")[0] in NOUNS);
  return `${canBuild ? "Build, trade," : "You can build nothing yet. Trade,"} or end your turn.`;
}
