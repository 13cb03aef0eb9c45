/* global loader */
// Installs the service worker, tells the app whether it is ready for offline use and when a new
// version is waiting, and switches to that.

// eslint-disable-next-line no-unused-vars -- `rescue.js` and `src/browser/mod.rs` use it.
const updates = (() => {
  const PATIENCE_MS = 10_000;
  /** The wait before the next try doubles, since a bad deploy is downloaded anew each time. */
  const RETRY_MS = { first: 3000, longest: 120_000 };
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

  /** @returns {Promise<boolean>} Waits for a first worker, and asks whether it has every file. */
  const hasEveryFile = async () => {
    while (!registration?.active && (registration?.installing || registration?.waiting)) {
      await new Promise((resolve) => setTimeout(resolve, 50));
    }
    const worker = registration?.active;
    if (!worker) return false;
    const { port1, port2 } = new MessageChannel();
    worker.postMessage("check", [port2]);
    return new Promise((resolve) => {
      port1.onmessage = ({ data }) => resolve(data);
      // A worker that is stopped or replaced never answers.
      setTimeout(resolve, RETRY_MS.longest, false);
    });
  };

  /** @type {(state: "ready" | "incomplete" | "unavailable") => void} For `src/app/kit/offline.rs`. */
  const report = (state) =>
    void dispatchEvent(new CustomEvent("houserules-offline", { detail: state }));
  let [hasStarted, retry, wait] = [false, 0, RETRY_MS.first];

  /** @returns {Promise<void>} */
  const getReady = async () => {
    hasStarted = true;
    if (loader.file("tools").address.startsWith("data:")) {
      return report(location.protocol === "file:" ? "ready" : "unavailable");
    }
    if (!("serviceWorker" in navigator)) return report("unavailable");
    // A check for a new version may take long, and one that is installed need not wait for it.
    const looking = look();
    registration ??= await navigator.serviceWorker.getRegistration().catch(() => undefined);
    if (!registration?.active) await looking;
    const isReady = await hasEveryFile();
    report(isReady ? "ready" : "incomplete");
    clearTimeout(retry);
    if (!isReady) retry = setTimeout(getReady, wait);
    wait = isReady ? RETRY_MS.first : Math.min(wait * 2, RETRY_MS.longest);
  };
  addEventListener("houserules-started", getReady);
  addEventListener("houserules-not-loaded", getReady);
  addEventListener("online", () => hasStarted && getReady());
  // The browser's own check comes late, and never in an installed app that stays open for weeks.
  document.addEventListener("visibilitychange", () => hasStarted && !document.hidden && getReady());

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
