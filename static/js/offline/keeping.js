// What the service worker keeps, in one cache that is named for the release and the account. A reply is stored only if
// the server labelled it with both, so a kept page never meets another release's scripts or another account's eyes.
//
// The cache holds, by address:
//   SHEET_LIST            the sheets to keep, as of the last check
//   a sheet's address     JSON: its `version`, the HTML of its `views`, and of its `print` page
//   that + "?card=<id>"   JSON: a card that an open page had from the server since
//   DEVICE_PAGE, RULES    HTML
//   anything else         what those pages load

const [RELEASE_HEADER, ACCOUNT_HEADER, KEPT, STAMP, TITLE] = ["Release", "Account", "Kept", "Stamp", "Title"].map((name) => `Questhall-${name}`);
const [SHEET_LIST, DEVICE_PAGE] = ["/device/sheets.json", "/device/"];
const SHEET = /^(\/characters\/[0-9a-f-]{36}\/)(print\/)?$/;
const RULES = /^\/(compendium|games\/[\w-]+(\/(?!practice\/)[\w-]+)?)\/$/;
const ASSET = String.raw`/static/[\w./-]+|/games/[\w-]+/glossary\.js(?:on)?|/api/v1/characters/[0-9a-f-]{36}/portrait/\?v=\w+`;
// Whose turn it is, and other such things, can change while a sheet's stamp doesn't.
const COPY_LIFETIME = 24 * 3_600_000;
const FETCH_TIMEOUT = 30_000;

const isAsset = (address) => new RegExp(`^(${ASSET})$`).test(address);
const addressOf = ({ url }) => url.slice(location.origin.length);
const keptAt = (response) => Number(response.headers.get(KEPT));
const isRecent = (kept) => kept && Date.now() - keptAt(kept) < COPY_LIFETIME;
const rulesIn = async (cache) => (await cache.keys()).map(addressOf).filter((address) => RULES.test(address));

async function allCaches() {
  const named = (await caches.keys()).map((name) => name.match(/^questhall:(\w+):(.+)$/)).filter(Boolean);
  return named.map(([name, release, account]) => ({ name, release, account }));
}

// This release's cache, if there is one, and if it is that of the page that asks.
async function ownCache(asker) {
  const own = (await allCaches()).find(({ release }) => release === RELEASE);
  if (!own || (asker && (asker.release !== RELEASE || asker.account !== own.account))) return null;
  // Opening it by name could bring it back just after it was deleted.
  const cache = { match: (address, options) => caches.match(address, { ...options, cacheName: own.name }) };
  return { ...own, cache };
}

let timesForgotten = 0;

async function forget({ except }) {
  if (!except) timesForgotten++;
  const unwanted = (await allCaches()).filter(({ account }) => account !== except);
  if (!unwanted.length) return;
  await Promise.all(unwanted.map(({ name }) => caches.delete(name)));
  for (const client of await clients.matchAll()) client.postMessage({ type: "forgotten" });
}

async function forgetOtherReleases() {
  for (const { name, release } of await allCaches()) if (release !== RELEASE) await caches.delete(name);
}

// Keeping

const download = (address, cache = "no-store") => fetch(address, { cache, redirect: "error", signal: AbortSignal.timeout(FETCH_TIMEOUT) });

function put(cache, address, text, headers) {
  const copied = new Headers(headers);
  for (const name of ["Content-Encoding", "Content-Length", "Vary"]) copied.delete(name);
  copied.set(KEPT, Date.now());
  return cache.put(address, new Response(text, { headers: copied }));
}

// A new release fetches its own copies before the old ones go, so an upgrade never leaves the device with nothing.
async function carryOver() {
  for (const { name, release, account } of await allCaches()) {
    if (release !== RELEASE) await refresh({ opened: await rulesIn(await caches.open(name)), account });
  }
}

let refreshing = Promise.resolve();

// Brings the cache up to date. `opened` has the addresses of pages that `account` has opened.
function refresh({ opened, account }) {
  return (refreshing = refreshing.catch(() => {}).then(() => refreshNow(opened, account)));
}

