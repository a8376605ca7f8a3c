// Changing a textarea as typing would, and finding its caret on the screen.

export const selectionOf = ({ value: text, selectionStart: start, selectionEnd: end }) => ({ text, start, end });

// `change` is as marks.js gives it.
export function apply(area, { start, end, words, select }) {
  const isFocused = document.activeElement === area;
  if (isFocused) area.setSelectionRange(start, end);
  // Nothing else joins the browser's own undo, and it works only where the focus is.
  if (!(isFocused && document.execCommand(words ? "insertText" : "delete", false, words))) {
    area.setRangeText(words, start, end);
    area.dispatchEvent(new Event("input", { bubbles: true }));
  }
  if (isFocused) area.setSelectionRange(...select);
}

export const element = (tag, properties, ...children) => {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
};

export const announce = (words) => (document.getElementById("announcer").textContent = words);

// Where the line with this place is, from the textarea's own corner. A browser tells that only of ordinary text.
export function measure(area, place, text = area.value) {
  const mark = element("span", {}, "\u200b");
  const copy = element("div", { className: "editor-copy" }, text.slice(0, place), mark, text.slice(place, place + 100));
  const { font, padding, letterSpacing } = getComputedStyle(area);
  Object.assign(copy.style, { font, padding, letterSpacing, width: `${area.clientWidth}px` });
  area.parentElement.append(copy);
  const { offsetLeft: left, offsetTop, offsetHeight } = mark;
  copy.remove();
  return { left, top: offsetTop - area.scrollTop, bottom: offsetTop + offsetHeight - area.scrollTop };
}
