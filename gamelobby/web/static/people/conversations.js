// @ts-check
// Private conversations. The server forgets a message once it is delivered, so the page keeps them.
//
// A tab keeps its own through a reload. A member's also outlast the tab, as their login does, or
// closing it would lose what is unread. Both copies go when the login ends.

import { toast } from "../dom.js";
import { KEY, keep, kept } from "../frame/kept.js";
import { setBadge } from "../frame/navigation.js";
import { alertOf } from "../home/alerts.js";
import { state, subscribe } from "../lobby.js";
import { messagesPath } from "./name.js";

/** @import { ChatEvent, LobbyEvent } from "../frame/types.js" */
/** @import { Conversation } from "./types.js" */

const MOST_CONVERSATIONS = 60;
const MOST_LINES = 100;
const NAME = "conversations";

/** @type {string | null} */
let owner = null;
/** @type {Conversation[]} */
let all = [];

export function followConversations() {
  subscribe((/** @type {LobbyEvent} */ event) => {
    if (event.type === "entered") recall();
    if (event.type === "left") forget();
    if (event.type === "chat" && event.scope === "private") add(event);
  });
}

/** The latest first. */
export const conversations = () => all;

/** @param {string} name As the server spells it. */
export const conversationWith = (name) => all.find((each) => each.name === name);

/** @param {string} name */
export function markRead(name) {
  const conversation = conversationWith(name);
  if (!conversation?.unread) return;
  conversation.unread = 0;
  save();
}

/** @param {string} name */
export function deleteConversation(name) {
  all = all.filter((each) => each.name !== name);
  save();
}

/** @param {ChatEvent} chat */
function add({ from, to = "", text, sent_ms: at = Date.now() }) {
  const isMine = from === owner;
  const name = isMine ? to : from;
  const { lines = [], unread = 0 } = conversationWith(name) ?? {};
  const updated = {
    name,
    lines: [...lines, { isMine, text, at }].slice(-MOST_LINES),
    unread: isMine ? unread : unread + 1,
  };
  all = [updated, ...all.filter((each) => each.name !== name)].slice(0, MOST_CONVERSATIONS);
  save();
  if (isMine) return;
  const isInSight = location.hash === messagesPath(name) && !document.hidden;
  if (isInSight) return;
  toast(`${name} has written to you. See Messages.`);
  alertOf({ title: `${name} has written to you`, path: messagesPath(name) });
}

function recall() {
  if (!state.me || owner === state.me.name) return;
  owner = state.me.name;
  all = kept(NAME, /** @type {Conversation[] | null} */ (null)) ?? lastingCopy();
  showUnread();
}

/** @returns {Conversation[]} */
function lastingCopy() {
  try {
    return JSON.parse((state.me?.registered && localStorage.getItem(lastingKey())) || "[]");
  } catch {
    return [];
  }
}

const lastingKey = () => `${KEY} ${NAME} ${owner}`;

function save() {
  keep(NAME, all);
  showUnread();
  try {
    if (state.me?.registered) localStorage.setItem(lastingKey(), JSON.stringify(all));
  } catch {
    // The storage is full, so the conversations last only as long as the tab.
  }
}

function forget() {
  localStorage.removeItem(lastingKey());
  owner = null;
  all = [];
  showUnread();
}

function showUnread() {
  const unread = all.reduce((sum, each) => sum + each.unread, 0);
  setBadge("messages", unread);
}
