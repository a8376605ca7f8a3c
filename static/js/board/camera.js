// Pan and zoom. They are kept here and not in the page, so that they outlast a redraw.
// A world map uses them too, as a board of its own with no rulers.

import { board, extent, part } from "./squares.js";

// These are in pixels.
const RULER = 20;
const EDGE = 6;
// A pin at a world map's edge hangs over it.
const OVERHANG = 48;
const SMALLEST_TO_TAP = 34;
const LARGEST = 110;
const SETTLING = 150;

const view = { x: 0, y: 0, size: 0 };
let room = [0, 0];
let laidOutAt, timer;
let isFitted = false;
let [margin, overhang] = [RULER, EDGE];

const rulers = () => [...board().querySelectorAll(".ruler")];
const fittingSize = (sides = extent()) => Math.min(LARGEST, ...sides.map((squares, axis) => (room[axis] - margin - EDGE) / squares));

// A board that fits is centred.
function within(offset, axis) {
  const spare = room[axis] - margin - extent()[axis] * view.size;
  return spare >= 0 ? margin + spare / 2 : Math.max(spare + margin - overhang, Math.min(offset, margin + overhang));
}

// While it zooms the drawn board is only stretched, as laying it out again is slow.
function place() {
  if (!board()) return;
  Object.assign(view, { x: within(view.x, 0), y: within(view.y, 1) });
  const [x, y] = [Math.round(view.x), Math.round(view.y)];
  const [width, height] = extent();
  const stretch = view.size / laidOutAt;
  Object.assign(part("surface").style, { width: `${width * laidOutAt}px`, height: `${height * laidOutAt}px`, transform: `translate(${x}px, ${y}px) scale(${stretch})` });
  const [across, down] = rulers();
  if (!across) return;
  Object.assign(across.style, { width: `${width * laidOutAt}px`, transform: `translate(${x}px, ${Math.max(y - RULER, 0)}px) scaleX(${stretch})` });
  Object.assign(down.style, { height: `${height * laidOutAt}px`, transform: `translate(${Math.max(x - RULER, 0)}px, ${y}px) scaleY(${stretch})` });
  for (const ruler of [across, down]) ruler.classList.toggle("sparse", laidOutAt < 19);
}

export function layOut() {
  laidOutAt = view.size;
  place();
}

// For players, the whole board is as much as the fog has left.
export function fit() {
  const [x, y, width, height] = board().dataset.known?.split(",").map(Number) ?? [0, 0, ...extent()];
  [view.size, isFitted] = [Math.max(fittingSize(), fittingSize([width + 2, height + 2])), true];
  centreOn([x + (width - 1) / 2, y + (height - 1) / 2]);
  layOut();
}

// Call after a redraw or a resize. A first look is at `square`, close enough to tap, or else at the whole board.
export function restore(square) {
  if (!view.size) {
    measure();
    fit();
    if (!square || view.size >= SMALLEST_TO_TAP) return;
    [view.size, isFitted] = [SMALLEST_TO_TAP, false];
    centreOn(square);
  }
  if (isFitted) fit();
  else layOut();
}

export function measure() {
  const [width, height] = room;
  [margin, overhang] = rulers().length ? [RULER, EDGE] : [0, OVERHANG];
  room = [part("viewport").clientWidth, part("viewport").clientHeight];
  Object.assign(view, { x: view.x + (room[0] - width) / 2, y: view.y + (room[1] - height) / 2 });
}

export function centreOn([x, y]) {
  Object.assign(view, { x: (room[0] + margin) / 2 - (x + 0.5) * view.size, y: (room[1] + margin) / 2 - (y + 0.5) * view.size });
}

export function pan(across, down) {
  const { x, y } = view;
  Object.assign(view, { x: x + across, y: y + down });
  place();
  isFitted &&= view.x === x && view.y === y;
}

// The point under `pointer` stays where it is.
export function zoom(factor, pointer) {
  const [x, y] = pointer ? inViewport(pointer) : room.map((each) => each / 2);
  const size = Math.max(fittingSize(), Math.min(view.size * factor, LARGEST));
  Object.assign(view, { x: x - ((x - view.x) * size) / view.size, y: y - ((y - view.y) * size) / view.size, size });
  isFitted = false;
  place();
  clearTimeout(timer);
  timer = setTimeout(layOut, SETTLING);
}

export const apart = (first, second) => Math.hypot(first.clientX - second.clientX, first.clientY - second.clientY);

// One of the `pointers` that are down has moved from `last`. One pans, and two pinch as well.
export function follow(pointers, last, moved) {
  const other = [...pointers.values()].find((each) => each !== moved);
  pan((moved.clientX - last.clientX) / pointers.size, (moved.clientY - last.clientY) / pointers.size);
  if (other) zoom(apart(moved, other) / (apart(last, other) || 1), { clientX: (moved.clientX + other.clientX) / 2, clientY: (moved.clientY + other.clientY) / 2 });
}

export const zoomByWheel = (event) => zoom(Math.exp(-Math.max(-40, Math.min(event.deltaY, 40)) / 250), event);

export function bringIntoView(square) {
  const [across, down] = [view.x, view.y].map((offset, axis) => {
    const start = offset + square[axis] * view.size;
    return Math.max(margin + view.size - start, 0) + Math.min(room[axis] - start - 2.5 * view.size, 0);
  });
  pan(across, down);
}

function inViewport({ clientX, clientY }) {
  const { left, top } = part("viewport").getBoundingClientRect();
  return [clientX - left, clientY - top];
}

// This is in squares, with fractions.
export function pointAt(pointer) {
  const [x, y] = inViewport(pointer);
  return [(x - view.x) / view.size, (y - view.y) / view.size];
}
