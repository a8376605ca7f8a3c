// Marks a page that shows a kept copy, and says what can't be done with it.

import { checkRelease } from "./upgrading.js";

const BETWEEN_TRIES = 5000;
const TIME_TO_READ = 5000;
const NEEDS_A_SIGNAL = "That needs a signal. It isn't kept on this device.";
const WHEN = new Intl.DateTimeFormat(undefined, { weekday: "short", day: "numeric", month: "short", hour: "numeric", minute: "2-digit" });

const make = (tag, properties) => Object.assign(document.createElement(tag), properties);
const banner = make("div", { id: "kept", className: "news night" });
const refusal = make("p", { className: "banner danger" });
let refusalTimer;

export const timeOf = (at) => make("time", { dateTime: new Date(at).toISOString(), textContent: WHEN.format(at) });

export function showBanner(at, advice) {
  const words = make("span");
  words.append(make("b", { textContent: "Offline copy" }), ", as of ", timeOf(at), `. ${advice}`);
  banner.replaceChildren(make("p", { className: "banner failure", role: "status" }));
  banner.firstChild.append(words);
  if (!banner.isConnected) document.getElementById("main").prepend(banner);
}

export function hideBanner() {
  banner.remove();
  refusal.remove();
}

export function refuse(words = NEEDS_A_SIGNAL) {
  refusal.textContent = words;
  (document.getElementById("refusal") ?? banner).append(refusal);
  clearTimeout(refusalTimer);
  refusalTimer = setTimeout(() => refusal.remove(), TIME_TO_READ);
}

export async function whenReachable(then) {
  if (!document.hidden && (await checkRelease())) then();
  else setTimeout(() => whenReachable(then), BETWEEN_TRIES);
}

// For a page that the service worker gave. A sheet and the list of what is kept have banners of their own.
export function markPage() {
  const { dataset } = document.documentElement;
  // The copy has the theme that was chosen when it was made.
  const theme = document.cookie.match(/(?:^|; )theme=(light|dark)/)?.[1];
  if (theme) dataset.theme = theme;
  for (const old of document.querySelectorAll(".guest-notice, .news:not(#kept)")) old.remove();
  if (document.querySelector("#sheet, #no-signal")) return;
  showBanner(Number(dataset.kept), "Searching needs a signal.");
}

// The account has signed out, or another has signed in.
navigator.serviceWorker?.addEventListener("message", ({ data }) => {
  if (data.type === "forgotten" && (banner.isConnected || document.documentElement.dataset.kept)) location.reload();
});
