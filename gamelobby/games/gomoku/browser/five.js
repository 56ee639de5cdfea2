// @ts-check
// Finds the line that has won, which the view does not name.

const DIRECTIONS = [
  [1, 0],
  [0, 1],
  [1, 1],
  [1, -1],
];

/**
 * The points of each winning line, from end to end. The last stone can complete more than one.
 * @param {{ size: number, rule: string, board: string[], last: string | null }} view
 */
export function winningLines({ size, rule, board, last }) {
  if (!last) return [];
  const [column, row] = [last.charCodeAt(0) - 97, size - Number(last.slice(1))];
  const stone = board[row][column];
  const isExact = rule === "standard" || (rule === "renju" && stone === "X");
  /** @type {(across: number, down: number) => string[]} */
  const beyond = (across, down) => {
    const points = [];
    for (let x = column + across, y = row + down; board[y]?.[x] === stone; x += across, y += down) {
      points.push(String.fromCharCode(97 + x) + (size - y));
    }
    return points;
  };
  return DIRECTIONS.map(([x, y]) => [...beyond(-x, -y).reverse(), last, ...beyond(x, y)]).filter(
    ({ length }) => (isExact ? length === 5 : length >= 5),
  );
}
