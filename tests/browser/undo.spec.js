// Undo after a reload. `tests/engine/undo.rs` has what is kept, and when it is not.
import { expect, test } from "./harness.js";

const step = (app, name) => app.tap(name, app.page.locator(".top-bar"));
const keptSteps = (page) =>
  page.evaluate(() => Object.keys(localStorage).filter((key) => key.includes(":undo:")).length);

test("Pim is killed, the page reloads, and undo brings him back", async ({ app, page }) => {
  await app.sampleParty("Standard 2014");
  await app.open("party");
  await app.wound(21, 4);
  await app.wound(17, 99);
  await expect(app.member("Pim")).toContainText("Dead");
  await page.reload();
  await step(app, /^Undo/);
  await expect(app.member("Pim")).toContainText("17/21");
  await expect(app.member("Pim")).not.toContainText("Dead");

  await page.reload();
  await step(app, /^Redo/);
  await expect(app.member("Pim")).toContainText("Dead");
  await page.reload();
  for (const hp of [17, 21]) {
    await step(app, /^Undo/);
    await expect(app.member("Pim")).toContainText(`${hp}/21`);
  }
});

test("undo steps make way for a save before restore points do, and still work", async ({
  app,
  page,
}) => {
  await app.sampleParty();
  await app.press(page.getByRole("link", { name: /^Brakka/ }));
  await app.tap("Add a level of exhaustion");
  for (let pair = 0; pair < 6; pair++) {
    await app.tap("Add a level of exhaustion");
    await app.tap("Remove a level of exhaustion");
  }
  await page.reload();
  await expect(page.locator("h1")).toHaveText("Brakka");
  const point = `${(await app.saves())[0][0].replace("campaign", "point")}:1`;
  await page.evaluate((point) => {
    localStorage.setItem(point, `Monday\n${"A".repeat(9000)}`);
    for (let size = 1 << 22; size > 0; size >>= 1) {
      try {
        localStorage.setItem(`other ${size}`, "x".repeat(size));
      } catch {
        // The next, smaller piece may fit.
      }
    }
  }, point);
  expect(await keptSteps(page)).toBe(1);
  await app.open("party");
  await app.wound(21, 4);
  expect(await keptSteps(page)).toBe(0);
  expect(await page.evaluate((point) => point in localStorage, point)).toBe(true);
  expect(JSON.parse((await app.saves())[0][1]).campaign.characters[2].hp).toBe(17);
  await expect(page.getByRole("alert")).toHaveCount(0);

  // Only the second store can carry them through the reload.
  /* global stores */
  const isMirrored = async (key) => {
    const { contents } = await stores.openMirror();
    const { revision } = JSON.parse(localStorage.getItem(key));
    return contents.get(key.replace("campaign", "undo"))?.startsWith(`${revision} `);
  };
  const [[key]] = await app.saves();
  await expect.poll(() => page.evaluate(isMirrored, key)).toBe(true);
  await page.reload();
  await step(app, /^Undo/);
  await expect(app.member("Pim")).toContainText("21/21");
});
