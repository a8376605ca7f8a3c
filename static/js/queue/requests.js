// Requests to the server. Each names the page's account, which the server checks against whoever is signed in by then.

import { REPLY_TIMEOUT } from "./entries.js";

const UPLOAD_TIMEOUT = 180_000;

export const account = document.body.dataset.account;

const csrfToken = () => document.cookie.match(/(?:^|; )csrftoken=([^;]*)/)?.[1] ?? "";
const isJson = (response) => response.headers.get("Content-Type")?.includes("json");
export const parseHtml = (html) => new DOMParser().parseFromString(html, "text/html");

// Resolves to `{ status, body, text, retryAfter }`, and `sheet` if the text is a sheet. Status 0 means that no reply came.
// `values` are a form's, or else a file.
export async function request(method, url, values, headers) {
  const isFile = values instanceof Blob;
  try {
    const response = await fetch(url, {
      method,
      headers: { "Questhall-Account": account, "X-CSRFToken": csrfToken(), ...headers },
      body: method === "GET" ? undefined : isFile ? values : new URLSearchParams(values),
      // A redirect is to a sign-in page, ours or a network's, whose 200 must not pass for "saved".
      redirect: "manual",
      signal: AbortSignal.timeout(isFile ? UPLOAD_TIMEOUT : REPLY_TIMEOUT),
    });
    if (response.type === "opaqueredirect") return { status: 401, body: {} };
    const [text, sheet] = [await response.text(), JSON.parse(response.headers.get("Questhall-Sheet"))];
    // Such a page can also answer in place. Questhall answers a write with JSON, a sheet or nothing.
    if (method !== "GET" && response.ok && response.status !== 204 && !sheet && !isJson(response)) return { status: 0, body: {} };
    const retryAfter = 1000 * (Number(response.headers.get("Retry-After")) || 0);
    return { status: response.status, body: bodyOf(response, text, sheet), text, sheet, retryAfter };
  } catch {
    return { status: 0, body: {} };
  }
}

// What the API would have said in JSON.
function bodyOf(response, text, sheet) {
  if (!sheet) return text && isJson(response) ? JSON.parse(text) : {};
  return response.ok ? { version: sheet.saved ?? undefined } : JSON.parse(parseHtml(text).querySelector("[data-refusal]").dataset.refusal);
}

// An entry with `fragments` asks for the sheet as the view that it was made in shows it.
export function send({ method, url, page, fragments, request: { key, values } }, headers) {
  const address = fragments ? url + new URL(page, location).search : url;
  return request(method, address, values, { Accept: fragments ? "text/html" : "application/json", "Idempotency-Key": key, ...headers });
}
