import { expect, test } from "./harness.js";

test("falling with d10s reaches the tool, the reference and the handout", async ({ app, page }) => {
  await app.sampleParty("Standard 2014");
  await app.tap("Topics");
  await app.tap("Numbers for Falling");
  await app.type("Sides of the die", 10);
  await app.tap("Save");
  await app.open("falling?ft=30");
  await expect(app.result).toContainText("3d10");
  await app.open("rules?q=faling");
  await expect(page.getByRole("main")).toContainText("deals 1d10 bludgeoning");
  await app.open("handout");
  await expect(page.getByRole("article").getByRole("heading", { level: 3 })).toHaveText([
    "Falling",
  ]);
  await expect(page.getByRole("article")).toContainText("deals 1d10 bludgeoning");
  const markdown = await app.download(page.getByRole("button", { name: "Download as Markdown" }));
  expect(markdown).toContain("### Falling\n\nEvery 10 ft of a fall deals 1d10");
  await app.open("rulebook?part=changes");
  await app.tap("Reset Falling: Sides of the die");
  await app.open("falling?ft=30");
  await expect(app.result).toContainText("3d6");
});

test("a sanity rule built by taps fires in play and survives a reload", async ({ app, page }) => {
  await app.sampleParty("Standard 2014");
  await app.tap("Your own");
  await app.tap("New rule");
  await app.type("Name", "Sanity");
  await app.tap("Save");
  await app.tap("Add a tracker");
  await app.type("Starts at", 10);
  await app.tap("Add an effect at a threshold");
  await app.type("On reaching", 6);
  await app.sheet.getByLabel("On", { exact: true }).selectOption("Wisdom saves");
  await app.tap("Save");
  await app.tap("Add a trigger");
  await app.pick("When", "They take a critical hit");
  await app.pick("A roll avoids it", "Wisdom save");
  await app.type("DC", "10 + level");
  await app.pick("Then", "Change a tracker");
  await app.type("By, such as -1d4 or +prof", "-1d6");
  await app.tap("Save");
  await app.realDice("Players", "Random tables");

  await app.open("party");
  await app.tap(/^28\/28/);
  await app.type("Amount", 3);
  await app.tap("Critical hit");
  await app.tap("Damage");
  await expect(app.sheet).toContainText("against DC 13");
  await app.call(12);
  await app.call(4);
  await page.reload();
  await expect(app.member("Brakka")).toContainText("Sanity 6");
  await app.press(page.getByRole("link", { name: /^Brakka/ }));
  await app.unfold("Choices, features and effects");
  await expect(page.getByRole("main")).toContainText("Sanity 6: disadvantage on Wisdom saves");
});

test("a table's gaps are named as it is edited", async ({ app, page }) => {
  await app.open("roll-table?key=meltdown");
  await app.tap(/^1–3/);
  await app.type("From", 3);
  await app.type("To", 4);
  await app.tap("Save");
  await expect(page.locator(".warning")).toHaveText([
    "No row covers 1–2.",
    "More than one row covers 4.",
  ]);
});

test("a named rulebook is used in another campaign, and comes back from its file", async ({
  app,
  page,
}) => {
  await app.open("rules?rule=falling");
  await app.tap("Rule otherwise");
  await app.type("Your ruling, in your own words", "<img onerror=x> is soft");
  await app.tap("Save");
  await app.open("rulebook");
  await app.tap("Name and save");
  await app.type("Name", "Tuesdays");
  await app.tap("Save");
  const file = await app.download(page.getByRole("button", { name: "Export" }));
  await app.open("settings");
  await app.tap("New campaign");
  await app.open("rulebook");
  await app.tap("Use Tuesdays");
  await app.tap(/^Broken/);
  await page
    .getByLabel("Import")
    .setInputFiles({ name: "a.json", mimeType: "application/json", buffer: Buffer.from(file) });
  await expect(app.report).toContainText("Switched to Tuesdays");
  await app.open("handout");
  await expect(page.getByRole("article")).toContainText("<img onerror=x> is soft");
});

test("search answers a question with the rule that it is about", async ({ app, page }) => {
  await app.open("rules?q=");
  const main = page.getByRole("main");
  await page.getByRole("textbox").fill("How does Zyxxo escape a grapple?");
  await expect(main.getByRole("heading", { level: 2 }).first()).toHaveText("Conditions");
  await expect(main.getByRole("table").first().getByRole("row")).toHaveText([
    /Condition/,
    /Grappled.*To escape takes an action/,
  ]);
  await expect(main).toContainText("Nothing mentions “zyxxo”.");
  await page.getByRole("textbox").fill("how far can I jump");
  await expect(main.getByRole("heading", { level: 2 }).first()).toHaveText("Jumping");
});

test("one search finds items, monsters, gods and tools, however they are spelled", async ({
  app,
  page,
}) => {
  await app.open("rules?q=");
  const searches = {
    "PLATE armour": "Plate Armor",
    "grey ooze": "Gray Ooze",
    selune: "Selûne",
    encumberance: "Encumbrance",
    tarasque: "Tarrasque",
  };
  for (const [typed, found] of Object.entries(searches)) {
    await page.getByRole("textbox").fill(typed);
    await expect(page.locator(".shelf").getByText(found, { exact: true }).first()).toBeVisible();
  }
});
