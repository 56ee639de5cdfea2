// The parts of Isles' view and notices that the checked files read. See docs/games/isles.md.

import type * as Board from "../../types.js";

export type Cards = Record<string, number>;

export interface Item {
  type: string;
  state: "new" | "playable" | "kept";
}

export interface View {
  phase: string;
  turn: { seat: number; used_card: boolean };
  fixed_ports: boolean;
  hexes: Record<string, [string, number]>;
}

export interface Notice {
  kind: string;
  /** Each kind of notice has only some of these. */
  data: {
    seat: number;
    dice: number[];
    cards: Cards;
    give: Cards;
    ask: Cards;
    resource: string | null;
    count: number;
    gift: string;
    type: string;
  };
}

export type Entry = Board.Entry<Notice>;
export type Position = Board.Position<View, Notice>;

export interface Scene extends Position {
  /** `reading` is the item whose effect is shown, and `shown` the choice last scrolled to. */
  kit: Board.Kit<{ reading?: { key: string; since?: number }; shown?: string }>;
  choice: { tool?: string | null; ship?: string | null };
}
