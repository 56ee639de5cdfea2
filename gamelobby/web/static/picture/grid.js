// @ts-check
// A grid of squares, points or hexagons, with its coordinates.

import { el, svg } from "../dom.js";
import { drawPiece, nameOf, pieceFor } from "./pieces.js";

/** @import { Choosing } from "./choosing.js" */
/** @import { Grid } from "./types.js" */
/** @typedef {(row: number, column: number) => [number, number]} Locate A cell's centre. */
/** @typedef {{x: number, y: number, width: number, height: number}} Box */

const CELL = 40;
const SQUARE = "M-20,-20 h40 v40 h-40z";
const HEXAGON = "M0,-23.1 L20,-11.55 V11.55 L0,23.1 L-20,11.55 V-11.55z";
const MOST_CELLS_FOR_ONE_TAP = 10; // Across. Smaller cells than that take a second tap.
const LARGEST_CELL_REM = 7;
const HEXAGONS_BAND = 0.92; // How far an edge reaches beyond the outer centres, in cells.

/**
 * @param {Grid} grid
 * @param {Choosing} choosing
 */
export function drawGrid(grid, choosing) {
  const isSlanted = grid.kind === "hexagons";
  const [lastRow, lastColumn] = [grid.numbers.length - 1, grid.columns.length - 1];
  /** @type {Locate} */
  const locate = (row, column) =>
    isSlanted ? [CELL * (column + row / 2), CELL * row * 0.866] : [CELL * column, CELL * row];
  const centres = grid.rows.flatMap((symbols, row) =>
    [...symbols].flatMap((symbol, column) => (symbol === " " ? [] : [locate(row, column)])),
  );
  // Only hexagons close in on their cells. Coordinates and edges keep other grids whole.
  const isTrimmed = isSlanted && !grid.edges && centres.length > 0;
  const span = around(isTrimmed ? centres : [locate(0, 0), locate(lastRow, lastColumn)], 0);
  const cellsAcross = span.width / CELL + 1;
  const lettering = Math.min(17, 7 + cellsAcross * 0.6);
  const rim = CELL / 2 + (grid.edges ? 12 : 0) + (isSlanted ? 3 : 0);
  const labels = coordinates(grid, locate, rim + lettering * 0.8, isTrimmed);
  const [near, far] = [rim + lettering * 1.6, rim + lettering * 0.4];
  const box = isSlanted
    ? union([
        around(centres, rim + 4),
        around(
          labels.map(({ at }) => at),
          lettering * 1.1,
        ),
        around(grid.edges ? corners(grid, locate, HEXAGONS_BAND) : centres, 4),
      ])
    : { x: -near, y: -far, width: span.width + near + far, height: span.height + near + far };
  const cells = grid.rows.flatMap((symbols, row) =>
    [...symbols].map((symbol, column) => {
      const isDense = cellsAcross > MOST_CELLS_FOR_ONE_TAP;
      return symbol !== " " && drawCell(grid, { symbol, row, column, isDense }, locate, choosing);
    }),
  );
  const lastMove = grid.last.length ? ` The last move: ${grid.last.join(", ")}.` : "";
  const drawing = svg(
    "svg",
    {
      viewBox: Object.values(box).join(" "),
      class: `pic-${grid.kind} pic-on-${grid.surface}`,
      role: "group",
      "aria-label": `${grid.title || "The board"}.${lastMove}`,
    },
    svg("rect", { ...box, rx: 8, class: "pic-frame" }),
    drawEdges(grid, locate),
    grid.kind === "points" && drawLines(grid),
    cells,
    svg(
      "g",
      { class: "pic-coordinates", "font-size": lettering, "aria-hidden": true },
      labels.map(({ at: [x, y], text }) => svg("text", { x, y }, text)),
    ),
  );
  drawing.style.setProperty("max-width", `${(LARGEST_CELL_REM * box.width) / CELL}rem`);
  return el(
    "figure",
    { class: "pic-grid" },
    grid.title && el("figcaption", {}, grid.title),
    drawing,
  );
}

/**
 * @param {Grid} grid
 * @param {{symbol: string, row: number, column: number, isDense: boolean}} cell
 * @param {Locate} locate
 * @param {Choosing} choosing
 */
function drawCell(grid, { symbol, row, column, isDense }, locate, choosing) {
  const place = grid.names
    .replaceAll("{row}", () => grid.numbers[row])
    .replaceAll("{column}", () => grid.columns[column]);
  const piece = symbol === "." ? null : pieceFor(symbol, grid.pieces);
  const outline = grid.kind === "hexagons" ? HEXAGON : SQUARE;
  // The corner that is at the lower left before any turning is dark.
  const fromCorner = grid.is_turned
    ? row + grid.columns.length - 1 - column
    : grid.numbers.length - 1 - row + column;
  const isLast = grid.last.includes(place);
  const node = svg(
    "g",
    { transform: `translate(${locate(row, column)})` },
    svg("path", { d: outline, class: fromCorner % 2 ? "pic-cell" : "pic-cell pic-dark" }),
    isLast && svg("path", { d: outline, class: "pic-last" }),
    grid.marked.includes(place) && svg("path", { d: outline, class: "pic-marked" }),
    piece && drawPiece(piece),
    // A disc hides most of its cell, and so the cell's tint.
    isLast && piece?.shape === "disc" && !piece.label && svg("circle", { r: 5, class: "pic-spot" }),
    choosing.hasMoves &&
      svg("circle", { r: piece ? 18 : 6, class: piece ? "pic-aim pic-take" : "pic-aim" }),
    choosing.hasMoves && svg("path", { d: outline, class: "pic-ring" }),
  );
  return choosing.place(node, place, piece ? `${place}, ${nameOf(piece)}` : "", isDense);
}

