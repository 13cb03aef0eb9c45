// What the app fetches comes whole or not at all, and it says whether it has everything.
import { readdir } from "node:fs/promises";
import { DIST, drive, expect, test } from "./harness.js";

const READY = "Ready for offline use.";
const readiness = (page) => page.getByRole("group", { name: "Offline use" });
/** What is left still reads as a list of spells, or as a script. */
const cutAtALine = (body) => body.subarray(0, body.lastIndexOf("\n", body.length - 2) + 1);

function spoil(site, pattern, spoiled = cutAtALine) {
  site.rewrite = (file, body) => (pattern.test(file) ? spoiled(body) : body);
  return () => (site.rewrite = (file, body) => body);
}

test("all but the ways in have a hash in their names, and types that hosts compress", async () => {
  const isHashed = (file) => /-[0-9a-f]{16}(-\w+)?\.(js|wasm|txt)$/.test(file);
  expect((await readdir(DIST)).filter((file) => !isHashed(file)).sort()).toEqual([
    "houserules.html",
    "icons",
    "index.html",
    "manifest.webmanifest",
    "service-worker.js",
  ]);
});

test.describe("before anything is cached", () => {
  test.use({ serviceWorkers: "block" });

  for (const [pattern, words, again] of [
    [/^spells/, "spells have not loaded", "Try again"],
    [/^monsters/, "monsters have not loaded", "Try again"],
    [/^forecaster.*js$/, "did not load", "Run again"],
  ]) {
    test(`${pattern} cut at a line's end gives no forecast until it is whole`, async ({
      app,
      site,
    }) => {
      const mend = spoil(site, pattern);
      await app.open("forecast?foes=Rat&runs=10");
      await expect(app.result).toContainText(words);
      mend();
      await app.tap(again);
      await expect(app.result).toContainText("to win");
    });
  }

  for (const pattern of [/^scanner.*js$/, /^scanner.*wasm$/]) {
    test(`${pattern} cut short can be tried again`, async ({ app, site }) => {
      const mend = spoil(site, pattern);
      await app.open("share");
      await app.tap("Scan a code");
      await expect(app.sheet).toContainText("The scanner did not load");
      mend();
      await app.tap("Try again");
      await expect(app.sheet).toContainText("The camera is not available");
      await expect(app.sheet.getByRole("button", { name: "Try again" })).toBeHidden();
    });
  }

  test("glue that would run, but is not this build's, does not", async ({ page, site }) => {
    spoil(site, /^app.*js$/, (body) => `${body};document.title="another build"`);
    await page.goto(site.url);
    await expect(page.locator("h1")).toHaveText("Houserules hit a problem");
    await expect(page).toHaveTitle("Houserules");
  });
});

for (const pattern of [/^spells-2024/, /-play\.wasm$/, /-fight\.wasm$/, /^service-worker/]) {
  test(`a first visit that lost ${pattern} gets itself ready`, async ({ app, page, site }) => {
    const mend = spoil(site, pattern, (body) => body.subarray(0, body.length - 9));
    await page.goto(site.url);
    await expect(page.getByText(/Not ready for offline use|Not all of Houserules/)).toBeVisible();
    mend();
    await expect(readiness(page)).toHaveText(READY, { timeout: 30_000 });
    site.stop();
    await app.open("forecast?foes=Rat&runs=10");
    await expect(app.result).toContainText("to win");
    await page.reload();
    await expect(app.result).toContainText("to win");
  });
}

test("a cache that has been emptied is not called ready, and is filled again", async ({
  app,
  page,
  site,
}) => {
  await app.open("settings");
  await expect(readiness(page)).toHaveText(READY);
  await page.evaluate(async () => caches.delete((await caches.keys())[0]));
  const mend = spoil(site, /^monsters-2014/);
  await page.reload();
  await expect(readiness(page)).toContainText("Not ready");
  mend();
  await expect(readiness(page)).toHaveText(READY, { timeout: 30_000 });
  site.stop();
  await page.reload();
  await expect(readiness(page)).toHaveText(READY);
});

test("the one file is ready, and plain http says that it cannot be", async ({ app, page }) => {
  await drive(page, { url: new URL("houserules.html", DIST).href }).open("tools");
  await expect(readiness(page)).toHaveText(READY);
  await page.addInitScript(() => delete Navigator.prototype.serviceWorker);
  await app.open("tools");
  await expect(readiness(page)).toContainText("needs an HTTPS site");
});
