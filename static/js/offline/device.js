// The page that lists what is kept on this device.

import { parseHtml } from "../queue/requests.js";
import { timeOf, whenReachable } from "./kept.js";
import { askWorker } from "./messages.js";
import { leftBehind } from "./signing-out.js";

const DISCARD = "Discard the other account's changes? They are lost for good.";
const FIRST_TRY = 3000;

const element = (id) => document.getElementById(id);

function row(address, name, at, about = "") {
  const made = document.importNode(element("kept-row").content.firstElementChild, true);
  Object.assign(made.querySelector("a"), { href: address, textContent: name });
  made.querySelector("p").append(about ? `${about}, as of ` : "As of ", timeOf(at));
  return made;
}

async function list() {
  const { sheets = [], rules = [] } = (await askWorker("contents")) ?? {};
  const nameOf = (title) => parseHtml(title).body.textContent.replace(/ · Questhall$/, "");
  element("kept-sheets").replaceChildren(...sheets.map(({ address, name, at, game }) => row(address, name, at, game)));
  element("kept-rules").replaceChildren(...rules.map(({ address, title, at }) => row(address, nameOf(title), at)));
  element("no-sheets").hidden = sheets.length > 0;
  element("no-rules").hidden = rules.length > 0;
  element("contents").hidden = false;
}

if (document.documentElement.dataset.kept) {
  element("no-signal").hidden = false;
  element("not-kept").hidden = ["/", "/characters/", "/device/"].includes(location.pathname);
  element("try-again").onclick = () => location.reload();
  setTimeout(() => whenReachable(() => location.reload()), FIRST_TRY);
  list();
} else if (await navigator.serviceWorker?.register("/service-worker.js").catch(() => null)) {
  element("install").hidden = matchMedia("(display-mode: standalone)").matches;
  await list();
  await navigator.serviceWorker.ready;
  await askWorker("refresh", { opened: [] });
  await list();
} else {
  element("no-worker").hidden = false;
}

const stores = await leftBehind;
element("left-behind").hidden = !stores.length;
element("left-behind").querySelector("button").onclick = async () => {
  if (!confirm(DISCARD)) return;
  await Promise.all(stores.map((store) => store.delete()));
  element("left-behind").hidden = true;
};
