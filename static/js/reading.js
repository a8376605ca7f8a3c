// Marking threads and inbox entries as read. A mark that is lost only leaves something unread, so none is queued.

import { request } from "./queue/requests.js";

let marked;

export function markThreadRead() {
  const { markRead: url, until, newSince } = document.querySelector("[data-mark-read]")?.dataset ?? {};
  if (!url || document.hidden || document.getElementById("seeing-as") || marked === until) return;
  marked = until;
  // What was new stays marked as new for the rest of this visit.
  const address = new URL(location);
  if (!address.searchParams.has("new_since")) address.searchParams.set("new_since", newSince);
  history.replaceState(null, "", address);
  request("POST", url, { until });
}

document.addEventListener("visibilitychange", markThreadRead);

document.addEventListener("click", async (event) => {
  const link = event.target.closest("a[data-entry]");
  if (!link) return;
  const staysHere = event.ctrlKey || event.metaKey || event.shiftKey;
  // Leaving would cancel the request.
  if (!staysHere) event.preventDefault();
  await Promise.race([request("POST", "/api/v1/inbox/read/", { ids: link.dataset.entry }), new Promise((done) => setTimeout(done, 1000))]);
  if (!staysHere) location.assign(link.href);
});
