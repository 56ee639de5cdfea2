// What the server tells an operator, and the parts of the console. See docs/protocol.md.

import type { PageTools } from "../frame/types.js";

/** What is under one tab. The console calls `load` on opening, and then every few seconds. */
export interface Pane {
  node: HTMLElement;
  load(): Promise<unknown>;
}

/** `reload` loads the console again. The words are the rest of the address. */
export type MakePane = (
  tools: PageTools & { reload(): Promise<unknown> },
  ...words: (string | undefined)[]
) => Pane;

/** A form's fields, by name. */
export type Values = Record<string, string>;

export interface Report {
  report: number;
  made_ms: number;
  reporter: string;
  accused: string;
  text: string;
  chat: string[];
}

export interface Sanction {
  kind: "mute" | "ban" | "block";
  target: string;
  until_ms: number | null;
  operator: string;
}

export interface Whois {
  player: { name: string; status: string; owner?: string } | null;
  registered: boolean;
  sanctions: string[];
}

export interface ClassList {
  headings: string[];
  remarks: string[];
  rows: { line: number; name: string; cells: string[]; problem: string }[];
}
