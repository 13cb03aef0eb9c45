import { drive, expect, fixture, test } from "./harness.js";

const FORMAT_1 = await fixture("format-1.json");

const exportButton = (page) => page.getByRole("button", { name: "Export" }).first();
const namesIn = (file) => JSON.parse(file).campaign.characters.map(({ profile }) => profile.name);
const SAMPLE_NAMES = ["Brakka", "Ilsabet", "Pim", "Vesh"];

/** Taps "Success" `times` times, as fast as the page will take it. */
const tapSuccess = (page, times) =>
  page.evaluate(async (times) => {
    for (let tap = 0; tap < times; tap++) {
      document.querySelector(".marks .primary").click();
      await new Promise((resolve) => setTimeout(resolve, 2));
    }
  }, times);

async function twoTabsOnAChallenge(app, context, site) {
  await app.open("challenge?target=50");
  await app.tap("Start now");
  await expect(app.result).toContainText("0 to 0");
  const other = drive(await context.newPage(), site);
  await other.page.goto(app.page.url());
  await expect(other.result).toContainText("0 to 0");
  return other;
}

test("an export restores as a copy, even after Windows has saved it again", async ({
  app,
  page,
}) => {
  await app.sampleParty();
  await app.open("settings");
  const file = await app.download(exportButton(page));
  const resaved = "\ufeff" + JSON.stringify(JSON.parse(file), null, 2).replaceAll("\n", "\r\n");
  await app.restore(Buffer.from(resaved, "utf16le"));
  await expect(app.report).toContainText("Opened “Demo (restored)”");
  expect((await app.saves()).map(([, save]) => namesIn(save))).toEqual([
    SAMPLE_NAMES,
    SAMPLE_NAMES,
  ]);
});

test("a file of format 1 opens, with its oldest journal entries", async ({ app, page }) => {
  await app.restore(FORMAT_1);
  await expect(app.report).toContainText("Opened");
  await app.open("journal");
  // 114 entries, 25 at a time.
  for (let more = 0; more < 4; more++) await app.tap("Show older entries");
  await expect(page.getByRole("main")).toContainText("Added the sample party");
});

test("a wrong file is refused by cause, and changes nothing", async ({ app, page }) => {
  await app.sampleParty();
  const before = await app.saves();
  const files = {
    "not a Houserules file": "name,hp\nPim,21",
    "cut short": FORMAT_1.slice(0, 900),
    "newer Houserules": '{"app":"houserules","version":4}',
    "hp: expected a whole number": FORMAT_1.replace(/"hp": \d+/, '"hp": "lots"'),
    "larger than 20 MB": Buffer.alloc(21 << 20),
  };
  for (const [cause, file] of Object.entries(files)) {
    await app.restore(file);
    await expect(page.getByRole("alert")).toContainText(cause);
  }
  expect(await app.saves()).toEqual(before);
});

for (const [kind, from, to] of [
  ["damaged", '"characters":[', '"characters":'],
  ["newer", '"version":3', '"version":4'],
]) {
  test(`a ${kind} save with no mirror is offered as a download, and never overwritten`, async ({
    app,
    page,
  }) => {
    await page.addInitScript(() => indexedDB.deleteDatabase("houserules"));
    await app.sampleParty();
    const [[key, save]] = await app.saves();
    const changed = save.replace(from, to);
    await page.evaluate(([key, text]) => localStorage.setItem(key, text), [key, changed]);
    await page.reload();
    await expect(page.getByRole("alert")).toContainText(kind);
    expect(await app.download(page.getByRole("button", { name: "Download it" }))).toBe(changed);
    await app.tap("Sample party");
    expect(await app.saves()).toHaveLength(2);
    expect(await app.saves()).toContainEqual([key, changed]);
  });
}

