import { expect, test } from "./harness.js";

const pick = (app, name, label) =>
  app.sheet.getByRole("combobox", { name, exact: true }).selectOption({ label });

test("Enter goes from one initiative box to the next, and only the last begins", async ({
  app,
  page,
}) => {
  await app.sampleParty();
  await app.open("encounter");
  await app.tap("Add monsters");
  await app.sheet.getByRole("textbox").first().fill("ogre");
  for (const button of [/^Ogre/, "Done", "Type initiative"]) await app.tap(button);
  const boxes = await app.sheet.getByRole("textbox").all();
  expect(boxes.length).toBeGreaterThan(3);
  for (const [index, box] of boxes.entries()) {
    await expect(box).toBeFocused();
    await page.keyboard.type(String(10 + index));
    await page.keyboard.press("Enter");
  }
  await expect(app.sheet).toBeHidden();
  await expect(page.getByRole("main")).toContainText("Round 1");
});

test("a misspelled class is put right unless it is the table's own, and level 21 is asked about", async ({
  app,
  page,
}) => {
  await app.open("party");
  await app.tap("Add a character");
  await app.type("Name", "Ann");
  await app.sheet.getByText("Class, level and Hit Dice").click();
  await app.type("Class", "Barbarain");
  await app.type("Level", 21);
  await expect(app.sheet).toContainText("Taken as Barbarian.");
  await app.tap("Save");
  await expect(app.sheet).toContainText("the rules end at 20");
  await app.tap("Go ahead anyway");
  await expect(app.member("Ann")).toContainText("Barbarian 21");

  await app.tap("Add a character");
  await app.type("Name", "Bo");
  await app.sheet.getByText("Class, level and Hit Dice").click();
  await app.type("Class", "Rouge");
  await app.press(app.sheet.getByRole("button", { name: /our own class/ }));
  await app.tap("Save");
  await expect(page.getByRole("main")).toContainText("Rouge 1");
});

test("a total that the dice cannot give takes a tap of its own", async ({ app, page }) => {
  await app.sampleParty("Standard 2014");
  await app.realDice("Players");
  await app.open("party");
  await app.wound(28, 28);
  await app.tap("Death save");
  await app.type("Total", 99);
  await page.keyboard.press("Enter");
  await expect(app.sheet.getByRole("alert")).toHaveText(
    "This roll can only come to 1 to 20, not 99.",
  );
  await app.tap("Use 99 anyway");
  await expect(app.report).toContainText("99 passes");
});

test("a new trigger's temporary HP go to whoever dealt the blow", async ({ app }) => {
  await app.open("rulebook?part=own");
  await app.tap("New rule");
  await app.type("Name", "Bloodlust");
  await app.tap("Save");
  await app.tap("Add a trigger");
  await pick(app, "When", "Their attack drops someone");
  await pick(app, "Then", "Give temporary HP");
  await app.type("Amount, such as 1d6 + con or level", 5);
  await app.tap("Try it");
  await expect(app.sheet.locator(".trial")).toContainText(/Brakka.*5 temporary HP/);
});

test("a new hourly trigger moves the party's tracker by 1, not by 1 for each of them", async ({
  app,
}) => {
  await app.open("rulebook?part=own");
  await app.tap("New rule");
  await app.type("Name", "Doom");
  await app.tap("Save");
  await app.tap("Add a tracker");
  await app.type("Name", "Doom");
  await app.tap("The party");
  await app.tap("Save");
  await app.tap("Add a trigger");
  await pick(app, "When", "An hour passes");
  await pick(app, "Then", "Change a tracker");
  await app.type("By, such as -1d4 or +prof", 1);
  await app.tap("Try it");
  await expect(app.sheet.locator(".trial li")).toHaveText(["The party's Doom rises to 1."]);
});
