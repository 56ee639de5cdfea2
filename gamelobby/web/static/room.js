// The room: the games on offer, the tables as they change, who is here, and chat.

import { chatPanel } from "./chat.js";
import { findMatch, showDialog, termsDialog } from "./dialogs.js";
import { button, el, fill, link, select, toast } from "./dom.js";
import { isSlowRequest } from "./home/clock-field.js";
import { act, ask, state } from "./lobby.js";
import { nameControl } from "./people/name.js";
import { offersPanel } from "./people/offers.js";
import { personRow } from "./people/person.js";
import { roomTabs } from "./people/room-tabs.js";
import { rulesDialog } from "./rules/dialog.js";
import { gameIcon, gameInfo, termTags } from "./words.js";

const MOST_PAGES = 4;
const MOST_TABLES = 60;
const PEOPLE_EVERY = 4000;
const LOOKS_FOR_A_LISTING = 8;

export function roomPage({ render: renderSoon, every }) {
  const tables = new Map();
  const list = el("div", { class: "tables" });
  const people = el("ul", { class: "people rows" });
  const chat = chatPanel(null);
  const offers = offersPanel();
  const tabs = roomTabs();
  let [ticks, crowd, peoplePages] = [0, 1, 1];

  async function load() {
    await ask("follow");
    await loadTables();
    await loadPeople();
  }

  async function loadTables() {
    for (let page = 1, pages = 1; page <= Math.min(pages, MOST_PAGES); page++) {
      await ask(`tables page=${page}`, (reply) => {
        if (page === 1) tables.clear();
        for (const info of reply.tables) tables.set(info.table, info);
        pages = reply.pages;
      });
    }
    renderSoon();
  }

  async function loadPeople() {
    const players = [];
    for (let page = 1; page <= Math.min(peoplePages, crowd); page++) {
      const reply = await ask(`who page=${page}`);
      players.push(...reply.players);
      crowd = reply.pages;
    }
    const showMore = () => (peoplePages++, loadPeople().catch((refusal) => toast(refusal.message)));
    const isCut = crowd > peoplePages;
    fill(people, players.map(person), isCut && el("li", {}, button("Show more", showMore)));
    tabs.count("people", `${players.length}${isCut ? "+" : ""}`);
    await offers.load();
  }

  // The larger the crowd, the less often each page asks. In a crowd, `follow` falls behind.
  every(PEOPLE_EVERY, async () => {
    if (++ticks % crowd === 0) await loadPeople();
    if (crowd > 1 && ticks % (crowd * LOOKS_FOR_A_LISTING) === 0) await loadTables();
  });
  const node = el(
    "div",
    { class: "columns room" },
    tabs.node,
    el(
      "div",
      { class: "stack roomy" },
      el(
        "section",
        { "data-under": "play" },
        el("h1", {}, "Play"),
        el(
          "div",
          { class: "panel games" },
          state.server.games.map(gameCard),
          state.server.families.map(familyCard),
        ),
      ),
      el("section", { "data-under": "play tables" }, el("h2", {}, "Tables"), list),
      offers.node,
    ),
    el(
      "aside",
      { class: "stack" },
      el("div", { "data-under": "chat" }, chat.node),
      el("section", { class: "panel", "data-under": "people" }, el("h2", {}, "Here now"), people),
    ),
  );
  return {
    node,
    title: "Room",
    load,
    hear(event) {
      if (event.type === "table_changed") tables.set(event.table, event.info);
      if (event.type === "table_closed") tables.delete(event.table);
      tabs.hear(event);
    },
    render() {
      const shown = [...tables.values()].sort(
        (a, b) => urgency(b) - urgency(a) || a.table - b.table,
      );
      const none = el(
        "p",
        { class: "empty" },
        "No tables yet. Start a match, and it shows here.",
      );
      const more =
        tables.size > MOST_TABLES &&
        el("p", { class: "empty" }, "There are more tables than fit here.");
      fill(list, shown.length ? shown.slice(0, MOST_TABLES).map(tableCard) : none, more);
      tabs.count("tables", tables.size);
      chat.render();
    },
    close: () => ask("unfollow").catch(() => {}),
  };
}

function urgency({ players }) {
  return 2 * players.includes(state.me.name) + players.includes(null);
}

function gameCard({ name, title, summary }) {
  return card(title, gameIcon(name), el("p", { class: "faint" }, summary), () => name);
}

function familyCard({ title, games }) {
  const labels = games.map((game) => [game, gameInfo(game).title]);
  const choice = select("game", Object.fromEntries(labels), games[0]);
  choice.setAttribute("aria-label", `A game of ${title}`);
  return card(title, gameIcon(title), choice, () => choice.value);
}

// `chosen` gives the name of the game.
function card(title, icon, detail, chosen) {
  const start = (opponent) =>
    findMatch(chosen(), opponent).catch((refusal) => toast(refusal.message));
  const chooseBot = () => {
    const levels = ["Easy", "Medium", "Hard"].map((level, index) =>
      button(level, () => (dialog.close(), start(level.toLowerCase())), {
        class: !index && "primary",
      }),
    );
    const dialog = showDialog(
      `${gameInfo(chosen()).title} against the house`,
      el("div", { class: "row even" }, levels),
    );
  };
  return el(
    "article",
    { class: "game", "aria-label": title },
    icon,
    el("div", {}, el("h3", {}, title), detail),
    button("Rules", () => rulesDialog(chosen()), { class: "quiet" }),
    el(
      "div",
      { class: "row even" },
      button("Play a bot", chooseBot, { class: "primary" }),
      button("Quick match", () => start("quick")),
      button("New table", () => termsDialog(chosen())),
    ),
  );
}

function tableCard({ table, game, options, players, ready, match, watchers, tournament }) {
  const isMine = players.includes(state.me.name);
  const sit = async (seat) =>
    (await act(`sit ${table} ${seat}`)) && (location.hash = `#/table/${table}`);
  const seats = players.map((name, seat) => {
    if (name === null) {
      const isOpen = !isMine && !tournament;
      const label = {
        "aria-label": `Sit here, at table ${table}`,
        "data-key": `sit ${table}`,
        class: "seat free",
      };
      return isOpen
        ? button("Sit here", () => sit(seat), label)
        : el("span", { class: "seat free" }, "Free");
    }
    const flag = ready[seat] && !match && el("span", { class: "tag good" }, "ready");
    return el("span", { class: "seat" }, nameControl(name), flag);
  });
  const status = [match ? "Playing" : "Waiting", watchers > 0 && `${watchers} watching`];
  return el(
    "article",
    { class: `panel table${isMine ? " mine" : ""}`, "aria-label": `Table ${table}` },
    el(
      "header",
      {},
      gameIcon(game),
      el("h3", {}, gameInfo(game).title),
      el("span", { class: "faint" }, `Table ${table}`),
    ),
    el("div", { class: "seats" }, seats),
    el(
      "footer",
      {},
      el(
        "span",
        { class: "faint" },
        status.filter(Boolean).join(", "),
        " ",
        termTags(game, options),
      ),
      link(`table/${table}`, isMine ? "Go to your seat" : "Watch"),
    ),
  );
}

function person(player) {
  const join = (words) =>
    button(`Play ${gameInfo(words.split(" ")[0]).title}`, () => act(`play ${words}`), {
      title: words,
    });
  const waits = player.queued.filter((words) => !isSlowRequest(words));
  return personRow(player, player.name === state.me?.name ? [] : waits.map(join));
}
