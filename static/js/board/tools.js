// What a tap or a drag on a square means, with the tool that is in hand.

import { page } from "../campaign.js";
import { queue } from "../saving.js";
import { arrived } from "./effects.js";
import { board, clamped, costAt, doorsAt, isOnBoard, nameOf, part, positionOf, sketch, squareOf, token, tokensAt } from "./squares.js";
import * as writes from "./writes.js";

const BRUSHES = {
  wall: ["cells", "wall"],
  rough: ["cells", "rough"],
  cover: ["cells", "cover"],
  pit: ["cells", "pit"],
  erase: ["cells", null],
  reveal: ["reveal", true],
  fog: ["reveal", false],
};

let tool = "play";
let held = null; // The id of the token that a tap on a square would move.
const sketches = new Map(); // What stands in for a write until the board shows it, with the id of its entry.

const has = (flag) => flag in board().dataset;
const button = () => document.getElementById(`tool:${tool}`);
export const isWalking = () => held !== null && held === board().dataset.actor;

export function caption(words = hint()) {
  // A new text node would send the glossary through the whole page again.
  if (part("caption")) part("caption").firstChild.data = words;
}

export function say(words = hint()) {
  caption(words);
  document.getElementById("announcer").textContent = words;
}

function hint() {
  if (!held) return button()?.dataset.hint ?? "";
  if (!isWalking()) return `Tap a square to put ${token(held).dataset.name} there.`;
  if (!part("reach").childElementCount) return `${token(held).dataset.name} can't move just now.`;
  return has("mayAct") ? "Tap a lit square to move there." : "This is where you could go, once you can act.";
}

export function choose(next, id = null) {
  [tool, held] = [next, id];
  showTool();
  say();
}

function showTool() {
  board().dataset.inHand = tool;
  for (const each of board().querySelectorAll("[data-tool]")) each.ariaPressed = String(each === button());
  for (const name of ["reach", "costs"]) part(name).classList.toggle("shown", isWalking());
  board().querySelector(".held")?.classList.remove("held");
  token(held)?.classList.add("held");
}

export function redrawn() {
  if (!button()) tool = "play";
  if (!token(held) || (board().dataset.actor && !isWalking())) held = null;
  showTool();
  for (const [shape, id] of sketches) if (!queue.waiting.some((entry) => entry.id === id)) shape.remove(), sketches.delete(shape);
}

function awaiting(id, [x, y]) {
  sketches.set(sketch("circle", { class: "awaited", cx: x + 0.5, cy: y + 0.5, r: 0.4 }), id);
}

function show(changes, focus = "") {
  page.show(`?${new URLSearchParams(changes)}#${focus}`, true);
  page.refresh({ outdated: true });
}

export function answer(name, square) {
  const position = square ? positionOf(square) : 0;
  // The form may be sent before the page is drawn again.
  document.getElementById("act").elements[name].value = position;
  show({ ...Object.fromEntries(new URLSearchParams(location.search)), [name]: position });
}

export async function ping(square) {
  const { status, body } = await writes.ping(square);
  if (status !== 204) say(body.message ?? "The ping didn't get through.");
}

// `touched` is the element under the finger, if there is one. `edge` is the side of the square that is meant.
export function tap(square, touched, edge) {
  if (!board().dataset.route || !isOnBoard(square)) return;
  const door = touched?.closest("[data-door]");
  if (tool === "play") play(square, touched, door);
  else if (tool === "ping") ping(square), choose("play");
  else if (tool === "npc") awaiting(writes.addNpc(board().querySelector(".dropped").value, square), square);
  else if (tool === "door") placeDoor(door ?? doorsAt(square).find((each) => each.dataset.door === `d${edge.flat().join("-")}`), edge);
  else if (tool === "erase" && (door ?? (!touched && doorsAt(square)[0]))) writes.removeDoor(door ?? doorsAt(square)[0]);
  else stroke(square).end();
}

function placeDoor(door, edge) {
  if (door) writes.removeDoor(door);
  else sketches.set(sketch("path", { class: "awaited", d: `M${edge.join("L")}` }), writes.addDoor(edge));
}

