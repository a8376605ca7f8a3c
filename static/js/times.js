// Dates in the viewer's own time zone. The server knows only UTC.

const WHEN = { weekday: "short", day: "numeric", month: "short", year: "numeric", hour: "numeric", minute: "2-digit", timeZoneName: "short" };
// It is slow to make, and most pages have no date.
let format;

function wordTimes(root) {
  for (const time of root.querySelectorAll("time[data-local]")) time.textContent = (format ??= new Intl.DateTimeFormat(undefined, WHEN)).format(new Date(time.dateTime));
}

export function showLocalTimes(root, isBusy) {
  wordTimes(root);
  for (const input of root.querySelectorAll("input[data-moment]")) if (!isBusy(input)) input.value = asLocal(input.dataset.moment);
}

export const asUtc = (local) => (Number.isNaN(Date.parse(local)) ? local : new Date(local).toISOString());

export function asLocal(utc) {
  const moment = new Date(utc);
  return Number.isNaN(moment.getTime()) ? "" : new Date(moment - moment.getTimezoneOffset() * 60000).toISOString().slice(0, 16);
}

// A campaign's page waits for this before it is first painted, as the new words take other room.
wordTimes(document);
