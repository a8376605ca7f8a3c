// On every page: registers the service worker, and tells it when to bring what it keeps up to date. See docs/internals.md.

import { askWorker } from "./offline/messages.js";
import { isChangingAccount } from "./offline/signing-out.js";
import { checkRelease } from "./offline/upgrading.js";

// The page's own requests go first.
const AFTER_LOADING = 1000;
const AFTER_EDITS = 20_000;
const BETWEEN_CHECKS = 120_000;

let timer;

function refreshIn(time) {
  clearTimeout(timer);
  timer = setTimeout(refresh, time);
}

function refresh() {
  clearTimeout(timer);
  if (!isChangingAccount()) askWorker("refresh", { opened: [location.pathname] });
}

function check() {
  checkRelease();
  refresh();
}

async function register() {
  // A browser may refuse, as in a private window. The site works without it.
  const registration = await navigator.serviceWorker?.register("/service-worker.js").catch(() => null);
  if (!registration) return;
  await navigator.serviceWorker.ready;
  refreshIn(AFTER_LOADING);
  // Otherwise a phone that is short of room may drop the sheets, and the queue.
  if (matchMedia("(display-mode: standalone)").matches) navigator.storage?.persist?.();
}

addEventListener("load", register);
addEventListener("online", check);
document.addEventListener("visibilitychange", () => (document.hidden ? refresh() : check()));
setInterval(() => document.hidden || check(), BETWEEN_CHECKS);

let wasRefused = false;
addEventListener("reply", ({ detail: { method, response } }) => {
  // The session has ended, or is another account's.
  const isRefused = response.status === 401 || response.type === "opaqueredirect";
  if (isRefused && !wasRefused) refresh();
  else if (response.ok && (method !== "GET" || response.headers.has("Questhall-Sheet"))) refreshIn(AFTER_EDITS);
  wasRefused = isRefused;
});

if (document.documentElement.dataset.kept) import("./offline/kept.js").then(({ markPage }) => markPage());
