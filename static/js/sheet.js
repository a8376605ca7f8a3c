// The live sheet: turns what the user does into queued edits, and has htmx morph in each reply.
// No game rule lives in the browser.

import { filterOptions, step } from "./controls.js";
import { isDraft, keepDraft, putBack, takeValues } from "./deeds.js";
import { listen } from "./live.js";
import { focusPath, protectFromMorph, rememberPlace } from "./morph.js";
import { EditQueue } from "./queue.js";
import { csrfToken } from "./requests.js";

const STATES = {
  saved: "Saved",
  saving: "Saving…",
  refused: "Not saved yet",
  oversize: "Too large to save",
  offline: "Offline, retrying…",
  signedOut: "Signed out: sign in to save",
  gone: "Not saved: in the bin?",
};

const root = document.getElementById("sheet");
let typingIn = null; // The focused text field, once the user has typed in it.
let focusNext = ""; // Where the focus goes when the view that was asked for arrives.
let onReply;

const queue = new EditQueue({
  storageKey: `questhall:${root.dataset.url}`,
  version: Number(root.dataset.version),
  send,
  refill: (id) => JSON.parse(document.getElementById(id)?.dataset.set ?? "null"),
  onChange(state) {
    const label = document.getElementById("save-state");
    if (label.dataset.state !== state) label.textContent = STATES[(label.dataset.state = state)];
  },
});

const isBusy = (control) => control === typingIn || isDraft(control) || queue.isAhead(control.name);
protectFromMorph(isBusy);

async function send({ method, url = root.dataset.url, form = "", values, key }, handleReply) {
  onReply = (status, facts) => {
    if (form && facts && status !== 200) putBack(form, values);
    handleReply(status, facts);
  };
  root.ariaBusy = "true";
  const headers = { Accept: "text/html", "X-CSRFToken": csrfToken(), "Idempotency-Key": key, "Questhall-Form": form, "Questhall-Has": untouchedCards() };
  try {
    await htmx.ajax(method, url + location.search, { source: root, target: root, swap: "morph:innerHTML", values, headers });
  } finally {
    root.ariaBusy = null;
  }
}

// The server leaves these out of its reply if they would come out the same.
// A card that the user has typed in differs from what the server last sent, so it is always sent again.
function untouchedCards() {
  const isTouched = (card) => card.contains(document.activeElement) || [...card.querySelectorAll("[name]")].some(isBusy);
  const cards = [...root.querySelectorAll("[data-digest]")].filter((card) => !isTouched(card));
  return cards.slice(0, 100).map((card) => card.dataset.digest).join(" ");
}

root.addEventListener("htmx:beforeSwap", ({ detail }) => {
  const facts = JSON.parse(detail.xhr.getResponseHeader("Questhall-Sheet"));
  onReply(detail.xhr.status, facts);
  // A refusal that comes with a sheet is shown like any other reply.
  // One for a view that the user has since left is not: the queue already holds the request for the new one.
  detail.shouldSwap = Boolean(facts) && new URL(detail.xhr.responseURL).search === location.search;
  detail.isError = false;
  if (!detail.shouldSwap) return;
  const restorePlace = rememberPlace(root);
  root.addEventListener("htmx:afterSwap", () => afterSwap(restorePlace), { once: true });
});

function afterSwap(restorePlace) {
  restorePlace();
  if (focusNext) focusPath(focusNext);
  focusNext = "";
  queue.release(typingIn?.name);
  root.querySelectorAll("[data-filter]").forEach(filterOptions);
  document.title = document.getElementById("sheet-heading").dataset.title;
}

// `inPlace` is for a row that unfolds where it is.
function show(href, inPlace = false) {
  const [from, to] = [new URL(location), new URL(href, location)];
  focusNext = decodeURIComponent(to.hash.slice(1));
  const changed = (name) => from.searchParams.get(name) !== to.searchParams.get(name);
  const moved = changed("tab") || changed("part") || (changed("open") && !inPlace);
  history[moved ? "pushState" : "replaceState"](null, "", to.pathname + to.search);
  // A new tab starts at its top, not wherever the last one was scrolled to.
  if (moved && !focusNext) scrollTo(0, Math.min(scrollY, root.offsetTop + root.firstElementChild.offsetHeight));
}

