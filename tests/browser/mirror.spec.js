// localStorage and its mirror in IndexedDB, when either is behind, damaged, full or failing.
// These need the real stores or the screen. `tests/engine/stores` has the policy, fault by fault.
import { chromium } from "@playwright/test";
import { drive, expect, test } from "./harness.js";

const alerts = (page) => page.getByRole("alert");
const campaigns = (app) => app.member("Campaigns").first();

/** Waits until the mirror has Brakka at `hp`. */
const mirrored = (page, hp) =>
  expect
    .poll(() =>
      page.evaluate(async () => {
        const answer = (request) =>
          new Promise((resolve) =>
            request.addEventListener("success", () => resolve(request.result)),
          );
        const database = await answer(indexedDB.open("houserules"));
        const rows = await answer(database.transaction("mirror").objectStore("mirror").getAll());
        database.close();
        const saves = rows.filter(({ key }) => /^houserules:campaign:\d+$/.test(key));
        return saves.map(({ text }) => JSON.parse(text).campaign.characters[0].hp);
      }),
    )
    .toContain(hp);

const setStorage = (page, entries) =>
  page.evaluate((kept) => {
    localStorage.clear();
    for (const [key, text] of kept) localStorage.setItem(key, text);
  }, entries);

const fillStorage = (page) =>
  page.evaluate(async () => {
    // Undo steps would make way, and are written a moment after each change.
    await new Promise((resolve) => setTimeout(resolve, 300));
    for (const key of Object.keys(localStorage)) {
      if (key.startsWith("houserules:undo:")) localStorage.removeItem(key);
    }
    for (let size = 1 << 22; size > 0; size >>= 1) {
      try {
        localStorage.setItem(`other ${size}`, "x".repeat(size));
      } catch {
        // The next, smaller piece may fit.
      }
    }
  });

/** Leaves Brakka at 23 HP in both stores, and returns what localStorage held at 28. */
async function playOn(app) {
  await app.sampleParty();
  await expect(app.member("Brakka")).toBeVisible();
  const before = await app.saves();
  await app.wound(28, 2);
  await app.wound(26, 3);
  await mirrored(app.page, 23);
  return before;
}

/** Keeps IndexedDB from answering until the page's `answer` is called. */
const holdMirror = () => {
  const allowed = new Promise((resolve) => (window.answer = resolve));
  Object.defineProperty(IDBOpenDBRequest.prototype, "onsuccess", {
    set(react) {
      this.addEventListener("success", () => allowed.then(react));
    },
  });
};

const breakMirror = () => {
  IDBObjectStore.prototype.put = () => {
    throw new DOMException("No room", "QuotaExceededError");
  };
};

test("a browser that is killed loses no play", async ({ site, launchOptions, viewport }, info) => {
  const start = async () => {
    const options = { ...launchOptions, viewport };
    const context = await chromium.launchPersistentContext(info.outputPath("profile"), options);
    const app = drive(context.pages()[0], site);
    await app.open("party");
    return [context, app];
  };
  let [context, app] = await start();
  await app.tap("Sample party");
  // First with nothing on disk, and then with an older save there.
  for (const hp of [28, 23]) {
    await app.wound(hp, 5);
    await mirrored(app.page, hp - 5);
    const session = await context.browser().newBrowserCDPSession();
    const { processInfo } = await session.send("SystemInfo.getProcessInfo");
    const closed = context.waitForEvent("close");
    // Playwright gives the browser a process group of its own.
    process.kill(-processInfo.find(({ type }) => type === "browser").id, "SIGKILL");
    await closed;
    [context, app] = await start();
    await expect(app.member("Brakka")).toContainText(`${hp - 5}/28`);
    await context.close();
    [context, app] = await start();
  }
  expect(await app.saves()).toHaveLength(1);
  await context.close();
});

test("the mirror's newer save wins, and the older one is a restore point", async ({
  app,
  page,
}) => {
  await setStorage(page, await playOn(app));
  await page.reload();
  await expect(app.member("Brakka")).toContainText("23/28");
  await app.open("settings");
  await app.tap(/^Restore Before a recovery/);
  await app.open("party");
  await expect(app.member("Brakka")).toContainText("28/28");
});

