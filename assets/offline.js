// Installs the service worker, tells the app when a new version is waiting, and switches to it.

// eslint-disable-next-line no-unused-vars -- `rescue.js` and `src/browser/mod.rs` use it.
const updates = (() => {
  const PATIENCE_MS = 10_000;
  /** @type {ServiceWorkerRegistration | undefined} */
  let registration;
  let isWanted = false;

  /** @returns {void} */
  const offer = () => {
    registration?.installing?.addEventListener("statechange", offer);
    if (isWanted) registration?.waiting?.postMessage("take-over");
    else if (registration?.waiting && navigator.serviceWorker.controller) {
      dispatchEvent(new Event("houserules-update-ready"));
    }
  };

  /** @returns {Promise<void>} */
  const look = async () => {
    try {
      registration = await navigator.serviceWorker.register("service-worker.js");
      registration.addEventListener("updatefound", offer);
      offer();
      await registration.update();
    } catch {
      // Plain http, blocked storage and a development build have no worker, and the host may be down.
    }
  };
  // The browser's own check comes late, and never in an installed app that stays open for weeks.
  addEventListener("houserules-started", look);
  document.addEventListener("visibilitychange", () => registration && !document.hidden && look());

  /** @returns {Promise<void>} Lets any new version serve the next load. */
  const take = async () => {
    isWanted = true;
    await (registration?.waiting ? offer() : look());
    while (registration?.installing || registration?.waiting) {
      await new Promise((resolve) => setTimeout(resolve, 50));
    }
  };

  /** @returns {void} Only the tab that asked reloads. Any other may be in the middle of a game. */
  const reload = () => {
    const patience = new Promise((resolve) => setTimeout(resolve, PATIENCE_MS));
    Promise.race([take(), patience]).then(() => location.reload());
  };
  return { take, reload };
})();
