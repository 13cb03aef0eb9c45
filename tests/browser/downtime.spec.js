import { expect, test } from "./harness.js";

const card = (page, name) =>
  page.locator("section", { has: page.getByRole("heading", { name: new RegExp(`^${name}`) }) });

test("ten days of downtime for four, with typed dice, leave the purses right to the copper", async ({
  app,
  page,
}) => {
  await app.sampleParty();
  await app.realDice("Players", "Monsters and hazards");
  await app.open("downtime");
  const plan = async (name, activity, particulars) => {
    await app.tap(`Activity for ${name}`);
    await app.tap(activity);
    await particulars?.();
    await app.tap("Plan it");
  };
  await plan("Brakka", "Practice a profession");
  await plan("Ilsabet", "Gamble", () => app.type("Stake each week (gp)", "10,5"));
  await plan("Pim", "Commit a crime");
  await plan("Vesh", "Carouse");
  await app.type("Days", 10);
  await app.pick("Vesh's lifestyle", "Poor: 2 gp");
  await expect(card(page, "Pim")).toContainText("Prison");
  await app.tap("Play 10 days");

  // Brakka's work; then each of Ilsabet's DCs and totals; Pim's three checks; Vesh's Persuasion.
  const weeks = [
    [12, 10, 15, 10, 15, 10, 14, 15, 14, 15, 11],
    [9, 20, 20, 20, 20, 20, 20, 15, 15, 15, 5],
  ];
  for (const total of weeks.flat()) await app.call(total);

  const purses = {
    Brakka: 15 - 5,
    Ilsabet: 20 - 21 + 15.75 - 10,
    Pim: 60 - 50 + 150 - 10,
    Vesh: 35 - 20 - 2,
  };
  await expect(page.getByRole("button", { name: /^Clock/ })).toContainText("Day 11, 08:00");
  await page.reload();
  for (const [name, gold] of Object.entries(purses)) {
    await expect(card(page, name).locator("h2")).toHaveText(`${name} ${gold} gp`);
  }
  await expect(page.getByRole("button", { name: /^Clock/ })).toContainText("Day 11, 08:00");
  await expect(card(page, "Vesh")).toContainText("Enemies: 1");
  await app.tap("Ledger of Ilsabet");
  await expect(app.sheet.getByRole("row", { name: /The tables/ })).toHaveText(
    "6The tables+15.75 gp",
  );
});

test("a cleric's rite brings a boon that a long rest takes away", async ({ app, page }) => {
  await app.sampleParty("Rites");
  await app.realDice("Players");
  await app.open("magic");
  await app.tap("Ilsabet");
  await app.tap("Perform rites");
  await app.pick("Boon", "War");
  await app.type("The god's weapon, such as Warhammer", " warhammer ");
  await app.tap("Pray");
  await app.call(15);
  await expect(card(page, "Rites")).toContainText("Blessed Warhammer");
  await app.tap(/^Clock/, page);
  await app.tap("+1 day");
  await expect(card(page, "Rites")).not.toContainText("Warhammer");
});

test("a curse shows only once its bearer tries to shed it", async ({ app, page }) => {
  await app.sampleParty("Rites");
  await app.realDice("Players");
  await app.open("magic");
  await app.tap("Add a magic item");
  await app.type("Name", "Iron crown");
  await app.press(app.sheet.getByText("For the DM only"));
  await app.tap("Cursed");
  await app.tap("Add");
  await app.tap("Attune Iron crown");
  await app.tap("Attune");
  await expect(page.locator("body")).not.toContainText(/cursed/i, { useInnerText: true });
  await app.tap(/^End attunement/);
  await app.call(21);
  await app.tap("Remove Curse");
  await expect(app.report).toContainText("no longer attuned");
});

test("a gray zone offers the DM an unlucky point between the roll and the result", async ({
  app,
  page,
}) => {
  await app.sampleParty("Consequences");
  await app.realDice("Players");
  await app.open("story");
  await app.tap("Declare an alignment");
  await app.tap("Save");
  await app.press(page.getByText("The chart, for the DM only"));
  await app.tap("+3");
  await app.tap("+2");
  await app.press(page.getByRole("link", { name: "Sheet" }));
  await app.unfold("Skills");
  await app.tap(/^Athletics/);
  await app.pick("Difficulty", "Moderate, 15");
  await app.tap("Roll");
  await app.call(17);
  await app.tap(/^Force a second d20/);
  await app.call(9);
  await app.tap("The worse, 9");
  await expect(app.report).toContainText("Brakka: Athletics 9, failure");
});

test("gods are found by alignment and domain", async ({ app, page }) => {
  await app.open("gods?morality=good&domain=War");
  await expect(page.locator(".shelf .name")).toHaveText(["Tyr"]);
});
