// Installs the service worker, and tells the app when a new version is waiting.
addEventListener("houserules-started", async () => {
  /** @type {ServiceWorkerRegistration} */
  let registration;
  try {
    registration = await navigator.serviceWorker.register("service-worker.js");
  } catch {
    // Plain http and blocked storage allow none. The app still works while online.
    return;
  }

  /** @returns {void} */
  const offerIfWaiting = () => {
    if (registration.waiting && navigator.serviceWorker.controller) {
      dispatchEvent(new Event("houserules-update-ready"));
    }
  };
  /** @returns {void} */
  const watchInstall = () =>
    registration.installing?.addEventListener("statechange", offerIfWaiting);
  offerIfWaiting();
  watchInstall();
  registration.addEventListener("updatefound", watchInstall);

  // The browser's own check comes late, and never in an installed app that stays open for weeks.
  /** @returns {void} */
  const lookForUpdate = () => {
    if (!document.hidden) registration.update().catch(() => undefined);
  };
  lookForUpdate();
  document.addEventListener("visibilitychange", lookForUpdate);

  // Only the tab that asked reloads. Any other may be in the middle of a game.
  addEventListener("houserules-update-accepted", () => {
    if (!registration.waiting) return location.reload();
    navigator.serviceWorker.addEventListener("controllerchange", () => location.reload());
    registration.waiting.postMessage("take-over");
  });
});