test("with storage blocked, play goes on under a warning and export works", async ({
  app,
  page,
}) => {
  await page.addInitScript(() => {
    for (const store of ["localStorage", "sessionStorage"]) {
      Object.defineProperty(window, store, {
        get() {
          throw new DOMException("denied", "SecurityError");
        },
      });
    }
  });
  await app.sampleParty();
  await app.wound(28, 5);
  await app.open("tools");
  await expect(page.getByRole("alert")).toContainText("blocking storage");
  expect(namesIn(await app.download(exportButton(page)))).toEqual(SAMPLE_NAMES);
});

test("two tabs tapping at once lose nothing", async ({ app, context, site }) => {
  const other = await twoTabsOnAChallenge(app, context, site);
  await Promise.all([tapSuccess(app.page, 24), tapSuccess(other.page, 24)]);
  for (const tab of [app, other])
    await expect(tab.result).toContainText("48 to 0", { timeout: 30_000 });
  expect(await app.saves()).toHaveLength(1);
});

test("without Web Locks, tabs still follow each other", async ({ app, context, site }) => {
  await context.addInitScript(() => delete Navigator.prototype.locks);
  const other = await twoTabsOnAChallenge(app, context, site);
  await app.tap("Success");
  await expect(other.result).toContainText("1 to 0");
  await other.tap("Failure");
  await expect(app.result).toContainText("1 to 1");
});

test("no tap waits for a deleted campaign, or for a tab that has panicked", async ({
  app,
  context,
  site,
}) => {
  // With endless patience, any such wait would never end.
  await context.addInitScript(() => {
    AbortSignal.timeout = () => new AbortController().signal;
    performance.now = () => 0;
  });
  await app.sampleParty();
  const other = drive(await context.newPage(), site);
  await other.open("settings");
  await other.tap("Metric");
  await app.open("settings");
  await app.tap("Delete Demo");
  await app.sampleParty();
  await expect(app.member("Brakka")).toBeVisible();

  await other.open("settings");
  await other.page.evaluate(() => {
    /* global stores */
    // In the middle of its turn.
    stores.waiting.delete = () => {
      throw new WebAssembly.RuntimeError("unreachable");
    };
  });
  await other.tap("Duplicate");
  await expect(other.page.locator("h1")).toHaveText("Houserules hit a problem");
  await app.wound(28, 5);
  await expect(app.member("Brakka")).toContainText("23/28");
});

test("a change from another tab cancels an open question", async ({ app, page, context, site }) => {
  await app.sampleParty();
  await app.realDice("Monsters and hazards");
  await app.open("falling");
  await app.tap("Pim");
  await app.tap(/^Apply/);
  await expect(app.sheet).toContainText("3d8");
  const other = drive(await context.newPage(), site);
  await other.open("settings");
  await other.tap("Metric");
  await expect(page.getByRole("alert")).toContainText("that roll was canceled");
  await expect(page.getByRole("button", { name: "Nothing to undo" })).toBeVisible();
});

test("an open display follows play into another campaign", async ({ app, context, site }) => {
  await app.sampleParty();
  const display = drive(await context.newPage(), site);
  await display.open("display");
  await expect(display.page.getByRole("main")).toContainText("Brakka");
  await app.open("settings");
  await app.tap("New campaign");
  await app.open("party");
  await app.tap("Add a character");
  await app.type("Name", "Oda");
  await app.tap("Save");
  await expect(display.page.getByRole("main")).toContainText("Oda");
  await app.open("settings");
  await app.tap("Open");
  await expect(display.page.getByRole("main")).toContainText("Brakka");
});

test("a tab that meets a newer format stops writing", async ({ app, page, context, site }) => {
  await app.sampleParty();
  const [[key, save]] = await app.saves();
  const newer = save.replace('"version":3', '"version":4');
  const other = await context.newPage();
  await other.goto(`${site.url}icons/icon.svg`);
  await other.evaluate(([key, text]) => localStorage.setItem(key, text), [key, newer]);
  await expect(page.getByRole("button", { name: "Reload" })).toBeVisible();
  await app.open("settings");
  await app.tap("Metric");
  await expect(app.report).toContainText("Reload to go on");
  expect(await app.saves()).toEqual([[key, newer]]);
});
