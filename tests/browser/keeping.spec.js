import { drive, expect, fixture, test } from "./harness.js";

test("a deleted campaign stays deleted after a reload, until it is brought back", async ({
  app,
  page,
}) => {
  await app.sampleParty();
  await app.open("settings");
  await app.tap("Delete Demo");
  await page.reload();
  await expect(app.member("Campaigns").first()).toContainText("0 characters");
  expect(await app.saves()).toEqual([]);
  await app.tap("Bring back Demo");
  await expect(app.member("Campaigns").first()).toContainText("4 characters");
});

test("a wiped browser's welcome restores a file, and asks for no backup", async ({ app, page }) => {
  const save = { ...JSON.parse(await fixture("format-1.json")), revision: 2 ** 50 - 1 };
  await app.open("party");
  const buffer = Buffer.from(JSON.stringify(save));
  await page
    .getByLabel("Restore a backup")
    .setInputFiles({ name: "a.json", mimeType: "application/json", buffer });
  await expect(app.report).toContainText("Opened");
  await page.reload();
  await expect(app.member("Brakka")).toBeVisible();
  await expect(page.getByRole("alert")).toHaveCount(0);
});

test("a restore point is kept during play, and outlives a deletion", async ({ app, page }) => {
  await page.clock.install();
  await app.sampleParty();
  await app.press(page.getByRole("link", { name: /^Brakka/ }));
  for (let pair = 0; pair < 20; pair++) {
    await app.tap("Add a level of exhaustion");
    await app.tap("Remove a level of exhaustion");
  }
  await page.clock.fastForward(30_000);
  await app.open("settings");
  await app.tap("Delete Demo");
  await page.reload();
  await app.tap("Bring back Demo");
  await app.tap(/^Restore \d/);
  await expect(app.report).toContainText("Demo (restored)");
});

test("the security policy stops a script that is not the app's", async ({ app, page }) => {
  await app.open("party");
  const directive = await page.evaluate(
    () =>
      new Promise((resolve) => {
        document.addEventListener("securitypolicyviolation", (it) =>
          resolve(it.effectiveDirective),
        );
        document.body.insertAdjacentHTML("beforeend", '<b onclick="document.title=1"></b>');
        document.body.lastChild.click();
      }),
  );
  expect(directive).toBe("script-src-attr");
});

test("the one-file build keeps a campaign, has its monsters and scans", async ({ page }) => {
  const app = drive(page, { url: new URL("../../dist/houserules.html", import.meta.url).href });
  await app.sampleParty();
  await page.reload();
  await expect(app.member("Brakka")).toBeVisible();
  await app.open("rules?q=aboleth");
  await expect(page.getByRole("main")).toContainText("Aboleth");
  await app.open("share?who=rules");
  const buffer = await page.getByRole("img", { name: /^QR code/ }).screenshot();
  await app.open("share");
  await app.tap("Scan a code");
  await page
    .getByLabel("Use a picture")
    .setInputFiles({ name: "a.png", mimeType: "image/png", buffer });
  await expect(page.locator("h1")).toHaveText("A table's rules");
});
