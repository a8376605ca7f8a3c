// What Markdown can do in a campaign: a link shows its card on a hover or a first tap, and dice roll into the log.

import { here } from "./fields.js";
import { parseHtml, request } from "./queue/requests.js";
import { queue } from "./saving.js";
import { asSeen } from "./seeing-as.js";

const HOVER = 350;
const MARGIN = 12;
const card = Object.assign(document.createElement("div"), { id: "link-card", popover: "auto", role: "status" });
// `shown` is the link whose card is open or on its way. A press closes the card before its click, so `pressed` keeps that.
let shown, pressed, rolled, timer;

function show(beside, ...contents) {
  if (!card.isConnected) document.querySelector("main").append(card);
  card.replaceChildren(...contents);
  if (!card.matches(":popover-open")) card.showPopover();
  const { left, top, bottom } = beside.getBoundingClientRect();
  const fitsBelow = bottom + card.offsetHeight + MARGIN < innerHeight || top < card.offsetHeight + MARGIN;
  // Left to CSS, so that it still fits once a phone is turned upright.
  card.style.left = `clamp(${MARGIN}px, ${left}px, 100% - ${card.offsetWidth + MARGIN}px)`;
  card.style.top = `${scrollY + (fitsBelow ? bottom + 4 : top - card.offsetHeight - 4)}px`;
}

function hide() {
  shown = null;
  if (card.matches(":popover-open")) card.hidePopover();
}

// Says whether there was a card to show.
async function preview(link) {
  shown = link;
  const reply = await request("GET", asSeen(link.dataset.card), {}, { Accept: "text/html" });
  const contents = reply.status === 200 && parseHtml(reply.text).querySelector(".link-card");
  if (contents && shown === link && link.isConnected) show(link, contents);
  return Boolean(contents);
}

const line = (className, textContent) => Object.assign(document.createElement("p"), { className, textContent });

function roll(button) {
  const url = button.dataset.roll;
  if (document.getElementById("seeing-as")) return show(button, line("", "You can't roll as someone else."));
  rolled = button;
  show(button, line("hint", `Rolling ${button.textContent}…`));
  const about = { ...here(), resource: url, url, method: "POST", label: `Roll ${button.textContent}`, source: "dice", drafts: [] };
  queue.act({ roll: button.textContent }, about);
}

queue.addEventListener("reply", ({ detail: { entry, reply } }) => {
  const report = entry.source === "dice" && reply.body?.report;
  if (!report || !rolled?.isConnected) return;
  const faces = report.rolls.flatMap((each) => each.faces);
  show(rolled, line("total", report.total), line("hint", `${report.title} rolled ${faces.join(", ")}. It is in the table's log.`));
});

function consider(link) {
  clearTimeout(timer);
  if (link && link !== shown) timer = setTimeout(preview, HOVER, link);
  else if (!link && shown) timer = setTimeout(hide, HOVER);
}

document.addEventListener("pointerover", ({ target, pointerType }) => {
  if (pointerType === "mouse") consider(card.contains(target) ? shown : target.closest("a[data-card]"));
});
document.addEventListener("focusin", ({ target }) => target.matches(":focus-visible") && !card.contains(target) && consider(target.closest("a[data-card]")));
document.addEventListener("pointerdown", ({ pointerType }) => (pressed = { pointerType, shown }), { capture: true });
card.addEventListener("toggle", () => !card.matches(":popover-open") && shown === pressed?.shown && (shown = null));

document.addEventListener("click", async (event) => {
  const button = event.target.closest("button[data-roll]");
  if (button) return clearTimeout(timer), (shown = null), roll(button);
  const link = event.target.closest("a[data-card]");
  if (!link || !event.detail || pressed?.pointerType !== "touch" || pressed.shown === link) return;
  event.preventDefault();
  if (!(await preview(link))) location.assign(link.href);
});
