import { expect, test } from "./harness.js";

test("Broken: a fall, a fatal injury, two helpers and a slow recovery", async ({ app, page }) => {
  await app.sampleParty("Broken");
  await app.realDice("Players", "Monsters and hazards", "Random tables");
  await app.open("falling?ft=60");
  await app.tap("Vesh");
  await app.tap(/^Apply/);
  // The damage, the injury, and its days to heal.
  for (const total of [30, 90, 3]) await app.call(total);
  await app.open("party");
  const vesh = app.member("Vesh");
  await expect(vesh).toContainText(
    /Broken.*Opened artery.*Exhaustion 1.*for Opened artery in 1 minute/,
  );

  for (const button of ["Save their life", /^Brakka/]) await app.tap(button);
  await app.call(19);
  await app.tap("Wait 1 minute");
  await expect(app.sheet).toContainText("With bad rolls, in 1 minute: Vesh dies of Opened artery.");
  await app.tap("Go ahead anyway");
  await app.call(10);
  await app.tap("Save their life");
  await expect(app.sheet).toContainText("Brakka has already tried");
  await expect(app.sheet.getByRole("button", { name: /^Brakka/ })).toHaveCount(0);
  await app.tap(/^Ilsabet/);
  await app.call(20);
  await expect(app.report).toContainText("Vesh is out of danger");

  await app.tap("Wait 9 minutes");
  await expect(vesh).toContainText("1/8");
  for (const hp of ["3/8", "5/8", "7/17", "9/17"]) {
    await app.tap(/^Clock/, page);
    await app.tap("+1 day");
    await expect(vesh).toContainText(hp);
  }
});

test("Hard Roads: a 12-hour march, then three nights in chain mail with no kit", async ({
  app,
  page,
}) => {
  await app.sampleParty("Hard Roads");
  await app.realDice("Players");
  await app.open("party");
  await app.wound(28, 9);
  await app.open("travel?miles=36&march=12");
  for (const button of [/^Play this journey/, "Set out", "Travel day 1"]) await app.tap(button);
  await expect(app.sheet).toContainText(/Brakka: Constitution save at hour 10.*DC 10/);
  for (const call of ["Fail", "Pass", "Pass", "Pass"]) await app.tap(call);

  await app.open("rest");
  const brakka = app.member("Brakka");
  await app.tap("Sleeps in armor", brakka);
  await app.tap("None", brakka);
  for (const night of [1, 2, 3]) {
    await expect(brakka).toContainText("Regains no HP: Hit Dice need care first.");
    const forecast = night < 3 ? `Sleeps in armor, night ${night}` : "rises to 2 (nights in armor)";
    await expect(page.getByRole("main")).toContainText(forecast);
    await app.tap("Take the long rest");
  }
  await app.open("party");
  await expect(brakka).toContainText(/19\/28.*Exhaustion 2/);
  await app.tap("Undo: Long rest", page);
  await expect(brakka).toContainText("Exhaustion 1");
});

test("one blow runs its whole chain, and one undo takes it back", async ({ app, page }) => {
  await app.sampleParty();
  await app.realDice("Players", "Random tables");
  await app.open("party");
  const vesh = app.member("Vesh");
  for (const button of [/^17\/17/, "Concentrating", "Critical hit"]) await app.tap(button);
  await app.type("Amount", 14);
  for (const button of ["Damage", "Fail", "Yes, check for it"]) await app.tap(button);
  for (const total of [7, 4]) await app.call(total);
  await expect(vesh).toContainText(/3\/17.*20 ft.*Bloodied.*Dazed.*Limp.*Exhaustion 1/);
  await app.tap("Undo: 14 damage to Vesh", page);
  await expect(vesh).toContainText(/17\/17.*30 ft.*Concentrating$/);
});

test("death saves, Revivify, and its penalty", async ({ app, page }) => {
  await app.sampleParty("Hard Roads");
  await app.realDice("Players");
  await app.open("party");
  await app.tap(/^21\/21/);
  await app.type("Amount", 21);
  for (const button of ["Damage", "Not this time", "Death save"]) await app.tap(button);
  await app.call(8);
  for (const button of ["Death save", "Natural 1"]) await app.tap(button);
  await expect(app.member("Pim")).toContainText("Dead");
  await app.tap("Bring back to life");
  await app.tap("Revivify");
  await expect(app.sheet).toContainText("a diamond worth 300 gp, which the party cannot afford");
  await app.tap("Someone else provides it");
  await app.press(page.getByRole("link", { name: /^Pim/ }));
  await app.unfold("Choices, features and effects");
  await expect(page.getByRole("main")).toContainText("Back from the dead: −4 on all d20 tests");
});

test("slots, Stress, XP, levels, the stash and sitting out", async ({ app, page }) => {
  const main = page.getByRole("main");
  await app.sampleParty();
  await app.press(page.getByRole("link", { name: /^Pim/ }));
  await app.more("Sit out");
  await app.open("party");
  await app.tap("Award XP");
  await app.type("XP in all", 5400);
  await app.tap("Award");
  await app.open("stash");
  await app.tap("Add money");
  await app.type("Amount (gp)", 10);
  for (const button of ["Add", "Split: 3.33 gp each"]) await app.tap(button);

  await app.open("party");
  await app.press(page.getByRole("link", { name: /^Vesh/ }));
  for (const button of ["Level up", "Take average HP", "Stress", "A fear made real"])
    await app.tap(button);
  await app.unfold("Slots and counters");
  await app.tap("Change these");
  await app.type("Level 2", 3);
  for (const button of ["Save", "Spend Level 2 slots"]) await app.tap(button);
  await expect(main).toContainText(/Wizard 4.*2,700 XP.*22\/22.*Stress 1.*38\.33 gp.*2\/3/);

  await app.open("rest");
  await app.tap("After a calm day");
  await expect(app.member("Vesh")).toContainText(
    "Gets back Level 2 slots ×1.Stress falls to 0 (a calm day).",
  );
  await app.tap("Take the long rest");
  await expect(app.member("Vesh")).not.toContainText(/Stress|slots/);
  await app.tap(/^Clock/, page);
  await expect(app.sheet).toContainText("In 1 day, everyone: a long rest is due");
  await app.tap("Session 1");
  await expect(app.report).toContainText("Session 1 begins");
});

test("a typed 20 on a death save counts as natural, and the outcome precedes the dice", async ({
  app,
  page,
}) => {
  await app.sampleParty("Standard 2014");
  await app.realDice("Players");
  await app.open("party");
  await app.wound(28, 28);
  await app.tap("Death save");
  await app.tap("Cancel the whole action");
  await expect(app.report).toContainText("nothing has changed");
  await app.tap("Death save");
  await app.type("Total", 20);
  await expect(app.sheet.getByRole("button", { name: "Just 20" })).toBeVisible();
  await page.keyboard.press("Enter");
  await expect(app.member("Brakka")).toContainText("1/28");
  await expect(app.report).toContainText(/comes round.*death save: 20 passes/);
});
