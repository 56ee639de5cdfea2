// @ts-check
// A service worker with one job: a press on a notification brings up the page at the right place.
// It handles no request, and caches nothing.

/**
 * @typedef {{url: string, focus(): Promise<unknown>, postMessage(path: string): void}} Tab
 * @typedef {object} Tabs
 * @property {(options: object) => Promise<Tab[]>} matchAll The latest in use comes first.
 * @property {(url: string) => Promise<unknown>} openWindow
 * @typedef {Event & {notification: Notification, waitUntil(work: Promise<unknown>): void}} Press
 */

/** @param {{page: string, path: string}} place */
async function bringUp({ page, path }) {
  /** @type {Tabs} */
  const tabs = Reflect.get(self, "clients");
  const all = await tabs.matchAll({ type: "window", includeUncontrolled: true });
  const tab = all.find(({ url }) => url.split("#")[0] === page);
  if (!tab) return tabs.openWindow(page + path);
  tab.postMessage(path);
  return tab.focus();
}

self.addEventListener("notificationclick", (event) => {
  const press = /** @type {Press} */ (event);
  press.notification.close();
  press.waitUntil(bringUp(press.notification.data));
});