const isText = (control) => control.matches("textarea, input:not([type]), input[type=range]");
const valueOf = (control) => (control.type === "checkbox" ? String(control.checked) : control.value);

function submit(control, typing = false) {
  delete control.closest("[data-digest]")?.dataset.digest;
  if (!control.name.startsWith("view.")) return queue.edit({ [control.name]: valueOf(control) }, { typing });
  const address = new URL(location);
  address.searchParams.set(control.name.slice("view.".length), valueOf(control));
  history.replaceState(null, "", address);
  queue.refresh();
}

function stepField(input, by) {
  if (step(input, by)) submit(input);
}

root.addEventListener("input", ({ target }) => {
  if (target.matches("[data-filter]")) return filterOptions(target);
  if (!target.name) return;
  if (target.type === "file") return target.form.requestSubmit();
  if (target.form && !target.name.startsWith("view.")) return keepDraft(target);
  if (isText(target)) typingIn = target;
  target.serverValue = undefined;
  submit(target, isText(target));
});

root.addEventListener("change", () => queue.sendNow());

root.addEventListener("focusout", ({ target }) => {
  if (target !== typingIn) return;
  typingIn = null;
  // Now " 12 " can become "12" without disturbing anyone.
  if (!queue.isAhead(target.name)) target.value = target.serverValue ?? target.value;
  queue.release();
});

root.addEventListener("click", (event) => {
  const element = event.target.closest("button, a[data-view]");
  if (!element || element.ariaDisabled || event.ctrlKey || event.metaKey || event.shiftKey) return;
  const data = element.dataset;
  if (data.step) {
    stepField(element.parentElement.querySelector("input"), Number(data.step));
  } else if (data.set) {
    if (data.then) show(data.then);
    queue.edit(JSON.parse(data.set), { button: "repeats" in data ? element.id : undefined });
  } else if (data.resolve) {
    if (data.resolve === "mine") queue.keepMine();
    else queue.discard(data.paths?.split(" "));
  } else if ("view" in data) {
    event.preventDefault();
    show(element.href, element.ariaExpanded !== null);
    queue.refresh();
  }
});

root.addEventListener("keydown", (event) => {
  const { key, target } = event;
  if (target.role === "spinbutton" && (key === "ArrowUp" || key === "ArrowDown")) {
    event.preventDefault();
    const size = Number(target.nextElementSibling.dataset.step);
    stepField(target, key === "ArrowUp" ? size : -size);
  } else if (key === "Enter" && target.matches("[data-filter]") && target.value.trim()) {
    const [best] = filterOptions(target);
    if (best?.ariaDisabled) best.focus();
    else best?.click();
  } else if (key === "Escape") {
    target.closest(".picker")?.querySelector("[data-close]").click();
  }
});

root.addEventListener("submit", (event) => {
  const { target: form, submitter } = event;
  const { post: url, method = "POST" } = form.dataset;
  if (url) {
    event.preventDefault();
    if (!submitter?.ariaDisabled) queue.post({ url, method, form: form.getAttribute("id"), values: takeValues(form, submitter) });
  } else if (queue.state === "saving") {
    // Duplicating a character must include the edit that is still on its way.
    event.preventDefault();
    queue.sendNow();
    setTimeout(() => form.requestSubmit(), 100);
  }
});

addEventListener("popstate", () => queue.refresh());
addEventListener("online", () => queue.sendNow());
addEventListener("beforeunload", (event) => {
  queue.sendNow();
  if (queue.state !== "saved") event.preventDefault();
});

listen(root.dataset, ({ type, version }) => {
  // A roll that is on show is probably this page's own.
  if (type === "roll" && (queue.jobs.length || root.querySelector(".receipt"))) return;
  queue.hear(type === "character" ? version : null);
});

// After a reload the page has the server's values, and the reply that would bring the user's may be a long time coming.
for (const [name, text] of Object.entries(queue.unsaved)) {
  for (const control of document.getElementsByName(name)) {
    if (control.type === "checkbox") control.checked = String(text) === "true";
    else if (control.type === "radio") control.checked = control.value === String(text);
    else control.value = text;
  }
}
queue.resume();
