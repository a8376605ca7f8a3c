// The service worker: it answers for the server when that can't be reached. It leaves writes and event streams alone.
// /service-worker.js sets `RELEASE`, and loads keeping.js and this.

// A page that takes longer than this may be waiting on a signal that has gone.
const PATIENCE = 2500;
const START_PAGES = ["/", "/characters/", DEVICE_PAGE];
const HASHED = /\.[0-9a-f]{12}\.\w+$/;

const pause = (time) => new Promise((done) => setTimeout(done, time));

addEventListener("install", (event) => {
  // Where the browser allows it, these don't even wake the worker.
  const untouched = [...["POST", "PUT", "PATCH", "DELETE"].map((requestMethod) => ({ requestMethod })), { urlPattern: "/api/*", requestMode: "cors" }];
  event.waitUntil(Promise.resolve(event.addRoutes?.(untouched.map((condition) => ({ condition, source: "network" })))).catch(() => {}));
  // If this fails, the old release's worker stays, with all that it has kept.
  event.waitUntil(carryOver().then(() => skipWaiting()));
});

addEventListener("activate", (event) => {
  // Preloading sends a page's request while the worker is still starting.
  event.waitUntil(Promise.all([forgetOtherReleases(), registration.navigationPreload?.enable(), clients.claim()]));
});

addEventListener("fetch", (event) => {
  const { request } = event;
  const url = new URL(request.url);
  if (request.method !== "GET" || url.origin !== location.origin) return;
  if (request.mode === "navigate") event.respondWith(navigate(event, url));
  else if (isAsset(url.pathname + url.search)) event.respondWith(asset(request, url));
});

const ANSWERS = { refresh, forget, keepCard, sheetView, contents };

addEventListener("message", (event) => {
  const answer = ANSWERS[event.data?.type];
  if (answer) event.waitUntil(answer(event.data).catch(() => null).then((reply) => event.ports[0]?.postMessage(reply)));
});

async function asset(request, { pathname }) {
  const kept = () => ownCache().then((own) => own?.cache.match(request.url.split("#")[0], { ignoreVary: true })).catch(() => null);
  // With QUESTHALL_DEBUG, a file can change and keep its name.
  if (pathname.startsWith("/static/") && !HASHED.test(pathname)) return fetch(request).catch(kept);
  return (await kept()) ?? fetch(request);
}

async function navigate(event, url) {
  const arriving = Promise.resolve(event.preloadResponse).then((preloaded) => preloaded ?? fetch(event.request));
  const answer = arriving.catch(() => null);
  event.waitUntil(answer.then((response) => response && noteAccount(event.request, response)));
  const kept = () => keptPage(url).catch(() => null);
  const list = () => devicePage(START_PAGES.includes(url.pathname) ? 200 : 503).catch(() => null);
  let response = await Promise.race([answer, pause(PATIENCE)]);
  if (response === undefined) {
    // A kept sheet comes alive by itself if the server was only slow. Any other page is worth the wait.
    const instead = kept().then((page) => page ?? isReachable().then((reachable) => (reachable ? null : list())));
    response = await Promise.race([answer, instead.then((page) => page ?? answer)]);
  }
  if (response && (response.status < 502 || response.headers.has(KEPT))) return response;
  // Questhall's own 503 says more than the list would.
  return (await kept()) ?? (response?.headers.has(RELEASE_HEADER) ? response : await list()) ?? arriving;
}

async function noteAccount(request, response) {
  const account = response.headers.get(ACCOUNT_HEADER);
  // The back button can bring a page from the browser's own cache, made for whoever was signed in then.
  if (account && request.cache !== "force-cache") await forget({ except: account });
}

async function isReachable() {
  const options = { method: "HEAD", cache: "no-store", credentials: "omit", signal: AbortSignal.timeout(PATIENCE) };
  return fetch("/manifest.webmanifest", options).then((response) => response.headers.has(RELEASE_HEADER), () => false);
}
