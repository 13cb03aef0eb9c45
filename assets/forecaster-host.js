// Runs in a worker, after the glue of `src/bin/forecaster.rs`. The first message is the compiled
// module. An answer is text, a pulse is `true`, a refusal is a list of one cause, and a crash is an
// empty list.
{
  const PULSE_MS = 1000;
  /** @type {Promise<unknown> | undefined} */
  let ready;
  let lastPulse = 0;

  /** @returns {void} A worker that is killed sends no event, so a live one has to say so. */
  const pulse = () => {
    if (performance.now() < lastPulse + PULSE_MS) return;
    lastPulse = performance.now();
    postMessage(true);
  };
  Object.assign(self, { pulse });

  addEventListener("message", async (event) => {
    const { data } = /** @type {MessageEvent} */ (event);
    try {
      if (!ready) return void (await (ready = wasm_bindgen({ module_or_path: data })));
      await ready;
      const answer = wasm_bindgen.hear(data[0], data[1]);
      if (answer) postMessage(answer);
    } catch (cause) {
      if (typeof cause === "string") return postMessage([cause]);
      console.error(cause);
      postMessage([]);
    }
  });
}
