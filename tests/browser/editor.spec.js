// House rules that the gallery does not have, each written in the editor as a DM would.
import { expect, test } from "./harness.js";

const AMOUNT = "Amount, such as 1d6 + con or level";
const BY = "By, such as -1d4 or +prof";
const ONLY_IF = "Add an “only if”";

/** A step is a button, or a field's label with what to pick or type. */
async function write(app, name, ...parts) {
  await app.open("rulebook?part=own");
  await app.tap("New rule");
  await app.type("Name", name);
  await app.tap("Save");
  for (const steps of parts) {
    for (const step of steps) {
      const menu = app.sheet.getByRole("combobox", { name: step[0], exact: true }).last();
      if (typeof step === "string") await app.tap(step);
      else if (await menu.isVisible()) await menu.selectOption({ label: step[1] });
      else
        await app.sheet.getByRole("textbox", { name: step[0], exact: true }).last().fill(step[1]);
      await app.settled();
    }
    await app.tap("Save");
    await expect(app.sheet).toBeHidden();
  }
}

const when = (cue, ...steps) => ["Add a trigger", ["When", cue], ...steps];
const gain = (by) => [
  ["Then", "Change a tracker"],
  [BY, by],
];

async function fightAnOgre(app) {
  await app.realDice("Players");
  await app.open("encounter");
  await app.tap("Add monsters");
  await app.sheet.getByRole("textbox").first().fill("ogre");
  for (const button of [/^Ogre/, "Done", "Type initiative"]) await app.tap(button);
  await app.unfold("Type the monsters' too");
  for (const index of [0, 1, 2, 3, 4])
    await app.sheet
      .getByRole("textbox")
      .nth(index)
      .fill(`${20 - index}`);
  await app.tap("Begin");
}

async function swing(app, ...calls) {
  for (const button of ["Attack with Brakka", /^Ogre/]) await app.tap(button);
  for (const call of calls) await (typeof call === "string" ? app.tap(call) : app.call(call));
}

test.beforeEach(({ app }) => app.sampleParty("Standard 2014"));

test("heavy armor soaks damage, a last stand, and desperation", async ({ app, page }) => {
  await write(
    app,
    "Soak",
    when(
      "They are about to take damage",
      ONLY_IF,
      ["Only if", "They are heavily armored"],
      [AMOUNT, "prof"],
    ),
  );
  await expect(page.getByRole("main")).toContainText(
    "if they are heavily armored: the damage is less by their proficiency bonus.",
  );
  await write(app, "Desperation", [
    "Add a bonus or a penalty",
    ["Effect", "AC"],
    ["By, such as -2, 1d4 or prof", "2"],
    `${ONLY_IF} to it`,
    ["Only if", "HP…"],
    ["Comparison", "is under"],
    ["Compared with", "max HP / 4"],
  ]);
  await write(
    app,
    "Last stand",
    when(
      "They drop to 0 HP",
      ["A roll avoids it", "Constitution save"],
      ["DC", "max(10, damage/2)"],
      ["Then", "Heal"],
      [AMOUNT, "1"],
      "On a success",
      ["Limit its uses", "Between long rests"],
    ),
  );
  await app.realDice("Players");
  await app.open("party");
  await app.wound(28, 30);
  await expect(app.sheet).toContainText("against DC 14");
  await app.call(14);
  await expect(app.member("Brakka")).toContainText(/1\/28.*20\s*AC/s);
  await app.wound(1, 3);
  await expect(app.member("Brakka")).toContainText("Dying");
});

