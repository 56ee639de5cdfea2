// The replies that the account's screens read. docs/protocol.md says what the fields mean.

import type { Options, Result } from "../frame/types.js";

/** One section of the account settings. `load` is called on opening, and after each login. */
export interface Section {
  node: HTMLElement;
  load?(): Promise<unknown>;
}

export interface Login {
  login: string;
  made_ms: number;
  addresses: string[];
  is_this: boolean;
}

export interface Notifying {
  address: string | null;
  confirmed: boolean;
  kinds: string[];
  mail: boolean;
  services: string[];
}

export interface ListedPlayer {
  name: string;
  status: string;
  owner?: string;
}

export interface ListedMatch {
  match: number;
  game: string;
  options: Options;
  players: string[];
  result: Result | null;
  ended_ms: number | null;
}

export interface ListedTournament {
  tournament: number;
  game: string;
  name?: string;
  status: string;
  entrants: number;
  decided: number;
}

export interface Standing {
  rank: number;
  name: string;
  wins: number;
  draws: number;
  losses: number;
  forfeits: number;
  withdrawn: boolean;
}
