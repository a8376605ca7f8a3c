// In these texts ‹ and › are the ends of the selection, and ‸ is the caret.

import assert from "node:assert/strict";
import test from "node:test";

import { movedPlace } from "../../static/js/caret.js";
import { TOOLS, newLine, openLink, pasted } from "../../static/js/editor/marks.js";

function selection(marked) {
  const text = marked.replace("‸", "‹›");
  return { text: text.replace(/[‹›]/g, ""), start: text.indexOf("‹"), end: text.indexOf("›") - 1 };
}

function after(tool, marked) {
  const before = selection(marked);
  const change = tool(before);
  if (!change) return undefined;
  const [text, [from, to]] = [before.text.slice(0, change.start) + change.words + before.text.slice(change.end), change.select];
  return `${text.slice(0, from)}‹${text.slice(from, to)}›${text.slice(to)}`.replace("‹›", "‸");
}

const CASES = {
  bold: [["a ‹b ›c", "a **‹b›** c"], ["**‹b›**", "‹b›"], ["‸", "**‸**"], ["**‸**", "‸"], ["**b‸**", "**b**‸"], ["‹- a\n\nb›", "‹- **a**\n\n**b**›"]],
  italic: [["**‹b›**", "***‹b›***"], ["***‹b›***", "**‹b›**"]],
  heading: [["a\nb‸c", "a\n## b‸c"], ["### b‸", "b‸"], ["> b‸", "> ## b‸"], ["‸\na", "## ‸\na"]],
  list: [["‹a\n\nb\n›c", "‹- a\n\n- b›\nc"], ["‹- a\n- b›", "‹a\nb›"]],
  quote: [["‹a\n\nb›", "‹> a\n>\n> b›"], ["> a‸", "a‸"], ["> [!secret]\n> a‸", "> [!secret]\n> > a‸"]],
  link: [["‹Inn›", "[[Inn‸]]"], ["‹https://a.example›", "[‹link›](https://a.example)"]],
  secret: [
    ["‸", "> [!secret]\n> ‸"],
    ["a‸b\nc", "ab\n\n> [!secret]\n> ‸\n\nc"],
    ["a\n‹b\n\nc›\n\nd", "a\n\n> [!secret]\n> b\n>\n> c‸\n\nd"],
    ["a ‹b› c", "a %%‹b›%% c"],
  ],
};

for (const [tool, cases] of Object.entries(CASES)) {
  test(`the ${tool} tool`, () => cases.forEach(([before, wanted]) => assert.equal(after(TOOLS[tool], before), wanted)));
}

test("Enter goes on with a list or a quote, and ends an empty one", () => {
  const cases = [["- a‸", "- a\n- ‸"], ["9. a‸", "9. a\n10. ‸"], ["> a‸b", "> a\n> ‸b"], ["> a\n> ‸", "> a\n\n‸"], ["> - a\n> - ‸", "> - a\n>\n> ‸"], ["a‸"], ["‸- a"]];
  for (const [before, wanted] of cases) assert.equal(after(newLine, before), wanted);
});

test("paragraphs that are pasted into a secret passage stay in it", () => {
  assert.equal(after((each) => pasted(each, "a\r\n\r\nb"), "> [!secret]\n> ‸"), "> [!secret]\n> a\n> \n> b‸");
  assert.equal(after((each) => pasted(each, "a\n\nb"), "‸"), undefined);
});

test("a link is open from its brackets to the caret", () => {
  assert.deepEqual(openLink(selection("a [[In‸n|pub]] b")), { start: 2, end: 13, typed: "In", extra: "|pub" });
  assert.deepEqual(openLink(selection("[[‸ and [[Inn]]")), { start: 0, end: 2, typed: "", extra: "" });
  for (const closed of ["[[Inn]]‸", "[[Inn|‸", "[[a\n‸", "[‸"]) assert.equal(openLink(selection(closed)), undefined);
});

test("the caret stays by its words when others' arrive", () => {
  const cases = [
    ["a‸\nb", "a‸\nb more"],
    ["a\nb‸", "a more\nb‸"],
    ["a‸", "a‸\n\nnew"],
    ["a\nmi‸ne\nb", "first\na more\nmi‸ne\nb more"],
    ["a\nmine\n\n‸\nb", "x\nmine\n\n‸\nb more"],
    ["a\ngo‸ne\nb", "a\n‸b"],
  ];
  for (const [before, now] of cases.map((pair) => pair.map(selection))) assert.equal(movedPlace(before.text, now.text, before.start), now.start, before.text);
});