test("momentum, bloodlust, and a clock of doom", async ({ app, page }) => {
  await write(
    app,
    "Momentum",
    [
      "Add a tracker",
      ["Highest", "3"],
      ["What resets it", "Each fight"],
      "Add an effect at a threshold",
      ["On reaching", "1"],
      ["Effect", "A bonus or penalty"],
      ["On", "attacks"],
      ["By, such as -2 or -value", "value"],
    ],
    when("They hit someone", ...gain("+1"), "Them"),
    when("They miss someone", ["Then", "Set a tracker"], ["To", "0"], "Them"),
  );
  await write(
    app,
    "Bloodlust",
    when(
      "Their attack drops someone",
      ["Then", "Give temporary HP"],
      [AMOUNT, "level + Momentum"],
      "Them",
    ),
  );
  await write(
    app,
    "Doom",
    ["Add a tracker", "The party"],
    when(
      "A round starts",
      "Once for the whole party, not for each",
      ["Then", "Change a tracker"],
      "Doom",
      [BY, "+1"],
    ),
  );
  await fightAnOgre(app);
  await expect(page.locator(".shared")).toContainText("1/10");
  await swing(app, 15, 9);
  await app.tap("Attack with Brakka");
  await expect(app.sheet).toContainText("+1 Momentum 1");
  await app.tap("Close");
  await app.tap(/^HP of Ogre/);
  await app.type("Amount", 49);
  await app.tap("Damage");
  await swing(app, 15, 9);
  await expect(app.report).toContainText("Brakka has 5 temporary HP");
});

test("weapons that wear out, and blood for spell slots", async ({ app, page }) => {
  await write(
    app,
    "Notches",
    ["Add a tracker", "An item", ["Highest", "2"]],
    when(
      "They miss someone",
      ONLY_IF,
      ["Only if", "The miss is a natural 1"],
      ...gain("+1"),
      "Them",
    ),
    when("A tracker reaches a number", ["Reaches", "2"], ["Then", "Use the item up"]),
  );
  await write(
    app,
    "Blood magic",
    when(
      "A button is pressed",
      ["The button says", "Bleed"],
      ["Then", "Deal damage"],
      [AMOUNT, "Hit Die size"],
      "Add an action",
      ["And", "Return a spell slot"],
      ["Highest level", "1"],
      ["Limit its uses", "A day"],
    ),
  );
  await app.open("encumbrance");
  for (const button of [/^Longsword/, "Track its Notches", "Close"]) await app.tap(button);
  await fightAnOgre(app);
  await swing(app, "Natural 1");
  await swing(app, 7);
  await swing(app, "Natural 1");
  await expect(app.report).toContainText("Brakka has used up their Longsword");
  await app.open("party");
  await app.press(page.getByRole("link", { name: /^Vesh/ }));
  await app.unfold("Slots and counters");
  for (const button of ["Spend Level 1 slots", "Bleed"]) await app.tap(button);
  await expect(app.report).toContainText(/takes 6 damage.*gets back a level 1 slot/s);
});

test("bitter nights, and potion sickness tried on a copy", async ({ app, page }) => {
  await write(
    app,
    "Bitter nights",
    when(
      "An hour passes",
      ONLY_IF,
      ["Only if", "Hour of the day…"],
      ["Comparison", "is"],
      ["Compared with", "9"],
      ["A roll avoids it", "Survival"],
      ["DC", "40"],
      ["Then", "Change exhaustion"],
      [BY, "+1"],
    ),
  );
  await app.open("rest?length=short");
  await app.tap(/^Take the short rest/);
  await expect(app.report).toContainText("Pim's exhaustion rises to 1 (Bitter nights)");

  await write(app, "Queasy", ["Add a condition", ["Name", "Queasy"], "Add an effect"]);
  const before = await app.saves();
  await app.tap("Add a trigger");
  await app.pick("When", "They use an item");
  await app.tap(ONLY_IF);
  await app.pick("Only if", "The item is a potion");
  await app.pick("Then", "Add a condition");
  await expect(app.sheet.getByRole("group", { name: "It reads" })).toHaveText(
    "When they use an item, if the item is a potion: Queasy.",
  );
  await app.tap("Try it");
  await expect(app.sheet).toContainText("Brakka is Queasy.");
  expect(await app.saves()).toEqual(before);
  await app.tap("Save");
  await expect(page.getByRole("main")).toContainText("if the item is a potion: Queasy.");
});
