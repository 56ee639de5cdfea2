// The shapes that the page's modules share. docs/protocol.md says what the fields mean.
// Use one as: /** @import { Page } from "../frame/types.js" */

export type Seat = 0 | 1;
export type Options = Record<string, string | number | boolean | null>;

/** A page's login. */
export interface Me {
  name: string;
  token: string;
  registered: boolean;
  operator: boolean;
}

export interface GameOption {
  name: string;
  kind: string;
  default: string | number | boolean;
  help: string;
  low?: number;
  high?: number;
  choices?: string[];
}

export interface GameInfo {
  name: string;
  title: string;
  summary: string;
  options: GameOption[];
  files: string[];
  version?: number;
  has_secrets?: boolean;
  has_dice?: boolean;
}

/** What `api/server` says. */
export interface ServerInfo {
  name: string;
  welcome: string;
  games: GameInfo[];
  families: { title: string; games: string[] }[];
  guests: boolean;
  registration: boolean;
  join_password: boolean;
  notifications: boolean;
  url: string | null;
}

export interface TableInfo {
  table: number;
  game: string;
  options: Options;
  players: (string | null)[];
  ready: boolean[];
  match: number | null;
  watchers: number;
  tournament?: number;
  commitment?: string;
}

export interface Result {
  winner: Seat | null;
  reason: string;
  detail?: string;
  scores?: number[];
}

export interface ChatEvent {
  type: "chat";
  scope: "table" | "lobby" | "private" | "server";
  from: string;
  text: string;
  table?: number;
  to?: string;
  sent_ms?: number;
}

export interface ChallengeEvent {
  type: "challenge";
  from: string;
  to: string;
  game: string;
  options: Options;
  status: "offered" | "withdrawn" | "declined";
  expired?: boolean;
}

export interface InvitedEvent {
  type: "invited";
  from: string;
  table: number;
  game: string;
  options: Options;
}

export type Ask = ChallengeEvent | InvitedEvent;

/** Why `ask` or `api` failed. */
export interface Refusal extends Error {
  code: string;
}

export interface StartEvent {
  type: "start";
  table: number;
  match: number;
  game: string;
  options: Options;
  players: string[];
  seat: Seat | null;
  ply: number;
  ticket?: number;
  tournament?: number;
}

export interface OverEvent extends Result {
  type: "over";
  table: number;
  match: number;
  players: string[];
  tournament?: number;
}

export interface TournamentEvent {
  type: "tournament";
  tournament: number;
  status: "open" | "running" | "paused" | "finished" | "stopped";
  round: number;
  message: string;
}

/** What a subscriber hears: the server's events, and the page's own from `entered` on. */
export type LobbyEvent =
  | ChatEvent
  | ChallengeEvent
  | InvitedEvent
  | StartEvent
  | OverEvent
  | TournamentEvent
  | { type: "moved" | "turn" | "notice" | "time_reset"; table: number; match: number; ply: number }
  | { type: "offer" | "presence" | "seating"; table: number; seat: Seat; status: string }
  | { type: "table_changed"; table: number; info: TableInfo }
  | { type: "table_closed"; table: number }
  | { type: "bye"; reason: string; message: string }
  | { type: "entered"; tables: number[] }
  | { type: "paired"; start: StartEvent }
  | { type: "related" } // One has befriended, ignored or challenged someone, or undone that.
  | { type: "left" | "wished" | "changed" };

/** `state` in lobby.js. */
export interface State {
  server: ServerInfo;
  me: Me | null;
  online: boolean;
  /** The connection is silent or lost, so what the page shows may be out of date. */
  isStalled: boolean;
  /** The round trip to the server in ms: the median of the latest few, or 0 before the first. */
  lag: number;
  isUnreachable: boolean;
  farewell: string;
  queued: string[];
  asks: Ask[];
  chat: ChatEvent[];
}

/** What the frame gives the function that makes a page. */
export interface PageTools {
  render(): void;
  every(ms: number, action: () => unknown): void;
  fail(error: Error): void;
}

export interface Page {
  node: Element;
  title: string;
  isPublic?: boolean;
  load?(): Promise<unknown>;
  render?(): void;
  hear?(event: LobbyEvent): void;
  close?(): void;
}

export type MakePage = (tools: PageTools, ...words: (string | undefined)[]) => Page;
