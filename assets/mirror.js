// Mirrors saves in IndexedDB, since a browser that is killed loses its last writes to localStorage.

/** @type {Promise<void>} The app starts once this has settled. */
// eslint-disable-next-line no-unused-vars -- `load.js` waits for it.
const savesRecovered = (() => {
  /** The same keys as in `src/exchange/shelf.rs`. */
  const MIRRORED = /^houserules:(campaign|deleted|rulebook):/;
  const SAVE = /^houserules:campaign:\d+$/;
  /** Safari's IndexedDB sometimes never answers. */
  const PATIENCE_MS = 3000;

  /** @type {<T>(request: IDBRequest<T>) => Promise<T>} */
  const answer = (request) =>
    new Promise((resolve, reject) => {
      request.onsuccess = () => resolve(request.result);
      request.onerror = () => reject(request.error);
    });

  /** @returns {Promise<IDBDatabase>} */
  const open = async () => {
    const request = indexedDB.open("houserules", 1);
    request.onupgradeneeded = () => request.result.createObjectStore("mirror", { keyPath: "key" });
    return answer(request);
  };
  const database = open();

  addEventListener("houserules-stored", (event) => {
    const [key, text] = /** @type {CustomEvent<[string, string?]>} */ (event).detail;
    if (!MIRRORED.test(key)) return;
    database
      .then((opened) => {
        const store = opened.transaction("mirror", "readwrite").objectStore("mirror");
        if (text === undefined) store.delete(key);
        else store.put({ key, text });
        store.transaction.commit();
      })
      .catch(() => undefined);
  });

  /** @type {(save: string) => number} NaN for a damaged save, which is then left as it is. */
  const revision = (save) => Number(/"revision":(\d+)/.exec(save)?.[1]);

  let isTooLate = false;
  /** @returns {Promise<void>} */
  const recover = async () => {
    const store = (await database).transaction("mirror").objectStore("mirror");
    /** @type {{ key: string, text: string }[]} */
    const mirrored = await answer(store.getAll());
    // A tab that has written is still alive, so nothing was lost, and it may be writing now.
    const locks = (await navigator.locks?.query())?.held ?? [];
    if (isTooLate || locks.some((lock) => lock.name?.startsWith("houserules:wrote:"))) return;
    for (const { key, text } of mirrored.filter(({ key }) => !key.includes(":journal:"))) {
      const stored = localStorage.getItem(key);
      if (stored !== null && !(SAVE.test(key) && revision(stored) < revision(text))) continue;
      const chunks = mirrored.filter((other) => other.key.startsWith(`${key}:journal:`));
      for (const chunk of chunks) localStorage.setItem(chunk.key, chunk.text);
      localStorage.setItem(key, text);
    }
  };

  const patience = new Promise((resolve) => setTimeout(resolve, PATIENCE_MS));
  // With storage blocked or full, the app starts from what there is and says so itself.
  return Promise.race([recover().catch(() => undefined), patience]).then(() => {
    isTooLate = true;
  });
})();
