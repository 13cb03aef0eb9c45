// Runs in a worker, after the glue of `src/bin/forecaster.rs`. The first message is the compiled
// module. An answer is text, and a failure is a list of one cause.
{
  /** @type {Promise<unknown> | undefined} */
  let ready;

  addEventListener("message", async (event) => {
    const { data } = /** @type {MessageEvent} */ (event);
    try {
      if (!ready) return void (await (ready = wasm_bindgen({ module_or_path: data })));
      await ready;
      const answer = wasm_bindgen.hear(data[0], data[1]);
      if (answer) postMessage(answer);
    } catch (cause) {
      postMessage([String(cause)]);
    }
  });
}
