// A session with no book: spells, stat blocks and class features, by taps alone.
import { expect, test } from "./harness.js";

const row = (page, name) =>
  page.locator(".combatant", { has: page.getByText(name, { exact: true }) });
const hp = async (page, name) => parseInt(await row(page, name).locator(".hp .value").innerText());

const PARTY = [
  ["Asha", "Paladin", ["Bless"], "Longsword"],
  ["Bram", "Cleric", ["Healing Word", "Spirit Guardians"]],
  ["Cole", "Wizard", ["Fireball", "Hold Person"]],
  ["Dara", "Rogue", [], "Rapier"],
  ["Edda", "Fighter", [], "Maul"],
];
const DRAGON = "Young Green Dragon";

async function seat(app, page, party) {
  await app.open("rulebook");
  await app.tap(/^Standard 2024/);
  await app.open("party");
  await app.tap("Quick entry");
  for (const [index, [name, kind]] of party.entries()) {
    const fields = app.sheet.getByRole("group", { name: `Character ${index + 1}` });
    for (const [label, value] of Object.entries({ Name: name, Level: 5, HP: 60 }))
      await app.type(label, value, fields);
    await fields.getByRole("combobox", { name: "Class" }).selectOption({ label: kind });
  }
  await app.tap("Save");
  for (const [name, , spells, weapon] of party) {
    await app.open("party");
    await app.press(page.getByRole("main").getByRole("link", { name: new RegExp(`^${name}`) }));
    if (spells.length) {
      await app.tap("Choose spells");
      for (const spell of spells) await app.tap(spell);
      await app.tap("Done");
    }
    if (!weapon) continue;
    await app.press(page.getByRole("link", { name: /^Gear and coins/ }));
    await app.tap("Add gear");
    await app.type("Search equipment", weapon);
    await app.tap(new RegExp(`^${weapon}`));
    await page.keyboard.press("Escape");
  }
}

/** Answers each question with the first of these that it offers, or its own first. Other dice are the app's. */
async function answer(app, ...wanted) {
  const button = (name) => app.sheet.getByRole("button", { name, exact: true });
  const usual = ["Roll it for me", "Nothing more", "Take the hit", "Take it all", "No"];
  await app.settled();
  while (await button(/^Cancel the/).count()) {
    const offered = [];
    for (const name of [...wanted, ...usual])
      if (await button(name).count()) offered.push(button(name));
    await app.press((offered[0] ?? app.sheet.locator(".sheet-body button")).first());
    await app.settled();
  }
}

test("five characters fight a young green dragon and a mage, and nobody types a die or a DC", async ({
  app,
  page,
}) => {
  test.slow();
  await seat(app, page, PARTY);
  await app.open("encounter");
  await app.tap("Add monsters");
  for (const name of [DRAGON, "Mage"]) {
    await app.sheet.getByRole("textbox").first().fill(name);
    await app.tap(new RegExp(`^${name} CR`));
  }
  // 3,900 and 2,300 XP, against five budgets of 1,100.
  await expect(app.sheet).toContainText("6,200 XP");
  await expect(app.sheet).toContainText("High up to 5,500");
  await app.tap("Done");
  await app.tap("Roll initiative");
  // With real dice, each d20 is called as a hit, a pass or a failure.
  await app.realDice("Players", "Monsters and hazards");
  await app.open("encounter");

  const turnOf = async (name) => {
    while (!(await page.locator(".place.current").getByText(name, { exact: true }).count())) {
      await app.tap(/^Next/);
      await answer(app, "Fail");
    }
  };
  const cast = async (caster, spell, ...taps) => {
    await turnOf(caster);
    await app.tap(`Cast with ${caster}`);
    for (const name of [new RegExp(`^${spell}`), ...taps]) await app.tap(name);
    // The mage knows Counterspell.
    if (await app.sheet.getByRole("button", { name: "Let it be" }).isVisible())
      await app.tap("Let it be");
  };

  await cast("Asha", "Bless", /^Asha/, /^Dara/, /^Edda/, "Cast at level 1");
  await expect(row(page, "Edda")).toContainText("Bless");

  await cast("Cole", "Fireball", "All monsters", "Cast at level 3");
  await expect(app.sheet).toContainText("8d6");
  await app.tap("Roll it for me");
  await expect(app.sheet).toContainText(/d20 \+4\s*against DC 11/);
  await answer(app, "Pass");
  const burn = 136 - (await hp(page, DRAGON));
  expect(burn).toBeGreaterThanOrEqual(4);
  expect(await hp(page, "Mage")).toBe(81 - burn);

  await turnOf(DRAGON);
  await app.tap(/^Poison Breath/);
  for (const name of [/^Bram/, "Use"]) await app.tap(name);
  await answer(app, "Pass");
  const poisoned = await hp(page, "Bram");
  expect(poisoned).toBeLessThanOrEqual(60 - 6);
  await cast("Bram", "Healing Word", /^Bram/);
  await answer(app);
  expect(await hp(page, "Bram")).toBeGreaterThan(poisoned);

  for (const [attacker, extra, told] of [
    ["Dara", /^Sneak Attack.*3d6/, "uses Sneak Attack"],
    ["Asha", /^Divine Smite.*2d8/, "uses Divine Smite"],
  ]) {
    await turnOf(attacker);
    await app.tap(`Attack with ${attacker}`);
    await expect(app.sheet).toContainText("Bless");
    await app.tap(new RegExp(`^${DRAGON}`));
    await answer(app, "Hit", extra);
    await expect(app.report).toContainText(told);
    await page.keyboard.press("Escape");
  }

  await cast("Cole", "Hold Person", /^Mage/);
  await answer(app, "Fail");
  await expect(row(page, "Mage")).toContainText("Hold Person");
  await expect(row(page, "Cole")).toContainText("Hold Person");

  await cast("Bram", "Spirit Guardians", "Cast at level 3");
  await answer(app);
  await turnOf(DRAGON);
  const before = await hp(page, DRAGON);
  await app.tap(/^Next/);
  await expect(app.sheet).toContainText("Spirit Guardians");
  await answer(app, "Yes", "Pass");
  expect(await hp(page, DRAGON)).toBeLessThan(before);

  await app.tap(/^HP of Cole/);
  await app.type("Amount", 200);
  await app.tap("Damage");
  await answer(app);
  await expect(row(page, "Cole")).toContainText("Dead");
  await expect(row(page, "Mage")).not.toContainText("Hold Person");
});

