// Serves the whole site from a cache. The build puts VERSION and FILES in front of this file.
const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));

// Other apps, and other copies of this one, may share the origin's caches.
const PREFIX = `houserules ${worker.registration.scope} `;
const CACHE = PREFIX + VERSION;

/** The right bytes do not run under the wrong type. @type {Record<string, string>} */
const TYPES = { "/": "html", js: "javascript", wasm: "wasm" };

/**
 * Fails unless every file matches its hash. The browser then tries again at the next check.
 * @returns {Promise<void>}
 */
async function precache() {
  const checked = Object.entries(FILES).map(async ([file, integrity]) => {
    /** @type {(cache?: RequestCache) => Promise<Response>} */
    const get = async (cache) => {
      const response = await fetch(file, { integrity, cache });
      const type = TYPES[file.replace(/.*\./, "")] ?? "";
      if (String(response.headers.get("content-type")).includes(type)) return response;
      throw new Error(`${file} is not served as ${type}.`);
    };
    // The HTTP cache may hold a stale file, or a bad one that the host has since mended.
    return { file, response: await get().catch(() => get("reload")) };
  });
  const files = await Promise.all(checked);
  // A version that the host has gone back to must be listed last again.
  await caches.delete(CACHE);
  const cache = await caches.open(CACHE);
  await Promise.all(files.map(({ file, response }) => cache.put(file, response)));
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
