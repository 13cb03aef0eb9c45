/* global saves, inTurn */
// Keeps a second copy of `saves` in IndexedDB, which has more room than localStorage, and does not
// lose its last writes when the browser is killed. Nothing is written to it before the app has
// compared the two: see `src/exchange/recovery.rs`.

// eslint-disable-next-line no-unused-vars -- `rescue.js` and `src/browser/storage.rs` use it.
const mirror = (() => {
  /** Safari's IndexedDB sometimes never answers. A late answer still counts. */
  const PATIENCE_MS = 3000;
  const RETRY_MS = 5000;

  /** @type {Set<string>} The keys that it has yet to take. */
  const behind = new Set();
  /** @type {IDBDatabase | void} */
  let database;
  let isWorking = true;
  let reported = "";
  /** @type {(mirrored: Map<string, string>) => void} */
  let compare;

  /** @type {<T>(request: IDBRequest<T>) => Promise<T>} */
  const answer = (request) =>
    new Promise((resolve, reject) => {
      request.onsuccess = () => resolve(request.result);
      request.onerror = () => reject(request.error);
    });

  /** @returns {Promise<[IDBDatabase, Map<string, string>]>} */
  const read = async () => {
    const request = indexedDB.open("houserules", 1);
    request.onupgradeneeded = () => request.result.createObjectStore("mirror", { keyPath: "key" });
    const opened = await answer(request);
    opened.onversionchange = () => opened.close();
    const rows = await answer(opened.transaction("mirror").objectStore("mirror").getAll());
    return [opened, new Map(rows.map(({ key, text }) => [key, String(text)]))];
  };

  /** @returns {Promise<IDBDatabase>} */
  const connect = async () => {
    const [opened, mirrored] = await read();
    await inTurn(() => {
      if (database) return;
      // What this tab has changed is newer, unless it is a campaign that went on from an old save.
      for (const key of behind) if (!key.startsWith("houserules:campaign:")) mirrored.delete(key);
      compare(mirrored);
      for (const key of saves.keys()) {
        if (key.startsWith("houserules:") && saves.get(key) !== mirrored.get(key)) behind.add(key);
      }
    });
    if (database) opened.close();
    // Not before the turn is over, or what `compare` stored would start a second write.
    return (database ??= opened);
  };

  /** @type {(opened: IDBDatabase) => Promise<void>} */
  const write = async (opened) => {
    const store = opened.transaction("mirror", "readwrite").objectStore("mirror");
    const rows = [...behind].map((key) => ({ key, text: saves.get(key) }));
    for (const row of rows) row.text === undefined ? store.delete(row.key) : store.put(row);
    await new Promise((resolve, reject) => {
      Object.assign(store.transaction, { oncomplete: resolve, onabort: reject }).commit();
    });
    for (const { key, text } of rows) if (saves.get(key) === text) behind.delete(key);
  };

  /** @type {(works?: boolean) => void} `src/app/notices.rs` shows it. */
  const report = (works = isWorking) => {
    isWorking = works;
    const refusal = saves.refusal();
    let detail = refusal || (works ? "" : "This browser's second store is not answering.");
    const isSaved = works || !refusal;
    if (isSaved) detail &&= `${detail} Play is saved, but in one copy instead of two.`;
    else detail = `Not saved. ${refusal} Play goes on, but export before you close this page.`;
    const event = isSaved ? "houserules-trouble" : "houserules-unsaved";
    if (detail !== reported) dispatchEvent(new CustomEvent(event, { detail }));
    reported = detail;
  };

  /** @type {(afresh: boolean) => Promise<void>} Ends when it has worked, failed or been too long. */
  const catchUp = (afresh) =>
    new Promise((resolve) => {
      /** @type {(works: boolean) => void} */
      const end = (works) => resolve(report(works));
      const patience = setTimeout(end, PATIENCE_MS, false);
      if (afresh) database = database?.close();
      (database ? write(database) : connect().then(write))
        .then(
          () => end(true),
          // Safari closes the connections of a tab in the background.
          () => (afresh ? end(false) : resolve(catchUp(true))),
        )
        .finally(() => clearTimeout(patience));
    });

  addEventListener("houserules-stored", (event) => {
    for (const key of /** @type {CustomEvent<string[]>} */ (event).detail) behind.add(key);
    if (database) void catchUp(false);
    else report();
  });

  return {
    read,
    recheck: () => catchUp(true),
    /** @type {(comparing: typeof compare, ready: () => void) => void} */
    start(comparing, ready) {
      compare = comparing;
      catchUp(true).then(ready);
      setInterval(() => {
        if (!isWorking) void catchUp(true);
        // A turn ends by moving in whatever now fits.
        if (reported) inTurn(() => undefined).then(() => report());
      }, RETRY_MS);
    },
  };
})();
