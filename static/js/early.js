// A page takes typing and presses before its modules arrive, which on a poor link can be seconds. This runs first, and keeps those
// events for page.js.

window.early = { events: [], listening: new AbortController() };

addEventListener("input", (event) => early.events.push(event), early.listening);
addEventListener(
  "click",
  (event) => {
    const button = event.target.closest("[data-step], [data-set]");
    button?.toggleAttribute("data-pending", true);
    if (button) early.events.push(event);
  },
  early.listening,
);
addEventListener(
  "submit",
  (event) => {
    if (!event.target.dataset.api) return;
    event.preventDefault();
    early.events.push(event);
  },
  early.listening,
);
