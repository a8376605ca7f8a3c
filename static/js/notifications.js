// The notifications page: subscribing this browser to push, and following deliveries that are on their way.

import { page } from "./campaign.js";
import { request } from "./queue/requests.js";

const WORKER_TIMEOUT = 10_000;
const LONGEST_PAUSE = 30_000;
const PROBLEMS = {
  insecure: "Push needs a secure (https) address, which this site doesn't have. Its host can set that up.",
  unsupported: "This browser can't take pushes. On an iPhone or iPad, add Questhall to the Home Screen from the Share menu, and open it from there.",
  denied: "Notifications are blocked for this site. Allow them in the browser's settings, then try again.",
  unanswered: "The browser needs your permission to show notifications. Try again, and choose Allow.",
  failed: "The browser couldn't reach its push service. Check your connection, then try again.",
  unsaved: "Questhall couldn't be reached, so push isn't on yet. Check your connection, then try again.",
};

const [root, button, problem] = ["campaign", "subscribe", "push-problem"].map((id) => document.getElementById(id));
const devices = () => document.getElementById("devices").dataset;
const canPush = "serviceWorker" in navigator && "PushManager" in window && "Notification" in window;
let isSubscribing = false;

function say(text) {
  problem.textContent = text;
  problem.hidden = !text;
}

function serverKey() {
  return Uint8Array.from(atob(devices().key.replaceAll("-", "+").replaceAll("_", "/")), (letter) => letter.charCodeAt(0));
}

// The server can have this device after the browser has dropped its subscription, and the other way round.
async function showButton() {
  const subscription = await (await navigator.serviceWorker.getRegistration())?.pushManager.getSubscription();
  button.parentElement.hidden = Boolean(subscription && devices().thisDevice);
}

async function subscribe() {
  const permission = await Notification.requestPermission();
  if (permission !== "granted") return PROBLEMS[permission] ?? PROBLEMS.unanswered;
  const late = new Promise((_, reject) => setTimeout(reject, WORKER_TIMEOUT));
  const { pushManager } = await Promise.race([navigator.serviceWorker.ready, late]);
  // One that is left over may have expired, or be for another key.
  await (await pushManager.getSubscription())?.unsubscribe();
  const { endpoint, keys } = (await pushManager.subscribe({ userVisibleOnly: true, applicationServerKey: serverKey() })).toJSON();
  // Not through the queue, which would keep the keys, and might send them when they are no longer this browser's.
  const reply = await request("POST", "/api/v1/account/notifications/devices/", { endpoint, "keys.p256dh": keys.p256dh, "keys.auth": keys.auth });
  if (reply.status !== 201) return reply.body.message ?? PROBLEMS.unsaved;
  document.getElementById("announcer").textContent = "Push is on for this device.";
  page.refresh({ outdated: true });
  return "";
}

button.addEventListener("click", async () => {
  if (isSubscribing) return;
  [isSubscribing, button.ariaDisabled] = [true, "true"];
  say("");
  say(await subscribe().catch(() => PROBLEMS.failed));
  [isSubscribing, button.ariaDisabled] = [false, null];
});

// No event tells of a delivery, or of a link followed elsewhere, so ask again, less and less often.
let [timer, pause] = [undefined, 0];
function followDeliveries() {
  clearTimeout(timer);
  pause = root.querySelector("[data-waiting]") ? Math.min(pause * 2 || 1000, LONGEST_PAUSE) : 0;
  if (pause) timer = setTimeout(() => document.hidden || page.refresh(), pause);
}
document.addEventListener("visibilitychange", () => document.hidden || page.refresh());

// Until the user has a time zone, it is their browser's.
function suggestTimeZone() {
  const select = document.getElementById("hours:time_zone");
  const { timeZone } = Intl.DateTimeFormat().resolvedOptions();
  if (select.value || ![...select.options].some(({ value }) => value === timeZone)) return;
  select.value = timeZone;
  select.dispatchEvent(new Event("input", { bubbles: true }));
}

function drawn() {
  if (canPush) showButton();
  followDeliveries();
}

root.addEventListener("drawn", drawn);
if (!canPush) button.parentElement.hidden = true;
if (!canPush) say(isSecureContext ? PROBLEMS.unsupported : PROBLEMS.insecure);
drawn();
suggestTimeZone();
