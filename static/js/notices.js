// Shows what the queue has set aside, with the user's choices. A refusal goes beside its field or form if that is on the
// page. Anything else goes at the foot of the window, where it is seen from anywhere and moves nothing.

import { controlsNamed, formOf } from "./controls.js";
import { isMalformed, isSetAside } from "./queue/entries.js";

const TIME_TO_SEE = 1000;
const BROKEN = "Something went wrong on the server.";
const MESSAGES = { 404: "It has been deleted, or isn't yours to change any more.", 413: "It is too large to save. Shorten it." };
const WORDS = new Map([["", "nothing"], ["true", "yes"], ["false", "no"]]);

const tray = document.getElementById("refusal");
const shown = new Map(); // Elements, by what they say.

const pathOf = (page) => new URL(page, location).pathname;
const isHere = (entry) => pathOf(entry.page) === location.pathname;
const clone = (id) => document.importNode(document.getElementById(id).content.firstElementChild, true);

export function showNotices(queue) {
  const wanted = new Map();
  const want = (key, place, make) => wanted.set(JSON.stringify(key), [place, make]);
  if (queue.state === "signedOut") want("signedOut", tray, signInNotice);
  else if (queue.waiting[0]?.trouble && !document.getElementById("save-state")) want("waiting", tray, () => clone("notice:waiting"));
  for (const entry of queue.entries) {
    const key = [entry.id, entry.refusal?.at, entry.fields?.map(({ id }) => id)];
    if (entry.kind === "draft" && hasLostItsForm(entry)) want(key, tray, () => notice(queue, entry));
    if (!isSetAside(entry)) continue;
    const place = placeBeside(entry);
    // A sheet says for itself what is wrong with a field, if it was the server that found it.
    if (place && entry.fragments && entry.kind === "edit" && !entry.refusal.isLocal) continue;
    // A form's error follows the user only if they left too soon to read it.
    if (!place && entry.refusal.seen) continue;
    want([...key, Boolean(place)], place ?? tray, () => (place ? problem(queue, entry) : notice(queue, entry)));
  }
  for (const [key, element] of shown) if (!wanted.has(key)) element.remove(), shown.delete(key);
  for (const [key, [place, make]] of wanted) {
    if (!shown.has(key)) shown.set(key, make());
    if (shown.get(key).parentElement !== place) place.append(shown.get(key));
  }
  // A visitor's invite page has no tray.
  if (tray) tray.dataset.count = tray.childElementCount;
}

// Call before a redraw, which would otherwise take these for the server's own elements.
export function hideProblems() {
  for (const element of shown.values()) if (element.parentElement !== tray) element.remove();
}

// A form that only another view of the page has is not lost, but prose is worth a reminder wherever its form is.
function hasLostItsForm(draft) {
  const here = draft.prose ? isHere(draft) : draft.page === location.pathname + location.search;
  return here && draft.typing && /\p{L}/u.test(draft.fields[0].text) && !formOf(draft);
}

function placeBeside(entry) {
  if (entry.state !== "refused" || !isHere(entry)) return null;
  if (entry.kind === "edit") {
    const [control] = isMalformed(entry) ? controlsNamed(entry.resource, entry.fields[0].name) : [];
    return control?.closest(".field") ?? control?.parentElement;
  }
  const form = formOf(entry);
  if (!form?.querySelector("input:not([type=hidden]), select, textarea")) return null;
  return form.elements[entry.refusal.field]?.closest?.(".field") ?? form;
}

function problem(queue, { id, kind, source, refusal }) {
  const attributes = { id: `${source}:refusal`, className: "problem", role: "alert", textContent: messageOf(refusal) };
  const element = Object.assign(document.createElement("p"), attributes);
  if (kind === "action") setTimeout(() => element.isConnected && !document.hidden && queue.markSeen(id), TIME_TO_SEE);
  return element;
}

const messageOf = (refusal) => refusal.errors?.[refusal.field] ?? refusal.message ?? MESSAGES[refusal.status] ?? BROKEN;

function signInNotice() {
  const element = clone("notice:signed-out");
  element.querySelector("a").search = new URLSearchParams({ next: location.pathname + location.search });
  return element;
}

function wording({ kind, state, label, refusal }) {
  if (kind === "draft") return ["Not sent.", "The form that you typed this in isn't here now.", ["copy", "discard"]];
  if (state === "conflict") return ["This was changed somewhere else in the meantime.", "", ["keepMine", "useTheirs"]];
  if (state === "held") {
    return ["Not saved yet.", `${refusal.problems?.[0]?.message ?? refusal.message} Carry on: it all saves once the sheet is legal again.`, ["discard"]];
  }
  if (kind === "edit") return ["Not saved.", messageOf(refusal), refusal.status === 400 ? ["discard"] : ["retry", "discard"]];
  if (state === "failed") return [`${label}: this may not have been done.`, `${messageOf(refusal)} Retrying can't do it twice.`, ["retry", "discard"]];
  return [`${label}: not done.`, messageOf(refusal), ["dismiss"]];
}

function notice(queue, entry) {
  const element = clone("notice:entry");
  const [heading, message, choices] = wording(entry);
  element.querySelector("b").textContent = heading;
  element.querySelector("span").textContent = message;
  const link = Object.assign(element.querySelector("a"), { href: entry.page, textContent: entry.title });
  if (isHere(entry)) link.remove();
  element.firstElementChild.append(...quotations(entry));
  for (const button of element.querySelectorAll("button")) {
    const { choice } = button.dataset;
    if (!choices.includes(choice)) button.remove();
    else if (choice === "copy") button.onclick = () => copy(element.querySelector("q"));
    else button.onclick = () => queue.resolve(entry.id, choice === "dismiss" ? "discard" : choice);
  }
  return element;
}

function quotations({ state, fields = [], refusal, label }) {
  if (state === "conflict") {
    return refusal.conflicts.map((conflict) => {
      const name = conflict.label ?? (fields.length === 1 && label ? label : spaced(conflict.path));
      const { yours, theirs } = conflict.lines ?? conflict;
      return quotation("notice:conflict", name, inWords(yours), conflict.removed ? "deleted" : inWords(theirs));
    });
  }
  return state !== "held" && fields.length && label ? [quotation("notice:text", label, inWords(fields.at(-1).text))] : [];
}

function quotation(template, name, ...texts) {
  const element = clone(template);
  element.querySelector("span").textContent = name;
  element.querySelectorAll("q").forEach((quote, index) => (quote.textContent = texts[index]));
  return element;
}

const spaced = (path) => path.split(".").at(-1).replaceAll("_", " ");

function inWords(value) {
  if (value instanceof Object) return value.name ?? "this entry";
  return WORDS.get(String(value ?? "")) ?? value;
}

function copy(quote) {
  getSelection().selectAllChildren(quote);
  // There is no clipboard on a plain-HTTP site, where the selection has to do.
  navigator.clipboard?.writeText(quote.textContent);
}
