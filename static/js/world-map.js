// A world map's pointer and keyboard. The server draws it, and the page's address says which pin is chosen.
// A spot is [x, y], each from 0 to 1.

import * as camera from "./board/camera.js";
import { board, extent, part } from "./board/squares.js";
import { page } from "./campaign.js";
import { here } from "./fields.js";
import { queue } from "./saving.js";
import { asSeen } from "./seeing-as.js";

// These are in pixels. A finger may slip and still be tapping.
const SLIP = 8;
const [STEP, SMALL_STEP] = [24, 4];
// A run of arrow keys is one move.
const PAUSE = 400;
const DOUBLE_TAP = 750;
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

const root = document.getElementById("campaign");
const viewport = part("viewport");
const cursor = document.getElementById("map:cursor");
const pointers = new Map();
// `held` is the pin that is being moved, and where it has got to.
let gesture, held, timer, chosenBefore;
let tappedAt = -Infinity;

const pinOf = (id) => document.getElementById(`pin:${id}`);
const chosen = () => viewport.querySelector("[aria-expanded=true]")?.parentElement;
const mayEdit = () => "pins" in board().dataset;
const spotOf = (shape) => ["x", "y"].map((axis) => parseFloat(shape.getAttribute(axis)) / 100);
const spotAt = (pointer) => camera.pointAt(pointer).map((each, axis) => each / extent()[axis]);
const onMap = (spot) => spot.map((each) => Number(Math.max(0, Math.min(each, 1)).toFixed(5)));
const squareOf = (spot) => spot.map((each, axis) => each * extent()[axis] - 0.5);
const stand = (shape, spot) => ["x", "y"].forEach((axis, index) => shape?.setAttribute(axis, `${100 * spot[index]}%`));
const say = (words) => (document.getElementById("announcer").textContent = words);

function show(address) {
  page.show(asSeen(address), true);
  page.refresh({ outdated: true });
}

function write(method, url, values, label, more) {
  queue.act(values, { ...here(), resource: url, url, method, label, source: "world-map", ...more });
}

function hold(id, spot) {
  held = { id, spot: onMap(spot) };
  stand(pinOf(id), held.spot);
}

function drop() {
  clearTimeout(timer);
  if (!held) return;
  const { id, spot } = held;
  const [x, y] = spot.map(String);
  held = null;
  if (id === "new") return show(`?x=${x}&y=${y}`);
  // With `repeats`, a move back to where it has just been isn't taken for a second press.
  write("PATCH", `/api/v1/pins/${id}/`, { x, y }, `Move ${pinOf(id)?.dataset.title}`, { repeats: true, pin: id });
}

function remove({ dataset: { pin, title } }) {
  drop();
  write("DELETE", `/api/v1/pins/${pin}/`, {}, `Remove ${title}`, { then: `?removed=${pin}#undo:submit` });
}

// A tap on the picture itself.
function tap(spot) {
  const { pins, placing, title } = board().dataset;
  const [x, y] = onMap(spot).map(String);
  if (placing) {
    // It is placed once, however long the server takes to answer.
    delete board().dataset.placing;
    if (pinOf(placing)) hold(placing, spot), drop();
    else write("POST", pins, { x, y, target: placing }, `Pin ${title}`, { then: "?pin={id}" });
    show(pinOf(placing) ? `?pin=${placing}` : "?");
  } else if (chosen()) show("?");
  else if (pinOf("new")) hold("new", spot), drop();
  else if (pins) show(`?x=${x}&y=${y}#new`);
}

function zoom(factor) {
  if (factor) camera.zoom(factor);
  else camera.fit();
  camera.layOut();
}

function middle() {
  const { left, top, width, height } = viewport.getBoundingClientRect();
  return onMap(spotAt({ clientX: left + width / 2, clientY: top + height / 2 }));
}

function drawn() {
  camera.restore();
  // A pin stays where it was put while that waits for the server.
  for (const { pin, values } of queue.waiting) if (pin) stand(pinOf(pin), [values.x, values.y]);
  if (held) stand(pinOf(held.id), held.spot);
  if (chosen() && chosen().id !== chosenBefore) camera.bringIntoView(squareOf(spotOf(chosen())));
  chosenBefore = chosen()?.id;
}

