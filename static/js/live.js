// One event stream a page. It is closed while the page is hidden, as a browser allows a site only six connections.

const LONGEST_RETRY = 30000;

// `onEvent` gets `{ type, id, version }`, and the type "refused" when the server won't have the stream.
export function listen({ events: url, since }, onEvent) {
  let source, timer;
  let failures = 0;
  let wasBroken = false;

  function open() {
    source = new EventSource(`${url}?since=${since}&inbox=true`);
    source.onopen = () => {
      if (wasBroken) dispatchEvent(new Event("reconnected"));
      [failures, wasBroken] = [0, false];
    };
    source.onmessage = ({ data, lastEventId }) => {
      since = lastEventId;
      const news = JSON.parse(data);
      if (["inbox", "reset"].includes(news.type)) dispatchEvent(new Event("inbox"));
      if (news.type !== "inbox" || url.endsWith("/inbox/events/")) onEvent(news);
    };
    source.onerror = () => {
      wasBroken = true;
      // The browser retries a broken connection by itself, but not a refusal.
      if (source.readyState !== EventSource.CLOSED) return;
      onEvent({ type: "refused" });
      // Spread out, or after a restart every open page would come back at the same moment.
      timer = setTimeout(open, Math.min(1000 * 2 ** failures++, LONGEST_RETRY) * (0.5 + Math.random() / 2));
    };
  }

  function follow() {
    clearTimeout(timer);
    source?.close();
    if (!document.hidden) open();
  }

  document.addEventListener("visibilitychange", follow);
  if (url) follow();
}
