// The count in the header of what needs the user. It is live on any page that has an event stream.

import { request } from "./queue/requests.js";

// One change is often several events, and a busy fight makes many.
const GATHERING = 600;
const badge = document.getElementById("inbox-count");
let timer;

async function count() {
  timer = null;
  const reply = await request("GET", "/api/v1/inbox/count/");
  if (reply.status !== 200) return;
  badge.textContent = reply.body.count > 99 ? "99+" : reply.body.count;
  badge.hidden = !reply.body.count;
}

const countSoon = () => (timer ??= setTimeout(count, GATHERING));

addEventListener("inbox", countSoon);
addEventListener("pageshow", ({ persisted }) => persisted && countSoon());
document.addEventListener("visibilitychange", () => document.hidden || countSoon());
count();