viewport.addEventListener("pointerdown", (event) => {
  if (event.button > 1) return;
  drop();
  pointers.set(event.pointerId, event);
  const pin = event.target.closest(".pin");
  // A thumb that pans often starts on a pin, so it drags only the one that is chosen.
  const drags = mayEdit() && pin && !event.button && (event.pointerType === "mouse" || pin === chosen() || pin === pinOf("new"));
  gesture = pointers.size > 1 ? { moved: true } : { start: event, pin: drags && pin.dataset.pin, grip: drags && spotOf(pin).map((each, axis) => each - spotAt(event)[axis]) };
});

addEventListener("pointermove", (event) => {
  const last = pointers.get(event.pointerId);
  if (!last || (!gesture.moved && camera.apart(event, gesture.start) < SLIP)) return;
  gesture.moved = true;
  pointers.set(event.pointerId, event);
  if (gesture.pin) return hold(gesture.pin, spotAt(event).map((each, axis) => each + gesture.grip[axis]));
  camera.follow(pointers, last, event);
  camera.layOut();
});

addEventListener("pointerup", (event) => pointers.delete(event.pointerId) && drop());
addEventListener("pointercancel", (event) => pointers.delete(event.pointerId) && ((held = null), page.refresh()));
viewport.addEventListener("dragstart", (event) => event.preventDefault());

viewport.addEventListener("click", (event) => {
  const spot = spotAt(event);
  const isPlacing = "placing" in board().dataset;
  // A pin is a link. The end of a drag doesn't follow it, nor does a tap that places something beside it.
  if (!event.detail || (event.target.closest("a") && !gesture?.moved && !isPlacing)) return;
  event.preventDefault();
  event.stopPropagation();
  if (gesture?.moved || event.timeStamp - tappedAt < DOUBLE_TAP || spot.some((each) => each < 0 || each > 1)) return;
  tappedAt = event.timeStamp;
  tap(spot);
});

viewport.addEventListener(
  "wheel",
  (event) => {
    event.preventDefault();
    camera.zoomByWheel(event);
    camera.layOut();
  },
  { passive: false },
);

function step(shape, key, isSmall) {
  const { clientWidth, clientHeight } = part("surface");
  const spot = onMap(spotOf(shape).map((each, axis) => each + (ARROWS[key][axis] * (isSmall ? SMALL_STEP : STEP)) / [clientWidth, clientHeight][axis]));
  if (shape === cursor) stand(cursor, spot);
  else {
    if (held?.id !== shape.dataset.pin) drop();
    hold(shape.dataset.pin, spot);
    clearTimeout(timer);
    timer = setTimeout(drop, PAUSE);
  }
  camera.bringIntoView(squareOf(spot));
  say(`${Math.round(100 * spot[0])}% across, ${Math.round(100 * spot[1])}% down`);
}

viewport.addEventListener("keydown", (event) => {
  const { key, target } = event;
  const pin = mayEdit() && target.closest(".pin");
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  if (key in ARROWS) step(pin || cursor, key, event.shiftKey);
  else if (["Enter", " "].includes(key) && target === viewport) tap(spotOf(cursor));
  else if (["Delete", "Backspace"].includes(key) && pin) remove(pin);
  else if (["+", "=", "-"].includes(key)) zoom(key === "-" ? 0.75 : 1.333);
  else return;
  event.preventDefault();
});

viewport.addEventListener("focusin", ({ target }) => {
  const pin = target.closest(".pin");
  if (!target.matches(":focus-visible")) return;
  if (pin) camera.bringIntoView(squareOf(spotOf(pin)));
  else stand(cursor, middle());
});

viewport.addEventListener("focusout", () => pointers.size || drop());

root.addEventListener("keydown", ({ key, target }) => {
  if (key !== "Escape" || !target.closest("#board, #chosen, #new") || !location.search) return;
  show(chosen() ? `?#${chosen().id}:link` : "?#board:viewport");
});

root.addEventListener("click", ({ target }) => {
  const button = target.closest("[data-zoom], #add-pin");
  if (button?.id === "add-pin") show(`?x=${middle()[0]}&y=${middle()[1]}#new`);
  else if (button) zoom(Number(button.dataset.zoom));
});

// Two taps with a press elsewhere between them are no double tap.
root.addEventListener("pointerdown", ({ target }) => viewport.contains(target) || (tappedAt = -Infinity));
addEventListener("pagehide", drop);
root.addEventListener("drawn", drawn);
drawn();
new ResizeObserver(() => (camera.measure(), camera.restore())).observe(viewport);
