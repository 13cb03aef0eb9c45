import { axeFaults } from "./axe.js";
import { expect, test } from "./harness.js";

const row = (page, name) =>
  page.locator(".combatant", { has: page.getByText(name, { exact: true }) });
const up = (page) => page.locator(".place.current");

async function addMonsters(app, ...searches) {
  await app.open("encounter");
  await app.tap(/^Add/);
  for (const [query, result] of searches) {
    await app.sheet.getByRole("textbox").first().fill(query);
    await app.tap(new RegExp(`^${result}`));
  }
  await app.tap("Done");
}

/** Types a count for each place, in the order in which they joined. */
async function begin(app, counts, hasRealDice = false) {
  await app.tap("Type initiative");
  if (!hasRealDice) await app.unfold("Type the monsters' too");
  for (const [index, count] of counts.entries())
    await app.sheet.getByRole("textbox").nth(index).fill(String(count));
  await app.tap("Begin");
}

async function damage(app, name, amount) {
  await app.tap(new RegExp(`^HP of ${name}`));
  await app.type("Amount", amount);
  await app.tap("Damage");
}

async function attack(app, attacker, target, ...totals) {
  await app.tap(`Attack with ${attacker}`);
  await app.tap(new RegExp(`^${target}`));
  for (const total of totals) await app.call(total);
}

test("four characters fight six monsters for three rounds, through a reload and a mistaken kill", async ({
  app,
  page,
}) => {
  await app.sampleParty("Broken");
  await app.realDice("Players", "Monsters and hazards");
  await addMonsters(app, ["4 goblins", "Goblin"], ["2x WOLF", "Wolf"]);
  await begin(app, [20, 15, 18, 5, 12, 8], true);
  await expect(page.locator(".place .count")).toHaveText([
    /Brakka: 20/,
    /Pim: 18/,
    /Ilsabet: 15/,
    /×4: 12/,
    /Wolf ×2: 8/,
    /Vesh: 5/,
  ]);
  const next = async (turns = 1) => {
    for (let turn = 0; turn < turns; turn++) await app.tap(/^Next/);
  };

  await attack(app, "Brakka", "Goblin 1", 15, 10);
  await expect(row(page, "Goblin 1")).toContainText("Dead");
  await next();
  await attack(app, "Pim", "Wolf 1", 11);
  await expect(app.report).toContainText("Pim misses Wolf 1");
  await next(2);
  await app.tap("Attack with Goblin 2");
  await app.tap(/^Vesh/);
  await app.tap("Natural 20");
  await expect(app.sheet).toContainText("1d6 + 6 + 2");
  await app.call(11);
  await expect(row(page, "Vesh")).toContainText("6/17");
  await next(2);
  await app.tap("Area");
  await app.type("Amount, such as 12 or 8d6 fire", "3d6 fire");
  await app.type("DC, if there is a save", 13);
  await app.tap("Wolf 1");
  await app.tap("Wolf 2");
  await app.tap("Half", app.sheet.getByRole("group", { name: /^Wolf 2/ }));
  await app.tap("Damage");
  await app.call(9);
  await app.call(12);
  await next(2);

  await page.reload();
  await expect(page.locator("h1")).toHaveText("Round 2");
  await expect(up(page)).toContainText("Pim");
  await expect(row(page, "Wolf 1")).toContainText("2/11");
  await expect(row(page, "Wolf 2")).toContainText("7/11");

  await damage(app, "Goblin 3", 44);
  await expect(row(page, "Goblin 3")).toContainText("Dead");
  await app.tap("Undo", app.report);
  await expect(row(page, "Goblin 3")).toContainText("7/7");
  await damage(app, "Goblin 3", 4);
  await app.tap("Condition");
  for (const name of ["Wolf 2", "Blinded", "Until their next turn ends"]) await app.tap(name);
  await next(3);
  await expect(row(page, "Wolf 2")).toContainText("Blinded");
  await next(2);
  await expect(row(page, "Wolf 2")).not.toContainText("Blinded");

  await expect(page.locator("h1")).toHaveText("Round 3");
  await attack(app, "Brakka", "Wolf 1", 13, 4);
  await next(6);
  await app.tap("Wrap it up");
  await app.pick("How it ends", "The foes have lost more");
  await app.tap("End it");
  await expect(app.report).toContainText("300 XP: 75 each");
});

