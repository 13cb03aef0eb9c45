// A table whose players keep their own sheets, and call out their rolls.
import { axeFaults } from "./axe.js";
import { expect, test } from "./harness.js";

const MONSTERS = "Ogre,Troll,Owlbear,Hill Giant";
const PLAYERS = "Ana 16,Bo,Cy 14,Di";

/** Returns a function that gives the taps since it was last called. Enter in a box is no tap. */
async function counting(page) {
  await page.evaluate(() => {
    window.taps = 0;
    addEventListener("pointerdown", () => window.taps++, true);
  });
  return () => page.evaluate(() => [window.taps, (window.taps = 0)][0]);
}

async function quickFight(app, foes) {
  await app.open(`fight?foes=${foes}&players=${PLAYERS}`);
  await app.tap("Start");
  await expect(app.sheet.getByRole("textbox", { name: "Ana" })).toBeFocused();
}

/** Players and monsters take turns, in the order in which they were named. */
async function beginInTurns(app) {
  await app.unfold("Type the monsters' too");
  const boxes = await app.sheet.getByRole("textbox").all();
  for (const [at, count] of [20, 18, 16, 14, 19, 17, 15, 13].entries())
    await boxes[at].fill(`${count}`);
  await app.tap("Begin");
}

const row = (page, name) => page.locator(".order .combatant", { hasText: name });

test("a fight starts from the front page with nothing but names", async ({ app, page }) => {
  await app.open("");
  await app.press(page.getByRole("link", { name: "Start a fight" }));
  await page.getByRole("textbox", { name: /^Monsters/ }).fill("3 wolves, ogre");
  await page.getByRole("textbox", { name: /^Players/ }).fill("Ana 16 and Bo");
  await expect(page.getByRole("button", { name: "Start" })).toBeInViewport({ ratio: 1 });
  await app.tap("Start");
  await expect(app.sheet.getByRole("textbox", { name: "Ana" })).toBeFocused();
  await page.keyboard.type("40\n39\n");
  await expect(page.locator(".place.current")).toContainText(/Ana\s*AC 16/);
  await expect(row(page, "Bo")).not.toContainText(/AC|\d/);

  await app.tap("Down? Bo");
  await expect(row(page, "Bo")).toContainText("Dying");
  expect(await axeFaults(page)).toEqual([]);
  await app.tap(/^Undo:/, page);
  await expect(row(page, "Bo")).not.toContainText("Dying");
});

test("twelve combatants are in view on a phone", async ({ app, page }) => {
  await quickFight(app, `4 Wolf,${MONSTERS}`);
  await page.keyboard.type("40\n39\n38\n37\n");
  await expect(page.locator(".place.current")).toContainText("Ana");
  const [top, bar] = [".top-bar", ".turn-bar"].map((it) => page.locator(it).boundingBox());
  const rows = await page.locator(".order .combatant").all();
  expect(rows).toHaveLength(12);
  expect((await rows[0].boundingBox()).y).toBeGreaterThanOrEqual((await top).height);
  const last = await rows[11].boundingBox();
  expect(last.y + last.height).toBeLessThanOrEqual((await bar).y);
});

test("a prepared fight starts in one tap, and Enter", async ({ app, page }) => {
  await quickFight(app, MONSTERS);
  for (const name of ["Close", "Save for later", "Save"]) await app.tap(name);
  const taps = await counting(page);
  await app.tap("Start Ogre");
  await expect(app.sheet.getByRole("textbox", { name: "Ana" })).toBeFocused();
  await page.keyboard.type("40\n39\n38\n37\n");
  await expect(page.locator(".place.current")).toContainText(/40\s*Ana/);
  expect(await taps()).toBe(1);
});

