const CELL = 100;
const [WIDTH, HEIGHT] = [7, 6];
const NUMBERS = 40; // The room below the frame for the columns' numbers, which the log uses.

export function side(view, seat) {
  return ["red dots", "yellow rings"][seat];
}

export function draw({ view, seat, legal, history }, { svg, target, memory }) {
  const isNew = memory.ply === history.length - 1;
  memory.ply = history.length;
  const four = winningCells(view.board);
  const discs = view.board.flatMap((marks, row) =>
    [...marks].map((mark, column) => {
      if (mark === ".") return null;
      const isLast = view.last?.[0] === row && view.last[1] === column;
      const node = disc(svg, "XO".indexOf(mark), row, column, isLast && isNew && "falling");
      node.style.setProperty("--fall", `${-(row + 1) * CELL}px`);
      return node;
    }),
  );
  const columns = legal.map((move) => {
    const column = move - 1;
    const row = view.board.findLastIndex((marks) => marks[column] === ".");
    const area = svg("rect", { x: column * CELL, width: CELL, height: HEIGHT * CELL, rx: 18 });
    const ghost = disc(svg, seat, row, column, "ghost");
    const hint = svg("circle", { ...centre(row, column), r: 9, class: "landing" });
    return target(svg("g", {}, area, hint, ghost), move, `Column ${move}`);
  });
  const marked = four.length ? four : view.last ? [view.last] : [];
  const rings = marked.map((cell) => svg("circle", { ...centre(...cell), r: 44, class: "mark" }));
  const numbers = Array.from({ length: WIDTH }, (_, column) =>
    svg("text", { x: centre(0, column).cx, y: HEIGHT * CELL + NUMBERS + 6 }, `${column + 1}`),
  );
  const size = `-12 -12 ${WIDTH * CELL + 24} ${HEIGHT * CELL + 24 + NUMBERS}`;
  const label = `The board, from the top row down: ${view.board.join(", ")}`;
  const attributes = { class: "connect4", viewBox: size, role: "group", "aria-label": label };
  return svg("svg", attributes, discs, frame(svg), numbers, rings, columns);
}

function centre(row, column) {
  return { cx: (column + 0.5) * CELL, cy: (row + 0.5) * CELL };
}

function disc(svg, seat, row, column, kind) {
  const at = centre(row, column);
  return svg(
    "g",
    { class: `disc seat-${seat} ${kind || ""}` },
    svg("circle", { ...at, r: 42 }),
    svg("circle", { ...at, r: seat ? 22 : 12, class: "emblem" }),
  );
}

function frame(svg) {
  const [right, bottom] = [WIDTH * CELL + 12, HEIGHT * CELL + 12];
  let path = `M12,-12 H${right - 24} q24,0 24,24 V${bottom - 24} q0,24 -24,24 H12 q-24,0 -24,-24 V12 q0,-24 24,-24`;
  for (let cell = 0; cell < WIDTH * HEIGHT; cell++) {
    const { cx, cy } = centre(Math.floor(cell / WIDTH), cell % WIDTH);
    path += ` M${cx - 40},${cy} a40,40 0 1 0 80,0 a40,40 0 1 0 -80,0`;
  }
  return svg("path", { d: path, class: "frame" });
}

function winningCells(board) {
  const cells = board.flatMap((marks, row) => [...marks].map((_, column) => [row, column]));
  const lines = cells.flatMap(([row, column]) =>
    [
      [0, 1],
      [1, 0],
      [1, 1],
      [1, -1],
    ].map(([down, across]) =>
      [0, 1, 2, 3].map((step) => [row + step * down, column + step * across]),
    ),
  );
  const spell = (line) => line.map(([row, column]) => board[row]?.[column]).join("");
  return lines.filter((line) => ["XXXX", "OOOO"].includes(spell(line))).flat();
}
