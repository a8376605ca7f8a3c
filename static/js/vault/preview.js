// Draws what an import would do.

import { element } from "../editor/typing.js";

const FEW = 12;

export const counted = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

export function sections({ pages, pictures, skipped, remarks }) {
  const reasons = new Map();
  for (const { path, reason } of skipped) (reasons.get(reason) ?? reasons.set(reason, []).get(reason)).push(path);
  const byReason = [...reasons].sort((one, other) => one[1].length - other[1].length);
  return [
    section("Notes and folders", pages.length, true, tree(pages)),
    section("Pictures", pictures.length, false, list(pictures)),
    section("Worth a look", remarks.length, remarks.length <= FEW, list(remarks)),
    section("Skipped files", skipped.length, skipped.length <= FEW, ...byReason.flatMap(([reason, paths]) => [element("p", {}, element("b", {}, reason)), list(paths)])),
  ].filter(Boolean);
}

function section(title, count, open, ...contents) {
  const summary = element("summary", {}, `${title} (${count.toLocaleString("en")})`);
  return count && element("details", { open }, summary, element("div", { className: "vault-list" }, ...contents));
}

const list = (lines) => element("ul", {}, ...lines.map((line) => element("li", {}, line)));

function tree(pages) {
  const lists = [element("ul")];
  pages.forEach(({ title, depth, already_here: isHere }, place) => {
    const label = isHere ? [title, " ", element("span", { className: "badge" }, "Already here")] : [title];
    const item = lists[depth].appendChild(element("li"));
    if (pages[place + 1]?.depth > depth) {
      lists[depth + 1] = element("ul");
      item.append(element("details", { open: pages.length <= 2 * FEW }, element("summary", {}, ...label), lists[depth + 1]));
    } else item.append(...label);
  });
  return lists[0];
}
