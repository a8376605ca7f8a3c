// Campaign pages. A form goes to the API, and then the page is fetched again and morphed in around what is being typed.
// A field inside [data-autosave] saves itself. One inside [data-preview] goes into the page's address.

import { listen } from "./live.js";
import { focusPath, protectFromMorph, rememberPlace } from "./morph.js";
import { request } from "./requests.js";
import { asUtc, showLocalTimes } from "./times.js";

const TYPING_PAUSE = 600;
const GATHERING = 30;
const STATES = { saved: "Saved", saving: "Saving…", refused: "Not saved", offline: "Offline, retrying…" };

const root = document.getElementById("campaign");
const drafts = new Set(); // Controls whose value the server hasn't taken.
const refusals = new Map(); // By the id of a form, or of a field that saves itself.
const waiting = new Map(); // What to do when the typing pauses, by control.
const underWay = new Set();
let typingIn = null;
let offline = false;
let stale = false;
let refreshing = null;

const isBusy = (control) => drafts.has(control) || control === typingIn;
protectFromMorph(isBusy);

function valueOf(control) {
  if (control.type === "checkbox") return String(control.checked);
  return control.type === "datetime-local" ? asUtc(control.value) : control.value;
}

function valuesOf(form, submitter) {
  const values = {};
  // Ticks go in the order they were made, as the first target can matter.
  const ticked = [...drafts];
  for (const control of [...form.elements].sort((a, b) => ticked.indexOf(a) - ticked.indexOf(b))) {
    if (!control.name || control.disabled || (control.type === "submit" && control !== submitter)) continue;
    if (control.type === "radio" && !control.checked) continue;
    // A lone comma is an empty list, where a blank would be the default.
    if ("many" in control.dataset) values[control.name] = (values[control.name] ?? ",") + (control.checked ? `${control.value},` : "");
    else values[control.name] = valueOf(control);
  }
  return values;
}

function showState() {
  const state = offline ? "offline" : underWay.size || waiting.size ? "saving" : refusals.size ? "refused" : "saved";
  const label = document.getElementById("save-state");
  if (label && label.dataset.state !== state) label.textContent = STATES[(label.dataset.state = state)];
  root.ariaBusy = underWay.size || waiting.size || refreshing ? "true" : null;
}

function showRefusals() {
  root.querySelectorAll("[data-refusal]").forEach((old) => old.remove());
  for (const [id, reply] of refusals) {
    const source = document.getElementById(id);
    if (!source) {
      refusals.delete(id);
      continue;
    }
    const field = (source.elements?.[reply.field] ?? source).closest?.(".field");
    const message = Object.assign(document.createElement("p"), { className: "problem", role: "alert" });
    message.dataset.refusal = "";
    message.textContent = (field && reply.errors?.[reply.field]) || reply.message || "Something went wrong on the server.";
    (field ?? (source.elements ? source : source.parentElement)).append(message);
  }
  showState();
}

function refresh() {
  stale = true;
  refreshing ??= (async () => {
    while (stale) {
      stale = false;
      await htmx.ajax("GET", location.href, { source: root, target: root, select: "#campaign > *", swap: "morph:innerHTML" }).catch(() => {});
    }
    refreshing = null;
    showState();
  })();
  showState();
  return refreshing;
}

root.addEventListener("htmx:beforeSwap", ({ detail }) => {
  if (detail.target !== root) return;
  const gone = [403, 404].includes(detail.xhr.status);
  if (gone && !underWay.size) location.reload();
  // A write that is still on its way asks for the page again.
  const answered = new URL(detail.xhr.responseURL);
  detail.shouldSwap &&= !underWay.size && answered.pathname + answered.search === location.pathname + location.search;
  if (!detail.shouldSwap) return;
  const restorePlace = rememberPlace(root);
  root.addEventListener("htmx:afterSwap", () => (showLocalTimes(root, isBusy), showRefusals(), restorePlace()), { once: true });
});

