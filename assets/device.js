// The clipboard, the screen's wake lock and persistent storage. Plain http has none of them.
{
  /** @type {(name: string, detail: string) => boolean} */
  const reply = (name, detail) => dispatchEvent(new CustomEvent(name, { detail }));

  addEventListener("houserules-copy", async (event) => {
    try {
      await navigator.clipboard.writeText(/** @type {CustomEvent<string>} */ (event).detail);
      reply("houserules-copied", "yes");
    } catch {
      reply("houserules-copied", "");
    }
  });

  let staysAwake = false;
  /** @type {WakeLockSentinel | undefined} */
  let lock;
  /** @returns {Promise<void>} */
  const renewLock = async () => {
    try {
      await lock?.release();
      lock = staysAwake ? await navigator.wakeLock.request() : undefined;
      reply("houserules-awake", staysAwake ? "on" : "off");
    } catch {
      staysAwake = false;
      reply("houserules-awake", "refused");
    }
  };
  // One renewal at a time: of two that overlap, one's lock would be lost and never released.
  let renewed = Promise.resolve();
  /** @type {(wanted: boolean) => void} */
  const keepAwake = (wanted) => {
    staysAwake = wanted;
    renewed = renewed.then(renewLock);
  };
  addEventListener("houserules-keep-awake", (event) =>
    keepAwake(/** @type {CustomEvent<boolean>} */ (event).detail),
  );
  // The browser lets go of the lock whenever the page is hidden.
  document.addEventListener("visibilitychange", () => {
    if (staysAwake && !document.hidden) keepAwake(true);
  });
  // The lock ends with the screen that has its switch.
  addEventListener("hashchange", () => {
    if (staysAwake) keepAwake(false);
  });

  /** @type {(granted: boolean) => void} */
  const notePersistence = (granted) => void reply("houserules-persisted", granted ? "yes" : "");
  addEventListener("houserules-started", () => {
    navigator.storage?.persisted().then(notePersistence, () => undefined);
  });
  // Firefox puts the question to the user, so it waits until there is something to keep.
  addEventListener(
    "houserules-stored",
    () => navigator.storage?.persist().then(notePersistence, () => undefined),
    { once: true },
  );
}
