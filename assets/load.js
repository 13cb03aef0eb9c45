// Starts the app, and fetches each area of `src/app/areas.rs` when the app asks for it.

/** @typedef {WebAssembly.Exports & { __indirect_function_table: WebAssembly.Table }} Tools */
/**
 * A file holds its modules end to end. The hash is checked, since another build's might link.
 * @typedef {{ address: string, integrity: string, lengths: number[] }} AreaFile
 */

// eslint-disable-next-line no-unused-vars -- The page's module script and the wasm's glue use it.
const loader = (() => {
  /** @type {Record<string, string | undefined>} Any other area builds on "play". */
  const BUILDS_ON = { party: undefined, play: "party" };
  /** @type {Promise<Tools>} */
  let tools;
  /** @type {Record<string, AreaFile>} */
  let files;
  /** @type {Map<string, Promise<void>>} */
  const loads = new Map();

  /** The service worker has checked what it serves, and has it at hand. */
  const isCached = Boolean(
    location.protocol.startsWith("http") && navigator.serviceWorker?.controller,
  );
  /** @type {Map<string, Promise<WebAssembly.Module[]>>} */
  const early = new Map();

  /** @type {(file: AreaFile) => Promise<WebAssembly.Module[]>} */
  const compile = async ({ address, integrity, lengths }) => {
    /** @type {(cache?: RequestCache) => Promise<ArrayBuffer>} */
    const get = async (cache) =>
      (
        await fetch(address, { integrity: isCached && !cache ? "" : integrity, cache })
      ).arrayBuffer();
    // The HTTP cache may hold a bad file that the host has since mended.
    const bytes = await get().catch(() => get("reload"));
    let end = 0;
    return Promise.all(
      lengths.map((length) => WebAssembly.compile(bytes.slice(end, (end += length)))),
    );
  };

  /** @type {(area: string) => Promise<void>} */
  const link = async (area) => {
    const compiling = early.get(area) ?? compile(files[area]);
    early.delete(area);
    for (const module of await compiling) {
      await WebAssembly.instantiate(module, { __wasm_split: await tools });
    }
  };

  /** @type {(area: string) => Promise<void>} In turn, or they would share a slow connection. */
  const load = (area) => {
    const below = area in BUILDS_ON ? BUILDS_ON[area] : "play";
    const loading = loads.get(area) ?? Promise.resolve(below && load(below)).then(() => link(area));
    loads.set(area, loading);
    loading.catch(() => loads.delete(area));
    return loading;
  };

  /** @type {Record<string, (callback: number, data: number) => void>} What wasm-split calls. */
  const imports = {};

  return {
    imports,
    /**
     * @param {(options: { module_or_path: WebAssembly.Module }) => Promise<Tools>} run
     * @param {string} address Of the tools, which come first.
     * @param {typeof files} areaFiles
     * @returns {Promise<unknown>}
     */
    async start(run, address, areaFiles) {
      files = areaFiles;
      for (const area in files) {
        imports[`__wasm_split_load_${area}`] = async (callback, data) => {
          const hasLoaded = await load(area).then(() => true, console.warn);
          (await tools).__indirect_function_table.get(callback)(data, Boolean(hasLoaded));
        };
      }
      const compiling = WebAssembly.compileStreaming(fetch(address));
      // Every visit needs these, and from the cache they hold nothing up.
      for (const area of isCached ? Object.keys(BUILDS_ON) : []) {
        early.set(area, compile(files[area]));
        early.get(area)?.catch(() => early.delete(area));
      }
      return (tools = compiling.then((compiled) => run({ module_or_path: compiled })));
    },
  };
})();
