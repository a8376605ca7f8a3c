// Between a control and the text that the queue holds for it.

import { asLocal, asUtc } from "./times.js";

export const isText = (control) => control.matches("textarea, input:is(:not([type]), [type=range], [type=datetime-local])");
export const labelOf = (control) => (control.ariaLabel ?? control.labels?.[0]?.firstChild?.textContent ?? "").trim() || control.textContent.trim();

// Only a page of the world hides what these marks enclose. GM notes and private notes are hidden whole.
export function hasFalseSecret(control) {
  if (!control.matches(".editor > textarea:not([data-merges], [name$=gm_notes], [name$=private_notes])")) return false;
  return /%%|\[! *secret/i.test(control.value.replace(/```[^]*?```|`.*?`/g, ""));
}

export function textOf(control) {
  if (control.type === "checkbox") return String(control.checked);
  return control.type === "datetime-local" ? asUtc(control.value) : control.value;
}

export function setText(control, text) {
  if (control.type === "checkbox") control.checked = text === "true";
  else if (control.type === "radio") control.checked = control.value === text;
  // Setting the same text again would move the caret.
  else if (textOf(control) !== text) control.value = control.type === "datetime-local" ? asLocal(text) : text;
}

// What the queue knows a control as. One in a form is a draft of that form, and any other saves itself.
// One that only changes the page's address has no place in the queue.
export function placeOf(control) {
  const { form, name } = control;
  if (!name || control.type === "hidden" || control.type === "submit" || isView(control)) return null;
  const owner = form ?? control.closest("[data-autosave]");
  if (!owner || (form && !form.dataset.api)) return null;
  const version = owner.dataset.version && Number(owner.dataset.version);
  return form ? { resource: draftsOf(form), name: (control.type !== "radio" && control.id) || name, version } : { resource: owner.dataset.autosave, name, version };
}

// A form that previews itself keeps its drafts too.
const isView = (control) => control.name.startsWith("view.") || control.closest("[data-preview]:not(form)");

export const draftsOf = (form) => `${form.dataset.api}#${form.getAttribute("id")}`;

export function controlsNamed(resource, name) {
  return [...document.getElementsByName(name)].filter((control) => placeOf(control)?.resource === resource);
}

export function formOf(entry) {
  const form = document.getElementById(entry.source);
  return form?.dataset.api && draftsOf(form) === entry.form ? form : null;
}

let ticks = 0;
export const noteTick = (control) => (control.tickOrder = ++ticks);

// The ticked boxes of a list, in the order that they were ticked, as the first target can matter.
export function listOf(control) {
  const ticked = [...control.form.elements].filter((each) => each.name === control.name && each.checked && !each.disabled);
  // A lone comma is an empty list, where a blank would be the default.
  return `,${ticked.toSorted((a, b) => (a.tickOrder ?? 0) - (b.tickOrder ?? 0)).map(({ value }) => `${value},`).join("")}`;
}

export function valuesOf(form, submitter) {
  const values = {};
  const address = new URLSearchParams(location.search);
  for (const control of form.elements) {
    const { name, type, dataset } = control;
    if (!name || name.startsWith("view.") || control.disabled) continue;
    if ((type === "submit" && control !== submitter) || (type === "radio" && !control.checked)) continue;
    // For `data-from`, the page's address is newer than the last reply, which filled it in.
    values[name] = "many" in dataset ? listOf(control) : (address.get(dataset.from) ?? textOf(control));
  }
  return values;
}
