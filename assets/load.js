// Starts the app from the two parts of its wasm. `src/app/download.rs` says what is in each.

/** @typedef {WebAssembly.Exports & { __indirect_function_table: WebAssembly.Table }} FirstPart */

// eslint-disable-next-line no-unused-vars -- The page's module script and the wasm's glue use it.
const loader = (() => {
  /** @type {FirstPart} */
  let first;

  /** @type {(address: string, integrity?: string) => Promise<WebAssembly.Module>} */
  const compile = (address, integrity) =>
    WebAssembly.compileStreaming(fetch(address, { integrity }));

  return {
    /**
     * @param {(options: { module_or_path: WebAssembly.Module }) => Promise<FirstPart>} run
     * @param {string} firstAddress
     * @param {string} [secondAddress] A development build has none.
     * @param {string} [secondHash] Another build's part might link, and then do anything.
     * @returns {Promise<void>}
     */
    async start(run, firstAddress, secondAddress, secondHash) {
      const compiled = await compile(firstAddress);
      // Not sooner, or the parts would share a slow connection.
      const second = secondAddress && compile(secondAddress, secondHash).catch(console.error);
      first = await run({ module_or_path: compiled });
      if (second) {
        const module = await second;
        const linked = module && WebAssembly.instantiate(module, { __wasm_split: first });
        if (!(await linked?.catch(console.error))) {
          return void dispatchEvent(new Event("houserules-not-loaded"));
        }
      }
      dispatchEvent(new Event("houserules-loaded"));
    },

    /**
     * The first part asks for the second through this, and only once it is here.
     * @type {(callback: number, data: number) => void}
     */
    __wasm_split_load_later: (callback, data) =>
      first.__indirect_function_table.get(callback)(data, true),
  };
})();
