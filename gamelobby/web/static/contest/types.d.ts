// What the server says of tournaments. See docs/protocol.md.

import type { Options, Seat, TableInfo } from "../frame/types.js";

export type Format = "round-robin" | "swiss" | "knockout" | "ladder";

export interface TournamentInfo {
  tournament: number;
  format: Format;
  game: string;
  options: Options;
  games: number;
  status: "open" | "running" | "paused" | "finished" | "stopped";
  entrants: number;
  round: number;
  rounds: number | null;
  fixtures: number;
  decided: number;
  name?: string;
  starts_ms?: number;
  weekly?: boolean;
  entry?: "enrolled";
  openings?: number;
  book?: number;
  hosted?: boolean;
}

export interface Standing {
  rank: number;
  name: string;
  points: number;
  wins: number;
  draws: number;
  losses: number;
  forfeits: number;
  /** Counted in matches, so a bye adds the tournament's `games`. */
  byes: number;
  tie_breaks: Record<string, number>;
  withdrawn: boolean;
  /** The page's own row for a baseline. */
  isMark?: boolean;
}

/** Where a baseline stands on a hosted ladder. */
export interface Mark {
  name: string;
  rating: number;
  low: number;
  high: number;
}

export interface Standings {
  info: TournamentInfo;
  standings: Standing[];
  marks?: Mark[];
}

export interface Fixture {
  number: number;
  round: number;
  pairing: number;
  players: [string, string | null];
  winner: Seat | null;
  reason: string | null;
  match: number | null;
}

export interface Results {
  results: Fixture[];
  page: number;
  pages: number;
}

export interface Crosstable {
  names: string[];
  points: (number | null)[][];
  live: TableInfo[];
}
