// The editor. When a textarea of templates/macros/editor.html first has the focus, this gives it its tools.
// They live in one element that redraws leave alone. All they do to the text is typing, so the queue and undo see it as that.

import { placeOf } from "../controls.js";
import { Completion } from "./completion.js";
import { TOOLS, newLine, pasted } from "./marks.js";
import { Pictures } from "./pictures.js";
import { Preview } from "./preview.js";
import { apply, element, measure, selectionOf } from "./typing.js";

const BUTTONS = [
  ["bold", "Bold", "bold"],
  ["italic", "Italic", "italic"],
  ["heading", "Heading", "heading"],
  ["list", "List", "list"],
  ["quote", "Quote", "text-quote"],
  ["link", "Link", "link"],
  ["picture", "Picture", "image"],
  ["secret", "Secret passage", "lock"],
  ["preview", "Preview", "eye"],
];
const SHORTCUTS = { b: "bold", i: "italic" };
const STILL_SENDING = "A picture is still on its way. Send this without it?";

const { content: stylesheet, dataset: files } = document.querySelector("meta[name=editor]");
const editors = new Map(); // By textarea.

class Editor {
  constructor(area) {
    Object.assign(this, { area, box: area.closest(".editor") });
    Object.assign(this, { completion: new Completion(this), pictures: new Pictures(this), preview: new Preview(this) });
    this.tools = this.box.querySelector(".editor-tools");
    this.tools.replaceChildren(this.#toolbar(), this.completion.box, this.pictures.notes, this.preview.box);
  }

  get routes() {
    return this.box.dataset.routes;
  }

  // The id of what the text is written in.
  get source() {
    return placeOf(this.area)?.resource.match(/[\da-f-]{36}/)?.[0] ?? "";
  }

  use(tool, button) {
    if (tool === "preview") return void (button.ariaPressed = this.preview.toggle());
    this.area.focus({ preventScroll: true });
    if (tool === "picture") return this.pictures.pick();
    apply(this.area, TOOLS[tool](selectionOf(this.area)));
    this.completion.follow({ typed: true });
  }

  changed(typed) {
    if (document.activeElement === this.area) this.completion.follow({ typed });
    this.pictures.follow();
    this.preview.follow();
    // For a browser that can't size it in CSS.
    if (!CSS.supports("field-sizing", "content") && this.area.scrollHeight > this.area.clientHeight) this.area.style.height = `${this.area.scrollHeight + 2}px`;
  }

  // One stop for Tab, with the arrows between its buttons.
  #toolbar() {
    const has = (tool) => !["picture", "secret"].includes(tool) || `${tool}s` in this.box.dataset;
    const buttons = BUTTONS.filter(([tool]) => has(tool)).map(([tool, name, icon], index) => {
      const button = element("button", { type: "button", className: "icon-button", title: name, ariaLabel: name, tabIndex: index ? -1 : 0 });
      button.innerHTML = `<svg class="icon" aria-hidden="true"><use href="${files.icons}#${icon}"/></svg>`;
      button.onclick = () => this.use(tool, button);
      return button;
    });
    buttons.at(-1).ariaPressed = false;
    const bar = element("div", { className: "editor-bar", role: "toolbar", ariaLabel: "Formatting" }, ...buttons);
    // The textarea keeps the focus, and so a phone its keyboard.
    bar.onmousedown = (event) => event.preventDefault();
    bar.onkeydown = (event) => {
      const from = buttons.indexOf(event.target);
      const to = { ArrowRight: (from + 1) % buttons.length, ArrowLeft: from - 1, Home: 0, End: -1 }[event.key];
      if (to === undefined) return;
      event.preventDefault();
      for (const button of buttons) button.tabIndex = button === buttons.at(to) ? 0 : -1;
      buttons.at(to).focus();
    };
    return bar;
  }
}

