// The lobby's line protocol over a WebSocket that comes back by itself.

import { Pulse } from "./frame/pulse.js";

const OPEN_WITHIN = 8000;
const FIRST_PAUSE = 200;
const LONGEST_PAUSE = 4000;
// These may take long, and what they answer is told only once.
const LONG_WORK = /^(register|password|recover|reset|issue|replay|prune|delete|submit|baseline|grades)\b/;

export class Refusal extends Error {
  constructor({ code, message, cause = message, advice }) {
    // The way out that the lobby names is a command, which a page has a button for.
    super(advice ? `${cause} ${advice}` : cause);
    this.code = code;
  }
}

export class Wire {
  #socket = null;
  #unanswered = [];
  #pause = FIRST_PAUSE;
  #pulse = null;
  #timer = null; // For the next try, or for giving up on this one.

  constructor({ onOpen, onEvent, onLost, onStall, onLag }) {
    Object.assign(this, { onOpen, onEvent, onLost, onStall, onLag });
  }

  get isOpen() {
    return this.#socket?.readyState === WebSocket.OPEN;
  }

  open() {
    if (this.#socket) return;
    const url = new URL("ws", location.href);
    url.protocol = url.protocol.replace("http", "ws");
    const socket = (this.#socket = new WebSocket(url));
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.close(), OPEN_WITHIN);
    socket.onopen = () => {
      clearTimeout(this.#timer);
      const { onStall, onLag } = this;
      const ping = () => this.ask("ping");
      const isBusy = () => this.#unanswered.some(({ line }) => LONG_WORK.test(line));
      this.#pulse = new Pulse({ ping, isBusy, onStall, onLag, onDead: () => this.close() });
      this.ask("mode json").then(this.onOpen, () => {});
      this.#pulse.check();
    };
    socket.onmessage = ({ data }) => {
      this.#pulse.heard();
      for (const line of data.split("\r\n"))
        if (line.startsWith("{") && socket === this.#socket) this.#take(JSON.parse(line));
    };
    socket.onclose = () => this.close();
  }

  // It does not wait for the socket, which takes long to close if the network is silent.
  close() {
    const socket = this.#socket;
    if (!socket) return;
    socket.onopen = socket.onmessage = socket.onclose = null;
    socket.close();
    this.#closed();
  }

  // For when the device wakes or finds a network: the socket may be dead, or a try worth making.
  check() {
    if (this.#socket) this.#pulse?.check();
    else this.open();
  }

  // `then` gets the reply before any event that follows it, which a promise would not.
  ask(line, then) {
    if (!this.isOpen) return Promise.reject(offline());
    this.#socket.send(line.replace(/[\x00-\x1f\x7f]/g, " "));
    return new Promise((resolve, reject) => this.#unanswered.push({ line, then, resolve, reject }));
  }

  #take(event) {
    if (event.type === "ok") {
      const { then, resolve } = this.#unanswered.shift();
      then?.(event);
      resolve(event);
    } else if (event.type === "error") {
      this.#unanswered.shift().reject(new Refusal(event));
    } else {
      if (event.type !== "bye") this.#pause = FIRST_PAUSE;
      this.onEvent(event);
    }
  }

  #closed() {
    clearTimeout(this.#timer);
    this.#pulse?.stop();
    this.#socket = this.#pulse = null;
    for (const { reject } of this.#unanswered.splice(0)) reject(offline());
    if (this.onLost()) {
      this.#timer = setTimeout(() => this.open(), this.#pause * (0.5 + Math.random() / 2));
      this.#pause = Math.min(2 * this.#pause, LONGEST_PAUSE);
    }
  }
}

function offline() {
  return new Refusal({ code: "offline", message: "The server cannot be reached just now." });
}
