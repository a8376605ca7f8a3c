// Sends a campaign page's writes to the API, one at a time, retrying under the same key while the server is away.

const LONGEST_RETRY = 15000;
let last = Promise.resolve();

export const csrfToken = () => document.cookie.match(/(?:^|; )csrftoken=([^;]*)/)?.[1];
export const newKey = () => Array.from(crypto.getRandomValues(new Uint32Array(4)), (part) => part.toString(36)).join("");

// Resolves to `{ ok, reply }`. `onTrouble` is called before each retry.
export function request(method, url, values, onTrouble) {
  const options = { method, headers: { "Idempotency-Key": newKey(), Accept: "application/json" }, body: new URLSearchParams(values) };
  last = last.then(async () => {
    for (let failures = 0; ; failures++) {
      options.headers["X-CSRFToken"] = csrfToken();
      const response = await fetch(url, options).catch(() => null);
      if (response && response.status <= 500) return { ok: response.ok, reply: await response.json().catch(() => ({})) };
      onTrouble();
      await new Promise((retry) => setTimeout(retry, Math.min(500 * 2 ** failures, LONGEST_RETRY)));
    }
  });
  return last;
}
