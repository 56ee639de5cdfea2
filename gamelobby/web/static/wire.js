// The lobby's line protocol over a WebSocket that comes back by itself.

const FIRST_PAUSE = 200;
const LONGEST_PAUSE = 4000;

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

  constructor({ onOpen, onEvent, onLost }) {
    Object.assign(this, { onOpen, onEvent, onLost });
  }

  get isOpen() {
    return this.#socket?.readyState === WebSocket.OPEN;
  }

  open() {
    if (this.#socket) return;
    const url = new URL("ws", location.href);
    url.protocol = url.protocol.replace("http", "ws");
    const socket = (this.#socket = new WebSocket(url));
    socket.onopen = () => this.ask("mode json").then(this.onOpen, () => {});
    socket.onmessage = ({ data }) => {
      for (const line of data.split("\r\n")) if (line.startsWith("{")) this.#take(JSON.parse(line));
    };
    socket.onclose = () => this.#closed();
  }

  close() {
    this.#socket?.close();
  }

  // `then` gets the reply before any event that follows it, which a promise would not.
  ask(line, then) {
    if (!this.isOpen) return Promise.reject(offline());
    this.#socket.send(line.replace(/[\x00-\x1f\x7f]/g, " "));
    return new Promise((resolve, reject) => this.#unanswered.push({ then, resolve, reject }));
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
    this.#socket = null;
    for (const { reject } of this.#unanswered.splice(0)) reject(offline());
    if (this.onLost()) {
      setTimeout(() => this.open(), this.#pause * (0.5 + Math.random() / 2));
      this.#pause = Math.min(2 * this.#pause, LONGEST_PAUSE);
    }
  }
}

function offline() {
  return new Refusal({ code: "offline", message: "The server cannot be reached just now." });
}
