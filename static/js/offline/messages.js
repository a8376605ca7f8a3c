// How a page talks to the service worker. A plain-HTTP site has none, and every answer there is null.

const { account = "visitor", release } = document.body.dataset;

// `type` is one of the `ANSWERS` in worker.js.
export async function askWorker(type, details) {
  const worker = navigator.serviceWorker?.controller ?? (await navigator.serviceWorker?.getRegistration().catch(() => null))?.active;
  if (!worker) return null;
  const { port1, port2 } = new MessageChannel();
  worker.postMessage({ type, account, release, ...details }, [port2]);
  return new Promise((resolve) => (port1.onmessage = ({ data }) => resolve(data)));
}
