// localStorage, as a store that takes every write. What does not fit waits in memory, where
// `mirror.js` and the other tabs get it from, and moves in as soon as there is room.

// eslint-disable-next-line no-unused-vars -- The other scripts and `src/browser/storage.rs` use it.
const saves = (() => {
  // `src/exchange/library.rs` names the keys.
  const CHUNK = ":journal:";
  const PROBE = "houserules-probe";
  const BLOCKED = "This browser is blocking storage.";
  const FULL = "This browser's storage is full: erase a deleted campaign, or trim a journal.";
  /** What makes way when room is short, first to last. The mirror still has it. */
  const SPARE = ["houserules:undo:", "houserules:point:"];
  /** @type {(key: string) => number} A key makes way for any of a higher rank. */
  const rank = (key) => [...SPARE, ""].findIndex((prefix) => key.startsWith(prefix));
  /** @type {(key: string) => boolean} */
  const isSpare = (key) => rank(key) < SPARE.length;
  /** @type {(save?: string | null) => number} */
  const revision = (save) => Number(/"revision":(\d+)/.exec(save ?? "")?.[1]);

  /** @type {Map<string, string>} */
  const waiting = new Map();
  /** @type {Set<string>} By this tab, since its last commit. */
  const changed = new Set();
  /** @type {BroadcastChannel | undefined} */
  let otherTabs;
  /** @type {Storage | undefined} */
  let local;
  try {
    otherTabs = new BroadcastChannel("houserules");
    local = localStorage;
  } catch {
    // Storage is blocked, so everything waits.
  }

  /** @type {(key: string) => string | undefined} */
  const stored = (key) => local?.getItem(key) ?? undefined;
  /** @type {(key: string) => string | undefined} */
  const get = (key) => waiting.get(key) ?? stored(key);
  /** @type {(keys: string[], read: typeof get) => number} */
  const size = (keys, read) =>
    keys.reduce((sum, it) => sum + (read(it)?.concat(it).length ?? 0), 0);

  /** @type {(key: string, text?: string) => boolean} */
  const put = (key, text = "") => {
    try {
      local?.setItem(key, text);
      waiting.delete(key);
      return true;
    } catch {
      return false;
    }
  };
  /** @type {(characters: number) => boolean} */
  const hasRoom = (characters) => {
    const fits = characters <= 0 || put(PROBE, " ".repeat(characters));
    local?.removeItem(PROBE);
    return fits;
  };

  /** @type {(key: string) => void} Moves a key in, after its chunks and only with all of them. */
  const moveIn = (key) => {
    const keys = [...waiting.keys()].filter((other) => other.startsWith(key + CHUNK));
    if (!local || (keys.length === 0 && put(key, get(key)))) return;
    if (waiting.has(key)) keys.push(key);
    const growth = size(keys, get) - size(keys, stored);
    if (!hasRoom(growth)) {
      // No more ranks make way than it takes, and none if that would not be enough.
      const present = Object.keys(local);
      const leaving = SPARE.slice(0, rank(key))
        .map((_, last) => present.filter((other) => rank(other) <= last))
        .find((spare) => hasRoom(growth - size(spare, stored)));
      if (!leaving) return;
      for (const spare of leaving) {
        waiting.set(spare, get(spare) ?? "");
        local.removeItem(spare);
      }
    }
    for (const each of keys) put(each, get(each));
  };

  /** @returns {void} */
  const commit = () => {
    new Set([...waiting.keys()].map((key) => key.split(CHUNK)[0])).forEach(moveIn);
    const keys = [...changed];
    changed.clear();
    const news = keys.filter((key) => waiting.has(key) || !get(key)).map((key) => [key, get(key)]);
    if (news.length > 0) otherTabs?.postMessage(news);
    if (keys.length > 0) dispatchEvent(new CustomEvent("houserules-stored", { detail: keys }));
  };
  /** @type {(key: string) => void} */
  const note = (key) => {
    if (changed.size === 0) queueMicrotask(commit);
    changed.add(key);
  };

  // News comes by two roads, and in any order, so a save never gives way to a lower revision.
  addEventListener("storage", ({ key, newValue }) => {
    dispatchEvent(new Event("houserules-company"));
    if (key && newValue && !(revision(newValue) < revision(waiting.get(key)))) waiting.delete(key);
    dispatchEvent(new Event("houserules-changed"));
  });
  otherTabs?.addEventListener("message", ({ data }) => {
    dispatchEvent(new Event("houserules-company"));
    if (data === "hello") return otherTabs?.postMessage([...waiting]);
    for (const [key, text] of data) {
      if (!text) waiting.delete(key);
      else if (!(revision(text) < revision(get(key)))) waiting.set(key, text);
    }
    dispatchEvent(new Event("houserules-changed"));
  });
  otherTabs?.postMessage("hello");

  return {
    get,
    revision,
    commit,
    /** @type {(key: string) => boolean} */
    isSave: (key) => /^houserules:campaign:\d+$/.test(key),
    /** @type {() => string[]} */
    keys: () => [...new Set([...Object.keys(local ?? {}), ...waiting.keys()])].sort(),
    /** @type {() => string} Why anything that cannot be spared is waiting, if it is. */
    refusal: () => (!local ? BLOCKED : [...waiting.keys()].every(isSpare) ? "" : FULL),
    /** @type {(key: string, text: string) => void} */
    set(key, text) {
      waiting.set(key, text);
      if (!key.includes(CHUNK)) moveIn(key);
      note(key);
    },
    /** @type {(key: string) => void} */
    delete(key) {
      waiting.delete(key);
      local?.removeItem(key);
      note(key);
    },
  };
})();
