/* global stores, updates */
// Offers a reload and every campaign's export when the app fails. It must not depend on the wasm.

// eslint-disable-next-line no-unused-vars -- `src/browser/storage` uses it.
const rescue = (() => {
  /** @typedef {{ keys(): Iterable<string>, get(key: string): string | undefined }} Store */

  /** @type {Store} localStorage, and over it whatever was waiting for room there. */
  const saves = {
    keys: () => [...new Set([...Object.keys(local() ?? {}), ...stores.waiting.keys()])].sort(),
    get: (key) => stores.waiting.get(key) ?? local()?.getItem(key) ?? undefined,
  };
  /** @returns {Storage | undefined} */
  const local = () => {
    try {
      return localStorage;
    } catch {
      return undefined;
    }
  };

  /** @type {(key: string, store?: Store) => string} A save and its chunks, unread, as one file. */
  const file = (key, store = saves) => {
    const [save, prefix] = [store.get(key) ?? "", `${key}:journal:`];
    const chunks = [];
    for (const other of store.keys()) {
      if (other.startsWith(prefix)) chunks[Number(other.slice(prefix.length))] = store.get(other);
    }
    const archive = JSON.stringify(Array.from(chunks, (chunk) => chunk ?? ""));
    return chunks.length > 0 ? `${save.replace(/}$/, "")},"archive":${archive}}` : save;
  };

  /** @type {(store: Store, note: string) => HTMLElement[]} With a note, only those that differ. */
  const exportLinks = (store, note) =>
    [...store.keys()]
      .filter((key) => /^houserules:campaign:\d+$/.test(key))
      .filter((key) => !note || file(key, store) !== file(key))
      .map((key) => {
        const text = file(key, store);
        const name = /"name":"((?:[^"\\]|\\.)*)"/.exec(text)?.[1].replace(/\\(.)/g, "$1");
        return Object.assign(document.createElement("a"), {
          className: "button",
          textContent: `Export ${name ?? "a campaign"}${note}`,
          download: `${name ?? "Campaign"}.houserules.json`,
          href: URL.createObjectURL(new Blob([text], { type: "application/json" })),
        });
      });

  /** @type {(id: string, words: string) => Element | undefined} Fills in one of the page's templates. */
  const fill = (id, words) => {
    const template = /** @type {HTMLTemplateElement | null} */ (document.getElementById(id));
    const offer = template?.content.firstElementChild ?? undefined;
    const row = offer?.querySelector(".row");
    offer?.querySelector(".cause")?.append(words);
    row?.firstElementChild?.addEventListener("click", () => updates.reload());
    row?.append(...exportLinks(saves, ""));
    stores.openMirror().then(
      ({ contents }) => row?.append(...exportLinks(contents, " (second copy)")),
      () => undefined,
    );
    return offer;
  };

  /** @type {(cause: unknown) => void} */
  const replaceApp = (cause) => {
    const page = fill("rescue", String(cause));
    if (page) document.body.replaceChildren(page);
    void updates.take();
  };
  addEventListener("houserules-panic", (event) => {
    replaceApp(/** @type {CustomEvent<string>} */ (event).detail);
  });

  // While the splash is up, any error means that the app never started. Later, only a trap does.
  /** @type {(cause: unknown) => void} */
  const onError = (cause) => {
    if (document.getElementById("splash") || cause instanceof WebAssembly.RuntimeError)
      replaceApp(cause);
  };
  addEventListener("unhandledrejection", (event) => onError(event.reason));
  addEventListener(
    "error",
    (event) => {
      if (event.target instanceof HTMLScriptElement) onError("The app could not be loaded.");
      else if (event instanceof ErrorEvent) onError(event.error ?? event.message);
    },
    true,
  );

  /** @type {(words: string) => void} Goes above whatever has loaded, until the rest does. */
  const warn = (words) => {
    const banner = fill("unloaded", words);
    if (banner) document.body.prepend(banner);
    addEventListener("houserules-loaded", () => banner?.remove());
  };
  const slow = setTimeout(warn, 20_000, "Houserules is slow to load.");
  addEventListener("houserules-loaded", () => clearTimeout(slow));
  addEventListener("houserules-not-loaded", () => {
    warn("Not all of Houserules has loaded.");
    void updates.take();
  });

  return { file };
})();
