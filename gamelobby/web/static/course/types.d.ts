// What the server says of a hosted tournament. See gamelobby/contest/course_replies.py.

import type { TournamentInfo } from "../contest/types.js";
import type { Seat } from "../frame/types.js";

export interface Version {
  id: number;
  owner: string;
  number: number;
  name: string;
  made_ms: number;
  sha256: string;
  size: number;
  status: "waiting" | "good" | "failed" | "removed";
  /** How it failed, as the words after "it". */
  message: string;
  detail: string;
  late_ms: number;
  is_playing: boolean;
  rating: { rating: number; low: number; high: number } | null;
  games: number;
  baselines: { baseline: string; points: number; games: number }[];
}

export interface Course {
  info: TournamentInfo;
  zone: string;
  deadline_ms: number | null;
  late_ms: number | null;
  settings: Record<string, number> & { ponder: boolean };
  baselines: Version[];
  points: string;
  runners: number;
  trials_waiting: number;
  is_settled: boolean;
  is_archived: boolean;
  team: string[];
  extensions: Record<string, number>;
  teams: Record<string, string[]>;
  trouble: string;
}

export interface Game {
  match: number;
  kind: "trial" | "test" | "baseline" | "ranked";
  version: number;
  seat: Seat;
  opponent: string;
  points: number;
  reason: string;
}

export interface Turn {
  ply: number;
  ms: number;
  cpu_ms?: number;
  output?: string;
}

export interface Output {
  seat: Seat;
  turns: Turn[];
  failure: string;
  detail: string;
}

export interface Change {
  made_ms: number;
  name: string;
  text: string;
  before: string;
  now: string;
}

/** Whose work a page shows. */
export interface Desk {
  /** The tournament's. */
  number: number;
  /** The entrant whom an organiser looks at, or "" for one's own work. */
  student: string;
  reload(): Promise<unknown>;
}
