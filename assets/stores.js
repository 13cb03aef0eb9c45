// Bare calls to IndexedDB, Web Locks and the channel between tabs. When to make them, and what to
// do when they fail, is in `src/exchange/stores`.

// eslint-disable-next-line no-unused-vars -- `rescue.js` and `src/browser/storage` use it.
const stores = (() => {
  /** @type {BroadcastChannel | undefined} */
  let otherTabs;
  try {
    otherTabs = new BroadcastChannel("houserules");
  } catch {
    // It is blocked or missing.
  }

  /** @type {<T>(request: IDBRequest<T>) => Promise<T>} */
  const answer = (request) =>
    new Promise((resolve, reject) => {
      request.onsuccess = () => resolve(request.result);
      request.onerror = () => reject(request.error);
    });

  return {
    /** @type {Map<string, string>} What localStorage had no room for. It outlives a panic here. */
    waiting: new Map(),

    /** @param {string} name The campaigns' mirror, unless it is the library's. */
    async openMirror(name = "houserules") {
      const request = indexedDB.open(name, 1);
      request.onupgradeneeded = () =>
        request.result.createObjectStore("mirror", { keyPath: "key" });
      const database = await answer(request);
      database.onversionchange = () => database.close();
      const rows = await answer(database.transaction("mirror").objectStore("mirror").getAll());
      return {
        /** @type {Map<string, string>} */
        contents: new Map(rows.map(({ key, text }) => [key, String(text)])),
        /** @type {(rows: [string, string | undefined][]) => Promise<unknown>} */
        write: (rows) =>
          new Promise((resolve, reject) => {
            const store = database.transaction("mirror", "readwrite").objectStore("mirror");
            for (const [key, text] of rows) {
              text === undefined ? store.delete(key) : store.put({ key, text });
            }
            Object.assign(store.transaction, { oncomplete: resolve, onabort: reject }).commit();
          }),
        close: () => database.close(),
      };
    },

    /** @type {(name: string, shared: boolean, steal: boolean, patience?: number) => object} */
    lock(name, shared, steal, patience) {
      let release;
      const released = new Promise((resolve) => (release = resolve));
      const granted = new Promise((grant, refuse) => {
        const signal = patience === undefined ? undefined : AbortSignal.timeout(patience);
        const hold = () => (grant(true), released);
        navigator.locks
          .request(name, { mode: shared ? "shared" : "exclusive", steal, signal }, hold)
          .catch(refuse);
      }).catch(() => false);
      return { granted, release };
    },
    heldLocks: async () => (await navigator.locks.query()).held?.map(({ name }) => name) ?? [],

    /** @type {(message: unknown) => boolean} */
    broadcast: (message) => (otherTabs?.postMessage(message), Boolean(otherTabs)),
    /** @type {(hear: (message: unknown) => void) => void} */
    onBroadcast: (hear) => otherTabs?.addEventListener("message", ({ data }) => hear(data)),

    /** @type {(milliseconds: number) => Promise<void>} */
    sleep: (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds)),
  };
})();