test("maneuvers show their odds, and a sundered weapon stays damaged in the inventory", async ({
  app,
  page,
}) => {
  await app.sampleParty();
  await app.realDice("Players", "Monsters and hazards");
  await addMonsters(app, ["ogre", "Ogre"]);
  await begin(app, [4, 3, 2, 1, 20], true);
  await app.tap(/^Maneuver/);
  await app.tap("Sunder");
  // +6 against AC 18 hits on 9 faces, and both dice must: 81 in 400.
  await app.tap(/^Brakka's Longsword 16 of 16 HP.* 20\.[23]%$/);
  await app.call(18);
  await app.call(9);
  await app.tap(/^Next/);
  await app.tap(/^Maneuver/);
  await app.tap(/^Ogre's Greatclub/);
  await app.call(10);
  await app.call(11);
  await app.tap(/^Ogre AC/);
  await expect(app.sheet.getByRole("button", { name: "Pick up Greatclub" })).toBeVisible();
  await app.open("encumbrance");
  await expect(page.getByRole("button", { name: /^Longsword/ })).toContainText("7 of 16 HP");
});

test("a lore card holds only what was earned, and death throes wait for the DM", async ({
  app,
  page,
}) => {
  await app.sampleParty();
  await app.realDice("Players");
  await addMonsters(app, ["skeleton", "Skeleton"]);
  await app.tap(/^Skeleton/);
  await app.tap("Edit");
  await app.press(app.sheet.getByText("Bloodied traits and death throes"));
  await app.tap("Spore cloud");
  await app.tap("Save");
  await begin(app, [5, 4, 3, 2, 1]);
  await app.tap(/^Skeleton/);
  await app.tap("Lore");
  await app.tap(/^Roll/);
  await app.call(14);
  await expect(page.locator(".lore")).toHaveText("SkeletonHit Dice2Sensesdarkvision");
  expect(await axeFaults(page)).toEqual([]);
  await page.goBack();
  await damage(app, "Skeleton", 13);
  await page.reload();
  await app.tap("Damage", page.getByRole("group", { name: "Death throes" }));
  await app.type("Amount, such as 12 or 8d6 fire", "6 poison");
  await app.tap("Pim");
  await app.tap("Damage");
  await app.tap("Pass");
  await expect(row(page, "Pim")).toContainText("18/21");
});

test("the flanking grid answers for a large target", async ({ app }) => {
  await app.open("flanking?target=large");
  await expect(app.result).toContainText("Not flanked");
  await app.tap(/Column 4, row 3: would flank/);
  await expect(app.result).toContainText("Both get +2");
});

test("a prepared fight of 60 runs offline, from the keyboard", async ({ app, page, site }) => {
  await app.sampleParty();
  await app.cached();
  site.stop();
  await page.reload();
  await addMonsters(app, ["30 zombies", "Zombie"], ["26 skeletons", "Skeleton"]);
  await app.tap("Save for later");
  await app.type("Name", "The barrows");
  await app.tap("Save");
  await app.tap("Set up The barrows");
  await begin(app, [9, 8, 7, 6, 20, 10]);
  await expect(page.locator(".combatant")).toHaveCount(60);
  await page.keyboard.press("d");
  await page.keyboard.type("13");
  await app.tap("All monsters");
  await app.tap("Damage");
  await expect(page.locator(".combatant.dead")).toHaveCount(26);
  await page.keyboard.press("n");
  await expect(up(page)).toContainText("Brakka");
  await expect(up(page)).toBeInViewport();
});

test("a turn shows what is used up, and still lets it be done", async ({ app, page }) => {
  await app.sampleParty("Standard 2014");
  await app.realDice("Players");
  await addMonsters(app, ["ogre", "Ogre"]);
  await begin(app, [20, 15, 18, 5, 12]);
  await expect(up(page)).not.toContainText("Used");
  await attack(app, "Brakka", "Ogre", 8);
  await expect(up(page)).toContainText("Used: action.");
  await attack(app, "Brakka", "Ogre", 15, 9);
  await expect(row(page, "Ogre")).toContainText("50/59");
});