function editorOf(area) {
  if (!area?.matches?.(".editor > textarea")) return undefined;
  if (!editors.get(area)?.tools.isConnected) editors.set(area, new Editor(area));
  return editors.get(area);
}

function on(type, handle) {
  document.addEventListener(type, (event) => editorOf(event.target) && handle(editorOf(event.target), event));
}

function applyInstead(event, change) {
  if (!change) return;
  event.preventDefault();
  apply(event.target, change);
}

const hasFiles = ({ dataTransfer }) => dataTransfer.types.includes("Files");
const forAll = (act) => () => editors.forEach(act);

await new Promise((onload, onerror) => document.head.append(element("link", { rel: "stylesheet", href: stylesheet, onload, onerror })));

on("focusin", (editor) => editor.changed(false));
on("focusout", ({ completion }) => completion.close());
on("input", (editor) => editor.changed(true));
document.addEventListener("selectionchange", () => editors.get(document.activeElement)?.completion.follow({ typed: false }));

on("keydown", (editor, event) => {
  if (event.isComposing || event.altKey || event.shiftKey) return;
  const isCommand = event.ctrlKey || event.metaKey;
  if (isCommand && SHORTCUTS[event.key]) editor.use(SHORTCUTS[event.key]);
  else if (isCommand || !editor.completion.pressed(event.key)) return;
  event.preventDefault();
});

// A phone's keyboard may not say which key was pressed.
on("beforeinput", ({ area }, event) => event.inputType === "insertLineBreak" && applyInstead(event, newLine(selectionOf(area))));

on("paste", ({ area, pictures }, event) => {
  const { files: given, types } = event.clipboardData;
  // An office program sends a picture of the words along with them.
  const isWords = !given.length || (types.includes("text/html") && types.includes("text/plain"));
  if (isWords) return applyInstead(event, pasted(selectionOf(area), event.clipboardData.getData("text/plain")));
  event.preventDefault();
  pictures.add(given);
});

on("dragover", (_, event) => hasFiles(event) && event.preventDefault());
on("drop", ({ area, pictures }, event) => {
  if (!hasFiles(event)) return;
  event.preventDefault();
  const dropped = document.caretPositionFromPoint?.(event.clientX, event.clientY);
  area.focus({ preventScroll: true });
  if (dropped?.offsetNode === area) area.setSelectionRange(dropped.offset, dropped.offset);
  pictures.add(event.dataTransfer.files);
});

// Lines that someone else has added above mustn't move the one that is being written.
on("replaced", ({ area }, { detail: { value, place } }) => {
  const [by, from] = [measure(area, area.selectionEnd).top - measure(area, place, value).top, area.scrollTop];
  area.scrollTop += by;
  scrollBy(0, by - (area.scrollTop - from));
});

// The room for the toolbar is part of the field.
document.addEventListener("click", ({ target }) => target.matches(".editor-tools:empty") && target.nextElementSibling.focus());
document.addEventListener("redrawn", forAll((editor, area) => (area.isConnected ? editor.changed(false) : editors.delete(area))));

addEventListener(
  "submit",
  (event) => {
    const isWaiting = [...editors.values()].some(({ area, pictures }) => area.form === event.target && pictures.isSending);
    if (isWaiting && !confirm(STILL_SENDING)) event.preventDefault(), event.stopImmediatePropagation();
  },
  { capture: true },
);
addEventListener("beforeunload", (event) => [...editors.values()].some(({ pictures }) => pictures.isUnfinished) && event.preventDefault());
addEventListener("online", forAll(({ pictures, preview }) => (pictures.retry(), preview.follow())));
addEventListener("scroll", ({ target }) => !target.matches?.(".editor-names *") && editors.get(document.activeElement)?.completion.place(), { capture: true });
visualViewport.addEventListener("resize", forAll(({ completion }) => completion.place()));

editorOf(document.querySelector("[data-merges]"));
editorOf(document.activeElement)?.changed(true);
