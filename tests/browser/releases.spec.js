// An update from each release, as it was built, with a campaign in play.
import { execFileSync } from "node:child_process";
import { mkdirSync } from "node:fs";
import { fileURLToPath, pathToFileURL } from "node:url";
import { DIST, expect, test } from "./harness.js";

const RELEASE = fileURLToPath(new URL("../fixtures/release-1.tar.gz", import.meta.url));

const versions = async (app) => (await app.saves()).map(([, save]) => JSON.parse(save).version);

test("a fight begun in the first release goes on after the update, offline", async ({ app, site }, {
  outputDir,
}) => {
  mkdirSync(outputDir, { recursive: true });
  execFileSync("tar", ["-xzf", RELEASE, "-C", outputDir]);
  await updateFrom(outputDir, 1, app, site);
});

test("so does one begun in the second", async ({ app, site }) => {
  test.skip(!process.env.RELEASE_2, "`./dev bench` builds that release, and runs this.");
  await updateFrom(process.env.RELEASE_2, 2, app, site);
});

async function updateFrom(folder, format, app, site) {
  const { page } = app;
  site.folder = pathToFileURL(`${folder}/`);
  await app.sampleParty();
  await app.wound(28, 9);
  await app.open("encounter");
  await app.tap(/^Add/);
  await app.sheet.getByRole("textbox").first().fill("2 goblins");
  await app.tap(/^Goblin Warrior/);
  await app.tap("Done");
  await app.tap("Roll initiative");
  await app.cached();
  expect(await versions(app)).toEqual([format]);
  await expect(page.locator(".place .count")).toHaveCount(5);
  const order = await page.locator(".place .count").allTextContents();

  site.folder = DIST;
  await page.reload();
  await Promise.all([
    page.waitForEvent("load"),
    page.getByRole("button", { name: "Update now" }).click(),
  ]);
  await expect(page.locator(".place .count")).toHaveText(order);
  site.stop();
  await app.tap(/^Next:/);
  expect(await versions(app)).toEqual([3]);

  await page.reload();
  await app.open("party");
  await expect(app.member("Brakka")).toContainText("19/28");
  await app.open("journal");
  await expect(page.getByRole("main")).toContainText("Added the sample party");
  await app.open("settings");
  await app.tap(/^Restore Before the app was updated/);
  await app.open("party");
  await expect(app.member("Brakka")).toContainText("19/28");
}
