import { expect, test } from "./harness.js";

test("after one visit, all five tools play with the server gone and survive a reload", async ({
  app,
  page,
  site,
  context,
}) => {
  await app.open("party");
  await app.cached();
  site.stop();
  await context.setOffline(true);
  await page.reload();
  await app.sampleParty();
  await app.realDice("Players", "Monsters and hazards");

  await app.open("encumbrance");
  await app.tap("Vesh");
  await app.tap("Add gear");
  await app.type("Search equipment", "PLATE armor");
  await app.tap(/^Plate Armor/);
  await expect(app.report).toContainText("Vesh is now encumbered: speed 20 ft");
  await app.tap("Close");

  await app.open("falling");
  await app.type("Height (ft)", 20);
  for (const button of ["Water", "Brakka", "Pim", /^Apply/]) await app.tap(button);
  for (const total of [15, 9, 14, 9]) await app.call(total);

  await app.open("travel?days=2&march=10");
  for (const button of [
    /^Play this journey/,
    "Set out",
    "Travel day 1",
    "Pass",
    "Fail",
    "Pass",
    "Pass",
  ]) {
    await app.tap(button);
  }

  await app.open("challenge?target=3");
  await app.tap("Write the outcomes");
  await app.type("Name", "Over the wall");
  await app.type("XP in all", 400);
  await app.type("Victory", "Nobody saw them.");
  for (const button of [
    "Save",
    "Failure",
    "Success",
    "Roll a check",
    "Roll",
    "Natural 20",
    "Award 400 XP",
  ]) {
    await app.tap(button);
  }

  await app.open("suffocation");
  await app.tap("Exerting", app.member("Brakka"));
  await app.tap("Choking", app.member("Pim"));
  await app.tap("Next round");
  await app.tap("Next round");

  await page.reload();
  await expect(app.member("Brakka").first()).toContainText("13 rounds left");
  await app.open("party");
  await expect(app.member("Brakka")).toContainText("24/28");
  await expect(app.member("Ilsabet")).toContainText("Exhaustion 1");
  await expect(app.member("Pim")).toContainText(/12\/21.*Out of air.*Exhaustion 2/);
  await expect(app.member("Vesh")).toContainText(/20 ft.*Encumbered/);
  await expect(page.getByRole("button", { name: /^Clock/ })).toContainText("Day 1, 18:00");
  await page.getByRole("link", { name: /^Vesh/ }).click();
  await expect(page.getByRole("main")).toContainText("1,000 XP");
  await app.open("journey");
  await expect(app.result).toContainText("30 miles to go");
  await app.open("table");
  await page.getByRole("link", { name: /^Over the wall/ }).click();
  await expect(app.result).toContainText(/Victory, 3 to 1.*Nobody saw them/);
  await app.open("journal");
  await expect(page.getByRole("main")).toContainText("Brakka and Pim fell 20 ft");
});

test("it is installable, and asks nothing of any other origin", async ({
  app,
  page,
  site,
  context,
}) => {
  const strangers = [];
  context.on(
    "request",
    (request) => request.url().startsWith(site.url) || strangers.push(request.url()),
  );
  await app.sampleParty();
  await app.cached();
  const browser = await context.newCDPSession(page);
  const { installabilityErrors } = await browser.send("Page.getInstallabilityErrors");
  // A test's browser profile is private, and nothing installs from those.
  expect(installabilityErrors.filter(({ errorId }) => errorId !== "in-incognito")).toEqual([]);
  expect(strangers).toEqual([]);
});
