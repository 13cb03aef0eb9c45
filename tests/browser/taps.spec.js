import { expect, test } from "./harness.js";
import { TOURS } from "./screens.js";

const MAIN_BUTTONS = "main :is(button, a).button:visible";
const button = (within, name) => within.getByRole("button", { name, exact: true });

/** A running forecast, or a file on its way, changes the page with no tap at all. */
const atRest = (page) =>
  expect(page.getByText(/^(Playing it out|Fetching the|Setting the table)/)).toHaveCount(0, {
    timeout: 120_000,
  });

/** All that a tap could change. A report is left out, since it fades by itself. */
const state = async ({ page, saves }) => ({
  saves: await saves(),
  ...(await page.evaluate(() => ({
    address: location.hash,
    shown: [...document.querySelectorAll("main, dialog[open] :is(.sheet-head, .sheet-body)")].map(
      (part) => part.innerText,
    ),
  }))),
});

/** Returns whether the first tap did anything. */
async function expectOneTap(app, control, place) {
  const before = await state(app);
  let afterOne;
  await app.doubleTap(control, async () => {
    await atRest(app.page);
    afterOne = await state(app);
  });
  expect.soft(await state(app), place).toEqual(afterOne);
  return JSON.stringify(before) !== JSON.stringify(afterOne);
}

/** By keyboard, which the guard leaves alone. */
async function takeBack({ page, sheet, settled }) {
  if (await sheet.isVisible()) await page.keyboard.press("Escape");
  await settled();
  const steps = page.getByRole("button", { name: /^(Cancel the |Undo: |Dismiss)/ });
  while (await steps.count()) {
    await steps.last().press("Enter");
    await settled();
  }
}

for (const [name, { file, screens }] of Object.entries(TOURS)) {
  test(`a double tap counts once on every main button: ${name}`, async ({ app, page }) => {
    test.setTimeout(600_000);
    page.on("filechooser", () => {});
    await page.addInitScript(() => {
      window.print = () => {};
      // The camera's answer would change the sheet between the two taps.
      navigator.mediaDevices.getUserMedia = () => new Promise(() => {});
    });
    await app.restore(file);
    await expect(app.report).toContainText("Opened");
    await takeBack(app);
    // The first command puts it away, and undo does not bring it back.
    await app.open("party");
    await app.tap("Not now", page);
    const open = (route) => app.open(route).then(() => atRest(page));
    let effective = 0;
    for (const route of new Set(screens.map(([route]) => route))) {
      await open(route);
      // One of each: a party of four has most buttons four times.
      const labels = await page.locator(`${MAIN_BUTTONS}:not(.quick)`).evaluateAll((all) => {
        const byLook = all.map((it) => [it.firstChild.textContent, it.textContent]);
        return [...new Map(byLook).values()];
      });
      for (const label of labels) {
        await open(route);
        const control = page.locator(MAIN_BUTTONS).filter({ hasText: label }).first();
        // Settings changes campaigns, which cannot all be taken back.
        if (route === "settings" && !(await control.count())) continue;
        effective += await expectOneTap(app, control, `${route}: ${label}`);
        const next = app.sheet.locator(".sheet-foot .primary");
        if (await next.isVisible()) {
          const amount = app.sheet.getByRole("textbox", { name: /^(Amount|Name|XP in all)/ });
          if (await amount.count()) await amount.first().fill("3");
          effective += await expectOneTap(app, next, `${route}: ${label}, then its sheet`);
        }
        await takeBack(app);
      }
    }
    expect(effective).toBeGreaterThan(screens.length);
  });
}

test("a double tap takes one rest, and a later tap takes another", async ({ app, page }) => {
  await app.sampleParty("Standard 2014");
  await app.open("rest?length=short");
  await app.doubleTap(button(page, "Take the short rest"));
  await expect(page.getByRole("banner")).toContainText("Day 1, 09:00");
  await app.tap("Take the short rest");
  await expect(page.getByRole("banner")).toContainText("Day 1, 10:00");
});

test("a second tap does not land on what has taken the first one's place", async ({
  app,
  page,
}) => {
  await app.sampleParty();
  await app.tap(/^28\/28/);
  await app.type("Amount", 3);
  await app.doubleTap(button(app.sheet, "Damage"));
  await expect(app.member("Brakka")).toContainText("25/28");

  await app.open("suffocation");
  await app.tap("All hold their breath");
  await app.doubleTap(button(page, "Breathe"));
  await expect(app.result).toContainText("All breathing");

  await app.open("challenge?target=3");
  await app.tap("Start now");
  await app.doubleTap(button(page, "Success"));
  await expect(app.result).toContainText("2 to 0");
  await app.doubleTap(button(page, "Success"));
  await expect(app.result).toContainText("3 to 0");
  await expect(app.sheet).toBeHidden();
});

test("small steps can be tapped in a row", async ({ app, page }) => {
  await app.sampleParty();
  await app.press(page.getByRole("link", { name: /^Pim/ }));
  await app.doubleTap(button(page, "Add a level of exhaustion"));
  await expect(page.locator(".stepper").first()).toContainText("Exhaustion 2");

  await app.open("dice");
  await app.doubleTap(button(page, "d6"));
  await app.doubleTap(button(page, "Roll"));
  await expect(app.result.getByRole("listitem")).toHaveText([/2d6/, /2d6/]);

  await app.restore(TOURS.busy.file);
  await expect(app.report).toContainText("Opened");
  await app.open("encounter");
  const places = await page.locator(".place").count();
  const up = () =>
    page.locator(".place").evaluateAll((all) => all.findIndex((it) => it.matches(".current")));
  const before = await up();
  await app.doubleTap(page.getByRole("button", { name: /^Next/ }));
  expect(await up()).toBe((before + 2) % places);
});

test("the keyboard repeats whatever it likes", async ({ app, page }) => {
  await app.sampleParty("Standard 2014");
  await app.open("rest?length=short");
  await app.tap("Take the short rest");
  await page.keyboard.press("Enter");
  await page.keyboard.press("Enter");
  await expect(page.getByRole("banner")).toContainText("Day 1, 11:00");
});

test("a double click counts once too", async ({ app, page }) => {
  await app.sampleParty("Standard 2014");
  await app.open("rest?length=short");
  await button(page, "Take the short rest").dblclick();
  await app.settled();
  await expect(page.getByRole("banner")).toContainText("Day 1, 09:00");
});
