// Campaign pages. A write goes to the API, and then the page is fetched again and morphed in.

import { isBusy } from "./fields.js";
import { listen } from "./live.js";
import { LivePage } from "./page.js";
import { account, parseHtml, request } from "./queue/requests.js";
import { markThreadRead } from "./reading.js";
import { queue } from "./saving.js";
import { showLocalTimes } from "./times.js";

const GATHERING = 30;

const root = document.getElementById("campaign");
const drawn = () => (showLocalTimes(root, isBusy), markThreadRead(), root.dispatchEvent(new Event("drawn")));
let leaving = false;

// After a delete this page is gone, and must not be asked for before the reply says where to go.
export const page = new LivePage(root, { read, drawn, clicked, isWriting: () => leaving || Boolean(queue.sending) });

async function read() {
  const reply = await request("GET", location.href, {}, { Accept: "text/html" });
  if (reply.status !== 200) return reply;
  const { body } = parseHtml(reply.text);
  // HTML drops a newline that comes first, and this is about to be parsed again.
  for (const area of body.querySelectorAll("textarea")) area.prepend("\n");
  return body.dataset.account === account ? { html: body.querySelector("#campaign").innerHTML } : { status: 401 };
}

queue.addEventListener("send", () => page.expectReply());

queue.addEventListener("reply", ({ detail: { entry, reply } }) => {
  // Someone who has moved on since they pressed is left where they are.
  if (entry.then && reply.status >= 200 && reply.status < 300 && new URL(entry.page, location).pathname === location.pathname) {
    const address = new URL(entry.then.replace(/\{(\w+)\}/, (_, name) => reply.body[name]), location);
    leaving = address.pathname !== location.pathname;
    if (leaving) location.assign(address);
    else page.show(address, true);
  }
  page.refresh({ outdated: true });
});

function clicked(event) {
  const ticker = event.target.closest("[data-tick]");
  for (const box of ticker?.closest("fieldset").elements ?? []) if (box.name && box.checked !== (ticker.dataset.tick === "all")) box.click();
  const link = event.target.closest("a[href]");
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
  if (link.getAttribute("href").startsWith("?") || "discard" in link.dataset) {
    event.preventDefault();
    page.show(link.getAttribute("href"), link.ariaExpanded !== null);
    page.refresh({ outdated: true });
  } else if (link.hash && link.pathname === location.pathname) {
    document.getElementById(link.hash.slice(1))?.closest("details")?.setAttribute("open", "");
  }
}

root.addEventListener("change", ({ target }) => {
  const name = target.dataset.tickAll;
  for (const box of name ? target.form.elements : []) if (box.name === name && box.checked !== target.checked) box.click();
});

addEventListener("pageshow", () => (leaving = false), { capture: true });

// One change is often several events.
let gathering;
listen(root.dataset, (news) => {
  // A ping changes nothing.
  if (news.type === "ping") return root.dispatchEvent(new CustomEvent("ping", { detail: news }));
  if (news.type === "delivery" && !root.querySelector("[data-deliveries]")) return;
  gathering ??= setTimeout(() => ((gathering = null), page.refresh()), GATHERING);
});

drawn();
