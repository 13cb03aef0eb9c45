// The app loads by area. These tests hold areas back, spoil them, and weigh them.
import { readdir, readFile } from "node:fs/promises";
import { gzipSync } from "node:zlib";
import { DIST, drive, expect, test } from "./harness.js";

test.use({ serviceWorkers: "block" });

/** Gzipped kB, in the order in which they load. */
const BUDGETS = {
  tools: 155,
  play: 720,
  characters: 385,
  fight: 130,
  downtime: 75,
  reference: 160,
  sharing: 95,
  table: 120,
  importing: 380,
  questions: 65,
};
const AREAS = Object.keys(BUDGETS);

const areaOf = (file) => /^app-\w+-(\w+)\.wasm$/.exec(file)?.[1];
const kB = async (file) => gzipSync(await readFile(new URL(file, DIST)), { level: 9 }).length / 1e3;

/** Lets only these areas through, until the function that it returns is called. */
function serveOnly(site, ...areas) {
  let release;
  const released = new Promise((resolve) => (release = resolve));
  const isHeld = (file) => areaOf(file) && !areas.includes(areaOf(file));
  site.rewrite = (file, body) => (isHeld(file) ? released.then(() => body) : body);
  return release;
}

function spoil(site, area) {
  site.rewrite = (file, body) => (areaOf(file) === area ? "rubbish" : body);
  return () => (site.rewrite = (file, body) => body);
}

/** Returns a function that weighs what has arrived from then on. */
function weighing(page, site) {
  const files = new Set();
  page.on("response", (it) => files.add(it.url().slice(site.url.length) || "index.html"));
  return async () => (await Promise.all([...files].map(kB))).reduce((sum, size) => sum + size);
}

test("every area is within its budget", async () => {
  const files = (await readdir(DIST)).filter(areaOf);
  expect(files.map(areaOf).sort()).toEqual(AREAS.toSorted());
  for (const file of files) expect(await kB(file), file).toBeLessThan(BUDGETS[areaOf(file)]);
  const forecaster = (await readdir(DIST)).find((file) => /^forecaster.*wasm$/.test(file));
  expect(await kB(forecaster)).toBeLessThan(1100);
});

test("the first 180 kB answer for the five tools", async ({ app, page, site }) => {
  serveOnly(site, "tools");
  const weight = weighing(page, site);
  for (const [route, answer] of [
    ["encumbrance?rules=broken&str=10&lb=120", "Heavily encumbered"],
    ["falling?rules=hard-roads&ft=120&hp=45", "88.3%"],
    ["suffocation?rules=hard-roads&con=15", "30 rounds"],
    ["travel?rules=hard-roads&pace=fast&days=3", "90 miles"],
    ["challenge?target=8&dc=12&bonus=3", "30.6%"],
  ]) {
    await app.open(route);
    await expect(app.result, route).toContainText(answer);
  }

  expect(await weight()).toBeLessThan(180);
});

