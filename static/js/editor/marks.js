// What each tool does to Markdown. Nothing here touches the page.
// A tool takes `{ text, start, end }`, and gives a change: `words` to put between `start` and `end`, and what to `select`.

const LINE_MARKS = /^((?: {0,3}> ?)*)(\s*(?:[-*+]|(\d{1,9})[.)]) )?/;
const WEB_ADDRESS = /^https?:\/\/\S+$/;

const lineStart = (text, place) => (place ? text.lastIndexOf("\n", place - 1) + 1 : 0);
const lineEnd = (text, place) => `${text}\n`.indexOf("\n", place);

function around(start, end, before, inside, after) {
  const from = start + before.length;
  return { start, end, words: before + inside + after, select: [from, from + inside.length] };
}

export const put = ({ start, end }, words) => around(start, end, words, "", "");

// Marks work only against a word, and a double click often takes the space after one.
function trimmed({ text, start, end }) {
  while (start < end && /\s/.test(text[start])) start++;
  while (start < end && /\s/.test(text[end - 1])) end--;
  return { text, start, end };
}

function emphasis(selection, mark) {
  const { text, start, end } = trimmed(selection);
  const inside = text.slice(start, end);
  const stars = Math.min(text.slice(Math.max(start - 3, 0), start).match(/\**$/)[0].length, text.slice(end, end + 3).match(/^\**/)[0].length);
  const isOn = mark === "**" ? stars >= 2 : stars % 2 === 1;
  if (isOn) return around(start - mark.length, end + mark.length, "", inside, "");
  // At the end of marked words, the same tool steps out of them.
  if (!inside && text.startsWith(mark, end) && /[^\s*]/.test(text[start - 1] ?? "")) return around(start, end + mark.length, mark, "", "");
  if (!inside.includes("\n")) return around(start, end, mark, inside, mark);
  const marked = (line) => line.replace(/^((?:[>\s]|[-*+] |\d+[.)] |#+ )*)(.*?)(\s*)$/, (_, lead, words, space) => (words ? lead + mark + words + mark + space : line));
  return around(start, end, "", inside.split("\n").map(marked).join("\n"), "");
}

function wholeLines({ text, start, end }) {
  const [from, to] = [lineStart(text, start), lineEnd(text, end > start && text[end - 1] === "\n" ? end - 1 : end)];
  return { from, to, lines: text.slice(from, to).split("\n") };
}

function changeLines(selection, change) {
  const { from, to, lines } = wholeLines(selection);
  const words = change(lines).join("\n");
  const caret = Math.max(from, from + words.length - (to - selection.end));
  return { start: from, end: to, words, select: selection.start === selection.end ? [caret, caret] : [from, from + words.length] };
}

// It goes after any quote marks, so that a line stays in its secret passage.
function lineMark(selection, mark, pattern) {
  return changeLines(selection, (lines) => {
    const parts = lines.map((line) => [line.match(LINE_MARKS)[1], line.slice(line.match(LINE_MARKS)[1].length)]);
    const isSkipped = (words) => lines.length > 1 && !words.trim();
    const isOn = parts.every(([, words]) => isSkipped(words) || pattern.test(words));
    return parts.map(([quotes, words]) => quotes + (isOn || isSkipped(words) ? "" : mark) + words.replace(pattern, ""));
  });
}

const quoted = (line) => (line ? `> ${line}` : ">");

function quote(selection) {
  const { text, start } = selection;
  // Taking the marks off would show a secret line to everyone, so there it nests instead.
  const isSecret = /\[!secret[^\n]*(\n *>[^\n]*)*$/i.test(text.slice(0, lineEnd(text, start))) || /\[!secret/i.test(wholeLines(selection).lines.join());
  return changeLines(selection, (lines) => {
    if (!isSecret && lines.every((line) => line.startsWith(">"))) return lines.map((line) => line.replace(/^> ?/, ""));
    return lines.length > 1 ? lines.map(quoted) : [`> ${lines[0]}`];
  });
}

function secret(selection) {
  const { text, start, end } = trimmed(selection);
  const { from, to, lines } = wholeLines({ text, start, end });
  if (start < end && text.slice(from, to).trim() !== text.slice(start, end)) return around(start, end, "%%", text.slice(start, end), "%%");
  // With nothing selected, a new passage starts below the line.
  const at = start < end || !lines[0].trim() ? from : to;
  const above = at ? "\n\n".slice(text.slice(Math.max(at - 2, 0), at).match(/\n*$/)[0].length) : "";
  const below = to < text.length ? "\n\n".slice(text.slice(to, to + 2).match(/^\n*/)[0].length) : "";
  return around(at, to, `${above}> [!secret]\n${start < end ? lines.map(quoted).join("\n") : "> "}`, "", below);
}

function link(selection) {
  const { text, start, end } = trimmed(selection);
  const inside = text.slice(start, end);
  if (WEB_ADDRESS.test(inside)) return around(start, end, "[", "link", `](${inside})`);
  return around(start, end, `[[${inside}`, "", "]]");
}

export const TOOLS = {
  bold: (selection) => emphasis(selection, "**"),
  italic: (selection) => emphasis(selection, "*"),
  heading: (selection) => lineMark(selection, "## ", /^#{1,6} /),
  list: (selection) => lineMark(selection, "- ", /^[-*+] /),
  quote,
  link,
  secret,
};

// Enter goes on with a list or a quote, and on an empty line of one ends it. Gives nothing on any other line.
export function newLine({ text, start, end }) {
  const from = lineStart(text, start);
  const [marks, quotes, item = "", number] = text.slice(from, start).match(LINE_MARKS);
  if (!marks) return undefined;
  // A blank line must part it from what follows, which Markdown would otherwise take for more of the same.
  if (text.slice(from, lineEnd(text, end)) === marks) return put({ start: from, end }, item ? `${quotes.trimEnd()}\n${quotes}` : "\n");
  return put({ start, end }, `\n${quotes}${number ? item.replace(number, Number(number) + 1) : item}`);
}

// Lines that are pasted into a quote stay in it, as it may be a secret one. Gives nothing for an ordinary paste.
export function pasted({ text, start, end }, words) {
  const [, quotes] = text.slice(lineStart(text, start), start).match(LINE_MARKS);
  if (quotes && words.includes("\n")) return put({ start, end }, words.replace(/\r?\n/g, `\n${quotes}`));
  const inside = text.slice(start, end);
  if (WEB_ADDRESS.test(words) && /^[^\n[\]]+$/.test(inside) && !/:\/\//.test(inside)) return put({ start, end }, `[${inside}](${words})`);
}

// The link that the caret is in: where it starts and ends, and what has been `typed` of its name.
export function openLink({ text, start, end }) {
  const opening = start === end && text.slice(Math.max(start - 202, 0), start).match(/\[\[([^[\]\n|#]*)$/);
  if (!opening) return undefined;
  // Its heading or label is kept if it has one.
  const [rest = "", extra = ""] = text.slice(end, end + 500).match(/^[^[\]\n|#]*([|#][^[\]\n]*)?\]\]/) ?? [];
  return { start: start - opening[0].length, end: end + rest.length, typed: opening[1], extra };
}
