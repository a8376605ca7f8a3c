// The search box: its keys, and results as you type. Without this it is a plain form.

const PAUSE = 120;
const SHOWN = 7;
const KINDS = { npc: "NPC", journal_entry: "Journal", world_map: "Map" };

const form = document.getElementById("site-search");
const input = form.querySelector("[type=search]");
const list = element("div", { id: "site-search-results", role: "listbox", ariaLabel: "Results" });
const note = element("p", { role: "status" });
const panel = element("div", { className: "found" }, list, note);
let timer, asking, cameFrom;

Object.assign(input, { role: "combobox", ariaAutoComplete: "list", ariaExpanded: "false" });

function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

async function search() {
  if (!input.value.trim()) return close();
  const values = new URLSearchParams(new FormData(form));
  const { signal } = (asking = new AbortController());
  try {
    const reply = await fetch(`${form.dataset.results}?${values}&limit=${SHOWN}`, { signal, headers: { Accept: "application/json" } });
    const { results, message } = await reply.json();
    if (!reply.ok) return show([], message);
    const options = results.slice(0, SHOWN).map((hit) => option(hit.system ? fromCompendium(hit) : hit));
    const all = element("a", { href: `${form.action}?${values}` }, element("b", {}, "All results"));
    show(options.length ? [...options, all] : [], options.length ? `${options.length} shown` : "Nothing has all of those words. Try fewer.");
  } catch {
    if (!signal.aborted) show([], "The server can't be reached. Press Enter to try again.");
  }
}

function fromCompendium({ system, section, section_title, key, name, description }) {
  return { type: `${system} · ${section_title}`, title: name, excerpt: description, marks: [], link: `/games/${system}/${section}/#entry-${key}` };
}

function option({ type, title, excerpt, marks, link, within }) {
  // The server counts code points, where a string's own indexes would count an emoji twice.
  const letters = [...excerpt];
  const cuts = [0, ...marks.flat(), letters.length];
  const pieces = cuts.slice(1).map((end, place) => letters.slice(cuts[place], end).join(""));
  const words = element("p", {}, ...pieces.map((piece, place) => (place % 2 ? element("mark", {}, piece) : piece)));
  const address = new URL(link, location);
  if (form.elements.see_as) address.searchParams.set("see_as", form.elements.see_as.value);
  return element("a", { href: address, className: "hit" }, element("b", {}, title), " ", element("span", { className: "eyebrow" }, KINDS[type] ?? type, within ? ` in ${within}` : ""), words);
}

function show(options, words) {
  options.forEach((each, place) => Object.assign(each, { id: `site-search-${place}`, role: "option", tabIndex: -1 }));
  list.replaceChildren(...options);
  list.hidden = !options.length;
  if (!panel.isConnected) form.append(panel);
  note.textContent = words;
  note.className = options.length ? "visually-hidden" : "";
  input.ariaExpanded = String(!list.hidden);
  input.setAttribute("aria-controls", list.id);
  select();
}

function select(chosen) {
  for (const each of list.children) each.ariaSelected = String(each === chosen);
  if (chosen) input.setAttribute("aria-activedescendant", chosen.id);
  else input.removeAttribute("aria-activedescendant");
  chosen?.scrollIntoView({ block: "nearest" });
}

function stopAsking() {
  clearTimeout(timer);
  asking?.abort();
  select();
}

function close() {
  stopAsking();
  list.replaceChildren();
  panel.remove();
  input.ariaExpanded = "false";
  input.removeAttribute("aria-controls");
}

function leave() {
  input.blur();
  cameFrom?.focus();
}

input.addEventListener("input", () => (stopAsking(), (timer = setTimeout(search, PAUSE))));
input.addEventListener("focus", ({ relatedTarget }) => ((cameFrom = relatedTarget), search()));
input.addEventListener("blur", close);
// A press on a result mustn't take the focus, which would close the list before the click.
panel.addEventListener("mousedown", (event) => event.preventDefault());
// A result may be further down this same page.
list.addEventListener("click", ({ ctrlKey, metaKey }) => ctrlKey || metaKey || setTimeout(() => input.blur()));

input.addEventListener("keydown", (event) => {
  if (event.isComposing) return;
  // The box itself comes before the first result and after the last.
  const stops = [undefined, ...list.children];
  const chosen = list.querySelector("[aria-selected=true]") ?? undefined;
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (step) select(stops.at((stops.indexOf(chosen) + step) % stops.length));
  else if (event.key === "Enter" && chosen) chosen.click();
  else if (event.key === "Escape") leave();
  else return;
  event.preventDefault();
});

addEventListener("keydown", (event) => {
  const { key, ctrlKey, metaKey, altKey, shiftKey, target } = event;
  const isShortcut = ctrlKey || metaKey ? key?.toLowerCase() === "k" && !altKey && !shiftKey : key === "/";
  const isTyping = target.isContentEditable || target.matches?.("textarea, select, input:not([type=checkbox], [type=radio], [type=range], [type=file])");
  if (!isShortcut || event.defaultPrevented || (isTyping && (target !== input || key === "/"))) return;
  event.preventDefault();
  input.focus();
  input.select();
});

// Someone may have started typing before this arrived.
if (document.activeElement === input) search();
