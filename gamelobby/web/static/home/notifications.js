// @ts-check
// System notifications. A phone shows them only for a service worker, so notifier.js is one.

/** @import { Alert } from "./alerts.js" */
/** @typedef {{createScriptURL: (url: string) => string}} UrlPolicy */

const WORKER = "static/home/notifier.js";

/** @type {Promise<ServiceWorkerRegistration> | null} */
let registering = null;
/**
 * The paths of the notifications that may be showing.
 * @type {Set<string>}
 */
const shown = new Set();

/** Only a page that came over HTTPS or from this computer has them. */
export const canNotify = () => "Notification" in window && "serviceWorker" in navigator;

/**
 * A later one for the same place replaces an earlier one.
 * @param {Alert} alert
 */
export async function notify({ title, body, path }) {
  if (!canNotify() || Notification.permission !== "granted") return;
  shown.add(path);
  const options = { body, tag: path, icon: "static/icon.svg", data: { page: pageUrl(), path } };
  await withWorker((worker) => worker.showNotification(title, options));
}

/** @param {string} path */
export async function dismiss(path) {
  if (!shown.delete(path)) return;
  await withWorker(async (worker) => {
    for (const each of await worker.getNotifications({ tag: path })) each.close();
  });
}

const pageUrl = () => location.href.split("#")[0];

/** @param {(worker: ServiceWorkerRegistration) => Promise<void>} action */
async function withWorker(action) {
  registering ??= register();
  try {
    await action(await registering);
  } catch (error) {
    registering = null;
    console.warn("The browser refused a notification.", error);
  }
}

async function register() {
  navigator.serviceWorker.onmessage = ({ data }) => {
    location.hash = data;
  };
  const registration = await navigator.serviceWorker.register(trusted(WORKER));
  const starting = registration.installing ?? registration.waiting;
  while (starting && !registration.active && starting.state !== "redundant")
    await new Promise((done) => starting.addEventListener("statechange", done, { once: true }));
  return registration;
}

/**
 * The page's content security policy lets a script's address come only from a policy.
 * @param {string} url
 */
function trusted(url) {
  /** @type {{createPolicy: (name: string, rules: UrlPolicy) => UrlPolicy} | undefined} */
  const policies = Reflect.get(window, "trustedTypes");
  const rules = { createScriptURL: () => url };
  return (policies?.createPolicy("notifier", rules) ?? rules).createScriptURL(url);
}
