// Shows a pool as it will be once the changes that are waiting for a signal have gone through.
// It only adds them up. What the rules make of damage, such as a shield taking some, shows when the server answers.

import { formOf } from "../controls.js";
import { clearAccepted } from "../forms.js";
import { queue } from "../saving.js";

// With a signal the answer comes sooner, and the pool moves only once.
const SLOW = 2000;
const SIGNS = /^[+\-−–]+/;

// Discarding a draft changes the queue at once, which brings its pool here again.
const discarded = new Set();
let timer;

// This reads an amount as the server does, in sheets/play/operations.py.
function after(level, { amount = "", sign = "" }, most) {
  const text = sign ? sign + (amount.trim().replace(SIGNS, "") || "1") : amount.trim();
  const [, typedSign, digits] = text.match(/^([+\-−–]?)\s?(\d+|\d{1,3}(?:[,\s'’]\d{3})+)$/) ?? [];
  if (!digits) return null;
  const size = Number(digits.replace(/\D/g, ""));
  return Math.max(0, Math.min(most, typedSign ? level + (typedSign === "+" ? size : -size) : size));
}

// The amount is on show now, so its field is free for the next one.
function clearAmount(entry) {
  const drafts = queue.entries.filter(({ id, kind, fields }) => kind === "draft" && !discarded.has(id) && entry.drafts.includes(fields[0].id));
  for (const { id } of drafts) discarded.add(id);
  if (drafts.length) Promise.all(drafts.map(({ id }) => queue.resolve(id, "discard"))).then(() => formOf(entry) && clearAccepted(formOf(entry)));
}

function showLevel(key, level, isWaiting) {
  const [figure, meter] = [`pool:${key}:now`, `level-${key}`].map((id) => document.getElementById(id));
  const text = level.toLocaleString("en");
  figure.textContent = text;
  figure.classList.toggle("waiting", isWaiting);
  // The server mustn't leave this card out of a reply, as it no longer is what the server sent.
  delete figure.closest("[data-digest]")?.dataset.digest;
  for (const holder of [figure.closest(".pool"), meter]) holder?.querySelector("progress").setAttribute("value", level);
  const total = meter?.querySelector("b");
  if (total) total.textContent = total.textContent.replace(/^\S+/, text);
}

export function showWaitingPools(root, isOffline) {
  clearTimeout(timer);
  const changes = queue.waiting.filter(({ url }) => url === `${root.dataset.autosave}pools/`);
  const isHeldUp = isOffline || queue.state !== "saving" || Date.now() - changes[0]?.at >= SLOW;
  if (changes.length && !isHeldUp) timer = setTimeout(() => showWaitingPools(root, isOffline), changes[0].at + SLOW - Date.now());
  for (const figure of root.querySelectorAll("[data-pool]")) {
    const { pool, stored, most } = figure.dataset;
    const own = isHeldUp ? changes.filter(({ values }) => values.pool === pool) : [];
    let level = Number(stored);
    for (const entry of own) {
      const next = after(level, entry.values, Number(most ?? Infinity));
      if (next !== null) clearAmount(entry);
      level = next ?? level;
    }
    if (own.length || figure.classList.contains("waiting")) showLevel(pool, level, own.length > 0);
  }
  const note = document.getElementById("pools-waiting");
  if (note) note.hidden = !root.querySelector("[data-pool].waiting");
}
