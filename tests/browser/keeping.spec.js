import { drive, expect, test } from "./harness.js";

const restoreStorage = (page, entries) =>
  page.evaluate((kept) => {
    localStorage.clear();
    for (const [key, text] of kept) localStorage.setItem(key, text);
  }, entries);

test("what a killed browser lost from localStorage comes back from the mirror", async ({
  app,
  page,
}) => {
  await app.sampleParty();
  const flushed = await app.saves();
  await page.getByRole("link", { name: /^Brakka/ }).click();
  await app.tap("Add a level of exhaustion");
  const latest = await app.saves();
  // A kill leaves localStorage as it was at its last write to disk, if there was one.
  for (const onDisk of [flushed, []]) {
    await restoreStorage(page, onDisk);
    await page.reload();
    await expect(page.getByRole("main")).toContainText("Exhaustion 1");
    expect(await app.saves()).toEqual(latest);
  }
});

test("a deleted campaign stays deleted after a reload, until it is brought back", async ({
  app,
  page,
}) => {
  await app.sampleParty();
  await app.open("settings");
  await app.tap("Delete My campaign");
  await page.reload();
  await expect(app.member("Campaigns").first()).toContainText("0 characters");
  expect(await app.saves()).toEqual([]);
  await app.tap("Bring back My campaign");
  await expect(app.member("Campaigns").first()).toContainText("4 characters");
});

test("a restore point is kept during play", async ({ app, page }) => {
  await page.clock.install();
  await app.sampleParty();
  await page.getByRole("link", { name: /^Brakka/ }).click();
  for (let pair = 0; pair < 20; pair++) {
    await app.tap("Add a level of exhaustion");
    await app.tap("Remove a level of exhaustion");
  }
  await page.clock.fastForward(30_000);
  await app.open("settings");
  await app.tap(/^Restore \d/);
  await expect(app.report).toContainText("My campaign (restored)");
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
