// Reads the board that the server drew. A square is [x, y].

export const board = () => document.getElementById("board");
export const part = (name) => document.getElementById(`board:${name}`);
export const token = (id) => document.getElementById(`token:${id}`);
export const tokens = () => [...(part("pieces")?.children ?? [])];
export const squareOf = (element) => element.dataset.at.split(",").map(Number);
export const tokensAt = (square) => tokens().filter(({ dataset }) => dataset.at === String(square));
export const extent = () => [Number(board().dataset.width), Number(board().dataset.height)];
export const isOnBoard = (square) => square.every((each, axis) => each >= 0 && each < extent()[axis]);
export const clamped = (square) => square.map((each, axis) => Math.max(0, Math.min(each, extent()[axis] - 1)));

// The API numbers a square in an answer and in a ping.
export const positionOf = ([x, y]) => 1000 * y + x + 1;
export const atPosition = (position) => [(position - 1) % 1000, Math.floor((position - 1) / 1000)];

const columns = () => [...board().querySelector(".ruler.across").children].map((label) => label.textContent);
export const nameOf = ([x, y]) => `${columns()[x]}${y + 1}`;

export function squareNamed(text) {
  const [, column, row] = text.trim().toUpperCase().match(/^([A-Z]+)\s*(\d+)$/) ?? [];
  const square = [columns().indexOf(column), row - 1];
  return isOnBoard(square) ? square : null;
}

const covering = (paths, [x, y]) => [...part("surface").querySelectorAll(paths)].filter((path) => path.isPointInFill(new DOMPoint(x + 0.5, y + 0.5)));

// This is undefined for a square that the actor can't move to.
export const costAt = (square) => covering("[data-cost]", square)[0]?.dataset.cost;
export const doorsAt = (square) => [...board().querySelectorAll(`[data-squares~="${nameOf(square)}"]`)];

export function describe(square, withCost) {
  const things = [...board().querySelectorAll(`[data-at="${square}"]`)].reverse();
  const words = [...things, ...covering("path[data-says]", square)].map(({ dataset }) => dataset.says);
  words.push(...doorsAt(square).map((door) => (door.matches(".open") ? "an open door" : "a closed door")));
  if (withCost && !things.length) {
    const cost = costAt(square);
    words.push(cost === undefined ? "out of reach" : `move here${cost && ` for ${cost}`}`);
  }
  return `${nameOf(square)}${words.length ? ": " : ""}${words.join("; ")}`;
}

// Adds a shape to the layer that a redraw leaves alone.
export function sketch(name, attributes) {
  const shape = document.createElementNS("http://www.w3.org/2000/svg", name);
  for (const [key, value] of Object.entries(attributes)) shape.setAttribute(key, value);
  return board().querySelector(".overlay").appendChild(shape);
}
