// New versions, bad deploys, and the pages that a failure leaves.
import { createHash } from "node:crypto";
import { readFile } from "node:fs/promises";
import { drive, expect, test } from "./harness.js";

const PAGE = await readFile(new URL("../../dist/index.html", import.meta.url), "utf8");
const NEXT_PAGE = PAGE.replace("<html", "<html data-new");

const hash = (text) => createHash("sha256").update(text).digest("base64");
const isNew = (page) => page.evaluate(() => document.documentElement.hasAttribute("data-new"));
const half = (body) => body.subarray(0, body.length >> 1);

/** The site as its next version would be built. */
function nextVersion(file, body) {
  if (file === "index.html") return NEXT_PAGE;
  if (file !== "service-worker.js") return body;
  return String(body)
    .replace('VERSION = "', 'VERSION = "next-')
    .replace(hash(PAGE), hash(NEXT_PAGE));
}

const reloadWith = (page, name) =>
  Promise.all([page.waitForEvent("load"), page.getByRole("button", { name }).click()]);

/** Has the browser try the host's worker, and says what became of it. */
const install = (page) =>
  page.evaluate(async () => {
    const worker = (await (await navigator.serviceWorker.ready).update()).installing;
    await new Promise((resolve) => worker.addEventListener("statechange", resolve));
    return worker.state;
  });

test("a new version waits to be asked for, and keeps the data", async ({
  app,
  page,
  site,
  context,
}) => {
  await app.sampleParty();
  await app.cached();
  await page.evaluate(() => caches.open("another app"));
  const other = drive(await context.newPage(), site);
  await other.open("party");

  site.rewrite = nextVersion;
  await page.reload();
  await expect(page.getByRole("alert")).toContainText("A new version is ready");
  expect(await isNew(page)).toBe(false);
  await reloadWith(page, "Update now");
  await expect(app.member("Brakka")).toBeVisible();
  expect([await isNew(page), await isNew(other.page)]).toEqual([true, false]);

  await other.page.close();
  await page.reload();
  await expect
    .poll(() => page.evaluate(() => caches.keys()))
    .toEqual(["another app", expect.stringContaining("next-")]);
});

const spoiling = (end, spoil) => (site) => {
  site.rewrite = (file, body) => (file.endsWith(end) ? spoil(body) : nextVersion(file, body));
};
const BAD_DEPLOYS = {
  "half a wasm file": spoiling("-tools.wasm", half),
  "index.html in a wasm file's place": spoiling("-play.wasm", () => NEXT_PAGE),
  "the old index.html": spoiling("index.html", () => PAGE),
  "wasm served as another type": (site) => {
    site.rewrite = nextVersion;
    site.types[".wasm"] = "application/octet-stream";
  },
};

for (const [name, deploy] of Object.entries(BAD_DEPLOYS)) {
  test(`a deploy with ${name} is not taken, until the host is mended`, async ({
    app,
    page,
    site,
  }) => {
    await app.sampleParty();
    await app.cached();
    deploy(site);
    expect(await install(page)).toBe("redundant");
    // With no tab open, a waiting version would take over.
    await page.goto("about:blank");
    await app.open("party");
    await expect(app.member("Brakka")).toBeVisible();
    expect(await isNew(page)).toBe(false);

    site.rewrite = nextVersion;
    site.types[".wasm"] = "application/wasm";
    await page.reload();
    await reloadWith(page, "Update now");
    await expect(app.member("Brakka")).toBeVisible();
    expect(await isNew(page)).toBe(true);
  });
}

/** Makes this version panic, but not the next. */
const breakEntropy = () => {
  const { getRandomValues } = Crypto.prototype;
  crypto.getRandomValues = (bytes) => {
    if (document.documentElement.hasAttribute("data-new"))
      return getRandomValues.call(crypto, bytes);
    throw new Error("no entropy");
  };
};

test("a version that cannot start gives way to the next one", async ({ app, page, site }) => {
  await app.sampleParty();
  await app.cached();
  await page.addInitScript(breakEntropy);
  await page.reload();
  await expect(page.locator("h1")).toHaveText("Houserules hit a problem");
  site.rewrite = nextVersion;
  await reloadWith(page, "Reload");
  await expect(app.member("Brakka")).toBeVisible();
});

const serving =
  (end, spoil) =>
  async ({ page, site }) => {
    site.rewrite = (file, body) => (file.endsWith(end) ? spoil(body) : body);
    await page.reload({ waitUntil: "commit" });
  };
const PROBLEM = "Houserules hit a problem";
// A custom section, so that the part still compiles and links.
const ofAnotherBuild = (body) => Buffer.concat([body, Buffer.from([0, 2, 1, 120])]);
const BREAKDOWNS = {
  "a panic in play": [
    PROBLEM,
    async ({ app, page }) => {
      await app.open("dice");
      await page.evaluate(breakEntropy);
      await app.tap("Roll");
    },
  ],
  "a panic at start-up": [
    PROBLEM,
    async ({ page }) => {
      await page.addInitScript(breakEntropy);
      await page.reload();
    },
  ],
  "half a script": [PROBLEM, serving(".js", half)],
  "half of the tools": [PROBLEM, serving("-tools.wasm", half)],
  "half an area": ["Not all of Houserules has loaded", serving("-play.wasm", half)],
  "another build's area": [
    "Not all of Houserules has loaded",
    serving("-play.wasm", ofAnotherBuild),
  ],
  "an area that never comes": [
    "slow to load",
    async ({ page, site }) => {
      await page.clock.install();
      await Promise.all([
        page.waitForRequest(/-play\.wasm/),
        serving("-play.wasm", () => new Promise(() => {}))({ page, site }),
      ]);
      await page.clock.fastForward(20_000);
    },
  ],
};

test.describe(() => {
  test.use({ serviceWorkers: "block" });
  for (const [name, [words, breakDown]] of Object.entries(BREAKDOWNS)) {
    test(`${name} leaves Reload and an export that restores`, async ({
      app,
      page,
      site,
      context,
    }) => {
      await app.sampleParty();
      await app.open("settings");
      await app.tap("Rename");
      await app.type("Name", 'The "Lost" Mine');
      await app.tap("Save");
      await breakDown({ app, page, site });
      await expect(page.getByText(words)).toBeVisible();
      await expect(page.getByRole("button", { name: "Reload" })).toBeVisible();
      const link = page.getByRole("link", { name: 'Export The "Lost" Mine', exact: true });
      const file = await app.download(link);

      // Chromium would have the next tab wait for a download that this one has begun.
      await page.close();
      site.rewrite = (file, body) => body;
      const mended = drive(await context.newPage(), site);
      await mended.restore(file);
      await expect(mended.member("Campaigns").first()).toContainText(
        /Mine \(restored\).*4 characters/,
      );
    });
  }
});