// `accepted(reply)` returns true if it is leaving the page.
async function send(id, method, url, values, accepted) {
  const sending = request(method, url, values, () => ((offline = true), showState()));
  underWay.add(sending);
  showState();
  const { ok, reply } = await sending;
  offline = false;
  underWay.delete(sending);
  if (ok) refusals.delete(id);
  else refusals.set(id, reply);
  if (ok && accepted(reply)) return;
  showRefusals();
  await refresh();
}

function autosave(control) {
  const value = valueOf(control);
  send(control.id, "PATCH", control.closest("[data-autosave]").dataset.autosave, { [control.name]: value }, () => {
    if (valueOf(control) === value) drafts.delete(control);
  });
}

function preview(control) {
  const address = new URL(location);
  address.searchParams.set(control.name, valueOf(control));
  history.replaceState(null, "", address);
  refresh();
}

function stopWaiting(control) {
  const { timer, act } = waiting.get(control) ?? {};
  clearTimeout(timer);
  waiting.delete(control);
  act?.(control);
}

root.addEventListener("input", ({ target }) => {
  if (!target.name) return;
  drafts.delete(target);
  drafts.add(target);
  if (target.matches("textarea, input:not([type]), [type=datetime-local]")) typingIn = target;
  const act = target.closest("[data-preview]") ? preview : !target.form && autosave;
  if (!act) return;
  clearTimeout(waiting.get(target)?.timer);
  waiting.set(target, { act, timer: setTimeout(stopWaiting, target === typingIn ? TYPING_PAUSE : 0, target) });
  showState();
});

root.addEventListener("focusout", ({ target }) => {
  if (target === typingIn) typingIn = null;
  stopWaiting(target);
});

root.addEventListener("submit", async (event) => {
  const { target: form, submitter } = event;
  const { api, method, then, confirm: question } = { ...form.dataset, ...submitter?.dataset };
  if (!api) return;
  event.preventDefault();
  if (form.sending || submitter?.ariaDisabled || (question && !confirm(question))) return;
  [...waiting.keys()].forEach(stopWaiting);
  const values = valuesOf(form, submitter);
  form.sending = true;
  await send(form.getAttribute("id"), method, api, values, (reply) => {
    for (const control of form.elements) drafts.delete(control);
    if (form.contains(typingIn)) typingIn = null;
    if (!then) return form.reset();
    const address = new URL(then.replace(/\{(\w+)\}/, (_, name) => reply[name]), location);
    if (address.pathname !== location.pathname) return location.assign(address), true;
    history.replaceState(null, "", address);
  });
  form.sending = false;
});

root.addEventListener("click", async (event) => {
  const copier = event.target.closest("[data-copy]");
  if (copier) {
    const source = document.getElementById(copier.dataset.copy);
    source.select();
    // There is no clipboard on a plain-HTTP site, where the selection has to do.
    await navigator.clipboard?.writeText(source.value);
    document.getElementById("announcer").textContent = navigator.clipboard ? "Copied." : "Selected.";
  }
  const link = event.target.closest("a[href]");
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
  if (link.getAttribute("href").startsWith("?")) {
    event.preventDefault();
    [...waiting.keys()].forEach(stopWaiting);
    history[link.ariaExpanded === null ? "pushState" : "replaceState"](null, "", link.pathname + link.search);
    const focus = decodeURIComponent(link.hash.slice(1));
    await refresh();
    if (focus) focusPath(focus);
  } else if (link.hash && link.pathname === location.pathname) {
    document.getElementById(link.hash.slice(1))?.closest("details")?.setAttribute("open", "");
  } else if (underWay.size || waiting.size) {
    event.preventDefault();
    [...waiting.keys()].forEach(stopWaiting);
    await Promise.all(underWay);
    location.assign(link.href);
  }
});

addEventListener("popstate", refresh);
addEventListener("beforeunload", (event) => {
  const written = [...drafts].some((control) => control.isConnected && control.value && (!control.form || control.matches("textarea")));
  if (written || underWay.size) event.preventDefault();
});

// One change is often several events, and a write of this page's own refreshes it anyway.
let gathering;
listen(root.dataset, () => {
  gathering ??= setTimeout(() => ((gathering = null), underWay.size || refresh()), GATHERING);
});

showLocalTimes(root, isBusy);
