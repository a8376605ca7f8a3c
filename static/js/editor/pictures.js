// Pictures that are pasted, dropped or picked. Each goes to the server, and then its link goes where the caret was.

import { movedPlace } from "../caret.js";
import { troubleOf } from "../queue/entries.js";
import { request } from "../queue/requests.js";
import { put } from "./marks.js";
import { announce, apply, element } from "./typing.js";

const TYPES = ["image/jpeg", "image/png", "image/webp", "image/gif"];
const MOST_MEGABYTES = 20;
const TROUBLES = {
  offline: "The server can't be reached. Keep this page open, and it is tried again when you are back online.",
  busy: "The server is busy.",
  signedOut: "You are signed out. Sign in again in another tab, and retry.",
};

export class Pictures {
  #uploads = new Set(); // Each has its `file`, `key` and `note`, and the `place` in `text` where it goes.
  #turn = Promise.resolve();

  constructor(editor) {
    this.editor = editor;
    this.notes = element("div", { className: "editor-notes" });
  }

  get isSending() {
    return [...this.#uploads].some(({ state }) => state === "sending");
  }

  get isUnfinished() {
    return [...this.#uploads].some(({ state }) => state !== "refused");
  }

  pick() {
    // Off the page, where the form that the editor is in doesn't take it for one of its own fields.
    const input = element("input", { type: "file", accept: TYPES.join(), multiple: true });
    input.onchange = () => this.add(input.files);
    input.click();
  }

  add(files) {
    const { value: text, selectionEnd: place } = this.editor.area;
    for (const upload of this.#uploads) if (upload.state === "refused") this.#end(upload);
    for (const file of files) {
      const upload = { file, text, place, key: crypto.getRandomValues(new BigUint64Array(2)).join("-"), note: element("div") };
      this.#uploads.add(upload);
      this.notes.append(upload.note);
      const refusal = this.#refusalOf(file);
      if (refusal) this.#fail(upload, "refused", refusal);
      else this.#send(upload);
    }
  }

  retry() {
    for (const upload of this.#uploads) if (upload.state === "failed") this.#send(upload);
  }

  // The text has changed, so each picture's place moves with it.
  follow() {
    const text = this.editor.area.value;
    for (const upload of this.#uploads) Object.assign(upload, { text, place: movedPlace(upload.text, text, upload.place) });
  }

  #refusalOf({ type, size }) {
    if (!("pictures" in this.editor.box.dataset)) return "Pictures go only in a campaign's pages, posts and other shared texts.";
    if (type && !TYPES.includes(type)) return "It isn't a JPEG, PNG, WebP or GIF picture.";
    return size > MOST_MEGABYTES * 2 ** 20 ? `A picture can be ${MOST_MEGABYTES} MB at most.` : "";
  }

  // One at a time, so that they stand in the order that they were given.
  #send(upload) {
    this.#say(upload, "sending", element("p", { className: "hint", role: "status" }, `Adding ${upload.file.name}…`), this.#button("Cancel", () => this.#end(upload)));
    this.#turn = this.#turn.then(async () => {
      if (!this.#uploads.has(upload)) return;
      const headers = { "Content-Type": "application/octet-stream", "Idempotency-Key": upload.key };
      const { status, body } = await request("POST", `${this.editor.routes}pictures/`, upload.file, headers);
      if (!this.#uploads.has(upload)) return;
      const trouble = TROUBLES[troubleOf(status, body)] ?? (status >= 500 && "Something went wrong on the server.");
      if (status === 201) this.#insert(upload, body.text);
      else this.#fail(upload, trouble ? "failed" : "refused", trouble || (body.message ?? "The server refused it. Try a smaller one."));
    });
  }

  #insert(upload, link) {
    const { area } = this.editor;
    this.follow();
    this.#end(upload);
    const { text, place } = upload;
    const words = /\S/.test(text[place - 1] ?? "") ? ` ${link}` : link;
    const moved = (each) => (each >= place ? each + words.length : each);
    const waiting = [...this.#uploads].map((other) => [other, moved(other.place)]);
    apply(area, { ...put({ start: place, end: place }, words), select: [area.selectionStart, area.selectionEnd].map(moved) });
    for (const [other, after] of waiting) Object.assign(other, { text: area.value, place: after });
    announce(`Added ${upload.file.name}.`);
  }

  #fail(upload, state, why) {
    const problem = element("p", { className: "problem", role: "alert" }, `${upload.file.name} wasn't added. ${why}`);
    const retry = state === "failed" ? [this.#button("Retry", () => this.#send(upload))] : [];
    this.#say(upload, state, problem, ...retry, this.#button("Dismiss", () => this.#end(upload)));
  }

  #say(upload, state, ...contents) {
    upload.state = state;
    upload.note.replaceChildren(...contents);
  }

  #button(words, action) {
    return element("button", { type: "button", className: "button quiet", onclick: () => (this.editor.area.focus({ preventScroll: true }), action()) }, words);
  }

  #end(upload) {
    this.#uploads.delete(upload);
    upload.note.remove();
  }
}
