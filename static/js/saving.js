// The page's queue. Every page of a signed-in user has it, so edits that were left waiting are sent from anywhere.

import { showNotices } from "./notices.js";
import { keepCards } from "./offline/cards.js";
import { Queue } from "./queue/queue.js";
import { account, send } from "./queue/requests.js";
import { Store } from "./queue/store.js";

const store = new Store(account, () => queue.sync());

// A page may set `headers` to a function that gives more for an entry.
export const sender = { headers: () => ({}) };

export const queue = new Queue({
  store,
  send: (entry) => send(entry, sender.headers(entry)),
  tab: crypto.getRandomValues(new BigUint64Array(1))[0].toString(36),
  clock: { now: Date.now, setTimeout: setTimeout.bind(window), clearTimeout: clearTimeout.bind(window) },
});

// A guest who signs in brings their characters, and so their edits too.
async function adoptEditsOf(guest) {
  await new Store(guest).update((entries) => (entries.forEach((entry) => store.add(entry)), []));
}

// Leaving mustn't overtake an edit, or the next page would show the old value, or a copy lack the new one.
function afterSaving(event, carryOn) {
  if (event.defaultPrevented || queue.state !== "saving") return;
  event.preventDefault();
  const watching = new AbortController();
  queue.addEventListener("change", () => queue.state === "saving" || (watching.abort(), leave === carryOn && carryOn()), watching);
  leave = carryOn;
  queue.hurry();
}
let leave;

addEventListener("click", (event) => {
  const link = event.target.closest("a[href]:not([href^='#'])");
  if (link && !(event.ctrlKey || event.metaKey || event.shiftKey)) afterSaving(event, () => location.assign(link.href));
});
addEventListener("submit", (event) => afterSaving(event, () => event.target.requestSubmit(event.submitter)));
addEventListener("online", () => queue.resume());
document.addEventListener("visibilitychange", () => queue.hurry());
addEventListener("beforeunload", (event) => store.durable || queue.state === "saved" || event.preventDefault());

queue.addEventListener("change", () => showNotices(queue));
queue.addEventListener("reply", ({ detail: { entry, reply } }) => keepCards(new URL(entry.page, location).pathname, entry.request.values, reply));
const { formerGuest } = document.body.dataset;
Promise.resolve(formerGuest && adoptEditsOf(formerGuest)).then(() => queue.resume());
