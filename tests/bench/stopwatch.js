// Timings taken inside the page.

export const percentile = (times, share) =>
  times.toSorted((one, other) => one - other)[Math.ceil(times.length * share) - 1];

/** Gives a function that brings the page back to full speed. */
export async function slowDown(page, network) {
  const devTools = await page.context().newCDPSession(page);
  await devTools.send("Emulation.setCPUThrottlingRate", { rate: 4 });
  if (network) {
    await devTools.send("Network.enable");
    await devTools.send("Network.emulateNetworkConditions", network);
  }
  return () => devTools.send("Emulation.setCPUThrottlingRate", { rate: 1 });
}

/** From now until something is on the page. */
export const timeUntil = (page, selector) =>
  page.evaluate(async (selector) => {
    const start = performance.now();
    while (!document.querySelector(selector))
      await new Promise((resolve) => setTimeout(resolve, 10));
    return performance.now() - start;
  }, selector);

/** From navigation to the frame after something appears. */
export async function timeVisit(page, address, selector) {
  await page.goto(address, { waitUntil: "commit" });
  return page.evaluate(async (selector) => {
    while (!document.querySelector(selector)) await new Promise(requestAnimationFrame);
    await new Promise((resolve) => setTimeout(resolve));
    return performance.now();
  }, selector);
}

/** Taps "Sample party" and then its HP, and gives the time since navigation at which damage can be typed. */
export const timeFirstDamage = (page) =>
  page.evaluate(async () => {
    const shown = async (selector) => {
      while (!document.querySelector(selector)) await new Promise(requestAnimationFrame);
      return document.querySelector(selector);
    };
    [...document.querySelectorAll("button")].find((it) => it.innerText === "Sample party").click();
    (await shown(".member button.hp")).click();
    await shown("dialog[open] input");
    return performance.now();
  });

/** From a click to the frame after the page changes. The selectors take turns. */
export const timeTaps = (page, selectors, count, pause = 100) =>
  page.evaluate(
    async ([selectors, count, pause]) => {
      const times = [];
      for (let tap = 0; tap < count; tap++) {
        const button = document.querySelector(selectors[tap % selectors.length]);
        const start = performance.now();
        await new Promise((resolve) => {
          const observer = new MutationObserver(() => {
            observer.disconnect();
            if (pause) requestAnimationFrame(() => setTimeout(resolve));
            else setTimeout(resolve);
          });
          observer.observe(document.body, { childList: true, subtree: true, characterData: true });
          button.click();
        });
        times.push(performance.now() - start);
        if (pause) await new Promise((resolve) => setTimeout(resolve, pause));
      }
      return times;
    },
    [selectors, count, pause],
  );

/** From an input event until the page is patched and laid out, for each text in turn. */
export const timeTyping = (page, selector, texts) =>
  page.evaluate(
    async ([selector, texts]) => {
      const times = [];
      for (const text of texts) {
        const field = document.querySelector(selector);
        const start = performance.now();
        field.value = text;
        field.dispatchEvent(new Event("input", { bubbles: true }));
        await new Promise((resolve) => {
          const channel = new MessageChannel();
          channel.port1.onmessage = resolve;
          channel.port2.postMessage(null);
        });
        document.body.getBoundingClientRect();
        times.push(performance.now() - start);
        await new Promise((resolve) => setTimeout(resolve, 100));
      }
      return times;
    },
    [selector, texts],
  );
