// What the server says of people, their matches and their talk. See docs/protocol.md.

import type { Options, Result } from "../frame/types.js";

export interface ListedMatch {
  match: number;
  table: number;
  game: string;
  options: Options;
  players: [string, string];
  result: Required<Result> | null;
  started_ms: number;
  ended_ms: number | null;
  to_move: number[];
  due_ms: number | null;
}

export interface MatchList {
  matches: ListedMatch[];
  page: number;
  pages: number;
}

export interface PlayerInfo {
  name: string;
  status: "away" | "playing" | "waiting" | "seated" | "watching" | "idle";
  tables: number[];
  queued: string[];
  owner?: string | null;
}

export interface Whois {
  player: PlayerInfo | null;
  registered: boolean;
  is_friend: boolean;
  is_ignored: boolean;
  sanctions: ("mute" | "ban")[];
}

/** An open offer of a slow match. */
export interface Offer {
  name: string;
  game: string;
  options: Options;
  request: string;
}

export interface Rating {
  rating: number;
  deviation: number;
}

export interface Tally {
  game: string;
  wins: number;
  draws: number;
  losses: number;
}

export interface Standing extends Rating, Tally {
  rank: number;
  name: string;
}

export interface Holiday {
  left_ms: number;
  allowance_ms: number;
}

export interface Conversation {
  /** The other person. */
  name: string;
  lines: { isMine: boolean; text: string; at: number }[];
  unread: number;
}
