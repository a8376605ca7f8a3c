// Keeping a place in a text that someone else has changed.

const lineStart = (text, place) => (place ? text.lastIndexOf("\n", place - 1) + 1 : 0);

// Where a place in `before` is in `after`. What arrives exactly there goes after it.
export function movedPlace(before, after, place) {
  let [head, tail] = [0, 0];
  while (head < place && before[head] === after[head]) head++;
  if (head === place) return place;
  while (tail < Math.min(before.length, after.length) - head && before.at(-1 - tail) === after.at(-1 - tail)) tail++;
  if (place >= before.length - tail) return after.length - (before.length - place);
  // There are changes on both sides, so go by the nearest line above that is in each text once.
  const [old, now] = [`\n${before}\n`, `\n${after}\n`];
  for (let start = lineStart(before, place); start > head; start = lineStart(before, start - 1)) {
    const line = old.slice(start, old.indexOf("\n", start + 1) + 1);
    const found = now.indexOf(line);
    if (found < 0 || found !== now.lastIndexOf(line) || old.indexOf(line) !== old.lastIndexOf(line)) continue;
    return found + movedPlace(before.slice(start), after.slice(found), place - start);
  }
  return Math.min(place, after.length - tail);
}

// Call before a textarea's text may be replaced, and call what it returns after.
export function rememberCaret(area) {
  const { value, selectionStart, selectionEnd, selectionDirection, scrollTop } = area;
  return () => {
    if (area.value === value) return;
    area.setSelectionRange(movedPlace(value, area.value, selectionStart), movedPlace(value, area.value, selectionEnd), selectionDirection);
    area.scrollTop = scrollTop;
    area.dispatchEvent(new CustomEvent("replaced", { bubbles: true, detail: { value, place: selectionEnd } }));
  };
}
