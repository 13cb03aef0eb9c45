/* global saves */
// Lets one tab write at a time.
//
// A lock alone is not enough: a browser hands writes to other tabs late, so the next holder could
// build on an old revision. Each tab therefore keeps a second lock, named after the last revision
// that it wrote, and a writer waits until it has seen every revision so named.

/** @type {(write: () => void) => Promise<void>} */
// eslint-disable-next-line no-unused-vars -- `mirror.js` and `src/browser/storage.rs` use it.
const inTurn = (() => {
  const WRITER = "houserules:writer";
  /** After this long, a silent tab is taken to be frozen. A conflict is then kept as a copy. */
  const PATIENCE_MS = 2000;
  const ANSWER_MS = 1000;
  const greeted = performance.now();
  /** @type {Set<string | undefined>} */
  const givenUp = new Set();
  /** @type {{ key: string, release: Promise<(() => void) | void> } | undefined} */
  let lastWrite;
  let queue = Promise.resolve();
  /** Every other tab answers the greeting of `saves.js`, and a new one sends its own. */
  let hasCompany = typeof BroadcastChannel === "undefined";
  /** @type {string | undefined} The last save that it wrote with nobody to tell. */
  let untold;
  /** @returns {boolean} A tab on its own needs no locks, which take a fifth of a tap's time. */
  const isAlone = () => !hasCompany && performance.now() > greeted + ANSWER_MS;

  /**
   * Gives a function that releases the lock, or nothing. Plain http has no locks.
   * @type {(name: string, options: LockOptions) => Promise<(() => void) | void>}
   */
  const hold = (name, options) =>
    new Promise((grant, refuse) => {
      navigator.locks.request(name, options, () => new Promise(grant)).catch(refuse);
    }).catch(() => undefined);

  /** @type {(lock: LockInfo) => boolean} */
  const isUnseen = ({ name }) => {
    const [, id, revision] = /^houserules:wrote:(\d+):(\d+)$/.exec(name ?? "") ?? [];
    const save = saves.get(`houserules:campaign:${id}`);
    return Boolean(id) && !givenUp.has(name) && (!save || saves.revision(save) < Number(revision));
  };

  /** @returns {Promise<void>} */
  const seeOthersWrites = async () => {
    const patience = AbortSignal.timeout(PATIENCE_MS);
    for (let lock; (lock = (await navigator.locks.query()).held?.find(isUnseen));) {
      if (patience.aborted) givenUp.add(lock.name);
      await new Promise((resolve) => setTimeout(resolve, 5));
    }
  };

  /** @type {(key?: string) => void} Names a save that was just written, or lets go of one that is gone. */
  const advertise = (key) => {
    if (!key && saves.get(lastWrite?.key ?? "")) return;
    lastWrite?.release.then((release) => release?.());
    const name = `${key?.replace("campaign", "wrote")}:${saves.revision(saves.get(key ?? ""))}`;
    lastWrite = key ? { key, release: hold(name, { mode: "shared" }) } : undefined;
  };
  addEventListener("houserules-changed", () => advertise());
  addEventListener("houserules-stored", (event) => {
    const keys = /** @type {CustomEvent<string[]>} */ (event).detail;
    const key = keys.filter((key) => saves.isSave(key) && saves.get(key)).pop();
    if (isAlone() && key) untold = key;
    else advertise(key);
  });
  addEventListener("houserules-company", () => {
    hasCompany = true;
    if (untold && saves.get(untold)) advertise(untold);
    untold = undefined;
  });

  /** @type {(write: () => void) => Promise<void>} */
  const take = async (write) => {
    if (isAlone()) return (write(), saves.commit());
    const release =
      (await hold(WRITER, { signal: AbortSignal.timeout(PATIENCE_MS) })) ??
      (await hold(WRITER, { steal: true }));
    try {
      if (release) await seeOthersWrites();
      write();
      saves.commit();
      await lastWrite?.release;
    } finally {
      release?.();
    }
  };

  // A tab asks for one turn at a time, so that its own backlog cannot use up its patience.
  return async (write) => {
    const turn = queue.then(() => take(write));
    queue = turn.catch(() => undefined);
    await turn;
  };
})();
