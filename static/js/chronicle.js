// Puts the chronicle's days and months in the viewer's own time zone. The server knows only UTC.

import "./campaign.js";

const [MONTH, WEEKDAY] = [{ month: "long", year: "numeric" }, { weekday: "short" }].map((parts) => new Intl.DateTimeFormat(undefined, parts));

function drawn() {
  let above;
  for (const line of document.querySelectorAll("#lines > [data-at]")) {
    const at = new Date(line.dataset.at);
    const month = MONTH.format(at);
    Object.assign(line.querySelector(".month"), { textContent: month, hidden: month === above });
    line.querySelector(".day b").textContent = at.getDate();
    line.querySelector(".day span").textContent = WEEKDAY.format(at);
    above = month;
  }
}

document.getElementById("campaign").addEventListener("drawn", drawn);
drawn();
