// Serves the whole site from a cache. The build puts VERSION and FILES in front of this file.
const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));

// Other apps, and other copies of this one, may share the origin's caches.
const PREFIX = `houserules ${worker.registration.scope} `;
const CACHE = PREFIX + VERSION;

/** @returns {Promise<void>} */
async function precache() {
  const cache = await caches.open(CACHE);
  // Only the app's files are named after their contents. For the others the HTTP cache may be stale.
  /** @type {(file: string) => Request} */
  const request = (file) =>
    new Request(file, { cache: file.startsWith("./app-") ? "default" : "reload" });
  await cache.addAll(FILES.map(request));
}

/**
 * Older versions stay while another tab may still be running one.
 * @returns {Promise<void>}
 */
async function dropOlderCaches() {
  if ((await worker.clients.matchAll()).length > 1) return;
  const ours = (await caches.keys()).filter((name) => name.startsWith(PREFIX));
  // Caches are listed in the order they were made. A later one belongs to a waiting update.
  await Promise.all(
    ours.slice(0, Math.max(ours.indexOf(CACHE), 0)).map((name) => caches.delete(name)),
  );
}

/**
 * @param {Request} request
 * @returns {Promise<Response>}
 */
async function respond(request) {
  const address = new URL(request.url);
  const path = address.origin + address.pathname.replace(/\/index\.html$/, "/");
  return (
    (await caches.match(path, { cacheName: CACHE })) ?? (await caches.match(path)) ?? fetch(request)
  );
}

worker.addEventListener("install", (event) => event.waitUntil(precache()));
worker.addEventListener("activate", (event) => event.waitUntil(worker.clients.claim()));
worker.addEventListener("message", (event) => event.waitUntil(worker.skipWaiting()));
worker.addEventListener("fetch", (event) => {
  if (event.request.method !== "GET") return;
  event.respondWith(respond(event.request));
  if (event.request.mode === "navigate") event.waitUntil(dropOlderCaches());
});
