import { DIST, drive, expect, test } from "./harness.js";

const HORSE = "forecast?rules=standard-2024&side=Riding Horse&foes=Camel&runs=10000&seed=1";

async function chanceToWin(app) {
  await expect(app.result).toContainText("to win", { timeout: 60_000 });
  return parseFloat(await app.result.textContent());
}

test("a horse beats a camel 76 times in 100, and just as often offline", async ({
  app,
  page,
  site,
}) => {
  await app.open(HORSE);
  const chance = await chanceToWin(app);
  // Exactly 76.0% if a tie for initiative is rolled off, and 76.4% by our ruling on ties.
  expect(Math.abs(chance - 76.4)).toBeLessThan(0.85);
  await app.cached();
  site.stop();
  await page.reload();
  expect(await chanceToWin(app)).toBe(chance);
  expect(await app.saves()).toEqual([]);
});

test("it runs in the one-file build", async ({ page }) => {
  const app = drive(page, { url: new URL("houserules.html", DIST).href });
  await app.open("forecast?foes=Rat&runs=50");
  expect(await chanceToWin(app)).toBe(100);
});

test("a prepared fight is forecast, read as a journal, and leaves the campaign alone", async ({
  app,
  page,
}) => {
  await app.sampleParty();
  await app.open("encounter");
  await app.tap("Add monsters");
  await app.sheet.getByRole("textbox").first().fill("2 ogres");
  for (const button of [/^Ogre/, "Done", "Save for later"]) await app.tap(button);
  await app.type("Name", "The bridge");
  await app.tap("Save");
  const before = await app.saves();
  await app.press(page.getByRole("link", { name: "Forecast The bridge" }));
  await chanceToWin(app);
  await expect(app.result).toContainText("Your party, against Ogre ×2");
  await expect(page.locator("section", { hasText: "Not used" })).toContainText("Mage Hand");
  await expect(page.getByRole("group", { name: "Vesh" })).toContainText("Drops");
  await app.tap("The worst run");
  await expect(app.sheet).toContainText("Round 1 begins");
  expect(await app.saves()).toEqual(before);
});

test("a gallery card compares its rule on and off, and noise is called noise", async ({
  app,
  page,
}) => {
  await app.open("gallery?q=side initiative");
  await app.press(page.getByRole("link", { name: "Forecast Side initiative" }));
  await chanceToWin(app);
  await expect(app.result).toContainText("With Side initiative:");
  await app.open("forecast?compare=side-initiative&foes=a rat and 2 bats&runs=100");
  await expect(app.result).toContainText("Both differences are within the noise.");
  await app.open("forecast?compare=everything&runs=100");
  await expect(app.result).toContainText("every run came out the same");
});

test("it shows progress, can be canceled, and stops when its screen is left", async ({
  app,
  page,
}) => {
  await app.open("forecast?foes=8 Ogre&runs=100000");
  await expect(page.getByRole("group", { name: "Someone dies" })).toContainText("%");
  await expect(app.result).not.toContainText("%");
  await app.tap("Cancel");
  await expect(app.result).toContainText("Canceled");
  await expect.poll(() => page.workers().length).toBe(0);
  await app.tap("Run again");
  await expect.poll(() => page.workers().length).toBeGreaterThan(0);
  await app.open("tools");
  await expect.poll(() => page.workers().length).toBe(0);
});

test("too many runs or combatants is refused, and a failed download can be tried again", async ({
  app,
  page,
  site,
}) => {
  site.rewrite = (file, body) => (/^forecaster.*wasm$/.test(file) ? "rubbish" : body);
  await app.open("forecast?runs=100001");
  await expect(page.getByRole("alert")).toContainText("Runs must be from 1 to 100,000");
  await app.open("forecast?foes=37 Wolf");
  await expect(app.result).toContainText("The limit is 40 combatants");
  await app.open("forecast?foes=Rat&runs=10");
  await expect(app.result).toContainText("did not load");
  site.rewrite = (file, body) => body;
  await app.tap("Run again");
  expect(await chanceToWin(app)).toBe(100);
});

const MISHAPS = {
  dies: () => self.close(),
  traps: () => {
    self.pulse = () => {
      throw new WebAssembly.RuntimeError("unreachable");
    };
  },
};

for (const [name, befall] of Object.entries(MISHAPS)) {
  test(`a worker that ${name} stops the forecast in plain words, and it runs again`, async ({
    app,
    page,
  }) => {
    await page.addInitScript(() =>
      Object.defineProperty(navigator, "hardwareConcurrency", { value: 1 }),
    );
    await app.open("forecast?foes=8 Ogre&runs=100000");
    await expect(page.getByRole("group", { name: "Someone dies" })).toContainText("%");
    await page.workers()[0].evaluate(befall);
    await expect(app.result).toContainText("stopped before it was done", { timeout: 30_000 });
    await expect(app.result).not.toContainText("unreachable");
    await app.tap("Run again");
    await expect(page.getByRole("group", { name: "Someone dies" })).toContainText("%");
    await expect(app.result).toContainText("Playing it out");
  });
}

test("ready characters stand in for a party, and a wrong word is named briefly", async ({
  app,
  page,
}) => {
  await app.open("forecast?party=Fighter 5,cleric 5&foes=Troll&runs=50&compare=rules-broken");
  await expect(app.result).toContainText("Fighter 5 and Cleric 5, against Troll");
  await expect(app.result).toContainText("Under Broken");
  await app.open("forecast?party=Fighter&compare=nope");
  await expect(page.getByRole("main")).toContainText("Give Fighter one level");
  await expect(page.getByRole("main")).toContainText("is none of those in its list");
});

test("a prepared fight is tuned to a risk, and that can be undone", async ({ app, page }) => {
  await app.sampleParty();
  await app.open("encounter");
  await app.tap("Add monsters");
  await app.sheet.getByRole("textbox").first().fill("ogre");
  for (const button of [/^Ogre/, "Done", "Save for later", "Save"]) await app.tap(button);
  await app.press(page.getByRole("link", { name: /^Forecast/ }));
  await app.unfold("Tune it");
  await app.tap("Suggest changes");
  await expect(page.getByRole("main")).toContainText(/Ogre: \d in place of 1/, { timeout: 60_000 });
  await app.tap("Change the fight");
  await expect(app.result).toContainText(/against Ogre ×\d/);
  await app.tap(/^Undo:/, page);
  await expect(app.result).toContainText("against Ogre.");
});
