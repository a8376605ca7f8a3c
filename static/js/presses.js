// A double tap is one press. The first tap may have redrawn the page, or opened another, so the second is ignored
// whatever is under the finger by then. Steppers, and controls marked `data-repeats`, count every tap.
// A control whose answer must come from the server is marked `data-pending` at once, which the stylesheet shows.

const DOUBLE_TAP = 750;
// Nobody can react sooner than this to what has just appeared.
const REACTION = 350;
const LONGEST_ANSWER = 30_000;
const FINGER = 32;
// A link may turn out to be a download, or be stopped, and nothing tells the page.
const LONGEST_PENDING = 10_000;
const LEAVES = "a[href]:not([href^='#'], [download], [target])";

let last = JSON.parse(sessionStorage.getItem("press")); // { x, y, id, keyboard, at, until, answered }
let timer, pendingTimer;
let cause; // The click or submit that is pending.

export const isIgnoringPresses = (now = Date.now()) => now < last?.until;

// A slow phone may be too busy with the first tap to handle the second when it happens.
const timeOf = (event) => Date.now() - (performance.now() - event.timeStamp);

// The page has changed in answer to the last press, perhaps long after it.
export function pressAnswered() {
  if (!last || last.answered || Date.now() - last.at > LONGEST_ANSWER) return;
  remember({ ...last, answered: true, until: Math.max(last.until, Date.now() + REACTION) });
}

// The page has nothing more on its way. A press that opens another page stays pending until that comes.
export function endPending() {
  if (!cause || cause.defaultPrevented) showPending(null);
}

function showPending(control, event) {
  for (const earlier of document.querySelectorAll("[data-pending]")) delete earlier.dataset.pending;
  clearTimeout(pendingTimer);
  cause = event;
  if (!control) return;
  control.dataset.pending = "";
  pendingTimer = setTimeout(showPending, LONGEST_PENDING);
}

function remember(press) {
  last = press;
  clearTimeout(timer);
  if (press) timer = setTimeout(announce, press.until - Date.now() + 10);
  announce();
}

const announce = () => dispatchEvent(new Event("presses"));
const isNear = ({ clientX, clientY }) => Math.hypot(clientX - last.x, clientY - last.y) < FINGER;

function repeats(control) {
  if (control.matches("[data-step], [popovertarget], #theme")) return true;
  // With an amount typed, a pool's − and + apply that once.
  return "repeats" in control.dataset && ![...control.form.elements].some((input) => input.type === "text" && input.value);
}

function isSecondTap(event, control) {
  if (!isIgnoringPresses(timeOf(event))) return false;
  if (last.id && last.id === control?.id) return true;
  return event.detail ? isNear(event) : event.isTrusted && last.keyboard;
}

addEventListener(
  "click",
  (event) => {
    const control = event.target.closest("button, a[href], [role=option]");
    if (isSecondTap(event, control)) {
      event.preventDefault();
      event.stopImmediatePropagation();
      return;
    }
    if (!control || control.ariaDisabled) return;
    if (!repeats(control)) {
      const [{ clientX: x, clientY: y }, at] = [event, timeOf(event)];
      remember({ x, y, id: control.id, typing: control.role === "option", keyboard: !event.detail, at, until: at + DOUBLE_TAP });
    }
    if (control.matches("[data-set]")) showPending(control);
    else if (control.matches(LEAVES) && !(event.ctrlKey || event.metaKey || event.shiftKey)) showPending(control, event);
  },
  { capture: true },
);
addEventListener("submit", (event) => event.submitter?.ariaDisabled || showPending(event.submitter, event), { capture: true });
addEventListener("htmx:afterRequest", endPending);
for (const type of ["pageshow", "hashchange"]) addEventListener(type, ({ persisted = true }) => persisted && showPending(null));

// Moving the mouse away, or typing, shows that the next press is meant.
addEventListener("pointermove", (event) => last && !last.keyboard && event.pointerType === "mouse" && !isNear(event) && remember(null));
addEventListener("keydown", ({ key }) => last && key !== "Enter" && key !== " " && remember(null));
// What a choice from a list types doesn't count, as the list has gone from under the finger.
addEventListener("input", () => last && !last.typing && remember(null));

addEventListener("pagehide", () => sessionStorage.setItem("press", JSON.stringify(last && { ...last, id: "", answered: false })));
pressAnswered();
