// Clears an account from the device once it has left. Changes that were never sent go only if their user agreed.

import { Store, storedAccounts } from "../queue/store.js";
import { askWorker } from "./messages.js";

// The pages whose forms end a session, and the one whose form can replace it.
const SIGNING_OUT = ["/accounts/sign-out/", "/accounts/data/"];
const SIGNING_IN = "/accounts/sign-in/";
const LEAVING = "questhall:leaving";

const { account, formerGuest } = document.body.dataset;
const signOuts = new BroadcastChannel("questhall:signed-out");
let queue;
let changing = false;

export const isChangingAccount = () => changing;

// A tick or a choice in a form that was never sent is no loss.
const isUnsent = ({ state, kind, typing, fields }) => (kind === "draft" ? typing && fields.some(({ text }) => text) : state !== "saved");

function warning(unsent) {
  const where = [...new Set(unsent.map(({ title }) => title).filter(Boolean))].join(", ");
  const what = unsent.length === 1 ? "1 change on this device hasn't" : `${unsent.length} changes on this device haven't`;
  return `${what} been sent${where && ` (${where})`}. If you carry on, what is unsent is lost for good. Carry on?`;
}

function submitted(event) {
  const { pathname } = new URL(event.target.getAttribute("action") ?? "", location);
  if (event.defaultPrevented || event.target.method !== "post" || ![...SIGNING_OUT, SIGNING_IN].includes(pathname)) return;
  if (pathname !== SIGNING_IN && queue) {
    // saving.js sends these first, and then submits the form again.
    if (queue.state === "saving") return;
    const unsent = queue.entries.filter(isUnsent);
    if (unsent.length && !confirm(warning(unsent))) return event.preventDefault();
    // The queue goes once the next page shows that this worked, as a password may be wrong.
    sessionStorage.setItem(LEAVING, account);
  }
  // Now, in case the signal goes before that page comes. They are only copies.
  changing = true;
  askWorker("forget");
}

// The server sends no more. But some may be on show, or waiting at the push service, and they can quote a whisper.
async function endPushes() {
  const registration = await navigator.serviceWorker.getRegistration();
  for (const shown of await registration.getNotifications()) shown.close();
  await (await registration.pushManager.getSubscription())?.unsubscribe();
}

// Resolves to the stores that had to stay, as they hold another account's unsent changes.
async function clearOtherAccounts() {
  const left = sessionStorage.getItem(LEAVING);
  sessionStorage.removeItem(LEAVING);
  if (left && left !== account) {
    signOuts.postMessage(left);
    endPushes().catch(() => {});
  }
  const staying = [];
  for (const other of new Set([...(await storedAccounts()), left])) {
    // saving.js takes over the changes of a guest who has signed in.
    if (!other || other === account || other === formerGuest) continue;
    const store = new Store(other);
    const hasUnsent = other !== left && (await store.update((entries) => entries)).some(isUnsent);
    if (hasUnsent) staying.push(store);
    else await store.delete();
  }
  return staying;
}

// A kept page, or one from the back button, doesn't know who is signed in now.
const isFresh = !document.documentElement.dataset.kept && performance.getEntriesByType("navigation")[0]?.type !== "back_forward";
export const leftBehind = isFresh ? clearOtherAccounts().catch(() => []) : Promise.resolve([]);

if (account) import("../saving.js").then((saving) => saving.queue.sync().then(() => (queue = saving.queue)));
addEventListener("submit", submitted);
addEventListener("pageshow", () => (changing = false));
// The account's other tabs mustn't go on showing its pages.
signOuts.onmessage = ({ data }) => data === account && location.reload();
