// What the server says of people, their matches and their talk. See docs/protocol.md.

export type Options = Record<string, string | number | boolean>;

export interface ListedMatch {
  match: number;
  table: number;
  game: string;
  options: Options;
  players: [string, string];
  result: { winner: number | null; reason: string; detail: string; scores: number[] | null } | null;
  started_ms: number;
  ended_ms: number | null;
  to_move: number[];
  due_ms: number | null;
}
