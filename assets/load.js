// Starts the app, and fetches its files when it asks: the areas of `src/app/routes.rs`, the content,
// the forecaster and the scanner. Each is checked against its hash, so none is ever taken in part.

/** @typedef {WebAssembly.Exports & { __indirect_function_table: WebAssembly.Table }} Tools */
/**
 * An area's file holds modules of these lengths, end to end, and then any styles.
 * @typedef {{ address: string, integrity: string, lengths?: number[] }} SiteFile
 */

// eslint-disable-next-line no-unused-vars -- The page, the glue, `scan.js` and `src/browser/site.rs` use it.
const loader = (() => {
  /** Each builds on the one before, and every other area on these. */
  const STEPS = ["play", "characters"];
  /** It builds on all the others. */
  const LAST = "questions";
  /** @type {Promise<Tools>} */
  let tools;
  /** @type {Record<string, SiteFile>} By the names that the app knows them by. */
  let files;
  /** @type {Map<string, Promise<void>>} */
  const loads = new Map();
  /** @type {Map<string, Promise<WebAssembly.Module[]>>} */
  const early = new Map();

  /** @type {() => boolean} */
  const isCached = () =>
    location.protocol.startsWith("http") && !!navigator.serviceWorker?.controller;

  /** @type {(name: string) => Promise<ArrayBuffer>} All of this build's file, or a failure. */
  const bytes = async (name) => {
    const { address, integrity } = files[name];
    // The worker checked it as it cached it, and hashing it again would hold up every start.
    const kept = isCached() && (await caches.match(address));
    if (kept) return kept.arrayBuffer();
    /** @type {(cache?: RequestCache) => Promise<ArrayBuffer>} */
    const get = async (cache) => (await fetch(address, { integrity, cache })).arrayBuffer();
    // The HTTP cache may hold a bad file that the host has since mended.
    return get().catch(() => get("reload"));
  };

  /** @type {(styles: Uint8Array) => void} */
  const adopt = (styles) => {
    const sheet = new CSSStyleSheet();
    sheet.replaceSync(new TextDecoder().decode(styles));
    document.adoptedStyleSheets = [...document.adoptedStyleSheets, sheet];
  };

  /** @type {(name: string) => Promise<WebAssembly.Module[]>} */
  const compile = async (name) => {
    const whole = new Uint8Array(await bytes(name));
    let end = 0;
    const modules = (files[name].lengths ?? [whole.byteLength]).map((length) =>
      WebAssembly.compile(whole.subarray(end, (end += length))),
    );
    if (end < whole.byteLength) adopt(whole.subarray(end));
    return Promise.all(modules);
  };

  /** @type {(area: string) => Promise<WebAssembly.Module[]>} */
  const modulesOf = (area) => {
    const compiling = early.get(area) ?? compile(area);
    early.delete(area);
    return compiling;
  };

  const areas = () => Object.keys(files).filter((name) => files[name].lengths);

  /** @type {(area: string) => string[]} */
  const below = (area) => {
    if (area === LAST) return areas().filter((other) => other !== LAST);
    return STEPS.includes(area) ? STEPS.slice(0, STEPS.indexOf(area)) : STEPS;
  };

  /** @type {(area: string) => Promise<void>} In turn, or they would share a slow connection. */
  const link = async (area) => {
    for (const other of below(area)) await load(other);
    for (const module of await modulesOf(area)) {
      await WebAssembly.instantiate(module, { __wasm_split: await tools });
    }
  };

  /** @type {(area: string) => Promise<void>} */
  const load = (area) => {
    const loading = loads.get(area) ?? link(area);
    loads.set(area, loading);
    loading.catch(() => loads.delete(area));
    return loading;
  };

  /** @type {Record<string, (callback: number, data: number) => void>} What wasm-split calls. */
  const imports = {};

  return {
    imports,
    bytes,
    compile,
    /** @type {(name: string) => SiteFile} */
    file: (name) => files[name],
    /** @type {(siteFiles: typeof files) => void} Sets the first downloads going, beside the glue's. */
    begin(siteFiles) {
      files = siteFiles;
      // Every visit needs the other two, and from the cache they hold nothing up.
      for (const area of ["tools", ...(isCached() ? STEPS : [])]) {
        early.set(area, compile(area));
        early.get(area)?.catch(() => early.delete(area));
      }
    },
    /**
     * @param {(options: { module_or_path: WebAssembly.Module }) => Promise<Tools>} run
     * @returns {Promise<unknown>}
     */
    start(run) {
      for (const area of areas()) {
        imports[`__wasm_split_load_${area}`] = async (callback, data) => {
          const hasLoaded = await load(area).then(() => true, console.warn);
          (await tools).__indirect_function_table.get(callback)(data, Boolean(hasLoaded));
        };
      }
      return (tools = modulesOf("tools").then(([module]) => run({ module_or_path: module })));
    },
  };
})();
