import { axeFaults } from "./axe.js";
import { expect, fixture, test } from "./harness.js";
import { FORMAT_1, SCREENS, TOURS } from "./screens.js";

for (const colorScheme of ["light", "dark"]) {
  test(`every screen passes axe and fits 320 px, in ${colorScheme}`, async ({ app, page }) => {
    test.slow();
    await page.emulateMedia({ colorScheme });
    await page.setViewportSize({ width: 320, height: 640 });

    const check = async (place) => {
      expect.soft(await axeFaults(page), place).toEqual([]);
      const width = await page.evaluate(() => document.documentElement.scrollWidth);
      expect.soft(width, place).toBeLessThanOrEqual(320);
    };
    for (const { file, screens } of Object.values(TOURS)) {
      await app.restore(file);
      await expect(app.report).toContainText("Opened");
      for (const [route, button] of screens) {
        await app.open(route);
        await check(route);
        if (!button) continue;
        await app.tap(button);
        await check(`${route}, ${button}`);
        await page.keyboard.press("Escape");
      }
    }
  });
}

const ROUTES = [...new Set(SCREENS.map(([route]) => route))];

for (const colorScheme of ["light", "dark"]) {
  test(`every screen passes axe on a first visit, in ${colorScheme}`, async ({ app, page }) => {
    test.slow();
    await page.emulateMedia({ colorScheme });
    for (const route of ROUTES.filter((route) => !route.includes("?"))) {
      await app.open(route);
      expect.soft(await axeFaults(page), route).toEqual([]);
    }
  });
}

test("nothing scrolls sideways at 200% text", async ({ app, page }) => {
  await app.restore(FORMAT_1);
  await expect(app.report).toContainText("Opened");
  await page.evaluate(() => (document.documentElement.style.fontSize = "200%"));
  for (const route of ROUTES) {
    await app.open(route);
    const width = await page.evaluate(() => document.documentElement.scrollWidth);
    expect.soft(width, route).toBeLessThanOrEqual(360);
  }
  await app.restore(await fixture("format-1-table.json"));
  await expect(app.report).toContainText("Opened");
  await app.open("encounter");
  await expect(page.getByRole("button", { name: /^Next/ })).toBeInViewport({ ratio: 1 });
});

test("damage is dealt by keyboard alone, and the focus returns to where it was", async ({
  app,
  page,
}) => {
  await app.sampleParty();
  const hp = app.member("Brakka").getByRole("button", { name: /HP/ });
  await page.reload();
  await expect(async () => {
    await page.keyboard.press("Tab");
    await expect(hp).toBeFocused({ timeout: 50 });
  }).toPass({ intervals: [0] });
  await page.keyboard.press("Enter");
  await expect(app.sheet.getByRole("textbox", { name: "Amount" })).toBeFocused();
  await page.keyboard.type("5\n");
  await expect(hp).toContainText("23/28");
  await expect(hp).toBeFocused();
});

test("when the focused button goes away, the focus stays in its section", async ({ app, page }) => {
  await app.sampleParty();
  await app.open("encumbrance");
  await page.getByRole("button", { name: "Drop Backpack" }).press("Enter");
  await expect(page.getByRole("heading", { name: "Carried" })).toBeFocused();
  await page.getByRole("button", { name: "Dismiss" }).press("Enter");
  await expect(page.getByRole("heading", { name: "Encumbrance" })).toBeFocused();
});

test("a journey glides, unless reduced motion is asked for", async ({ app, page }) => {
  await app.restore(FORMAT_1);
  await expect(app.report).toContainText("Opened");
  await app.open("journey");
  const road = page.locator(".road").first();
  await expect(road).not.toHaveCSS("transition-duration", "0s");
  await page.emulateMedia({ reducedMotion: "reduce" });
  await expect(road).toHaveCSS("transition-duration", "0s");
});
