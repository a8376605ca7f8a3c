// The text as it will read, drawn by the server and kept up with the typing.

import { request } from "../queue/requests.js";
import { element } from "./typing.js";

const PAUSE = 400;

export class Preview {
  #text; // What is on show, or on its way.
  #timer;

  constructor(editor) {
    this.editor = editor;
    this.box = element("div", { className: "prose editor-preview", role: "group", ariaLabel: "Preview", hidden: true });
  }

  // Says whether it is now open.
  toggle() {
    this.box.hidden = !this.box.hidden;
    this.#text = undefined;
    this.#say("hint", "Drawing it…");
    this.#draw();
    return !this.box.hidden;
  }

  follow() {
    clearTimeout(this.#timer);
    if (!this.box.hidden) this.#timer = setTimeout(() => this.#draw(), PAUSE);
  }

  async #draw() {
    const { area, routes, source } = this.editor;
    if (this.box.hidden || area.value === this.#text) return;
    const text = (this.#text = area.value);
    if (!text.trim()) return this.#say("hint", "What you write shows here as it will read.");
    const { status, body } = await request("POST", `${routes}preview/`, { text, source });
    if (text !== this.#text) return;
    if (status === 200) return void (this.box.innerHTML = body.html);
    this.#text = undefined;
    this.#say("problem", `There is no preview just now. ${body.message ?? "The server can't be reached."}`);
  }

  #say(className, words) {
    this.box.replaceChildren(element("p", { className }, words));
  }
}
