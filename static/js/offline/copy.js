// A sheet's kept copy: shown when the server can't give the view that was asked for, until it can.

import { parseHtml } from "../queue/requests.js";
import { ALL_CARDS, cardsIn } from "./cards.js";
import { askWorker } from "./messages.js";

const PATIENCE = 2500;
const STILL_WORKS = "form:has([name=pool]) *, [name^='build.story.'], .editor-tools *, [popovertarget]";
const ADVICE = "You can change pools and notes, which are sent later. Anything else needs a signal.";

const ask = (search) => askWorker("sheetView", { address: location.pathname, search, cardIds: ALL_CARDS });
const marking = () => import("./kept.js");

export class KeptCopy {
  isShown = Boolean(document.documentElement.dataset.kept);
  #drawnView = this.isShown ? null : location.search;
  #draws = 0;
  #timer;
  #queries; // Those of the views that are kept.

  constructor(root, page) {
    Object.assign(this, { root, page });
    root.addEventListener("click", (event) => this.isShown && this.#clicked(event), { capture: true });
    addEventListener("popstate", () => this.expectView());
    if (!this.isShown) return;
    this.#lock();
    this.standIn();
    queueMicrotask(() => page.refresh());
  }

  // The address has changed, and the server is being asked for that view.
  expectView() {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.standIn(), this.isShown ? 0 : PATIENCE);
  }

  // Draws the copy, unless the view in the address is on show already. `hasFailed` means that the server isn't just slow.
  async standIn(hasFailed = false) {
    const [search, draws] = [location.search, this.#draws];
    const view = search !== this.#drawnView && (await ask(search));
    if (!view || search !== location.search || draws !== this.#draws) return;
    this.#queries = view.queries;
    const isKept = this.#isKept(search);
    // A live page is better left as it is than swapped for a view that wasn't asked for.
    if (!this.isShown && !isKept) return hasFailed && (await marking()).refuse();
    const sheet = parseHtml(view.html).getElementById("sheet");
    let { version } = view;
    for (const card of view.cards.filter(({ id }) => cardsIn(view.html).includes(id))) {
      sheet.querySelector(`[id='${card.id}']`).replaceWith(parseHtml(card.html).body.firstElementChild);
      version = Math.max(version, card.version);
    }
    this.page.draw({ html: sheet.innerHTML, sheet: { version }, isCopy: true });
    const { showBanner, refuse } = await marking();
    if (this.isShown) showBanner(view.at, ADVICE);
    if (this.isShown && !isKept) refuse();
  }

  // Call after each redraw.
  drawn({ html, isCopy = false }) {
    clearTimeout(this.#timer);
    this.#draws++;
    this.#drawnView = location.search;
    if (this.isShown && !isCopy) {
      delete document.documentElement.dataset.kept;
      marking().then(({ hideBanner }) => hideBanner());
      // A slow reply can leave out cards that the page had before it drew the copy.
      if (html.includes(" data-unchanged>")) this.page.refresh();
    }
    this.isShown = isCopy;
    if (isCopy) this.#lock();
  }

  #lock() {
    for (const control of this.root.querySelectorAll("input, select, textarea, button")) if (!control.matches(STILL_WORKS)) control.disabled = true;
    // The server mustn't leave these out of its first reply.
    for (const card of this.root.querySelectorAll("[data-digest]")) delete card.dataset.digest;
  }

  #isKept(search) {
    const asked = [...new URLSearchParams(search)];
    return this.#queries?.some((query) => asked.every(([name, value]) => query[name] === value)) ?? true;
  }

  // A link to a view that isn't kept leaves the address as it is.
  #clicked(event) {
    const link = event.target.closest("a[data-view], a[download]");
    if (!link || ("view" in link.dataset && this.#isKept(link.search))) return;
    event.preventDefault();
    event.stopPropagation();
    marking().then(({ refuse }) => refuse());
  }
}
