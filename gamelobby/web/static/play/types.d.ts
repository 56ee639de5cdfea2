// What the page knows of a match. docs/protocol.md says what the server's fields mean.

import type { Options, Result } from "../frame/types.js";

export type OfferKind = "draw" | "takeback";

/** A line of the log. A take-back has no move, and lists the plies that it cancels. */
export interface Entry {
  ply: number;
  seat: number;
  move: string | null;
  undoes?: number[];
  notices: { kind: string; data: unknown; text?: string }[];
}

/** A value of `matches` in matches.js. */
export interface FollowedMatch {
  table: number;
  match: number;
  game: string;
  options: Options;
  players: string[];
  seat: number | null;
  ply: number;
  toMove: number[];
  legal: string[];
  history: Entry[];
  result: Result | null;
  /** By seat, the ms that were left at `clockAt`, a time of `performance.now()`. */
  clock: number[] | null;
  clockAt: number;
  /** The seats whose clocks run. That of one's own seat runs only while `isDue`. */
  running: number[];
  /** Whether the server waits for a move from this page's seat. */
  isDue: boolean;
  /** Whether the events have left the clocks or the offers in doubt, which `look` would settle. */
  isUnsure: boolean;
  /** By seat, the offer that stands. */
  offers: (OfferKind | null)[];
  /** What this page's seat has offered in vain since the latest move. */
  declined: OfferKind[];
  away: ("away" | "overdue" | "holiday" | null)[];
}

/** What `api/matches/ID` says of a finished match. */
export interface FinishedMatch {
  match: number;
  table: number;
  game: string;
  options: Options;
  players: string[];
  moves: Entry[];
  result: Result;
}

/** What `api/matches/ID/variation` says. */
export interface Variation {
  ply: number;
  seat: number | null;
  legal: string[];
  view: unknown;
  moves: Entry[];
  result: Result | null;
  board?: string;
  hint?: string;
  picture?: unknown;
  choice?: string | null;
}
