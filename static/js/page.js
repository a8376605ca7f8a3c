// What a sheet and a campaign page share: what the user does goes into the queue, and the server's HTML is morphed in
// around whatever isn't saved yet.

import { formOf, isText, listOf, textOf } from "./controls.js";
import { isBusy, isTypingIn, record, showUnsaved, stopTyping } from "./fields.js";
import { clearAccepted, discardDrafts, dismissRefusal, submit } from "./forms.js";
import { focusPath, protectFromMorph, rememberPlace } from "./morph.js";
import { hideProblems, showNotices } from "./notices.js";
import { isOutdated } from "./offline/upgrading.js";
import { endPending, isIgnoringPresses, pressAnswered } from "./presses.js";
import { troubleOf } from "./queue/entries.js";
import { queue } from "./saving.js";

const TYPING_PAUSE = 250;
const LONGEST_RETRY = 15_000;
const STATES = {
  saving: "Saving…",
  refused: "Not saved yet",
  oversize: "Too large to save",
  offline: "Offline, retrying…",
  busy: "Server busy, retrying…",
  signedOut: "Signed out: sign in to save",
};

function unsavedFields() {
  const entries = queue.entries.filter(({ state }) => state !== "saved");
  return new Set(entries.flatMap(({ id, resource, fields }) => fields?.map(({ name }) => `${resource} ${name}`) ?? id));
}

// The editor's script is fetched only once someone goes near one. Without it, the textarea still works.
let editors;
function loadEditor({ target }) {
  if (target?.closest(".editor")) editors ??= import("./editor/editor.js").catch(() => document.body.classList.add("no-editor"));
}

async function copy({ target }) {
  const source = document.getElementById(target.closest("[data-copy]")?.dataset.copy);
  if (!source) return;
  if (source.select) source.select();
  else getSelection().selectAllChildren(source);
  // There is no clipboard on a plain-HTTP site, where the selection has to do.
  await navigator.clipboard?.writeText(source.value ?? source.textContent);
  document.getElementById("announcer").textContent = navigator.clipboard ? "Copied." : "Selected.";
}

export class LivePage {
  #stale = false;
  #reading = null;
  #trouble;
  #failures = 0;
  #timer;
  #focusNext = "";
  #unsaved = new Set();

