// The wasm comes in two parts. These tests hold the second one back.
import { readFile } from "node:fs/promises";
import { gzipSync } from "node:zlib";
import { expect, test } from "./harness.js";

test.use({ serviceWorkers: "block" });

const isSecondPart = (file) => file.endsWith("-2.wasm");

/** Returns a function that lets the second part through. */
function holdBack(site) {
  let release;
  const released = new Promise((resolve) => (release = resolve));
  site.rewrite = (file, body) => (isSecondPart(file) ? released.then(() => body) : body);
  return release;
}

test("the first 200 kB answer for the five tools and the dice", async ({ app, page, site }) => {
  holdBack(site);
  const fetched = [];
  page.on("response", (response) => fetched.push(response.url().slice(site.url.length)));
  for (const [route, answer] of [
    ["encumbrance?rules=broken&str=10&lb=120", "Heavily encumbered"],
    ["falling?rules=hard-roads&ft=120&hp=45", "88.3%"],
    ["suffocation?rules=hard-roads&con=15", "30 rounds"],
    ["travel?rules=hard-roads&pace=fast&days=3", "90 miles"],
    ["challenge?target=8&dc=12&bonus=3", "30.6%"],
    ["dice?roll=2d8%2B10", "12–26"],
  ]) {
    await app.open(route);
    await expect(app.result, route).toContainText(answer);
  }
  await app.tap("Roll");
  await expect(app.result.getByRole("listitem")).toHaveCount(1);

  let bytes = 0;
  for (const file of fetched) {
    const content = await readFile(new URL(`../../dist/${file || "index.html"}`, import.meta.url));
    bytes += gzipSync(content).length;
  }
  expect(fetched.filter((file) => file.endsWith(".wasm"))).toHaveLength(1);
  expect(bytes).toBeLessThan(200_000);
});

test("a styled shell shows before any wasm has arrived", async ({ page, site }) => {
  site.rewrite = (file, body) => (file.endsWith(".wasm") ? new Promise(() => {}) : body);
  await page.goto(site.url, { waitUntil: "commit" });
  await expect(page.getByRole("main")).toHaveText("Setting the table…");
  await expect(page.getByRole("navigation")).toHaveCSS("position", "fixed");
});

test("an early tap is carried out when the rest arrives", async ({ app, site }) => {
  const release = holdBack(site);
  await app.sampleParty();
  await expect(app.report).toContainText("still loading");
  release();
  await expect(app.member("Brakka")).toBeVisible();
});

test("an early tap is dropped on leaving its screen, and typing is kept", async ({
  app,
  page,
  site,
}) => {
  const release = holdBack(site);
  await app.sampleParty();
  await app.open("falling");
  await app.type("Height (ft)", 12);
  release();
  await page.waitForResponse(/monsters/);
  await page.keyboard.type("0");
  await expect(app.result).toContainText("12d8");
  expect(await app.saves()).toEqual([]);
});

test("a screen in the second part appears when that arrives", async ({ page, site }) => {
  const release = holdBack(site);
  await page.goto(`${site.url}#/flanking`);
  await expect(page).toHaveTitle(/^Loading/);
  release();
  await expect(page.locator("h1")).toHaveText("Flanking");
  await expect(page).toHaveTitle(/^Flanking/);
});

test("without the second part the tools work, and the campaign is untouched", async ({
  app,
  page,
  site,
}) => {
  await app.sampleParty();
  await expect(app.member("Brakka")).toBeVisible();
  const before = await app.saves();
  site.rewrite = (file, body) => (isSecondPart(file) ? "rubbish" : body);
  await page.reload();
  await expect(page.getByRole("alert")).toContainText("Only the tools have loaded");
  await app.tap("Sample party");
  await app.open("dice?roll=3d6");
  await expect(app.result).toContainText("3–18");
  expect(await app.saves()).toEqual(before);

  site.rewrite = (file, body) => body;
  await Promise.all([page.waitForEvent("load"), page.getByText("Reload", { exact: true }).click()]);
  await app.open("party");
  await expect(app.member("Brakka")).toBeVisible();
});
