// The service worker's part in push. It is a classic script, for `importScripts`.

function readPush(data) {
  try {
    return data.json();
  } catch {
    return {};
  }
}

// A browser ends the subscription of a site that shows nothing for a push, so even an unreadable one shows.
self.addEventListener("push", (event) => {
  const { title = "Questhall", body = "Something needs you.", link = "/", tag } = readPush(event.data) ?? {};
  event.waitUntil(self.registration.showNotification(title, { body, tag, icon: "/static/app/icon-192.png", renotify: Boolean(tag), data: { link } }));
});

// A window that has the page already is used. Any other is left alone, as something may be half typed in it.
async function openPushed(link) {
  const asked = new URL(link, self.location.origin);
  const address = asked.origin === self.location.origin ? asked : new URL("/", self.location.origin);
  const showsIt = ({ url }) => new URL(url).pathname === address.pathname && new URL(url).search === address.search;
  const open = (await self.clients.matchAll({ type: "window", includeUncontrolled: true })).find(showsIt);
  return open ? open.focus() : self.clients.openWindow(address.href);
}

self.addEventListener("notificationclick", (event) => {
  event.notification.close();
  event.waitUntil(openPushed(event.notification.data?.link ?? "/"));
});

// A browser may replace its subscription by itself. Until the server has the new one, nothing arrives.
async function renewSubscription({ oldSubscription, newSubscription }) {
  const { pushManager } = self.registration;
  const subscription = newSubscription ?? (await pushManager.getSubscription()) ?? (oldSubscription && (await pushManager.subscribe(oldSubscription.options)));
  const token = await self.cookieStore?.get("csrftoken");
  // The notifications page offers push again on a device where this can't be done.
  if (!subscription || !token) return;
  const headers = { "Content-Type": "application/json", "X-CSRFToken": token.value };
  await fetch("/api/v1/account/notifications/devices/", { method: "POST", headers, body: JSON.stringify({ ...subscription.toJSON(), renewal: true }) });
}

self.addEventListener("pushsubscriptionchange", (event) => event.waitUntil(renewSubscription(event)));
