// Serves the whole site from a cache. The build puts VERSION and FILES in front of this file.
const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));

// Other apps, and other copies of this one, may share the origin's caches.
const PREFIX = `houserules ${worker.registration.scope} `;
const CACHE = PREFIX + VERSION;

/** The right bytes do not run under the wrong type. @type {Record<string, string>} */
const TYPES = { "/": "html", js: "javascript", wasm: "wasm" };

/**
 * Fails unless every one matches its hash.
 * @param {string[]} files
 * @returns {Promise<{ file: string, response: Response }[]>}
 */
function download(files) {
  const checked = files.map(async (file) => {
    /** @type {(cache?: RequestCache) => Promise<Response>} */
    const get = async (cache) => {
      const response = await fetch(file, { integrity: FILES[file], cache });
      const type = TYPES[file.replace(/.*\./, "")] ?? "";
      if (String(response.headers.get("content-type")).includes(type)) return response;
      throw new Error(`${file} is not served as ${type}.`);
    };
    // The HTTP cache may hold a stale file, or a bad one that the host has since mended.
    return { file, response: await get().catch(() => get("reload")) };
  });
  return Promise.all(checked);
}

/** @type {(files: Awaited<ReturnType<typeof download>>) => Promise<void>} */
async function keep(files) {
  const cache = await caches.open(CACHE);
  await Promise.all(files.map(({ file, response }) => cache.put(file, response)));
}

/**
 * If it fails, the browser tries again at the next check.
 * @returns {Promise<void>}
 */
async function precache() {
  const files = await download(Object.keys(FILES));
  // A version that the host has gone back to must be listed last again.
  await caches.delete(CACHE);
  await keep(files);
}

/**
 * Fetches whatever the cache has lost: the browser, or another app of this origin, may empty it.
 * @returns {Promise<void>}
 */
async function refill() {
  const files = Object.keys(FILES);
  const cached = await Promise.all(files.map((it) => caches.match(it, { cacheName: CACHE })));
  await keep(await download(files.filter((_, index) => !cached[index])));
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
worker.addEventListener("message", (event) => {
  // A page of any version may ask this one to take over.
  if (event.data !== "check") return event.waitUntil(worker.skipWaiting());
  const isWhole = refill().then(
    () => true,
    () => false,
  );
  event.waitUntil(isWhole.then((answer) => event.ports[0]?.postMessage(answer)));
});
worker.addEventListener("fetch", (event) => {
  if (event.request.method !== "GET") return;
  event.respondWith(respond(event.request));
  if (event.request.mode === "navigate") event.waitUntil(dropOlderCaches());
});