function play(square, touched, door) {
  const sharing = tokensAt(square);
  // The keyboard goes through those who share a square in turn.
  const piece = touched?.closest(".piece") ?? sharing[(sharing.findIndex((each) => each.matches(".marked, .held")) + 1) % sharing.length];
  const asked = has("aiming") && document.querySelector("[data-answers]");
  const isDestination = isWalking() && costAt(square) !== undefined;
  if (isDestination && has("mayAct")) awaiting(writes.move(square), square), choose("play");
  else if (asked && !tickOf(piece?.dataset.unit)) answer(asked.dataset.answers, square);
  else if (door && !touched.closest(".piece")) writes.swing(door);
  else if (piece) tapToken(piece.dataset.unit);
  else if (held && !isWalking()) awaiting(writes.put(held, square), square), choose("play");
  else if (held) choose("play"), say(isDestination ? "You can't act just now." : `${nameOf(square)} is out of reach.`);
  else if (!touched && doorsAt(square).length) writes.swing(doorsAt(square)[0]);
}

// While an action is being aimed, a token stands for its box in that action's form.
const tickOf = (id) => has("aiming") && document.querySelector(`input[id="target:${id}"]:enabled:not([data-distant])`);

function tapToken(id) {
  const { actor, view } = board().dataset;
  if (id === actor || (!actor && has("editable"))) return choose("play", held === id ? null : id);
  if (!actor) return;
  choose("play");
  if (tickOf(id)) tickOf(id).click();
  else show([...new URLSearchParams(view), ["against", id]], "against");
}

// Gives what a drag from here does, as `{ to(point), end(), cancel() }`, or nothing if it pans.
export function drag(square, touched) {
  if (!board().dataset.route || !isOnBoard(square)) return;
  if (tool in BRUSHES) return stroke(square);
  const id = touched.closest(".piece")?.dataset.unit;
  if (id && (has("editable") || (id === board().dataset.actor && has("mayAct")))) return carry(id);
}

// A GM puts a token anywhere for nothing, and a player walks theirs.
function carry(id) {
  const start = squareOf(token(id));
  const walks = !has("editable");
  let square = start;
  const ghost = sketch("g", { class: "carried" });
  const copy = ghost.appendChild(token(id).cloneNode(true));
  for (const name of ["id", "transform", "data-at"]) copy.removeAttribute(name);
  choose(tool, walks ? id : null);
  return {
    to(point) {
      square = clamped(point.map(Math.floor));
      ghost.setAttribute("transform", `translate(${point}) scale(${1 / 44})`);
    },
    end() {
      choose(tool);
      if (String(square) === String(start)) return ghost.remove();
      ghost.setAttribute("transform", `translate(${square.map((each) => each + 0.5)}) scale(${1 / 48})`);
      sketches.set(ghost, walks ? writes.move(square) : writes.put(id, square));
      if (!walks) arrived(id, square);
    },
    cancel: () => (ghost.remove(), choose(tool)),
  };
}

// Terrain follows the pointer, and fog fills a box.
function stroke(start) {
  const [field, value] = BRUSHES[tool];
  const shape = sketch("path", { class: "stroke", fill: `url(#board-${{ erase: "floor", reveal: "floor" }[tool] ?? tool})` });
  const squares = new Map([[String(start), start]]);
  let last = start;
  const outline = ([x, y], [width, height] = [1, 1]) => `M${x} ${y}h${width}v${height}h${-width}z`;
  const box = () => [start.map((each, axis) => Math.min(each, last[axis])), start.map((each, axis) => Math.abs(each - last[axis]) + 1)];
  const draw = () => shape.setAttribute("d", field === "reveal" ? outline(...box()) : [...squares.values()].map((each) => outline(each)).join(""));
  draw();
  return {
    to(point) {
      const next = clamped(point.map(Math.floor));
      for (const square of between(last, next)) squares.set(String(square), square);
      last = next;
      draw();
    },
    end: () => sketches.set(shape, writes.paint(field, value, field === "reveal" ? filled(...box()) : [...squares.values()])),
    cancel: () => shape.remove(),
  };
}

// A quick drag skips squares.
function between([x1, y1], [x2, y2]) {
  const steps = Math.max(Math.abs(x2 - x1), Math.abs(y2 - y1));
  return Array.from({ length: steps }, (_, step) => [Math.round(x1 + ((x2 - x1) * (step + 1)) / steps), Math.round(y1 + ((y2 - y1) * (step + 1)) / steps)]);
}

const filled = ([x, y], [width, height]) => Array.from({ length: width * height }, (_, count) => [x + (count % width), y + Math.floor(count / width)]);
