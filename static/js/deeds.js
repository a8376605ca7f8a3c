// Forms that do something, such as buy or roll. What is typed in one is the user's until it has been accepted.

const drafts = new WeakSet();

export const isDraft = (control) => drafts.has(control);
export const keepDraft = (control) => drafts.add(control);

// Reads the form and clears it, ready for the next entry.
export function takeValues(form, submitter) {
  const values = Object.fromEntries([...new FormData(form, submitter)].filter(([name]) => !name.startsWith("view.")));
  // The page's address is newer than the last reply, which filled in these.
  const address = new URLSearchParams(location.search);
  for (const { name, value, dataset } of form.querySelectorAll("[data-from]")) values[name] = address.get(dataset.from) ?? value;
  for (const input of typedIn(form)) {
    input.value = "";
    drafts.delete(input);
  }
  return values;
}

// After a refusal, unless something else has been typed there since.
export function putBack(formId, values) {
  const form = document.getElementById(formId);
  for (const input of form ? typedIn(form) : []) {
    input.value ||= values[input.name] ?? "";
    drafts.add(input);
  }
}

const typedIn = (form) => form.querySelectorAll("input:not([type], [name^='view.'])");
