import { expect, test } from "./harness.js";

test("a character needs only a name, which stays text", async ({ app, page }) => {
  const name = "<img src=x onerror=alert(1)>";
  await app.open("party");
  await app.tap("Add a character");
  await app.tap("Save");
  await expect(app.sheet.getByRole("alert")).toHaveText("Name cannot be empty.");
  await app.type("Name", `  ${name} `);
  await page.keyboard.press("Control+Enter");
  await expect(app.member(name)).toContainText("8/8");
  await app.open("journal");
  await expect(page.getByRole("main")).toContainText(`Added ${name}`);
  await expect(page.locator("img")).toHaveCount(0);
});

test("a full sheet feeds a roll that names its modifiers", async ({ app, page }) => {
  await app.open("party");
  await app.tap("Add a character");
  await app.type("Name", "Tansy");
  await app.type("Dexterity", 22);
  await app.press(app.sheet.getByText("Class, level and Hit Dice"));
  await app.type("Class", "ranger");
  await app.type("Level", 5);
  await expect(app.sheet.getByRole("button", { name: "d10", pressed: true })).toBeVisible();
  await app.press(app.sheet.getByText("Proficiencies"));
  await app.tap("Stealth", app.sheet.getByRole("group", { name: "Skills" }));
  await app.tap("Stealth", app.sheet.getByRole("group", { name: "Expertise" }));
  await app.press(app.sheet.getByText("Flat bonuses"));
  await app.tap("Add a bonus");
  await app.type("Source", "Luckstone");
  await app.pick("Adds to", "ability checks");
  await app.tap("Save");

  await app.press(page.getByRole("link", { name: /^Tansy/ }));
  await app.tap("Add a level of exhaustion");
  await app.unfold("Skills");
  await app.tap(/^Stealth/);
  const modifiers = app.sheet.getByRole("group", { name: /^Modifiers/ }).getByRole("button");
  await expect(modifiers).toHaveText([
    "+6 Dexterity",
    "+6 expertise",
    "+1 Luckstone",
    "−2 Exhaustion 1",
  ]);
  await app.tap("+1 Luckstone");
  await app.type("DC", 21);
  await expect(app.sheet).toContainText("d20 +10 50.0% to succeed");
  for (const button of ["Players roll real dice", "Roll", "Natural 20"]) await app.tap(button);
  await expect(app.report).toContainText("Tansy: Stealth 30, success");
});

test("one grid seats a table of strangers", async ({ app }) => {
  await app.open("party");
  await app.tap("Quick entry");
  const rows = [
    { Name: "Left", AC: 17, HP: 31, Str: 8, "Load (lb)": "80,5", Passive: 15 },
    { Name: "Right", "Speed (ft)": 25 },
  ];
  for (const [index, row] of rows.entries()) {
    const group = app.sheet.getByRole("group", { name: `Character ${index + 1}` });
    for (const [label, value] of Object.entries(row)) await app.type(label, value, group);
  }
  await app.tap("Save");
  await expect(app.member("Left")).toContainText(/31\/31.*17 AC.*20 ft.*15 Passive.*Encumbered/);
  await expect(app.member("Right")).toContainText("25 ft");
});

test("undo and redo go by name, and a canceled roll changes nothing", async ({ app, page }) => {
  await app.sampleParty();
  await app.wound(21, 14);
  await app.tap("Not this time");
  await app.tap("Undo: 14 damage to Pim", page);
  await expect(app.member("Pim")).toContainText("21/21");
  await app.tap("Redo: 14 damage to Pim", page);
  await expect(app.member("Pim")).toContainText("7/21");

  await app.realDice("Monsters and hazards");
  const before = await app.saves();
  await app.open("falling");
  await app.tap("All");
  await app.tap(/^Apply/);
  await app.call(13);
  await app.call(25);
  await expect(app.sheet.getByRole("alert")).toHaveText("Total must be from 3 to 24.");
  await app.tap("Cancel the whole action");
  await expect(app.sheet).toBeHidden();
  expect(await app.saves()).toEqual(before);
});

