// Replaces a broken app with a page that offers reload and export. It must not depend on the wasm.
{
  /** The same keys as in `src/exchange/shelf.rs`. */
  const SAVE_KEY = /^houserules:campaign:\d+$/;

  /** @type {string | null} A campaign that storage would not take. */
  let unsaved = null;

  /**
   * Each stored campaign as a file that the app can restore.
   * @returns {string[]}
   */
  const storedCampaigns = () => {
    try {
      return Object.keys(localStorage)
        .filter((key) => SAVE_KEY.test(key))
        .map((key) => {
          const save = localStorage.getItem(key) ?? "";
          /** @type {string[]} */
          const chunks = [];
          while (`${key}:journal:${chunks.length}` in localStorage) {
            chunks.push(localStorage[`${key}:journal:${chunks.length}`]);
          }
          const archive = `,"archive":${JSON.stringify(chunks)}}`;
          return chunks.length > 0 && save.endsWith("}") ? save.slice(0, -1) + archive : save;
        });
    } catch {
      // Storage is blocked, so nothing was stored.
      return [];
    }
  };

  /**
   * @param {string} file
   * @param {string} note
   * @returns {HTMLAnchorElement}
   */
  const exportLink = (file, note) => {
    const name = /"name":"([^"\\]*)"/.exec(file)?.[1] ?? "Campaign";
    const link = document.createElement("a");
    link.className = "button";
    link.textContent = `Export ${name}${note}`;
    link.download = `${name}.houserules.json`;
    link.href = URL.createObjectURL(new Blob([file], { type: "application/json" }));
    return link;
  };

  /**
   * @param {unknown} cause
   * @returns {void}
   */
  const rescue = (cause) => {
    const template = document.querySelector("template");
    if (!template) return;
    document.body.replaceChildren(template.content);
    const links = storedCampaigns().map((file) => exportLink(file, ""));
    if (unsaved) links.unshift(exportLink(unsaved, " with its unsaved changes"));
    document.querySelector(".row")?.append(...links);
    document.querySelector("pre")?.append(String(cause));
    document.querySelector("button")?.addEventListener("click", () => location.reload());
  };

  addEventListener("houserules-unsaved", (event) => {
    unsaved = /** @type {CustomEvent<string | undefined>} */ (event).detail ?? null;
  });
  addEventListener("houserules-panic", (event) => {
    rescue(/** @type {CustomEvent<string>} */ (event).detail);
  });

  // While the splash is up, any error means that the app never started. Later, only a trap does.
  /** @type {(cause: unknown) => void} */
  const onError = (cause) => {
    if (document.getElementById("splash") || cause instanceof WebAssembly.RuntimeError)
      rescue(cause);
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
}
