// Pools and notes can be changed with no signal, so their copies have to be the latest. Each reply that shows them is
// handed to the service worker, which costs the server nothing.

import { parseHtml } from "../queue/requests.js";
import { askWorker } from "./messages.js";

const CARDS = { play: ["play", "budgets"], story: ["build.story"] };

export const ALL_CARDS = Object.values(CARDS).flat();
export const cardsIn = (html) => CARDS[html.match(/<div class="tab" id="panel:(\w+)"/)?.[1]] ?? [];

// `values` are the request's. With `unsaved.` fields, the reply shows what isn't stored.
export function keepCards(address, values, { status, sheet, text }) {
  const isStored = sheet && status < 300 && !Object.keys(values).some((name) => name.startsWith("unsaved."));
  if (!isStored || !navigator.serviceWorker?.controller || !cardsIn(text).length) return;
  const reply = parseHtml(text);
  for (const id of cardsIn(text)) {
    const card = reply.getElementById(id);
    if (card && !("unchanged" in card.dataset)) askWorker("keepCard", { address, card: { id, version: sheet.version, html: card.outerHTML } });
  }
}
