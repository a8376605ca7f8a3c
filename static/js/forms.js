// Forms that do something, such as buy, roll or award. What is typed in one is a draft until the server has accepted it.

import { draftsOf, hasFalseSecret, isText, labelOf, placeOf, valuesOf } from "./controls.js";
import { here, stopTyping } from "./fields.js";
import { queue } from "./saving.js";

const STILL_WAITING = "What you sent from this form is still waiting for the server, and will be done. Send this as well?";
const NOT_HIDDEN = "%% and [!secret] hide words only in a page of the world. Whoever can read this will see them, on Discord too if it goes there. Send it anyway?";

const draftsIn = (form) => queue.entries.filter((entry) => entry.kind === "draft" && entry.resource === draftsOf(form));

// The form keeps its text while its first press waits for a connection, so a correction would look like that same press.
// A pool shows what is waiting, and clears its field.
function isRetyped(form, drafts) {
  if (form.querySelector("[data-pool]")) return false;
  const sent = queue.waiting.findLast((entry) => entry.kind === "action" && entry.form === draftsOf(form));
  return sent && queue.state !== "saving" && drafts.some((draft) => !sent.typed.includes(draft.fields[0].id));
}

// `about` is what else the page's requests need.
export function submit(form, submitter, about) {
  const { api: url, method = "POST", then, confirm: question } = { ...form.dataset, ...submitter?.dataset };
  // The server explains other faults, but an empty choice would reach it as a value of the wrong kind.
  if (form.querySelector("select:required")?.reportValidity() === false) return;
  if (submitter?.ariaDisabled || (question && !confirm(question))) return;
  if ([...form.elements].some(hasFalseSecret) && !confirm(NOT_HIDDEN)) return;
  const values = valuesOf(form, submitter);
  const shown = [...queue.unsaved(draftsOf(form)).values()];
  const drafts = draftsIn(form).filter((draft) => shown.includes(draft.fields[0]));
  if (form.dataset.version) values.base_version = Math.min(form.dataset.version, ...shown.map(({ base }) => base));
  // Ticks and menus stay as they were set, for the next time, unless the form is done with.
  const spent = drafts.filter((draft) => draft.typing || then || method === "PATCH");
  const ids = (entries) => entries.map((draft) => draft.fields[0].id);
  const repeats = submitter && "repeats" in submitter.dataset && !spent.length;
  const label = submitter && !submitter.hidden ? labelOf(submitter) : "What you entered";
  if (!(submitter && "repeats" in submitter.dataset) && isRetyped(form, drafts) && !confirm(STILL_WAITING)) return;
  const request = { ...here(), resource: url, ...about, url, method, then, label, repeats };
  queue.act(values, { ...request, source: form.getAttribute("id"), form: draftsOf(form), typed: ids(drafts), drafts: ids(spent) });
  // The text stays until it is accepted, but the next entry replaces it.
  const { activeElement } = document;
  if (activeElement.form === form && activeElement.type === "text" && placeOf(activeElement)) activeElement.select();
}

// An accepted form's text goes at once, or it could be sent again before the page is redrawn.
export function clearAccepted(form) {
  const drafts = queue.unsaved(draftsOf(form));
  for (const control of form.elements) {
    const place = placeOf(control);
    if (!place || !isText(control) || drafts.has(place.name)) continue;
    stopTyping(control);
    if (form.dataset.method !== "PATCH") control.value = control.defaultValue;
  }
}

export function discardDrafts(form) {
  for (const { id } of draftsIn(form)) queue.resolve(id, "discard");
}

// A message about what was sent no longer fits once that is being mended.
export function dismissRefusal(form) {
  for (const { id, state, form: sent } of queue.entries) if (state === "refused" && sent === draftsOf(form)) queue.resolve(id, "discard");
}
