// Reloads a page once the server runs another release, at a moment when nothing typed can be lost.

const TYPING_PAUSE = 1500;
// While several servers are upgraded one by one, each may answer in turn.
const BETWEEN_RELOADS = 10_000;
const PLACE = "questhall:place";
const RELOADED = "questhall:reloaded";
const WAITING = "Questhall has been updated. Finish what you are doing here, then reload this page.";

const { release, account, posted } = document.body.dataset;
const typedIn = new Set(); // Controls whose text isn't in the queue.
let outdated = false;
let lastTyped = -Infinity;

const controls = () => [...document.querySelectorAll("input, select, textarea")];
const isQueued = (control) => control.name && (control.form ? control.form.dataset.api : control.closest("[data-autosave]"));
const keyOf = (control) => control.id || `${control.name} ${controls().filter(({ name }) => name === control.name).indexOf(control)}`;
const controlOf = (key) => controls().find((control) => keyOf(control) === key);
const queueOf = async () => (account ? (await import("../saving.js")).queue : null);

// An outdated page mustn't draw what the server sends, which is for other scripts.
export const isOutdated = () => outdated;

function hear(running) {
  if (!running || running === release || outdated) return;
  outdated = true;
  navigator.serviceWorker?.getRegistration().then((registration) => registration?.update()).catch(() => {});
  reloadWhenSafe();
}

// Resolves to whether the server answered.
export async function checkRelease() {
  const response = await fetch("/manifest.webmanifest", { method: "HEAD", cache: "no-store", signal: AbortSignal.timeout(5000) }).catch(() => null);
  const running = response?.headers.get("Questhall-Release");
  hear(running);
  return Boolean(running);
}

// A browser can be set to refuse all storage.
function storage() {
  try {
    return sessionStorage;
  } catch {
    return null;
  }
}

// Whatever has something to lose, such as a picture on its way, says so by cancelling this.
const wouldWarnOfLeaving = () => !dispatchEvent(new Event("beforeunload", { cancelable: true }));

async function reloadWhenSafe() {
  const queue = await queueOf();
  const typed = [...typedIn].filter((control) => control.isConnected);
  const isUnstored = (control) => control.value && (!storage() || ["password", "file"].includes(control.type));
  // The answer to a form, such as a new token, can't be fetched again.
  const mustWait = posted || typed.some(isUnstored) || (queue && !queue.store.durable && queue.entries.some(({ state }) => state !== "saved")) || wouldWarnOfLeaving();
  const isBusy = queue?.sending || performance.now() - lastTyped < TYPING_PAUSE || Date.now() - storage()?.getItem(RELOADED) < BETWEEN_RELOADS;
  if (mustWait) sayOutdated();
  if (mustWait || isBusy) return setTimeout(reloadWhenSafe, 250);
  const { activeElement: active } = document;
  const focus = controls().includes(active) && [keyOf(active), active.selectionStart, active.selectionEnd];
  const values = typed.map((control) => [keyOf(control), control.value, control.checked]);
  storage()?.setItem(PLACE, JSON.stringify({ address: location.href, account, values, focus }));
  storage()?.setItem(RELOADED, Date.now());
  // Keys that are pressed from now on would seem to be taken.
  document.body.inert = true;
  location.reload();
}

function sayOutdated() {
  if (document.getElementById("outdated")) return;
  const news = Object.assign(document.createElement("div"), { id: "outdated", className: "news night" });
  news.append(Object.assign(document.createElement("p"), { className: "banner failure", role: "status", textContent: WAITING }));
  document.getElementById("main").prepend(news);
}

async function restorePlace() {
  const place = JSON.parse(storage()?.getItem(PLACE) ?? null);
  storage()?.removeItem(PLACE);
  if (place?.address !== location.href || place.account !== account) return;
  for (const [key, value, checked] of place.values) {
    const control = controlOf(key);
    if (!control) continue;
    Object.assign(control, ["checkbox", "radio"].includes(control.type) ? { checked } : { value });
    control.dispatchEvent(new Event("input", { bubbles: true }));
  }
  // The queue puts its own text back first.
  await (await queueOf())?.sync();
  const [key, start, end] = place.focus || [];
  const control = controlOf(key);
  control?.focus({ preventScroll: true });
  if (typeof start === "number") control?.setSelectionRange(start, end);
}

addEventListener("input", ({ target }) => {
  lastTyped = performance.now();
  if (!isQueued(target)) typedIn.add(target);
});
addEventListener("reply", ({ detail: { response } }) => hear(response.headers.get("Questhall-Release")));
addEventListener("htmx:beforeOnLoad", (event) => {
  hear(event.detail.xhr.getResponseHeader("Questhall-Release"));
  if (outdated) event.preventDefault();
});
// An upgrade breaks every event stream.
addEventListener("reconnected", checkRelease);
addEventListener("pageshow", ({ persisted }) => (persisted || performance.getEntriesByType("navigation")[0]?.type === "back_forward") && checkRelease());
addEventListener("DOMContentLoaded", restorePlace);
navigator.serviceWorker?.addEventListener("controllerchange", checkRelease);