test("damage can be typed on the sample party after 900 kB", async ({ app, page, site }) => {
  const release = serveOnly(site, "tools", "play");
  // The spells and monsters follow in the background, and this shows that nothing waits for them.
  await page.route(/\.txt$/, (route) => route.abort());
  const weight = weighing(page, site);
  await app.sampleParty();
  await app.tap(/^28\//);
  await app.type("Amount", 5);
  await app.tap("Damage");
  await expect(app.member("Brakka")).toContainText("23/28");
  expect(await weight()).toBeLessThan(900);

  await page.reload();
  await expect(app.member("Brakka")).toContainText("23/28");
  release();
});

test("a styled shell shows before any wasm has arrived", async ({ page, site }) => {
  serveOnly(site);
  await page.goto(site.url, { waitUntil: "commit" });
  await expect(page.getByRole("main")).toHaveText("Setting the table…");
  await expect(page.getByRole("navigation")).toHaveCSS("position", "fixed");
});

test("an early tap is carried out when its area arrives", async ({ app, site }) => {
  const release = serveOnly(site, "tools");
  await app.open("party");
  await app.tap("Sample party");
  await expect(app.report).toContainText("still loading");
  release();
  await expect(app.member("Brakka")).toBeVisible();
});

test("an early tap on a tool is carried out by the whole tool", async ({ app, site }) => {
  const release = serveOnly(site, "tools");
  await app.open("challenge?target=8&dc=12&bonus=3");
  await app.tap("Start now");
  await expect(app.report).toContainText("still loading");
  release();
  await expect(app.result).toContainText("0 to 0");
});

test("typing in a sheet or a tool goes on as the rest arrives", async ({ app, page, site }) => {
  let release = serveOnly(site, "tools", "play", "characters");
  await app.open("party");
  await app.tap("Add a character");
  await app.type("Name", "Od");
  release();
  await page.waitForResponse(/sharing/);
  await page.keyboard.type("a");
  await expect(app.sheet.getByRole("textbox", { name: "Name", exact: true })).toHaveValue("Oda");
  await app.tap("Close");

  release = serveOnly(site, "tools");
  await page.reload();
  await app.tap("Sample party");
  await app.open("falling");
  await app.type("Height (ft)", 12);
  release();
  await page.waitForResponse(/sharing/);
  await page.keyboard.type("0");
  await expect(app.result).toContainText("12d8");
  expect(await app.saves(), "a tap is dropped on leaving its screen").toEqual([]);
});

test("an address loads its own area before the others", async ({ page, site }) => {
  const release = serveOnly(site, "tools");
  const asked = [];
  page.on("request", (it) => asked.push(areaOf(it.url().slice(site.url.length))));
  await page.goto(`${site.url}#/rulebook`);
  await expect(page.getByRole("main")).toHaveText("Setting the table…");
  release();
  await expect(page.locator("h1")).toBeFocused();
  await expect(page).toHaveTitle(/^Rulebook/);
  await expect
    .poll(() => asked.filter(Boolean))
    .toEqual(["tools", "play", "characters", "reference", "fight", "downtime", "sharing", "table"]);
});

test("an area that fails can be tried again, and the others work", async ({ app, page, site }) => {
  const mend = spoil(site, "fight");
  await app.sampleParty();
  await app.open("flanking");
  await expect(page.getByRole("alert")).toContainText("did not load");
  await app.open("rulebook");
  await expect(page.getByRole("button", { name: /^Hard Roads/ })).toBeVisible();
  await app.open("flanking");
  await expect(page.getByRole("alert")).toContainText("did not load");
  mend();
  await app.tap("Try again");
  await expect(app.result).toBeVisible();
});

test("until a stored campaign can be read, nothing is written", async ({ app, page, site }) => {
  await app.sampleParty();
  await expect(app.member("Brakka")).toBeVisible();
  const before = await app.saves();
  const mend = spoil(site, "play");
  await page.reload();
  await expect(page.getByRole("alert").first()).toContainText("Not all of Houserules has loaded");
  await expect(page.getByRole("button", { name: "Sample party" })).toBeHidden();
  await app.open("falling?rules=hard-roads&ft=120&hp=45");
  await expect(app.result).toContainText("88.3%");
  expect(await app.saves()).toEqual(before);

  await app.open("party");
  await expect(page.getByRole("button", { name: "Try again" })).toBeVisible();
  mend();
  await app.tap("Try again");
  await expect(app.member("Brakka")).toBeVisible();
  await expect(page.getByRole("alert")).toBeHidden();
});

test("a first party made in two tabs at once is one campaign", async ({ app, site, context }) => {
  const release = serveOnly(site, "tools");
  const other = drive(await context.newPage(), site);
  await other.open("party");
  await other.tap("Add a character");
  await expect(other.report).toContainText("still loading");
  await app.open("party");
  await app.tap("Sample party");
  release();
  await expect(app.member("Brakka")).toBeVisible();
  await other.type("Name", "Oda");
  await other.tap("Save");
  await expect(other.member("Oda")).toBeVisible();
  await expect(app.member("Oda")).toBeVisible();
  expect(await app.saves()).toHaveLength(1);
});

test("the live table may arrive before a stored campaign is open", async ({ app, page, site }) => {
  await app.sampleParty();
  await app.open("live");
  // Opening waits three seconds for a mirror that does not answer.
  await page.addInitScript(() => (indexedDB.open = () => ({ addEventListener() {} })));
  await page.goto("about:blank");
  await page.goto(`${site.url}#/live`);
  await expect(page.getByRole("button", { name: "Go live" })).toBeVisible();
});
