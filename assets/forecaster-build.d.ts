/** What `src/bin/forecaster.rs` is built into. */
declare const wasm_bindgen: {
  (options: { module_or_path: WebAssembly.Module }): Promise<unknown>;
  hear(subject: string, text: string): string | undefined;
};