test("a late mirror still wins, and play in the meantime is kept as a copy", async ({
  app,
  page,
}) => {
  await setStorage(page, await playOn(app));
  await page.addInitScript(holdMirror);
  await page.reload();
  await expect(alerts(page)).toContainText("not answering");
  await app.wound(28, 1);
  await page.evaluate(() => window.answer());
  await expect(app.member("Brakka")).toContainText("23/28");
  await expect(alerts(page)).toHaveText([/two copies of a campaign disagreed/]);
  await mirrored(page, 23);
  await mirrored(page, 27);
  await app.open("settings");
  await expect(campaigns(app)).toContainText("Demo (copy)");
});

test("a closed connection is opened again", async ({ app, page }) => {
  await playOn(app);
  await page.evaluate(() => {
    const { transaction } = IDBDatabase.prototype;
    IDBDatabase.prototype.transaction = function (name, mode) {
      if (mode === "readwrite") {
        IDBDatabase.prototype.transaction = transaction;
        this.close();
      }
      return transaction.call(this, name, mode);
    };
  });
  await app.wound(23, 1);
  await mirrored(page, 22);
  await expect(alerts(page)).toHaveCount(0);
});

test("a damaged save gives way to its mirror, and can still be downloaded", async ({
  app,
  page,
}) => {
  await playOn(app);
  const [[key, save]] = await app.saves();
  await setStorage(page, [[key, save.slice(0, 900)]]);
  await page.reload();
  await expect(app.member("Brakka")).toContainText("23/28");
  await app.open("settings");
  const download = campaigns(app).getByRole("button", { name: "Download" });
  expect(await app.download(download)).toBe(save.slice(0, 900));
});

test("asking to erase a save that was damaged just now brings back its mirror", async ({
  app,
  page,
}) => {
  await playOn(app);
  const [[key]] = await app.saves();
  await app.open("settings");
  await app.tap("New campaign");
  await page.evaluate((key) => localStorage.setItem(key, "{"), key);
  await app.tap("Metric");
  await app.tap("Erase it");
  await expect(app.sheet).toContainText("Nothing to erase");
  await expect(campaigns(app)).toContainText("4 characters");
});

test("with localStorage full, play reaches other tabs, outlasts a reload and moves back in", async ({
  app,
  page,
  context,
  site,
}) => {
  await playOn(app);
  await fillStorage(page);
  await app.wound(23, 1);
  await expect(alerts(page)).toContainText(/storage is full.*Play is saved/);
  const other = drive(await context.newPage(), site);
  await other.open("party");
  await other.wound(22, 1);
  await expect(app.member("Brakka")).toContainText("21/28");
  await mirrored(page, 21);
  await other.page.close();
  await page.reload();
  await expect(app.member("Brakka")).toContainText("21/28");

  await page.evaluate(() => localStorage.removeItem(`other ${1 << 22}`));
  await expect(alerts(page)).toHaveCount(0);
  expect((await app.saves()).map(([, it]) => JSON.parse(it).campaign.characters[0].hp)).toEqual([
    21,
  ]);
});

test("with both stores failing, it says that nothing is saved, and exports", async ({
  app,
  page,
}) => {
  await playOn(app);
  await fillStorage(page);
  await page.evaluate(breakMirror);
  await app.wound(23, 1);
  await expect(alerts(page)).toContainText("Not saved");
  const file = await app.download(page.getByRole("button", { name: "Export" }));
  expect(JSON.parse(file).campaign.characters[0].hp).toBe(22);
});

test("a failure page also exports what only the mirror has", async ({ app, page }) => {
  await setStorage(page, await playOn(app));
  await page.addInitScript(() => delete WebAssembly.compile);
  await page.reload();
  const file = await app.download(page.getByRole("link", { name: /second copy/ }));
  expect(JSON.parse(file).campaign.characters[0].hp).toBe(23);
});

test("a failure page exports play that neither store would take", async ({ app, page }) => {
  await playOn(app);
  await fillStorage(page);
  await page.evaluate(breakMirror);
  await app.wound(23, 1);
  await expect(alerts(page)).toContainText("Not saved");
  await page.evaluate(() => reportError(new WebAssembly.RuntimeError("unreachable")));
  const link = page.getByRole("link", { name: "Export Demo", exact: true });
  expect(JSON.parse(await app.download(link)).campaign.characters[0].hp).toBe(22);
});