test("a round of eight turns is within its taps", async ({ app, page }) => {
  await quickFight(app, MONSTERS);
  await beginInTurns(app);
  const [taps, spent] = [await counting(page), {}];
  const step = async (kind, act) => {
    await act();
    (spent[kind] ??= []).push(await taps());
  };
  const hit = (name, amount, button = "Damage") =>
    step("hit", async () => {
      await app.tap(new RegExp(`^HP of ${name}`));
      await expect(app.sheet.getByRole("textbox", { name: "Amount" })).toBeFocused();
      await page.keyboard.type(`${amount}`);
      await app.tap(button);
    });
  const lastHit = (name, amount) => hit(name, amount, "Damage, end turn");
  const next = () => step("next", () => app.tap(/^Next/));
  const attack = (name, lines) =>
    step("attack", async () => {
      await app.tap(new RegExp(`^Roll ${name}`));
      const call = /: (\d+ to hit|natural 20, a critical hit), \d+ \w+|: natural 1, a miss/;
      await expect(page.locator(".called-out .verdict")).toHaveText(Array(lines).fill(call));
    });

  await hit("Ogre", 11);
  await lastHit("Ogre", 9);
  await attack("Greatclub", 1);
  await next();
  await step("fireball", async () => {
    await app.tap("Area");
    await expect(app.sheet.getByRole("textbox", { name: /^Amount/ })).toBeFocused();
    await page.keyboard.type("28\n15");
    for (const name of [...MONSTERS.split(","), "Damage"]) await app.tap(name);
    await expect(row(page, "Owlbear")).toContainText(/(31|45)\/59/);
  });
  await next();
  await attack("Multiattack", 3);
  await next();
  await step("condition", async () => {
    for (const name of ["Condition", "Hill Giant", "Frightened", "1 minute"]) await app.tap(name);
    await expect(row(page, "Hill Giant")).toContainText("Frightened, 1 minute");
  });
  await hit("Owlbear", 5);
  await lastHit("Owlbear", 6);
  await next();
  await hit("Hill Giant", 7);
  await hit("Hill Giant", 8);
  await lastHit("Troll", 4);
  await next();

  await expect(page.locator("h1")).toHaveText("Round 2");
  await expect(page.locator(".place.current")).toContainText("Ana");
  await expect(row(page, "Ogre")).toContainText(/(20|34)\/68/);
  expect(spent).toEqual({
    hit: [2, 2, 2, 2, 2, 2, 2],
    attack: [1, 1],
    fireball: [6],
    condition: [4],
    next: [1, 1, 1, 1, 1],
  });
  expect(
    Object.values(spent)
      .flat()
      .reduce((sum, it) => sum + it),
  ).toBe(31);
});

test("a typed tag takes four taps, and is offered the next time", async ({ app, page }) => {
  await quickFight(app, MONSTERS);
  await beginInTurns(app);
  const taps = await counting(page);
  for (const name of ["Condition", "Troll"]) await app.tap(name);
  await app.press(app.sheet.getByRole("textbox", { name: /^Or any word/ }));
  await page.keyboard.type("on fire");
  await app.tap("Until their next turn ends");
  await expect(row(page, "Troll")).toContainText("On fire");
  expect(await taps()).toBe(4);

  for (const name of ["Condition", "Bo", "On fire", "Until removed"]) await app.tap(name);
  await expect(row(page, "Bo")).toContainText("On fire");
});

test("a sheet changes hands in the middle of a fight", async ({ app, page }) => {
  await quickFight(app, "Ogre");
  await page.keyboard.type("40\n39\n38\n37\n");
  for (const name of [/^Ana/, "Keep their sheet here"]) await app.tap(name);
  await app.type("Level", 3);
  await app.type("Maximum HP", 28);
  await app.type("HP now, if they are hurt", 20);
  await app.tap("Save");
  await expect(row(page, "Ana")).toContainText("20/28");
  for (const name of [/^Ana/, "Their player keeps the sheet", "Save"]) await app.tap(name);
  await expect(page.getByRole("button", { name: "Down? Ana" })).toBeVisible();
});
