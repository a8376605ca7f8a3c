// Steppers and pick-list searches. Their bounds and their entries come from the server.

export function step(input, by) {
  const bound = (name, fallback) => Number(input.getAttribute(name) ?? fallback);
  const [least, most] = [bound("aria-valuemin", -Infinity), bound("aria-valuemax", Infinity)];
  const current = Number(input.value.replace(/[\s,]/g, "").replace("−", "-")) || 0;
  if (by > 0 ? current >= most : current <= least) return false;
  input.value = Math.min(Math.max(Math.round(current) + by, least), most);
  return true;
}

// Hides the options that don't match. Returns those that do, the best match first.
export function filterOptions(search) {
  const query = search.value.trim().toLowerCase();
  const picker = search.closest(".picker");
  const options = [...picker.querySelectorAll(".option")];
  const matching = (text) => options.filter((option) => text(option).toLowerCase().includes(query));
  const named = matching((option) => option.dataset.name);
  const shown = named.length ? named : matching((option) => option.textContent);
  for (const option of options) option.parentElement.hidden = !shown.includes(option);
  for (const heading of picker.querySelectorAll(".picker-group")) heading.hidden = Boolean(query);
  return shown.toSorted((a, b) => a.dataset.name.length - b.dataset.name.length);
}
