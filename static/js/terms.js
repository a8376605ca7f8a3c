// Makes a game's jargon explain itself: a term's first mention in each card becomes a button that opens its meaning.
// This is done here, so that it reaches every template and adds nothing to a reply. See docs/adding-a-game.md.

const CARDS = "[popover], .card:not(a, button, label), section, aside, main";
const CONTROLS = "a, button, label, summary, select, li:has(.cover)";
const LEFT_ALONE = `h1, svg, script, textarea, code, noscript, with-terms, .prose, .paper, .article h2, .plate:has(.cover), [data-no-terms],
  [role=status], [role=img], [aria-live], [aria-hidden], [hidden], .visually-hidden, [popover]:not(:popover-open), details:not([open]) > :not(summary)`;

const main = document.querySelector("main");
const pageGlossary = document.querySelector("meta[name=glossary]")?.content;
const glossaries = new Map();
// Each press changes the state of saving, and mustn't wait for the whole page to be read again.
const changes = new MutationObserver((records) => records.some(({ target }) => !target.closest("[role=status], [aria-live]")) && explain());
let opener;

function make(tag, properties, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

async function load(address) {
  glossaries.set(address, null);
  // Without its glossary a page still works.
  const terms = await fetch(address).then((reply) => reply.json()).catch(() => null);
  if (!terms?.length) return;
  learn(address, terms);
  explain();
}

function learn(address, terms) {
  const bySpelling = new Map(terms.flatMap((term) => term.spellings.map((spelling) => [spelling, term])));
  const longestFirst = [...bySpelling.keys()].sort((a, b) => b.length - a.length).map((each) => each.replace(/[$()*+.?[\\\]^{|}]/g, "\\$&"));
  glossaries.set(address, { bySpelling, pattern: new RegExp(`(?<![\\p{L}-])(${longestFirst.join("|")})(?![\\p{L}\\d-])`, "u") });
}

// Splits text into plain strings and { words, term }.
function pieces(text, element) {
  const address = element.closest("[data-glossary]")?.dataset.glossary ?? pageGlossary;
  if (address && !glossaries.has(address)) load(address);
  const glossary = glossaries.get(address);
  return glossary ? text.split(glossary.pattern).map((words, place) => (place % 2 ? { words, term: glossary.bySpelling.get(words) } : words)) : [];
}

const meaning = (term) => make("p", { className: "meaning" }, make("b", {}, term.title), " ", term.description);

// The id is the same after a redraw, so the focus comes back to it.
const idIn = (card, term) => `${term.id}:${card.id || [...document.querySelectorAll(CARDS)].indexOf(card)}`;

function button(card, { words, term }) {
  const made = make("button", { type: "button", className: "term", id: idIn(card, term), ariaDescription: term.description, term }, words);
  made.setAttribute("popovertarget", term.id);
  made.onclick = () => {
    opener = made;
    if (!document.getElementById(term.id)) main.append(make("div", { id: term.id, popover: "auto" }, make("with-terms", {}, meaning(term))));
  };
  return made;
}

// A line may break after a button, even before a comma.
function keepPunctuation(nodes) {
  return nodes.map((node, place) => {
    const [marks] = (node instanceof Element && nodes[place + 1].match(/^[.,;:!?)]+/)) || [];
    if (!marks) return node;
    nodes[place + 1] = nodes[place + 1].slice(marks.length);
    return make("with-terms", { className: "unbroken" }, node, marks);
  });
}

function* texts(parent) {
  for (const node of [...parent.childNodes]) {
    if (node instanceof Text && node.data.trim()) yield node;
    else if (node instanceof Element && !node.matches(LEFT_ALONE)) yield* texts(node);
  }
}

function explain() {
  const inControls = [];
  const label = main.querySelector(":popover-open:not(:has(.meaning)) .sum th");
  for (const { term } of label ? pieces(label.textContent, label) : []) {
    if (term) label.closest("[popover]").append(make("with-terms", {}, meaning(term)));
  }
  for (const text of texts(main)) {
    const parent = text.parentElement;
    const found = pieces(text.data, parent);
    if (found.length < 2 || parent.matches("[popover] .sum th")) continue;
    const card = parent.closest(CARDS);
    if (card.contains(parent.closest(CONTROLS))) {
      // A control that opens a breakdown is explained there.
      if (!parent.closest("[popovertarget]")) inControls.push(...found.filter((each) => each.term).map((each) => [card, each]));
      continue;
    }
    const isNew = (each, place) => each.term && found.findIndex(({ term }) => term === each.term) === place && !document.getElementById(idIn(card, each.term));
    if (!found.some(isNew)) continue;
    // The text's node stays, so that a morph finds the nodes that it expects.
    text.after(make("with-terms", {}, ...keepPunctuation(found.map((each, place) => (isNew(each, place) ? button(card, each) : (each.words ?? each))))));
    text.data = "";
  }
  // A button can't go inside a control, so a term that shows only there is listed at the foot of its card.
  for (const [card, { words, term }] of inControls) {
    if (card === main || document.getElementById(idIn(card, term))) continue;
    const list = card.querySelector(":scope > .term-list") ?? card.appendChild(make("with-terms", { className: "term-list hint" }, "Explain:"));
    list.append(button(card, { words, term }));
  }
  // A redraw replaces the button that an open meaning is placed beside.
  if (opener && !opener.isConnected && document.getElementById(opener.term.id)?.matches(":popover-open")) {
    document.getElementById(opener.term.id).hidePopover();
    document.getElementById(opener.id)?.click();
  }
  changes.takeRecords();
}

changes.observe(main, { childList: true, subtree: true });
// A redraw puts the focus and the scroll back at once, so it can't wait for the observer.
document.addEventListener("htmx:afterSwap", () => changes.takeRecords().length && explain());
main.addEventListener("toggle", explain, { capture: true });
if (window.pageTerms) learn(pageGlossary, window.pageTerms);
explain();
