// A page takes typing before its modules arrive, which on a poor link can be seconds. This runs first, and keeps those
// events for page.js.

window.early = { events: [], listening: new AbortController() };

addEventListener("input", (event) => early.events.push(event), early.listening);
addEventListener(
  "submit",
  (event) => {
    if (!event.target.dataset.api) return;
    event.preventDefault();
    early.events.push(event);
  },
  early.listening,
);
