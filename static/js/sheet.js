// The live sheet. A write's reply has the sheet as it then is, so an edit costs one request.
// No game rule lives in the browser.

import { labelOf } from "./controls.js";
import { here } from "./fields.js";
import { listen } from "./live.js";
import { keepCards } from "./offline/cards.js";
import { KeptCopy } from "./offline/copy.js";
import { showWaitingPools } from "./offline/pools.js";
import { LivePage } from "./page.js";
import { filterOptions, step } from "./pickers.js";
import { troubleOf } from "./queue/entries.js";
import { request } from "./queue/requests.js";
import { queue, sender } from "./saving.js";

// A refused "mark ready", or a move to a campaign, mustn't go again with the edits that come after it.
const ACTION_FIELDS = ["status", "campaign"];

const root = document.getElementById("sheet");
const resource = root.dataset.autosave;
const about = { resource, fragments: true };
const version = () => Number(root.dataset.version);
const isForThisView = (entry) => entry?.resource === resource && entry.page === here().page;
let heard = 0;
let expected; // The entry whose reply can be drawn, as nothing else has been since it left.

const page = new LivePage(root, { about, read, drawn, clicked, isWriting: () => isForThisView(queue.sending) });
const copy = new KeptCopy(root, page);

// The server leaves these cards out of its reply if they would come out the same.
function cardsHeld() {
  const digests = [...root.querySelectorAll("[data-digest]")].map((card) => card.dataset.digest);
  return { "Questhall-Has": digests.slice(0, 100).join(" ") };
}

async function read() {
  const unsaved = queue.preview(resource);
  const method = Object.keys(unsaved).length ? "PATCH" : "GET";
  const reply = await request(method, resource + location.search, unsaved, { Accept: "text/html", ...cardsHeld() });
  keepCards(location.pathname, unsaved, reply);
  if (troubleOf(reply.status) === "offline") copy.standIn(true);
  return { ...reply, html: reply.sheet && reply.text };
}

function drawn(reply) {
  expected = null;
  root.dataset.version = reply.sheet.version;
  copy.drawn(reply);
  showWaitingPools(root, copy.isShown);
  root.querySelectorAll("[data-filter]").forEach(filterOptions);
  document.title = document.getElementById("sheet-heading").dataset.title;
}

sender.headers = (entry) => (entry === expected ? cardsHeld() : {});

queue.addEventListener("send", ({ detail: entry }) => {
  expected = isForThisView(entry) && entry;
  if (expected) page.expectReply();
});

queue.addEventListener("reply", ({ detail: { entry, reply } }) => {
  if (entry.resource !== resource) return;
  if (entry === expected && isForThisView(entry) && reply.sheet) page.draw({ ...reply, html: reply.text });
  else page.refresh({ outdated: true });
  catchUp();
});

// This page's own edits come back as news too, often before their reply.
function catchUp() {
  if (queue.sending?.resource === resource) return;
  if (heard > version()) {
    queue.retryHeld(resource, here().page);
    page.refresh();
  }
  heard = 0;
}

// Such a button's patch was worked out from the sheet on show, so it would undo an edit that is still on its way.
queue.addEventListener("change", () => {
  const waiting = queue.waiting.filter((entry) => entry.resource === resource).flatMap((entry) => entry.fields ?? []);
  for (const button of root.querySelectorAll("[data-set][data-waits]")) {
    button.ariaDisabled = waiting.some(({ name }) => name in JSON.parse(button.dataset.set)) ? "true" : null;
  }
});

queue.addEventListener("change", () => showWaitingPools(root, copy.isShown));

// `inPlace` is for a row that unfolds where it is.
function show(href, inPlace = false) {
  const [from, to] = [new URL(location), new URL(href, location)];
  const changed = (name) => from.searchParams.get(name) !== to.searchParams.get(name);
  const moved = changed("tab") || changed("part") || changed("step") || (changed("open") && !inPlace);
  page.show(href, !moved);
  copy.expectView();
  // A new tab starts at its top, not wherever the last one was scrolled to.
  if (moved && !to.hash) scrollTo(0, Math.min(scrollY, root.offsetTop + root.firstElementChild.offsetHeight));
}

function stepField(input, by) {
  if (step(input, by)) input.dispatchEvent(new CustomEvent("input", { bubbles: true, detail: "stepped" }));
}

function press(button) {
  const texts = JSON.parse(button.dataset.set);
  if (button.dataset.then) show(button.dataset.then);
  const entry = { ...here(), ...about, url: resource, method: "PATCH", source: button.id };
  if (ACTION_FIELDS.some((name) => name in texts)) queue.act(texts, { ...entry, label: labelOf(button) });
  else queue.edit(texts, version(), entry);
}

root.addEventListener("input", ({ target }) => target.matches("[data-filter]") && filterOptions(target));

function clicked(event) {
  const element = event.target.closest("button, a[data-view]");
  if (!element || element.ariaDisabled || event.ctrlKey || event.metaKey || event.shiftKey) return;
  const data = element.dataset;
  if (data.step) {
    stepField(element.parentElement.querySelector("input"), Number(data.step));
  } else if (data.set) {
    press(element);
  } else if ("view" in data) {
    event.preventDefault();
    show(element.href, element.ariaExpanded !== null);
    page.refresh({ outdated: true });
  }
}

root.addEventListener("keydown", (event) => {
  const { key, target } = event;
  if (target.role === "spinbutton" && (key === "ArrowUp" || key === "ArrowDown")) {
    event.preventDefault();
    const size = Number(target.nextElementSibling.dataset.step);
    stepField(target, key === "ArrowUp" ? size : -size);
  } else if (key === "Enter" && target.matches("[data-filter]") && target.value.trim()) {
    const [best] = filterOptions(target);
    if (best?.ariaDisabled) best.focus();
    else best?.click();
  } else if (key === "Escape") {
    target.closest(".picker")?.querySelector("[data-close]").click();
  }
});

listen(root.dataset, (news) => {
  // A roll that is on show is probably this page's own.
  if (news.type === "roll" && (queue.waiting.length || root.querySelector(".receipt"))) return;
  heard = Math.max(heard, news.type === "character" ? news.version : Infinity);
  catchUp();
});

// A new page has the server's values, without what was set aside before it opened.
queue.sync().then(() => Object.keys(queue.preview(resource)).length && page.refresh());
