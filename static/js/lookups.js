// For what htmx fetches by itself: a calculator's answer, a search's results, a forecast.
// With no reply, the last answer would pass for the answer to the new question.

const RETRY = 3000;
const timers = new WeakMap();

for (const type of ["htmx:sendError", "htmx:timeout", "htmx:responseError"]) {
  addEventListener(type, ({ detail: { elt: source, target, xhr } }) => {
    const willPass = [0, 429, 502, 503, 504].includes(xhr.status);
    const textContent = willPass ? "The server can't be reached just now. Trying again…" : "The server couldn't work this out.";
    target.replaceChildren(Object.assign(document.createElement("span"), { className: "problem", role: "alert", textContent }));
    clearTimeout(timers.get(source));
    if (willPass) timers.set(source, setTimeout(() => source.isConnected && htmx.ajax("GET", source.getAttribute("hx-get"), { source }), RETRY));
  });
}