test("gear is dropped, stowed, handed over and paid for", async ({ app }) => {
  await app.sampleParty();
  await app.open("encumbrance");
  await app.tap("Pim");
  await expect(app.result).toContainText("Shed 2.2 lb");
  await app.tap("Drop Backpack");
  await expect(app.result).toContainText("27.2 lb");
  await app.tap("Pick up Backpack");

  await app.tap(/^Rations/);
  await app.type("How many of them", 4);
  await app.tap("Brakka");
  await expect(app.result).toContainText("74.2 lb");

  await app.tap("Add gear");
  await app.type("Search equipment", "mule");
  await app.press(app.sheet.getByText("Quantity, container and price"));
  for (const button of ["Pay the list price", /^Mule/, /as your own item$/]) await app.tap(button);
  await app.type("Name", "Idol");
  await app.type("Weight of one (lb)", "1,5");
  for (const button of ["Add", /^Backpack/, "On Mule"]) await app.tap(button);
  // 27.2 lb without the pack, less 8 coins, plus the idol.
  await expect(app.result).toContainText("28.54 lb");
  await app.tap("Coins: 52 gp");
  await app.type("Amount (gp)", 60);
  await app.tap("Spend");
  await expect(app.sheet.getByRole("alert")).toHaveText("Pim has 52 gp, which is 8 gp short.");
});

test("the rulebook mixes variants, and metric reaches tools and reference", async ({
  app,
  page,
}) => {
  await app.sampleParty("Broken");
  await app.tap("Topics");
  await app.tap(/^Falling Standard/);
  await app.tap(/^Harsh, with soft landings/);
  await app.tap("Numbers for Falling");
  await app.type("Sides of the die", 10);
  await app.tap("Save");
  await app.open("settings");
  await app.tap("Metric");
  await app.open("falling?ft=120");
  await expect(page.getByLabel("Height (m)")).toHaveValue("36");
  await expect(app.result).toContainText("12d10");
  await app.press(app.result.getByRole("link", { name: "Falling · Broken, changed" }));
  await expect(page.getByRole("main")).toContainText("Every 3 m of a fall deals 1d10");
  await app.open("encumbrance?str=17&lb=0");
  await expect(app.result).toContainText(/42\.5 kg.*85 kg.*127\.5 kg/);
});

test("a fall is rolled on typed numbers, with its check and reduction", async ({ app }) => {
  await app.realDice("Monsters and hazards");
  await app.open("falling?ft=30&onto=water&reduce=2");
  await app.tap("Roll the damage");
  await app.tap("Pass");
  await app.call(13);
  await expect(app.report).toContainText("A fall deals 4 damage");
});

test("on a laptop the party stays beside the work", async ({ app, page }) => {
  await app.sampleParty();
  await app.open("falling");
  await expect(page.locator("aside > *")).toHaveCount(0);
  await page.setViewportSize({ width: 1280, height: 800 });
  await expect(page.getByRole("complementary")).toContainText("Brakka");
});

test("a stray tap outside a sheet keeps what was typed", async ({ app, page }) => {
  await app.open("party");
  await app.tap("Add a character");
  await app.type("Name", "Tansy");
  await page.mouse.click(5, 5);
  await app.tap("Save");
  await expect(app.member("Tansy")).toBeVisible();
});

test("the clock advances with a night's rest, and is set without one", async ({ app, page }) => {
  await app.sampleParty();
  for (const button of [/^28\/28/, "Set directly"]) await app.tap(button);
  await app.type("Exhaustion", 2);
  await app.tap("Save");
  await app.tap(/^Clock/, page);
  await app.tap("Set directly");
  await app.type("Day", 9);
  await app.tap("Save");
  await expect(app.member("Brakka")).toContainText("Exhaustion 2");
  await app.tap(/^Clock/, page);
  await app.tap("+1 day");
  await expect(app.member("Brakka")).toContainText("Exhaustion 1");
  await expect(page.getByRole("banner")).toContainText("Day 10, 08:00");
});
