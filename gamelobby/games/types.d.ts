// What a board.js is given. docs/browser-boards.md explains each member.

export type Child = Node | string | false | null | undefined | Child[];
type Attributes = Record<string, unknown>;

export interface Kit<Memory = object> {
  el(tag: string, attributes?: Attributes, ...children: Child[]): HTMLElement;
  svg(tag: string, attributes?: Attributes, ...children: Child[]): SVGElement;
  target<T extends Element>(node: T, move: string, label: string, how?: { dense?: boolean }): T;
  move(text: string): void;
  redraw(): void;
  memory: Memory;
}

/** A line of the log. */
export interface Entry<Notice> {
  ply: number;
  seat: number;
  move: string;
  notices: Notice[];
}

export interface Position<View, Notice> {
  view: View;
  seat: number | null;
  legal: string[];
  players: string[];
  history: Entry<Notice>[];
  deadline: number | null;
  lag: number;
  isOver: boolean;
  isLive: boolean;
}