/**
 * The lines between neighbouring points, with the stars of a Go board.
 * @param {Grid} grid
 */
function drawLines(grid) {
  const rows = grid.rows.map((symbols) => [...symbols].map((symbol) => symbol !== " "));
  const path = rows.flatMap((points, row) =>
    points.map((isPoint, column) => {
      const from = `M${CELL * column},${CELL * row}`;
      const across = isPoint && points[column + 1] ? `${from}h${CELL}` : "";
      return across + (isPoint && rows[row + 1]?.[column] ? `${from}v${CELL}` : "");
    }),
  );
  const size = rows.length;
  const [inset, middle] = [size < 13 ? 2 : 3, (size - 1) / 2];
  const lines = [inset, size - 1 - inset, ...(size >= 19 ? [middle] : [])];
  const stars = [...lines.flatMap((x) => lines.map((y) => [x, y])), [middle, middle]];
  const hasStars = size >= 9 && size % 2 === 1 && size === rows[0].length;
  return [
    svg("path", { d: path.join(""), class: "pic-ruling" }),
    hasStars &&
      stars.map(([x, y]) =>
        svg("circle", { cx: CELL * x, cy: CELL * y, r: 3.5, class: "pic-star" }),
      ),
  ];
}

/**
 * A band along each side. That of hexagons reaches under their jagged rim.
 * @param {Grid} grid
 * @param {Locate} locate
 */
function drawEdges(grid, locate) {
  const { edges, kind } = grid;
  if (!edges) return null;
  const outer = corners(grid, locate, kind === "hexagons" ? HEXAGONS_BAND : 0.75);
  const inner = corners(grid, locate, kind === "hexagons" ? 0 : 0.5);
  return outer.map((corner, side) => {
    const next = (side + 1) % 4;
    const points = [corner, outer[next], inner[next], inner[side]].join(" ");
    return svg("polygon", { points, class: `pic-edge pic-${edges[side % 2]}` });
  });
}

/**
 * @param {Grid} grid
 * @param {Locate} locate
 * @param {number} out How many cells beyond the centres of the corner cells.
 */
function corners({ numbers, columns }, locate, out) {
  const [rows, across] = [numbers.length - 1 + out, columns.length - 1 + out];
  return [locate(-out, -out), locate(-out, across), locate(rows, across), locate(rows, -out)];
}

/**
 * Each row's number and each column's letter, with where it goes.
 * @param {Grid} grid
 * @param {Locate} locate
 * @param {number} distance From the centre of the nearest cell.
 * @param {boolean} isTrimmed Whether each goes beside the outermost cell that its line has.
 */
function coordinates({ columns, numbers, kind, rows }, locate, distance, isTrimmed) {
  const isSlanted = kind === "hexagons";
  const has = rows.map((symbols) => {
    const cells = [...symbols];
    return columns.map((_, column) => !isTrimmed || (cells[column] ?? " ") !== " ");
  });
  // Above a cut corner, the letters would stand where the numbers do.
  const isAbove = isSlanted && has[0].every(Boolean);
  const [down, left] = isSlanted ? [distance / 0.866, distance + 4] : [distance, distance];
  const letters = columns.flatMap((text, column) => {
    const row = isAbove ? 0 : has.findLastIndex((cells) => cells[column]);
    return row < 0 ? [] : { text, at: locate(row + (isAbove ? -down : down) / CELL, column) };
  });
  const digits = numbers.flatMap((text, row) => {
    const column = has[row].indexOf(true);
    return column < 0 ? [] : { text, at: locate(row, column - left / CELL) };
  });
  return [...letters, ...digits];
}

/**
 * @param {number[][]} points
 * @param {number} margin
 * @returns {Box}
 */
function around(points, margin) {
  const [xs, ys] = [points.map(([x]) => x), points.map(([, y]) => y)];
  const [x, y] = [Math.min(...xs) - margin, Math.min(...ys) - margin];
  return { x, y, width: Math.max(...xs) + margin - x, height: Math.max(...ys) + margin - y };
}

/** @param {Box[]} boxes */
function union(boxes) {
  const points = boxes.flatMap(({ x, y, width, height }) => [
    [x, y],
    [x + width, y + height],
  ]);
  return around(points, 0);
}
