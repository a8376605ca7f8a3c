// Puts what is typed into the queue, and shows what the queue holds in the page's controls.

import { controlsNamed, draftsOf, hasFalseSecret, isText, labelOf, noteTick, placeOf, setText, textOf } from "./controls.js";
import { queue } from "./saving.js";

const NO_TIME = { status: 400, message: "Give the time as well as the date, or clear both." };
const NOT_HIDDEN = { status: 400, message: "%% and [!secret] hide words only in a page of the world, so this isn't saved. Move the secret to the notes, or put the marks in `backticks` to show them." };

// The focused text field, once the user has typed in it.
let typingIn = null;

export const here = () => ({ page: location.pathname + location.search, title: document.title.replace(/ · Questhall$/, "") });

export const isTypingIn = (resource, name) => typingIn?.place?.resource === resource && typingIn.place.name === name;

// Whether the user's value is newer than the server's, so that a redraw must leave it alone.
export function isBusy(control) {
  const place = placeOf(control);
  if (!place) return control === typingIn?.control;
  return isTypingIn(place.resource, place.name) || queue.unsaved(place.resource).has(place.name);
}

// `about` is what else the page's requests need.
export function record(control, about, stepped = false, composing = false) {
  const [place, typing, merges] = [placeOf(control), isText(control) && !stepped, "merges" in control.dataset];
  // A field that merges takes in others' lines whenever all of its own are saved, except in the middle of a word.
  if (typing && control === document.activeElement) typingIn = merges && !composing ? null : { control, place };
  noteTick(control);
  if (!place) return;
  const { resource, name, version } = place;
  const [texts, common] = [{ [name]: textOf(control) }, { ...here(), resource, typing, label: labelOf(control) }];
  if (control.form) {
    const source = control.form.getAttribute("id");
    queue.draft(texts, version, { ...common, source, form: draftsOf(control.form), prose: control.type === "textarea" });
    return;
  }
  // Half a date reads as no date, which the server would take for a wish to clear it.
  const fault = control.validity.badInput ? NO_TIME : hasFalseSecret(control) && NOT_HIDDEN;
  const refused = fault && { state: "refused", refusal: { ...fault, isLocal: true, at: Date.now() } };
  queue.edit(texts, version, { ...common, ...about, ...refused, baseText: merges ? control.defaultValue : undefined, source: control.id, url: resource, method: "PATCH" });
  // A slider and its stepper are one field.
  for (const twin of controlsNamed(resource, name)) if (twin !== control) setText(twin, texts[name]);
}

export function stopTyping(control) {
  const was = control === typingIn?.control;
  if (was) typingIn = null;
  return was;
}

// For what was typed before a reload, or in another tab, or in a control that the page has drawn anew.
export function showUnsaved(root) {
  for (const resource of new Set(queue.entries.filter(({ fields, state }) => fields && state !== "saved").map((entry) => entry.resource))) {
    for (const [name, field] of queue.unsaved(resource)) {
      const candidates = new Set([...document.getElementsByName(name), document.getElementById(name) ?? root]);
      const controls = [...candidates].filter((control) => placeOf(control)?.resource === resource && placeOf(control).name === name);
      // The server mustn't leave this card out of a reply, as it no longer is what the server sent.
      for (const control of controls) delete control.closest("[data-digest]")?.dataset.digest;
      if (!controls.length || isTypingIn(resource, name)) continue;
      for (const control of controls) setText(control, field.text);
      queue.shown(resource, field);
    }
  }
}
