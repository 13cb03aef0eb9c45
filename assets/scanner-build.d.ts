/** What `src/bin/scanner.rs` is built into. */
declare const wasm_bindgen: {
  (options: { module_or_path: WebAssembly.Module }): Promise<unknown>;
  decode(width: number, height: number, pixels: Uint8Array): string | undefined;
};
