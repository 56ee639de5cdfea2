// Games, terms, times and results, in words.

import { el, link } from "./dom.js";
import { state } from "./lobby.js";

export function gameInfo(name) {
  const known = state.server.games.find((game) => game.name === name);
  // Of a family's game, such as openspiel:tic_tac_toe, only the name is known.
  const words = name.replace(/^.*:/, "").replaceAll("_", " ");
  const title = words.charAt(0).toUpperCase() + words.slice(1);
  return known ?? { name, title, summary: "", options: [], files: [] };
}

export function gameIcon(name) {
  const { title, files } = gameInfo(name);
  const src = `games/${encodeURIComponent(name)}/icon.svg`;
  if (files.includes("icon.svg")) return el("img", { class: "icon", src, alt: "" });
  return el("span", { class: "icon", "aria-hidden": true }, title[0].toUpperCase());
}

// The options that are not at their defaults, as small labels.
export function termTags(game, options) {
  const own = gameInfo(game).options.filter((option) => options[option.name] !== option.default);
  const tags = [
    ...own.map(({ name }) => (options[name] === true ? name : `${name}: ${options[name]}`)),
    options.clock !== "off" && options.clock,
    options.rated && "rated",
    options.private && "private",
    options.seed && "fixed dice",
  ];
  return tags.filter(Boolean).map((tag) => el("span", { class: "tag" }, tag));
}

export function playerLink(name) {
  return link(`player/${encodeURIComponent(name)}`, name);
}

export function displayName(name) {
  return name
    .replace(/^house:(.*)/, "House bot ($1)")
    .replace(/^baseline:(.*)/, "Baseline ($1)")
    .replace(/^deleted:.*/, "Deleted player");
}

export function clockText(ms) {
  if (ms < 10_000) return (Math.floor(ms / 100) / 10).toFixed(1);
  const seconds = Math.floor(ms / 1000);
  const hours = Math.floor(seconds / 3600);
  if (hours >= 24) return `${Math.floor(hours / 24)}d${hours % 24 ? ` ${hours % 24}h` : ""}`;
  const parts = [hours, Math.floor(seconds / 60) % 60, seconds % 60];
  return parts
    .slice(parts[0] ? 0 : 1)
    .map((part, index) => String(part).padStart(index ? 2 : 1, "0"))
    .join(":");
}

// `verdict` and `why` make a sentence with a comma between them: "ann wins, bob resigned".
export function resultText(result, players, seat) {
  const { winner, reason, detail, scores } = result;
  const names = players.map((name, each) => (each === seat ? "you" : displayName(name)));
  const loser = winner === null ? "both" : names[1 - winner];
  const losersBot = loser === "you" ? "your bot" : `the bot of ${loser}`;
  const cause =
    {
      agreed: "by agreement",
      resigned: `${loser} resigned`,
      timeout: (winner === null && detail) || `${loser} ran out of time`,
      abandoned: `${loser} stayed away`,
      crash: `${losersBot} crashed`,
      illegal: `${losersBot} chose an illegal move`,
      memory: `${losersBot} used too much memory`,
      processes: `${losersBot} had too many processes`,
      disk: `${losersBot} used too much disk`,
      output: `${losersBot} printed too much`,
    }[reason] ?? detail;
  let verdict = reason === "aborted" ? "Match aborted" : "A draw";
  if (winner !== null) verdict = winner === seat ? "You win" : `${names[winner]} wins`;
  const score = (winner === 1 ? scores?.toReversed() : scores)?.join(" to ");
  return { verdict, why: score && cause ? `${score} (${cause})` : (score ?? cause ?? "") };
}

export function points(value) {
  const whole = Math.floor(value);
  return value - whole === 0.5 ? `${whole || ""}½` : String(Math.round(value * 100) / 100);
}
