// @ts-check
// The console's list of tournaments, and the form that opens a new one.

import { FORMATS, tournamentCard } from "../contest/summary.js";
import { checkbox, chosenTerms, optionField } from "../dialogs.js";
import { button, el, field, fill, select } from "../dom.js";
import { clockField } from "../home/clock-field.js";
import { act, ask, state } from "../lobby.js";
import { pager } from "../ratings.js";
import { gameInfo } from "../words.js";
import { courseFields } from "./course-fields.js";
import { inputField, orderDialog } from "./forms.js";

/** @import { Format, TournamentInfo } from "../contest/types.js" */
/** @import { MakePane, Values } from "./types.js" */

export const LONGEST_TITLE = 60;
const MOST_OPENING_PLIES = 30;
/** @type {Record<Format, string>} */
const PAIRINGS = {
  "round-robin": "Everyone meets everyone.",
  swiss: "A few rounds, each between entrants with similar scores.",
  knockout: "The loser of each pairing is out.",
  ladder: "It pairs whoever is connected, and takes entries, until you stop it.",
};
const HOSTED_LADDER = "It rates each version as it comes, until the deadline.";
const ENTRIES = { open: "Anyone", enrolled: "Only those whom you enrol" };

/** @type {MakePane} */
export function organisingPane(_, page = "1") {
  const list = el("div", { class: "stack" });
  const organise = button("Organise a tournament", () => organiseDialog(false), {
    class: "primary",
  });
  const host = button("Host a course", () => organiseDialog(true));

  async function load() {
    /** @type {{tournaments: TournamentInfo[], page: number, pages: number}} */
    const reply = await ask(`tournaments page=${Number(page) || 1}`);
    const cards = reply.tournaments.map((info) =>
      tournamentCard(info, `console/tournament/${info.tournament}`),
    );
    const none = el("p", { class: "empty" }, "There are no tournaments yet.");
    fill(list, cards.length ? cards : none, pager("console/tournaments", reply.page, reply.pages));
  }

  return {
    node: el("div", { class: "stack" }, el("div", { class: "row" }, organise, host), list),
    load,
  };
}

/**
 * The tournament's own fields are named lobby.NAME, since a game may have an option NAME.
 * @param {boolean} isHosted Whether its entrants hand in their bots, for the server to play.
 */
function organiseDialog(isHosted) {
  const { games: offered, families } = state.server;
  const names = [...offered.map(({ name }) => name), ...families.flatMap((each) => each.games)];
  const titles = Object.fromEntries(names.map((name) => [name, gameInfo(name).title]));
  const game = select("lobby.game", titles, names[0]);
  const format = select("lobby.format", FORMATS, isHosted ? "ladder" : "swiss");
  const pairings = el("small");
  const ownOptions = el("div", { class: "stack" });
  const count = { type: "number", min: 1, max: 100 };
  const rounds = el(
    "fieldset",
    {},
    inputField("Rounds", "lobby.rounds", { ...count, placeholder: "As the entrants need" }),
  );
  const games = el(
    "fieldset",
    {},
    inputField("Matches in each pairing", "lobby.games", { ...count, value: 2, required: true }),
  );

  function showFormat() {
    const usual = PAIRINGS[/** @type {Format} */ (format.value)];
    const isLadder = format.value === "ladder";
    const hosted = isLadder ? HOSTED_LADDER : `${usual} It is played after the deadline.`;
    pairings.textContent = isHosted ? hosted : usual;
    games.disabled = games.hidden = isHosted && isLadder;
    rounds.disabled = rounds.hidden = format.value !== "swiss";
  }

  function showGame() {
    const fields = [];
    for (const option of gameInfo(game.value).options)
      fields.push(optionField(option, option.default));
    ownOptions.replaceChildren(...fields);
  }

  format.addEventListener("change", showFormat);
  game.addEventListener("change", showGame);
  showFormat();
  showGame();
  orderDialog(
    isHosted ? "Host a course" : "Organise a tournament",
    { label: "Open it for entry", submit: organise },
    isHosted && "Students hand in their bots, and this server plays them.",
    inputField("Name", "lobby.title", {
      maxlength: LONGEST_TITLE,
      placeholder: "Optional",
      autocapitalize: "words",
    }),
    field("Game", game),
    ownOptions,
    field("Format", [format, pairings]),
    rounds,
    games,
    inputField("Opening plies", "lobby.openings", {
      type: "number",
      min: 0,
      max: MOST_OPENING_PLIES,
      placeholder: isHosted ? "As suits the game" : "None",
      help: "Each pair of matches begins with the same balanced moves. For bots, try 4.",
    }),
    clockField(isHosted ? "2s/move" : "5m+3s"),
    field("Who may enter", select("lobby.entry", ENTRIES, isHosted ? "enrolled" : "open")),
    isHosted
      ? [el("input", { type: "hidden", name: "lobby.hosted", value: "yes" }), courseFields()]
      : liveFields(),
  );
}

/** For entrants who play from their own machines. */
function liveFields() {
  return [
    checkbox("rated", "Rated", "Entrants need accounts."),
    inputField("Rest between matches", "lobby.rest", {
      placeholder: "Optional",
      help: "Such as 30s or 2m. People will want some.",
    }),
    inputField("Wait for an absent entrant", "absence", {
      placeholder: "Optional",
      help: "Such as 90s or 5m. After it, they forfeit.",
    }),
  ];
}

/** @param {Values} values */
async function organise(values) {
  const { "lobby.game": game, "lobby.format": format, "lobby.title": title, ...rest } = values;
  const words = Object.entries(chosenTerms(game, rest))
    .map(([name, value]) => [name, value.replace(/\s/g, "")])
    .filter(([, value]) => value)
    .map((pair) => pair.join("="));
  const { info } = await ask(["organise", format, game, ...words].join(" "));
  // The tournament is open by now, so a refused name must not invite a second try.
  if (title.trim()) await act(`title ${info.tournament} ${title}`);
  location.hash = `#/console/tournament/${info.tournament}`;
}
