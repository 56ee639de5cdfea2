// What gamelobby/kit/workbench.py and gamelobby/cli/record_page.py answer.

import type { GameInfo, Options, Result } from "../frame/types.js";
import type { Entry } from "../play/types.js";

export interface Drawing {
  seat: number | null;
  view: unknown;
  board?: string;
  picture?: unknown;
}

export interface TriedPosition extends Drawing {
  game: GameInfo;
  /** Those of the page's moves that were legal, with any that the bot added. */
  moves: string[];
  refusal: string;
  mover: number | null;
  is_at_own_pace: boolean;
  /** What goes before the mover's next move in `moves`. */
  prefix: string;
  result: Result | null;
  options: Options;
  history: Entry[];
  legal: string[];
  sides: string[];
}

export interface Thought {
  ply: number;
  seat: number;
  ms: number;
  cpu_ms?: number;
  output?: string;
}

export interface ShownRecord {
  game: GameInfo;
  players: string[];
  options: Options;
  result: Result;
  history: Entry[];
  clocks: (number[] | null)[];
  positions: (Drawing & { ply: number })[];
  notes: { opening: number; turns: Thought[]; forfeit: { detail: string } | null };
}
