// Shows what changed between two drawings of the board, and pings.

import { board, sketch, token, tokens } from "./squares.js";

// A token's layer has this many units to a square.
const UNITS = 48;
const STEP = 70;
const LONGEST_WALK = 700;

const stillness = matchMedia("(prefers-reduced-motion: reduce)");
let before = new Map();
let latest;

// Says whether the log has gained an entry.
export function showChanges() {
  const isNews = latest !== undefined && board().dataset.latest !== latest;
  const changed = tokens().filter(({ id }) => before.has(id) && !stillness.matches);
  const walks = changed.map((each) => (each.dataset.at === before.get(each.id).at ? 0 : walk(each, before.get(each.id))));
  for (const each of changed) strike(each, before.get(each.id), isNews, Math.max(0, ...walks));
  before = new Map(tokens().map((each) => [each.id, { ...each.dataset }]));
  latest = board().dataset.latest;
  return isNews;
}

// A token that was dragged there needn't go again.
export function arrived(id, square) {
  if (token(id)) before.get(token(id).id).at = String(square);
}

function walk(piece, { at }) {
  const trail = JSON.parse(piece.dataset.trail).map(String);
  // An undo, or a GM's hand, leaves no trail from where it stood.
  const follows = trail.includes(at) && trail.at(-1) === piece.dataset.at;
  const squares = follows ? trail.slice(trail.indexOf(at)) : [at, piece.dataset.at];
  const frames = squares.map((square) => ({ transform: `translate(${square.split(",").map((each) => `${(Number(each) + 0.5) * UNITS}px`)})` }));
  const duration = Math.min(150 + STEP * squares.length, LONGEST_WALK);
  piece.animate(frames, { duration, easing: "ease-in-out" });
  return duration;
}

function strike(piece, was, isNews, delay) {
  const { health, share, result, at } = piece.dataset;
  const change = Math.sign(share - was.share);
  const amount = Math.abs(health - was.health);
  const words = amount ? `${change > 0 ? "+" : "−"}${amount}` : isNews && result;
  const { e: left, f: top } = piece.transform.baseVal[0].matrix;
  if (change < 0) piece.animate({ transform: [0, -5, 5, -3, 0].map((jolt) => `translate(${left + jolt}px, ${top}px)`) }, { duration: 300, delay });
  const [x, y] = at.split(",").map((each) => Number(each) + 0.5);
  const tone = change > 0 ? "healed" : change < 0 ? "harmed" : "";
  if (change || words) fade(sketch("circle", { class: `flash ${tone}`, cx: x, cy: y, r: 0.5 }), { opacity: [0.8, 0], transform: ["scale(0.7)", "scale(1.5)"] }, 450, delay);
  if (!words) return;
  const label = sketch("text", { class: `outcome ${tone}` });
  label.textContent = words;
  fade(label, { opacity: [1, 1, 1, 0], transform: [0, 0.45].map((rise) => `translate(${x}px, ${Math.max(y - 0.4, 0.8) - rise}px) scale(0.025)`) }, 1300, delay);
}

function fade(shape, frames, duration, delay) {
  shape.animate(frames, { duration, delay, easing: "ease-out" }).onfinish = () => shape.remove();
}

export function showPing([x, y]) {
  const rings = ["ping", "ping wave"].map((name) => sketch("circle", { class: name, cx: x + 0.5, cy: y + 0.5, r: 0.55 }));
  setTimeout(() => rings.forEach((ring) => ring.remove()), 3000);
}
