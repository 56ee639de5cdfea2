// A board that a game describes in Python, as gamelobby/match/pictures.py sends it.

import type { Kit as GamesKit } from "../../../games/types.js";

export interface Piece {
  shape: string;
  colour: string;
  label: string;
  name: string;
  faint: boolean;
}

/** It is already turned to the viewer's side. */
export interface Grid {
  type: "grid";
  kind: "squares" | "checkered" | "points" | "hexagons";
  surface: string;
  edges: [string, string] | null;
  title: string;
  columns: string[];
  numbers: string[];
  /** The pattern of its places' names. */
  names: string;
  is_turned: boolean;
  rows: (string | string[])[];
  pieces: Record<string, Piece>;
  last: string[];
  marked: string[];
}

export interface Cards {
  type: "cards";
  title: string;
  cards: { place: string; text: string; colour: string; is_last: boolean }[];
}

export interface Dice {
  type: "dice";
  title: string;
  dice: { place: string; value: number; is_used: boolean }[];
}

export type Part =
  | Grid
  | Cards
  | Dice
  | { type: "counters"; values: [string, string][] }
  | { type: "text"; text: string };

export interface Picture {
  parts: Part[];
  /** By move: its place, or its two places from and to. */
  ties: Record<string, string[]>;
  /** The moves whose two places may be pressed in either order. */
  either_way: string[];
  labels: Record<string, string>;
  sides: string[];
  hint: string;
  /** A move drawn at random, where the legal ones are too many to list. */
  drawn: string | null;
}

export interface Kit extends Omit<GamesKit<{ chosen?: string[] }>, "target"> {
  /** With `choose` in place of a move, the control only prepares one. */
  target<T extends Element>(
    node: T,
    move: string | null,
    label: string,
    how?: { dense?: boolean; choose?: () => void },
  ): T;
}