  // `read()` resolves to a reply, with `html` if it has the page. `about` is what this page's requests need.
  // `drawn(reply)` is called after each redraw, and `isWriting()` says that a write's reply is about to cause one.
  // `clicked(event)` gets each click, even one made before the page's scripts arrived.
  constructor(root, { read, drawn, clicked, about = {}, isWriting = () => false }) {
    Object.assign(this, { root, read, drawn, clicked, about, isWriting });
    this.savedLabel = document.getElementById("save-state")?.textContent;
    protectFromMorph(isBusy);
    root.addEventListener("input", ({ target, detail, isComposing }) => this.#typed(target, detail === "stepped", isComposing));
    root.addEventListener("compositionend", ({ target }) => "merges" in target.dataset && stopTyping(target));
    for (const type of ["focusin", "pointerover", "dragenter"]) root.addEventListener(type, loadEditor);
    root.addEventListener("change", () => queue.hurry());
    root.addEventListener("focusout", ({ target }) => this.#left(target));
    root.addEventListener("submit", (event) => {
      if (!event.target.dataset.api) return;
      event.preventDefault();
      submit(event.target, event.submitter, about);
    });
    root.addEventListener("click", ({ target }) => target.closest("[data-discard]") && discardDrafts(target.closest("form")));
    root.addEventListener("click", copy);
    root.addEventListener("click", clicked);
    queue.addEventListener("reply", ({ detail }) => this.#answered(detail));
    queue.addEventListener("change", () => this.#changed());
    addEventListener("presses", () => this.#showState());
    addEventListener("popstate", () => this.refresh({ outdated: true }));
    addEventListener("online", () => this.#stale && this.refresh());
    addEventListener("pageshow", ({ persisted }) => persisted && this.refresh());
    early.listening.abort();
    // The page's own module finishes first.
    queueMicrotask(() => this.#catchUp());
  }

  // Takes in what the user did before this script arrived, and shows what the queue had by then.
  #catchUp() {
    for (const event of early.events.splice(0)) {
      const { type, target, submitter } = event;
      if (type === "submit") submit(target, submitter, this.about);
      else if (type === "click") this.clicked(event);
      else if (this.root.contains(target)) this.#typed(target, false);
    }
    loadEditor({ target: this.root.querySelector(".editor :focus, [data-merges]") });
    queue.sync();
  }

  // Goes to another view of this page. `inPlace` leaves the back button as it was.
  show(href, inPlace) {
    const address = new URL(href, location);
    this.#focusNext = decodeURIComponent(address.hash.slice(1));
    history[inPlace ? "replaceState" : "pushState"](null, "", address.pathname + address.search);
  }

  // With `outdated`, a reply that is on its way is of no use.
  refresh({ outdated = false } = {}) {
    clearTimeout(this.#timer);
    this.#timer = undefined;
    this.#stale = true;
    if (outdated) this.#reading = null;
    if (!this.#reading && !this.isWriting()) this.#read();
    this.#showState();
  }

  // A write has left whose reply will have the page as it is by then.
  expectReply() {
    this.#reading = null;
    this.#stale = false;
  }

  draw(reply) {
    if (isOutdated()) return;
    const restorePlace = rememberPlace(this.root);
    hideProblems();
    htmx.swap(this.root, reply.html, { swapStyle: "morph:innerHTML", settleDelay: 0 }, { contextElement: this.root });
    if (!reply.isCopy) this.#trouble = undefined;
    queue.redrawn(isTypingIn);
    showUnsaved(this.root);
    showNotices(queue);
    this.drawn(reply);
    restorePlace();
    this.root.dispatchEvent(new Event("redrawn", { bubbles: true }));
    if (this.#focusNext) focusPath(this.#focusNext);
    this.#focusNext = "";
    if (queue.waiting.length) return;
    pressAnswered();
    endPending();
  }

  async #read() {
    this.#stale = false;
    const reading = (this.#reading = this.read());
    const reply = await reading;
    if (reading !== this.#reading) return;
    this.#reading = null;
    if (reply.html) {
      this.#failures = 0;
      this.draw(reply);
      if (this.#stale) this.refresh();
    } else if ([403, 404].includes(reply.status) && !troubleOf(reply.status, reply.body)) {
      // The error page says why, and has whatever was typed here.
      location.reload();
    } else {
      this.#trouble = troubleOf(reply.status, reply.body) ?? "busy";
      this.#stale = true;
      this.#timer = setTimeout(() => this.refresh(), Math.max(reply.retryAfter ?? 0, Math.min(500 * 2 ** this.#failures++, LONGEST_RETRY)));
    }
    this.#showState();
  }

  #typed(control, stepped, composing) {
    if (!control.name) return;
    if (control.type === "file") return control.form.requestSubmit();
    record(control, this.about, stepped, composing);
    if (control.form?.dataset.api) dismissRefusal(control.form);
    if (!control.name.startsWith("view.") && !control.closest("[data-preview]")) return;
    const address = new URL(location);
    address.searchParams.set(control.name.replace(/^view\./, ""), "many" in control.dataset ? listOf(control) : textOf(control));
    // A list that is filtered afresh starts from its top.
    if (control.closest("#filters")) address.searchParams.delete("page");
    history.replaceState(null, "", address);
    this.#reading = null;
    this.#stale = true;
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.refresh(), isText(control) && !stepped ? TYPING_PAUSE : 0);
    this.#showState();
  }

  #left(control) {
    // A date with no time is not a value yet, so it made no "input" event.
    if (control.validity?.badInput) record(control, this.about);
    if (!stopTyping(control)) return;
    queue.hurry();
    if (isBusy(control) || control.form || control.value === control.serverValue) return;
    // Now " 12 " can become "12", or someone else's text show, without disturbing anyone.
    delete control.closest("[data-digest]")?.dataset.digest;
    this.refresh();
  }

  #answered({ entry, reply }) {
    const form = entry.kind === "action" && reply.status >= 200 && reply.status < 300 && formOf(entry);
    if (form) clearAccepted(form);
    // The reply brings a redraw of its own.
    this.#unsaved = unsavedFields();
  }

  #changed() {
    showUnsaved(this.root);
    // Once something is discarded, or another tab has saved it, the server's value must show again.
    const unsaved = unsavedFields();
    if ([...this.#unsaved].some((field) => !unsaved.has(field))) [this.#stale, this.#reading] = [true, null];
    this.#unsaved = unsaved;
    if (this.#stale && !this.#timer) this.refresh();
    this.#showState();
  }

  #showState() {
    const state = queue.state === "saved" ? (this.#trouble ?? "saved") : queue.state;
    const label = document.getElementById("save-state");
    if (label && label.dataset.state !== state) label.textContent = STATES[(label.dataset.state = state)] ?? this.savedLabel;
    const working = state === "saving" || this.#reading || (this.#stale && !this.#trouble) || isIgnoringPresses();
    this.root.ariaBusy = working ? "true" : null;
    if (!working) endPending();
  }
}
