// The board's pointer and keyboard. It holds no rule: the server draws where one can go, and decides what happens.

import "../campaign.js";
import { queue } from "../saving.js";
import * as camera from "./camera.js";
import { showChanges, showPing } from "./effects.js";
import { atPosition, board, clamped, describe, isOnBoard, nameOf, part, squareNamed, squareOf, token, tokens } from "./squares.js";
import * as tools from "./tools.js";
import * as writes from "./writes.js";

const DOUBLE_TAP = 500;
// A finger may slip this many pixels and still be tapping.
const SLIP = 8;
// A page that was hidden hears of the pings that it missed.
const CATCHING_UP = 1500;
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

const root = document.getElementById("campaign");
const pointers = new Map();
const resizing = new ResizeObserver(() => board() && (camera.measure(), camera.restore()));
let gesture, cursor, lastTap, turn, viewport, news, choices;
let heading = [0, -1];
let shownAt = -Infinity;

const isInViewport = ({ target }) => target.closest?.(".viewport");
const squareAt = (event) => camera.pointAt(event).map(Math.floor);

function drawn() {
  if (!board()) return;
  const focus = token(board().dataset.actor) ?? board().querySelector(".acting") ?? tokens()[0];
  const isShared = !part("tools");
  camera.restore(focus && !isShared && towardsTheOthers(squareOf(focus)));
  if (viewport !== part("viewport")) resizing.disconnect(), resizing.observe((viewport = part("viewport")));
  const acting = "mayAct" in board().dataset ? focus : null;
  if (acting && turn !== undefined && turn !== acting.id) takeUp(acting);
  turn = acting?.id ?? null;
  placeCursor(cursor ?? (focus ? squareOf(focus) : [0, 0]));
  tools.redrawn();
  // An aimed action or a defence replaces the choices, so the old scroll would hide its top. This waits out the page's own.
  const asked = new URLSearchParams(location.search);
  const showing = `${asked.has("against") && asked.get("do")} ${Boolean(document.getElementById("declared"))}`;
  if (choices !== undefined && choices !== showing && !document.activeElement.matches("input, textarea")) {
    requestAnimationFrame(() => document.getElementById("beside")?.scrollTo(0, 0));
  }
  choices = showing;
  const latest = document.getElementById("latest")?.dataset.announce;
  news = showChanges() ? latest : news === latest && !tools.isWalking() ? news : undefined;
  tools.caption(news);
}

function towardsTheOthers(square) {
  const all = tokens().map(squareOf);
  const middle = square.map((_, axis) => (Math.min(...all.map((each) => each[axis])) + Math.max(...all.map((each) => each[axis]))) / 2);
  return square.map((each, axis) => Math.max(each - 3, Math.min(middle[axis], each + 3)));
}

// Turns to a combatant who can now act, unless the user is in the middle of something.
function takeUp(piece) {
  if (gesture || document.activeElement.matches("input, textarea, select")) return;
  camera.bringIntoView((cursor = squareOf(piece)));
  showTopOfChoices();
}

function showTopOfChoices() {
  document.getElementById("beside").scrollTop = 0;
  makeRoom(false);
}

const makeRoom = (isWanted) => document.getElementById("sheet-handle").setAttribute("aria-expanded", isWanted);

// The board takes the whole window, with the page's heading scrolled away.
const fillWindow = () => document.getElementById("arena").scrollIntoView({ block: "end" });

function placeCursor(square) {
  cursor = clamped(square);
  board().querySelector(".cursor").setAttribute("transform", `translate(${cursor})`);
}

function point(square, tell = tools.say) {
  placeCursor(square);
  tell(describe(cursor, tools.isWalking()));
}

// The ends of a square's side, in the direction [across, down].
function side([x, y], [across, down]) {
  const [left, top] = [x + (across > 0), y + (down > 0)];
  return [[left, top], across ? [left, top + 1] : [left + 1, top]];
}

function nearestSide(at) {
  const [across, down] = at.map((each) => (each % 1) - 0.5);
  return side(at.map(Math.floor), Math.abs(across) > Math.abs(down) ? [Math.sign(across), 0] : [0, Math.sign(down)]);
}

// A double tap is one tap, as it is on a button.
function tap(square, touched, edge, at) {
  const isRepeat = lastTap?.square === String(square) && at - lastTap.at < DOUBLE_TAP;
  if (isRepeat || !isOnBoard(square)) return;
  lastTap = { square: String(square), at };
  news = undefined;
  if (touched) point(square, tools.caption);
  tools.tap(square, touched, edge);
}

function endGesture() {
  gesture?.drag?.cancel();
  gesture = null;
}

root.addEventListener("pointerdown", (event) => {
  if (!isInViewport(event) || event.button > 1) return;
  viewport.setPointerCapture(event.pointerId);
  pointers.set(event.pointerId, event);
  endGesture();
  // Two fingers, or the middle button, pan whatever tool is in hand.
  if (pointers.size > 1 || event.button) return;
  gesture = { start: event, square: squareAt(event), touched: event.target };
});

