// The list of names that opens on `[[`. The focus stays in the textarea throughout.

import { request } from "../queue/requests.js";
import { openLink, put } from "./marks.js";
import { announce, apply, element, measure, selectionOf } from "./typing.js";

const PAUSE = 80;
const MARGIN = 8;

export class Completion {
  #offers = [];
  #chosen = 0;
  #link; // The link that the list is open for.
  #asking; // The question that the server has yet to answer.
  #dismissed;

  constructor(editor) {
    this.editor = editor;
    this.list = element("ul", { id: `${editor.area.id}:names`, role: "listbox", ariaLabel: "Names to link to" });
    this.note = element("p", { className: "hint" });
    this.box = element("div", { className: "editor-names", popover: "manual" }, this.list, this.note);
    this.box.addEventListener("mousedown", (event) => event.preventDefault());
    this.list.addEventListener("click", ({ target }) => this.#take([...this.list.children].indexOf(target.closest("li"))));
  }

  // Only typing opens the list. Moving the caret can only close it.
  follow({ typed }) {
    const link = openLink(selectionOf(this.editor.area));
    if (link?.start !== this.#dismissed) this.#dismissed = undefined;
    if (!link || link.start === this.#dismissed || (!typed && link.typed !== this.#link?.typed)) return this.close();
    const isNew = link.typed !== this.#link?.typed;
    this.#link = link;
    if (isNew) this.#ask(link.typed);
    this.place();
  }

  close() {
    clearTimeout(this.#asking?.timer);
    this.#link = this.#asking = undefined;
    this.#offers = [];
    if (this.box.matches(":popover-open")) this.box.hidePopover();
    for (const name of ["aria-controls", "aria-activedescendant"]) this.editor.area.removeAttribute(name);
  }

  // Says whether the key was the list's.
  pressed(key) {
    if (!this.#link) return false;
    const count = this.#offers.length;
    if (key === "Escape") (this.#dismissed = this.#link.start), this.close();
    else if (key === "Enter" || key === "Tab") return this.#takeChosen();
    else if (count && (key === "ArrowDown" || key === "ArrowUp")) this.#choose((this.#chosen + (key === "ArrowDown" ? 1 : count - 1)) % count);
    else return false;
    return true;
  }

  // Under the caret's line, or over it if a phone's keyboard leaves more room there.
  place() {
    if (!this.#link || !this.box.matches(":popover-open")) return;
    const { area } = this.editor;
    const [frame, line, view] = [area.getBoundingClientRect(), measure(area, area.selectionEnd), visualViewport];
    const [top, bottom] = [frame.top + line.top - 4, frame.top + line.bottom + 4];
    const [above, below] = [top - view.offsetTop - MARGIN, view.offsetTop + view.height - bottom - MARGIN];
    const goesBelow = below >= Math.min(above, 200);
    this.box.style.setProperty("--room", `${goesBelow ? below : above}px`);
    const left = Math.min(frame.left + measure(area, this.#link.start).left, document.documentElement.clientWidth - this.box.offsetWidth - MARGIN);
    Object.assign(this.box.style, { left: `${Math.max(left, MARGIN)}px`, top: `${goesBelow ? bottom : top - this.box.offsetHeight}px` });
  }

  #ask(typed) {
    clearTimeout(this.#asking?.timer);
    const asking = (this.#asking = {});
    asking.timer = setTimeout(async () => {
      const reply = await request("GET", `${this.editor.routes}link-names/?${new URLSearchParams({ q: typed, source: this.editor.source })}`);
      if (asking !== this.#asking) return;
      this.#asking = undefined;
      this.#show(reply, typed);
      if (asking.takesFirst) this.#take(0);
    }, PAUSE);
  }

  #show({ status, body }, typed) {
    this.#offers = status === 200 ? body.results : [];
    const option = ({ name, about }, index) =>
      element("li", { id: `${this.list.id}:${index}`, role: "option" }, element("b", {}, name), " ", element("small", {}, about));
    this.list.replaceChildren(...this.#offers.map(option));
    this.note.textContent = noteFor(status, typed, this.editor.routes);
    this.list.hidden = !this.#offers.length;
    this.note.hidden = !this.list.hidden;
    if (!this.box.matches(":popover-open")) this.box.showPopover();
    this.editor.area.setAttribute("aria-controls", this.list.id);
    this.place();
    this.#choose(0);
    announce(this.list.hidden ? this.note.textContent : `Names to link to: ${this.#offers.length}. Use the arrows, and Enter.`);
  }

  #choose(index) {
    this.#chosen = index;
    [...this.list.children].forEach((option, each) => (option.ariaSelected = each === index));
    const option = this.list.children[index];
    if (!option) return this.editor.area.removeAttribute("aria-activedescendant");
    this.editor.area.setAttribute("aria-activedescendant", option.id);
    option.scrollIntoView({ block: "nearest" });
  }

  // A quick typist's Enter comes before the answer, and means the best match for all that they typed.
  #takeChosen() {
    if (this.#asking && !(this.#offers.length && this.#chosen)) return (this.#asking.takesFirst = true);
    return this.#take(this.#chosen);
  }

  #take(index) {
    const [offer, link] = [this.#offers[index], openLink(selectionOf(this.editor.area))];
    if (!offer || !link) return false;
    this.close();
    apply(this.editor.area, put(link, link.extra ? offer.text.replace(/(\|.*)?\]\]$/, () => `${link.extra}]]`) : offer.text));
    return true;
  }
}

function noteFor(status, typed, routes) {
  if (status !== 200) return "Names can't be looked up just now. Type the whole name, and ]].";
  if (routes.includes("/systems/")) return "The rules have no such name.";
  return typed ? "Nothing has that name yet. End it with ]], and the link will offer to make the page." : "Type a name.";
}
