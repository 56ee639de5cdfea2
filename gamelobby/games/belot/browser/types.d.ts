// The parts of Belot's view and notices that the checked files read. See docs/games/belot.md.

import type * as Board from "../../types.js";

export interface Result {
  contract: string;
  caller: number;
  verdict: "made" | "failed" | "tied";
  raw: number[];
  game: number[];
}

export type Notice =
  | { kind: "call"; data: { caller: number; turned: string; shown: string } }
  | { kind: "trick"; data: { winner: number; points: number } }
  | { kind: "bonus"; data: { seat: number; kind: string; points: number; cards: string[] } }
  | { kind: "result"; data: Result }
  | { kind: "passed_out"; data: { count: number } }
  | { kind: "deal"; data: { dealer: number; turned: string } };

export type Entry = Board.Entry<Notice>;
export type Position = Board.Position<{ result: Result | null; phase: string }, Notice>;
export type Kit = Board.Kit;
