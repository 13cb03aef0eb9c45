// Real characters: ready ones, their choices, and features from other books.
import { expect, test } from "./harness.js";

async function ready(app, page, query, name) {
  await app.open(`pregen?${query}`);
  await app.tap("Add to the party");
  await app.open("party");
  await app.press(page.getByRole("link", { name }).first());
}

const pick = (app, name, label) =>
  app.sheet.getByRole("combobox", { name, exact: true }).selectOption({ label });

test("an address gives a ready character, and a wrong one names its cause", async ({
  app,
  page,
}) => {
  await app.open("pregen?class=Monk&level=5&edition=2014&species=Human&scores=10,18,14,10,14,8");
  await expect(app.result).toContainText("Human Monk 5 (Way of the Open Hand)");
  await expect(app.result).toContainText("Unarmed strike +7 (1d6 + 4 bludgeoning)");
  await app.open("pregen?class=Monk&scores=10,18");
  await expect(page.getByRole("alert")).toContainText("six numbers");
});

test("a ready character takes three taps, and each further one two", async ({ app, page }) => {
  await app.open("party");
  await app.press(page.getByRole("link", { name: "Ready character" }));
  for (const name of ["Wizard", "Add to the party", "Rogue", "Add to the party"])
    await app.tap(name);
  await app.press(page.getByRole("link", { name: "Print cards" }));
  await expect(page.locator(".cards .card")).toHaveCount(2);
  await expect(page.locator(".cards")).toContainText("Halfling Rogue 1");
});

test("a total follows the sheet until it is typed, and can go back", async ({ app, page }) => {
  await ready(app, page, "class=Monk&edition=2014&scores=10,16,10,10,14,10", "Suli");
  await app.tap("Edit");
  const ac = app.sheet.getByRole("textbox", { name: "AC", exact: true });
  await app.type("Dexterity", 18);
  await expect(ac).toHaveValue("16");
  await app.type("AC", 19);
  await app.type("Wisdom", 12);
  await expect(ac).toHaveValue("19");
  await app.press(app.sheet.getByText("How AC, HP and speed add up"));
  await app.tap(/^Work it out/);
  await expect(ac).toHaveValue("15");
  await app.tap("Save");
  await app.unfold("Choices, features and effects");
  await expect(page.getByText("AC 15: Unarmored Defense 15")).toBeVisible();
});

test("level 4 asks for its increase, and can be undone", async ({ app, page }) => {
  await ready(app, page, "class=Fighter&level=3&edition=2014&scores=16,10,14,10,10,10", "Hadric");
  await app.tap("Level up");
  for (const point of ["One point to", "Another to"]) await pick(app, point, "Constitution");
  await app.tap("Take average HP");
  await expect(page.locator(".vitals").first()).toContainText("40/40");
  await app.tap(/^Undo:/, page);
  await expect(page.locator(".vitals").first()).toContainText("28/28");
});

test("a maneuver is filled in from a pattern, and can be changed", async ({ app, page }) => {
  await ready(app, page, "class=Fighter&level=5&edition=2014&scores=18,10,14,10,10,10", "Hadric");
  await app.unfold("Choices, features and effects");
  for (const name of ["Add a feature", /^Dice from a pool/]) await app.tap(name);
  await app.type("Name", "Sweep");
  await pick(app, "The target saves with", "Strength");
  await pick(app, "On a failure they are", "Prone");
  await app.tap("Save");
  await expect(page.getByText(/Sweep.*DC 15 Strength save/).last()).toBeVisible();
  await app.tap(/^Edit.*Sweep/);
  await app.type("Amount, such as 1d6 + con or level", "1d10");
  await app.tap("Save");
  await expect(page.getByText(/Sweep.*1d10 damage.*DC 15 Strength save/).last()).toBeVisible();
});

test("a druid becomes a bear, with its HP, and still is after a reload", async ({ app, page }) => {
  await ready(app, page, "class=Druid&level=5&edition=2014", "Fenna");
  for (const name of [/^Wild Shape/, "Use", /^Black Bear/]) await app.tap(name);
  await page.reload();
  await expect(page.locator(".vitals").first()).toContainText("19/19");
  await expect(page.getByRole("button", { name: /^Claws/ })).toBeVisible();
});

test("metamagic is switched on as a spell is cast", async ({ app, page }) => {
  await ready(app, page, "class=Sorcerer&level=5&edition=2014", "Ysolde");
  await app.unfold("Level 3");
  for (const name of ["Fireball", /^Quickened Spell/, "Cast at level 3"]) await app.tap(name);
  await expect(app.report).toContainText("Quickened Spell");
});

test("the sheet of each class at level 5 fits two screens", async ({ app, page }) => {
  const classes =
    "Barbarian Bard Cleric Druid Fighter Monk Paladin Ranger Rogue Sorcerer Warlock Wizard";
  await app.open("party");
  await app.tap("Standard 2024");
  for (const name of classes.split(" ")) {
    await app.open(`pregen?class=${name}&level=5`);
    await app.tap("Add to the party");
    await app.tap("Dismiss", page);
    await app.open("party");
    await app.press(page.locator(".member a.who").last());
    await expect(page.locator(".on-their-turn")).toBeVisible();
    const height = await page.evaluate(() => document.documentElement.scrollHeight);
    expect.soft(height, name).toBeLessThanOrEqual(2 * 740);
    if (name === "Warlock")
      await expect(page.locator(".best .roll").first()).toContainText("Eldritch Blast");
  }
});

test("a portrait is made small, outlasts a reload and can be undone", async ({ app, page }) => {
  await app.sampleParty();
  await app.press(page.getByRole("link", { name: /^Brakka/ }));
  await app.unfold("More");
  const pick = (buffer) =>
    page
      .getByLabel(/(Add a|Change the) portrait/)
      .setInputFiles({ name: "a.png", mimeType: "image/png", buffer });
  await pick(Buffer.from("no picture"));
  await expect(app.report).toContainText("cannot read that file as a picture");
  await pick(await page.screenshot());
  const portrait = page.locator(".title img");
  await expect(portrait).toHaveJSProperty("naturalWidth", 112);
  await page.reload();
  await expect(portrait).toHaveJSProperty("naturalWidth", 112);
  await app.tap(/^Undo:/, page);
  await expect(portrait).toBeHidden();
});