test("a monster, a spell and a budget each have an address", async ({ app }) => {
  for (const [route, ...answers] of [
    ["monster?name=young green dragon&edition=2014", "136", "Save +4", "12d6"],
    ["spell?name=Fireball&slot=5&edition=2024", "10d6", "Dex", "20-ft"],
    ["budget?levels=5,5,5,5&foes=2 Ogre,Troll", "2,700 XP", "Moderate"],
  ]) {
    await app.open(route);
    for (const answer of answers) await expect(app.result).toContainText(answer);
  }
});

test("a pasted stat block joins the fight, and its loot reaches the stash", async ({
  app,
  page,
}) => {
  await app.sampleParty();
  await app.open("encounter");
  await app.tap("Add monsters");
  await app.tap("Paste a stat block");
  const block = [
    "Bog Lurker",
    "Medium monstrosity, unaligned",
    "Armor Class 13",
    "Hit Points 22 (4d8 + 4)",
    "Speed 30 ft.",
    "STR DEX CON INT WIS CHA",
    "14 (+2) 12 (+1) 12 (+1) 4 (-3) 10 (+0) 6 (-2)",
    "Challenge 1 (200 XP)",
    "Actions",
    "Snap. Melee Weapon Attack: +4 to hit, reach 5 ft., one target. Hit: 6 (1d8 + 2) piercing damage.",
  ];
  await app.type("A stat block, or the text of a file", block.join("\n"));
  await app.tap("Read");
  await expect(page.getByRole("main")).toContainText("+4 to hit; 1d8+2 piercing");
  await app.tap("Add to the fight");
  await app.open("encounter");
  await expect(row(page, "Bog Lurker")).toContainText("22/22");
  await app.tap("Loot");
  await app.sheet.getByRole("textbox").first().fill("wand of web");
  await app.tap(/^Wand of Web/);
  await app.tap("Done");
  await app.tap("Roll initiative");
  await app.tap("End");
  await app.tap("End it");
  await app.open("stash");
  await expect(page.getByRole("button", { name: "Wand of Web" })).toBeVisible();
});

test("a spell that the DM changes is the one that is cast", async ({ app, page }) => {
  await app.sampleParty("Standard 2024");
  await app.open("spell?name=Fire Bolt");
  await app.tap("Change it for your table");
  await app.type("Amount, such as 1d6 + con or level", "tier d12");
  await app.tap("Save");
  await app.open("party");
  await app.press(page.getByRole("main").getByRole("link", { name: /^Vesh/ }));
  await app.tap(/^Fire Bolt/);
  await expect(app.sheet).toContainText("1d12 fire");
});
