// What was forgotten neither kills nor lingers, and a field means what it shows.
import { expect, test } from "./harness.js";

const field = (within, name) => within.getByRole("textbox", { name, exact: true });
const warnings = (within) => within.getByRole("group", { name: "What could happen" });

test("whoever still holds their breath is named before any time passes", async ({ app, page }) => {
  await app.sampleParty("Standard 2024");
  await app.open("suffocation");
  await app.tap("Holding", page.getByRole("group", { name: "Pim" }));
  for (const route of ["downtime", "rest"]) {
    await app.open(route);
    await expect(warnings(page), route).toContainText(/Pim.*(breath|air).*die/i);
  }
  await app.tap(/^Clock/, page);
  await app.tap("+1 hour");
  await expect(app.sheet.getByRole("heading")).toHaveText("Someone could die");
  await app.tap("They can breathe again");
  await app.tap("+1 hour");
  await expect(page.getByRole("banner")).toContainText("Day 1, 09:00");
  await expect(warnings(page)).toHaveCount(0);
  await expect(app.member("Pim")).toContainText("21/21");
});

test("an interrupted rest moves the clock and heals nobody", async ({ app, page }) => {
  await app.sampleParty("Standard 2014");
  await app.open("party");
  await app.wound(28, 5);
  await app.open("rest?length=short");
  for (const button of ["It is interrupted", "Interrupt it"]) await app.tap(button);
  await expect(page.getByRole("banner")).toContainText("Day 1, 08:30");
  await expect(app.member("Brakka")).toContainText("23/28");
});

test("Feather Fall holds for the fall that it was set for, and no other", async ({ app }) => {
  await app.sampleParty();
  await app.open("falling?ft=20");
  for (const button of ["Feather Fall", "Pim"]) await app.tap(button);
  await expect(app.result).toContainText("No damage");
  for (const button of [/^Apply/, "Pim"]) await app.tap(button);
  await expect(app.result).toContainText("2d8");
});

test("typing hours leaves the days as they show", async ({ app, page }) => {
  await app.open("travel");
  await app.type("Hours", 2);
  await expect(field(page, "Days")).toHaveValue("1");
  await expect(app.result).toContainText("30 miles");
});

test("choking counts down on typed numbers", async ({ app }) => {
  await app.open("suffocation?rules=standard-2014&con=14&choking=1");
  await app.tap("Next round");
  await expect(app.result).toContainText("1 round to 0 HP");
  await app.tap("Next round");
  await expect(app.result).toContainText("At 0 HP");
});

test("in a fight, breath is held from the fight's screen and spent by its turns", async ({
  app,
  page,
}) => {
  await app.sampleParty("Hard Roads");
  await app.open("encounter");
  await app.tap("Add monsters");
  for (const button of [/^Aboleth/, "Done", "Scene", "Underwater", "Save"]) await app.tap(button);
  for (const button of ["Roll initiative", "Have them hold their breath"]) await app.tap(button);
  await app.open("suffocation");
  await expect(page.getByRole("button", { name: /^Next turn/ })).toBeVisible();
  await expect(page.getByRole("button", { name: "Next round" })).toHaveCount(0);
});

for (const close of ["Done", "Close"]) {
  test(`a duration picked after its condition counts, on ${close}`, async ({ app, page }) => {
    await app.sampleParty();
    for (const button of [/^28\/28/, "Conditions", "Poisoned"]) await app.tap(button);
    await app.pick("It lasts", "1 minute");
    await app.tap(close);
    await expect(app.member("Brakka")).toContainText("Poisoned");
    await app.tap(/^Clock/, page);
    await app.tap("+1 minute");
    await expect(app.member("Brakka")).not.toContainText("Poisoned");
  });
}

test("the HP sheet takes dice", async ({ app }) => {
  await app.sampleParty("Standard 2014");
  await app.realDice("Players", "Monsters and hazards");
  await app.open("party");
  await app.wound(28, 12);
  await app.tap(/^16\/28/);
  await app.type("Amount", "2d4+4");
  await app.tap("Heal");
  await app.call(9);
  await expect(app.member("Brakka")).toContainText("25/28");
});

test("a breath is spent without damage, and HP typed for the dead revives them", async ({
  app,
  page,
}) => {
  await app.sampleParty("Standard 2024");
  await app.open("encounter");
  await app.tap("Add monsters");
  await app.sheet.getByRole("textbox").first().fill("hell hound");
  for (const button of [/^Hell Hound/, "Done", "Type initiative"]) await app.tap(button);
  await app.unfold("Type the monsters' too");
  await app.sheet.getByRole("textbox").last().fill("40");
  for (const button of ["Begin", /^Fire Breath/, "Use"]) await app.tap(button);
  await expect(app.report).toContainText("Fire Breath");
  await expect(app.sheet).toBeHidden();

  await app.tap(/^HP of Hell Hound/);
  await app.type("Amount", 99);
  await app.tap("Damage");
  await app.tap(/^HP of Hell Hound/);
  await app.type("HP", 5);
  await app.tap("Save");
  await expect(page.locator(".combatant.dead")).toHaveCount(0);
  await expect(page.locator(".combatant", { hasText: "Hell Hound" })).toContainText("5/58");
});

test("an own monster's XP follows its challenge rating", async ({ app }) => {
  await app.open("encounter");
  for (const button of ["Add monsters", "Make your own"]) await app.tap(button);
  await app.press(app.sheet.getByText("Type, size, speed and traits"));
  await app.type("Challenge rating", 10);
  await expect(field(app.sheet, "XP")).toHaveValue(/^5,?900$/);
});

test("a planned stake reopens as it was planned", async ({ app }) => {
  await app.sampleParty();
  await app.open("downtime");
  for (const button of ["Activity for Pim", "Gamble"]) await app.tap(button);
  await app.type("Stake each week (gp)", 25);
  for (const button of ["Plan it", "Activity for Pim", "Gamble"]) await app.tap(button);
  await expect(field(app.sheet, "Stake each week (gp)")).toHaveValue("25");
  await expect(app.sheet).not.toContainText("As you left it");
});

test("a stranger can be said to wear armor", async ({ app, page }) => {
  await app.open("party");
  await app.tap("Quick entry");
  const row = app.sheet.getByRole("group", { name: "Character 1" });
  await app.type("Name", "Left", row);
  await row.getByRole("combobox", { name: "Armor" }).selectOption({ label: "Chain Mail" });
  await app.tap("Save");
  await app.open("rest");
  await expect(page.getByRole("button", { name: "Sleeps in armor" })).toBeVisible();
});

test("the stash takes silver", async ({ app, page }) => {
  await app.sampleParty();
  await app.open("stash");
  await app.tap("Add money");
  await app.type("Amount (gp)", "5 sp");
  await app.tap("Add");
  await expect(page.locator("main .large")).toHaveText("0.5 gp");
});
