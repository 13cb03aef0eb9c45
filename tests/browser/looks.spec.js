// What has to be in view, and what may not collide.
import { expect, fixture, test } from "./harness.js";

async function fight(app, foes, counts) {
  await app.open("encounter");
  await app.tap("Add monsters");
  for (const query of foes) {
    await app.sheet.getByRole("textbox").first().fill(query);
    await app.tap(new RegExp(`^${query.replace(/^\d+ /, "")}`));
  }
  for (const button of ["Done", "Type initiative"]) await app.tap(button);
  await app.unfold("Type the monsters' too");
  for (const [index, field] of (await app.sheet.getByRole("textbox").all()).entries())
    await field.fill(String(counts?.[index] ?? 60 - index));
  await app.tap("Begin");
}

/** The names of those whose row is wholly between the top bar and the report. */
const inView = (page) =>
  page.evaluate(() => {
    const [top, report] = [".top-bar", ".report"].map((it) =>
      document.querySelector(it).getBoundingClientRect(),
    );
    const isClear = (it) =>
      it.getBoundingClientRect().top >= top.bottom - 1 &&
      it.getBoundingClientRect().bottom <= report.top + 1;
    return [...document.querySelectorAll(".order .called")]
      .filter(isClear)
      .map((it) => it.querySelector(".name").textContent);
  });

test("a phone shows seven combatants with a report up, and the dead fold away", async ({
  app,
  page,
}) => {
  await app.sampleParty("Standard 2024");
  await app.realDice("Players");
  await fight(app, ["4 Zombie", "2 Wolf"]);
  await app.tap("Attack with Brakka");
  for (const button of [/^Wolf 1/, "Natural 20"]) await app.tap(button);
  await app.call(15);
  await expect(app.report.getByRole("img", { name: "25 Hit Nat 20" })).toBeVisible();
  expect((await inView(page)).length).toBeGreaterThanOrEqual(7);
  await expect(page.locator(".order .combatant")).toHaveCount(9);
  await expect(page.getByText("1 dead")).toBeAttached();

  const working = app.report.locator("li", { hasText: "natural 20" });
  await expect(working).toBeHidden();
  await app.press(app.report.locator("summary"));
  await expect(working).toBeVisible();
});

test("whoever is up stays in view, through Next and Undo", async ({ app, page }) => {
  await app.sampleParty("Standard 2024");
  await fight(app, ["20 Zombie", "Ogre"], [20, 19, 18, 17, 10, 5]);
  for (let turn = 0; turn < 6; turn++) await app.tap(/^Next/);
  await expect(page.locator(".place.current")).toContainText("Brakka");
  await app.tap(/^Undo:/, page);
  await expect.poll(() => inView(page)).toContain("Ogre");
});

test("a roll moves, unless reduced motion is asked for", async ({ app, page }) => {
  await app.open("dice?roll=4d6kh3");
  await app.tap("Roll");
  await expect(page.locator(".face")).toHaveCount(4);
  await expect(page.locator(".face.dropped")).toHaveCount(1);
  await expect(page.locator(".die")).not.toHaveCSS("animation-name", "none");
  await page.emulateMedia({ reducedMotion: "reduce" });
  await expect(page.locator(".die")).toHaveCSS("animation-name", "none");
});

test("a laptop has the stat block of whoever is up or chosen beside the fight", async ({
  app,
  page,
}) => {
  await page.setViewportSize({ width: 1280, height: 800 });
  await app.sampleParty();
  await fight(app, ["Ogre", "Troll"], [4, 3, 2, 1, 20, 10]);
  const beside = page.getByRole("complementary");
  await expect(beside).toContainText("Greatclub");
  await app.tap(/^Vesh/);
  await expect(beside).toContainText("Magic Missile");
  await app.tap(/^Next/);
  await expect(beside).toContainText("Regeneration");
});

test("the display fits a large fight on a TV, and shows the lair's turn", async ({ app, page }) => {
  await page.setViewportSize({ width: 1280, height: 720 });
  const save = JSON.parse(await fixture("format-1-table.json"));
  const { fight } = save.campaign;
  const place = (members, has_started) => ({
    initiative: 1,
    members,
    has_started,
    has_ended: false,
  });
  const crowd = Array.from({ length: 50 }, (_, at) => ({ ...fight.monsters[0], id: at + 1 }));
  fight.monsters.push(...crowd);
  fight.order = [
    place([], true),
    ...fight.order.filter((it) => it.members.length),
    ...crowd.map((it) => place([it.id], false)),
  ];
  Object.assign(fight, { turn: 0, scene: { ...fight.scene, lair: "The roof falls" } });
  await app.restore(JSON.stringify(save));
  await expect(app.report).toContainText("Opened");
  await app.open("display");
  await expect(page.locator(".on-show.up")).toContainText("Lair");
  await expect(page.locator(".on-show").last()).toBeInViewport({ ratio: 1 });
  expect(await page.evaluate(() => document.documentElement.scrollHeight)).toBe(720);
});

test("each of the five tools answers above the fold, and is under Tools in every preset", async ({
  app,
  page,
}) => {
  const TOOLS = ["encumbrance", "falling", "suffocation", "travel", "challenge"];
  await app.sampleParty();
  const fold = (await page.getByRole("navigation").boundingBox()).y;
  for (const route of [...TOOLS, "encumbrance?str=10"]) {
    await app.open(route);
    const { y, height } = await app.result.locator(".large, .value").first().boundingBox();
    expect(y + height, route).toBeLessThan(fold - 100);
  }
  for (const preset of [
    "Standard 2014",
    "Standard 2024",
    "Consequences",
    "Hard Roads",
    "Broken",
    "Rites",
  ]) {
    await app.open("rulebook");
    await app.tap(new RegExp(`^${preset}`));
    await app.open("tools");
    for (const tool of TOOLS) await expect(page.locator(`.tile[href="#/${tool}"]`)).toBeVisible();
  }
});

test("at 200% text, no label spills out of its control", async ({ app, page }) => {
  await app.sampleParty();
  await page.evaluate(() => (document.documentElement.style.fontSize = "200%"));
  const spilling = () =>
    page
      .locator(".chip, .control > label")
      .evaluateAll((all) =>
        all.filter((it) => it.scrollWidth > it.clientWidth + 1).map((it) => it.textContent),
      );
  await app.open("suffocation");
  expect(await spilling()).toEqual([]);
  await app.open("party");
  await app.tap("Quick entry");
  expect(await spilling()).toEqual([]);
});

test("Magic offers a fighter no spells of their own, and a cleric theirs", async ({
  app,
  page,
}) => {
  await app.sampleParty();
  await app.open("magic");
  await expect(page.getByRole("heading", { level: 2 })).toHaveText(["Rites", "Magic items"]);
  await app.tap("Ilsabet");
  await expect(page.getByRole("main")).toContainText("Cleric spells");
});