root.addEventListener("pointermove", (event) => {
  const last = pointers.get(event.pointerId);
  if (!last) {
    const square = isInViewport(event) && squareAt(event);
    if (square && isOnBoard(square) && String(square) !== String(cursor)) point(square, tools.caption);
    return;
  }
  if (gesture && !gesture.moved) {
    if (camera.apart(event, gesture.start) < SLIP) return;
    Object.assign(gesture, { moved: true, drag: tools.drag(gesture.square, gesture.touched) });
  }
  pointers.set(event.pointerId, event);
  if (gesture?.drag) return gesture.drag.to(camera.pointAt(event));
  camera.follow(pointers, last, event);
});

addEventListener("pointerup", (event) => {
  if (!pointers.delete(event.pointerId) || !gesture) return;
  const { drag, moved, square, touched, start } = gesture;
  gesture = null;
  if (!board()) return;
  if (drag) drag.end();
  else if (!moved) tap(square, touched, nearestSide(camera.pointAt(start)), event.timeStamp);
});

addEventListener("pointercancel", (event) => pointers.delete(event.pointerId) && endGesture());
root.addEventListener("pointerout", (event) => event.pointerType === "mouse" && isInViewport(event) && !event.relatedTarget?.closest(".viewport") && tools.caption());

// This is a right click, or on some phones a long press.
root.addEventListener("contextmenu", (event) => {
  if (!isInViewport(event) || !board().dataset.route) return;
  event.preventDefault();
  const isPointing = !gesture?.moved && board().dataset.inHand === "play" && !gesture?.touched.closest(".piece");
  if (isPointing && isOnBoard(squareAt(event))) endGesture(), tools.ping(squareAt(event));
});

root.addEventListener(
  "wheel",
  (event) => {
    if (!isInViewport(event)) return;
    event.preventDefault();
    camera.zoomByWheel(event);
  },
  { passive: false },
);

root.addEventListener("keydown", (event) => {
  const { key, target } = event;
  if (key === "Escape" && board() && target.closest("#board, #against")) return endGesture(), tools.choose("play"), viewport.focus();
  if (target !== viewport || event.ctrlKey || event.metaKey || event.altKey) return;
  if (key in ARROWS) {
    heading = ARROWS[key];
    point(cursor.map((each, axis) => each + heading[axis]));
  } else if (key === "Enter" || key === " ") tap(cursor, null, side(cursor, heading), event.timeStamp);
  else if (key.toLowerCase() === "n" && tokens().length) point(nextOccupied(event.shiftKey ? -1 : 1));
  else if (key.toLowerCase() === "p" && board().dataset.route) tools.ping(cursor);
  else if (["+", "=", "-"].includes(key)) camera.zoom(key === "-" ? 0.75 : 1.333);
  else return;
  event.preventDefault();
  camera.bringIntoView(cursor);
});

function nextOccupied(step) {
  const squares = [...new Set(tokens().map(({ dataset }) => dataset.at))];
  return squares.at((squares.indexOf(String(cursor)) + step) % squares.length).split(",").map(Number);
}

root.addEventListener("focusin", ({ target }) => {
  if (target === viewport && target.matches(":focus-visible")) point(cursor);
  // A phone's keyboard takes the room that the choices had.
  if (target.matches("#beside textarea")) makeRoom(true);
});

// An action's form closes once it is taken, and its result is above.
queue.addEventListener("reply", ({ detail: { entry, reply } }) => {
  if (board()?.dataset.route && entry.source === "act" && reply.status === 200) root.addEventListener("drawn", () => requestAnimationFrame(showTopOfChoices), { once: true });
});

root.addEventListener("click", ({ target }) => {
  const { tool, zoom } = target.closest("[data-tool], [data-zoom]")?.dataset ?? {};
  if (target.id === "sheet-handle") makeRoom(target.ariaExpanded !== "true");
  else if (tool) (lastTap = news = undefined), tools.choose(tool);
  else if (zoom) Number(zoom) ? camera.zoom(Number(zoom)) : camera.fit();
});

// Gives the square that a field names, or says in the field that there is none.
function squareIn(field) {
  const square = squareNamed(field.value);
  field.setCustomValidity(square ? "" : `Name a square from A1 to ${nameOf(clamped([Infinity, Infinity]))}.`);
  return field.reportValidity() ? square : null;
}

root.addEventListener("input", ({ target }) => {
  if (target.form?.dataset.byName) target.setCustomValidity("");
  if (target.dataset.answers && (!target.value || squareNamed(target.value))) tools.answer(target.dataset.answers, squareNamed(target.value));
});

root.addEventListener("submit", (event) => {
  const { byName, unit } = event.target.dataset;
  if (!byName) return;
  event.preventDefault();
  const square = squareIn(event.target.elements.square);
  if (!square) return;
  if (byName === "move") writes.move(square);
  else writes.put(unit, square);
  event.target.reset();
});

root.addEventListener("ping", ({ detail: { id, version } }) => {
  if (id !== board()?.dataset.encounter || performance.now() - shownAt < CATCHING_UP) return;
  const square = atPosition(version);
  showPing(square);
  tools.say(`Ping at ${describe(square)}`);
});

document.addEventListener("visibilitychange", () => (shownAt = performance.now()));
// Two taps with a press elsewhere between them are no double tap.
root.addEventListener("pointerdown", (event) => isInViewport(event) || (lastTap = undefined));
root.addEventListener("drawn", drawn);
drawn();
// A message at the top of the page must be seen first.
if (board() && !document.querySelector(".news")) fillWindow();