async function refreshNow(opened, opener) {
  const before = timesForgotten;
  const listing = await download(SHEET_LIST);
  const account = listing.headers.get(ACCOUNT_HEADER);
  if (!listing.ok || !account) throw new Error("The server gave no list of sheets.");
  await forget({ except: account });
  // Someone may have begun to sign out while the list was on its way.
  if (before !== timesForgotten) return;
  if (listing.headers.get(RELEASE_HEADER) !== RELEASE) return void registration.update().catch(() => {});
  // Whatever is put here after the cache is deleted goes nowhere.
  const keeper = new Keeper(await caches.open(`questhall:${RELEASE}:${account}`), account);
  const list = await listing.text();
  const { sheets } = JSON.parse(list);
  await put(keeper.cache, SHEET_LIST, list, listing.headers);
  await keeper.dropSheetsBut(sheets);
  await keeper.keepPage(DEVICE_PAGE);
  for (const address of opener === account ? opened : []) if (RULES.test(address)) await keeper.keepPage(address);
  for (const sheet of sheets) await keeper.keepSheet(sheet);
}

class Keeper {
  #seen = new Set();

  constructor(cache, account) {
    Object.assign(this, { cache, account });
  }

  // Gives null for a page that the server can't make, so that it doesn't hold up the others.
  async #downloadOwn(address) {
    const response = await download(address);
    if (response.status === 429 || response.headers.get(RELEASE_HEADER) !== RELEASE) throw new Error("The server is busy, gone or upgraded.");
    return response.ok && response.headers.get(ACCOUNT_HEADER) === this.account ? response : null;
  }

  async keepPage(address) {
    const response = !isRecent(await this.cache.match(address)) && (await this.#downloadOwn(address));
    if (!response) return;
    const [html, headers] = [await response.text(), new Headers(response.headers)];
    headers.set(TITLE, encodeURIComponent(html.match(/<title>(.*?)<\/title>/s)[1]));
    await this.#keepAssetsOf(html);
    await put(this.cache, address, html, headers);
  }

  async keepSheet({ address, stamp }) {
    const kept = await this.cache.match(address);
    if (kept?.headers.get(STAMP) === stamp && isRecent(kept)) return;
    const asked = Date.now();
    const response = await this.#downloadOwn(`${address}copy.json`);
    if (!response) return;
    const [copy, headers] = [await response.json(), new Headers(response.headers)];
    const html = [...copy.views.map((view) => view.html), copy.print].join("");
    headers.set(STAMP, stamp);
    await this.#keepAssetsOf(html);
    await put(this.cache, address, JSON.stringify(copy), headers);
    for (const key of await this.cache.keys()) {
      const other = addressOf(key);
      const isOldCard = other.startsWith(`${address}?card=`) && keptAt(await this.cache.match(key)) < asked;
      if (isOldCard || (other.startsWith(`/api/v1${address}`) && !html.includes(other))) await this.cache.delete(key);
    }
  }

  async dropSheetsBut(sheets) {
    for (const key of await this.cache.keys()) {
      const [owner] = addressOf(key).match(/\/characters\/[0-9a-f-]{36}\//) ?? [];
      if (owner && !sheets.some(({ address }) => address === owner)) await this.cache.delete(key);
    }
  }

  // A page is stored only after all that it loads.
  #keepAssetsOf(html) {
    const attribute = new RegExp(` (?:src|href|content|data-[a-z-]+)="(${ASSET})[#"]`, "g");
    const named = html.match(/<[^<>]+>/g).flatMap((tag) => [...tag.matchAll(attribute)]);
    return Promise.all(named.map(([, address]) => this.#keepAsset(address)));
  }

  async #keepAsset(address) {
    if (this.#seen.has(address)) return;
    this.#seen.add(address);
    const kept = await this.cache.match(address, { ignoreVary: true });
    // The browser has most of these already. A glossary has the same address in every release.
    const response = kept ?? (await download(address, address.startsWith("/static/") ? "default" : "no-store"));
    if (response.status === 404) return;
    if (!response.ok) throw new Error(`The server didn't give ${address}.`);
    if (!kept) await this.cache.put(address, response.clone());
    const pattern = { js: /"(\.\.?\/[\w./-]+\.js)"/g, css: /url\("?([\w./-]+)"?\)/g }[address.split(".").at(-1)];
    const needed = pattern ? [...(await response.text()).matchAll(pattern)] : [];
    await Promise.all(needed.map(([, path]) => this.#keepAsset(new URL(path, location.origin + address).pathname)));
  }
}

// See cards.js.
async function keepCard({ address, card, ...asker }) {
  const own = await ownCache(asker);
  if (await own?.cache.match(address)) await put(await caches.open(own.name), `${address}?card=${card.id}`, JSON.stringify(card));
}

// Reading

// A copy whose stamp was still current at the last check is as of that check.
async function asOf(cache, address, kept) {
  const listing = await cache.match(SHEET_LIST);
  const { stamp } = (await listing.json()).sheets.find((sheet) => sheet.address === address) ?? {};
  return Math.max(keptAt(kept), stamp === kept.headers.get(STAMP) ? keptAt(listing) : 0);
}

// The kept view that is nearest to the one asked for. A sheet's first tab, and a tab's first view, are the defaults.
function nearestView(views, query) {
  const ofTab = views.filter(({ tab }) => tab === (query.get("tab") || views[0].tab));
  return ofTab.find((each) => each.do === query.get("do")) ?? ofTab[0] ?? views[0];
}

async function sheetView({ address, search, cardIds, ...asker }) {
  const { cache } = (await ownCache(asker)) ?? {};
  const kept = await cache?.match(address);
  if (!kept) return null;
  const { version, views } = await kept.json();
  const newer = await Promise.all(cardIds.map(async (id) => (await cache.match(`${address}?card=${id}`))?.json()));
  const cards = newer.filter((card) => card?.version > version);
  const { html } = nearestView(views, new URLSearchParams(search));
  return { html, version, cards, queries: views.map(({ html, ...query }) => query), at: await asOf(cache, address, kept) };
}

// static/js/app.js knows a kept page by its `data-kept`.
function asPage(html, kept, at, status = 200) {
  const headers = new Headers(kept.headers);
  headers.set("Content-Type", "text/html; charset=utf-8");
  headers.set("Cache-Control", "no-store");
  return new Response(html.replace("<html", `<html data-kept="${at}"`), { status, headers });
}

async function keptPage({ pathname, searchParams }) {
  const [, sheet, print] = pathname.match(SHEET) ?? [];
  const { cache } = (await ownCache()) ?? {};
  const kept = (sheet || RULES.test(pathname)) && (await cache?.match(sheet ?? pathname));
  if (!kept) return null;
  if (!sheet) return asPage(await kept.text(), kept, keptAt(kept));
  const copy = await kept.json();
  return asPage(print ? copy.print : nearestView(copy.views, searchParams).html, kept, await asOf(cache, sheet, kept));
}

async function devicePage(status) {
  const kept = await (await ownCache())?.cache.match(DEVICE_PAGE);
  return kept ? asPage(await kept.text(), kept, keptAt(kept), status) : null;
}

async function contents(asker) {
  const own = await ownCache(asker);
  const [sheets, rules] = [[], []];
  if (!own) return { sheets, rules };
  const cache = await caches.open(own.name);
  for (const sheet of (await (await cache.match(SHEET_LIST))?.json())?.sheets ?? []) {
    const kept = await cache.match(sheet.address);
    if (kept) sheets.push({ ...sheet, at: await asOf(cache, sheet.address, kept) });
  }
  for (const address of (await rulesIn(cache)).sort()) {
    const kept = await cache.match(address);
    rules.push({ address, title: decodeURIComponent(kept.headers.get(TITLE)), at: keptAt(kept) });
  }
  return { sheets, rules };
}
