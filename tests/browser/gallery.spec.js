import { drive, expect, test } from "./harness.js";

const card = (page, name) =>
  page.getByRole("listitem").filter({ has: page.getByRole("heading", { name, exact: true }) });

test("a first visit has four house rules in under 15 taps, and plays each", async ({
  app,
  page,
}) => {
  await app.open("party");
  await expect(page.getByRole("main")).toContainText("fifth-edition D&D");
  await page.evaluate(() => {
    window.taps = 0;
    addEventListener("click", (event) => (window.taps += event.isTrusted), true);
  });
  await app.tap("Standard 2024");
  for (const name of ["Gritty realism", "Quick potions", "Side initiative", "Three strikes"])
    await app.tap(`Add ${name}`);
  await app.press(page.getByRole("link", { name: "Done" }));
  await expect(page.getByRole("main")).not.toContainText("Which rules");
  await app.tap("Sample party");
  await expect(app.member("Brakka")).toBeVisible();
  expect(await page.evaluate(() => window.taps)).toBeLessThan(15);

  await app.wound(28, 20);
  await app.open("encumbrance");
  await app.tap("Add gear");
  await app.sheet.getByRole("textbox").first().fill("potion of healing");
  await app.tap(/^Potion of Healing/);
  await app.page.keyboard.press("Escape");
  await app.tap(/^Potion of Healing/);
  await app.tap("Use it");
  await app.tap("Action: in full");
  await app.tap(/^Brakka/);
  await expect(app.report).toContainText("regains 10 HP");

  await app.realDice("Players", "Monsters and hazards");
  await app.open("encounter");
  await app.tap("Add monsters");
  await app.sheet.getByRole("textbox").first().fill("ogre");
  for (const button of [/^Ogre/, "Done", "Roll initiative"]) await app.tap(button);
  await expect(app.sheet).toContainText("The party: initiative");
  await app.call(14);
  await app.call(9);
  await app.tap("Pim");
  await expect(page.locator(".place.current")).toContainText("Pim");
  await expect(page.locator(".place .count")).toHaveText([/14/, /14/, /14/, /14/, /9/]);
  for (const button of ["End", "End it"]) await app.tap(button);

  await app.open("challenge?target=6&dc=12&bonus=3");
  await expect(app.result).toContainText("31.5%");
  for (const button of ["Start now", "Success", "Failure", "Failure", "Failure"])
    await app.tap(button);
  await expect(app.result).toContainText("Failure, 1 to 3");

  await app.open("rest");
  await app.tap("Take the long rest");
  await expect(page.locator(".clock")).toContainText("Day 8");
});

test("the first run can be skipped, or answered with a real table", async ({ app, page }) => {
  await app.open("party");
  await app.tap(/^Skip/);
  await expect(page.getByRole("link", { name: "Rulebook: Everything" })).toBeVisible();
  await app.tap(/^Undo:/, page);
  await app.press(page.getByText("Or borrow a real table's rules"));
  await app.tap(/^Hard Roads For survival/);
  await expect(page.getByRole("link", { name: "Rulebook: Hard Roads" })).toBeVisible();
});

test("with= shows a rule in each of the five tools, and saves nothing", async ({ app, page }) => {
  for (const [route, answer] of [
    ["challenge?with=three-strikes&target=6&dc=12&bonus=3", "31.5%"],
    ["falling?rules=standard-2014&with=steep-falls&ft=60", "20d6"],
    ["falling?with=Steep-Falls, landing-on-someone&ft=30&below=4", "50.0% of the time"],
    ["encumbrance?with=slots&str=10&lb=51", "Encumbered"],
    ["suffocation?with=winded&con=14&damage=24", /DC 12.*45\.0%/],
    ["travel?with=wilderness&terrain=forest", /Lost, DC 15.*70\.0%/],
  ]) {
    await app.open(route);
    await expect(app.result, route).toContainText(answer);
  }
  await app.open("encumbrance?with=slots&str=10&lb=51");
  await expect(page.getByRole("img", { name: "11 of 10 slots" })).toBeVisible();
  await app.open("falling?with=nope");
  await expect(page.getByRole("alert")).toHaveText("The gallery has no rule “nope”.");
  expect(await app.saves()).toEqual([]);
});

test("a clash is named and settled, and a card's numbers can be changed", async ({ app, page }) => {
  await app.open("gallery?q=rests");
  await app.tap("Add Gritty realism");
  await expect(card(page, "Heroic rests")).toContainText("Clashes with “Gritty realism”");
  await app.tap("Swap in Heroic rests");
  await expect(app.report).toContainText("“Gritty realism” is no longer in play");
  await app.tap("Numbers for Heroic rests");
  await app.type("Minutes in a short rest", 2);
  await app.tap("Save");
  await expect(card(page, "Heroic rests")).toContainText("Minutes in a short rest: 2.");
  await app.open("rulebook?part=topics&q=yo-yo");
  await expect(page.locator(".topic")).toHaveText(/Each drop to 0 HP adds a level of exhaustion/);
});

test("a gallery rule is changed in the editor, and goes to another DM by link", async ({
  app,
  page,
  site,
  browser,
}) => {
  await app.open("gallery?q=hero points");
  await app.tap("Add Hero points");
  await app.press(page.getByRole("link", { name: "Edit Hero points" }));
  await app.tap(/^When a d20 roll/);
  await app.type("Amount, such as 1d6 + con or level", "1d8");
  await app.tap("Save");
  await app.press(page.getByRole("link", { name: "Share" }));
  await expect(page.getByRole("img", { name: "QR code for Hero points" })).toBeVisible();
  const other = drive(await (await browser.newContext()).newPage(), site);
  await other.page.goto(await page.locator(".code").textContent());
  await other.tap("Add it to my rules");
  await expect(other.page.getByRole("main")).toContainText("add 1d8 to the roll");
});

test("marks, havens, lights and supplies each take a tap or two", async ({ app, page }) => {
  await app.sampleParty("Standard 2024");
  await app.open("gallery");
  for (const name of [
    "Safe havens",
    "Minions",
    "Morale",
    "Luck pool",
    "Usage dice",
    "Burning light",
  ])
    await app.tap(`Add ${name}`);
  await app.open("rest");
  await expect(page.getByRole("main")).toContainText("counts only as a short rest");
  await app.tap("The party is in a safe haven");
  await expect(page.getByRole("main")).not.toContainText("counts only as a short rest");

  await app.open("encumbrance");
  for (const button of [/^Torch/, "Light it"]) await app.tap(button);
  await expect(page.getByRole("button", { name: /^Torch/ })).toContainText("Lit, for 1 hour");
  for (const button of [/^Rations/, "Track its Usage die", "Use it"]) await app.tap(button);
  await expect(app.report).toContainText("Usage dice");
  await expect(page.getByRole("button", { name: /^Rations/ })).toContainText(/Usage die d[68]/);

  await app.open("encounter");
  await app.tap("Add monsters");
  await app.sheet.getByRole("textbox").first().fill("2 ogres");
  for (const button of [/^Ogre/, "Done", /^Ogre 1/, /^Minions/, "Close"]) await app.tap(button);
  await expect(page.getByRole("button", { name: /^HP of Ogre/ })).toHaveText([/1\/1/, /1\/1/]);
  for (const button of ["Roll initiative", "Condition"]) await app.tap(button);

  for (const button of ["All monsters", "Fleeing", "Until removed"]) await app.tap(button);
  await expect(page.getByRole("main")).toContainText("Every foe is down or has fled");
  await expect(page.locator(".shared")).toContainText("4/4");
});
