// Registers the service worker, once the page has all that it needs. A plain-HTTP site has none.

addEventListener("load", () => navigator.serviceWorker?.register("/service-worker.js").catch(() => {}));
