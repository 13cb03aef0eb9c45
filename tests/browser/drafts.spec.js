// Nothing typed is lost, and nothing removed is gone.
import { drive, expect, test } from "./harness.js";

const field = (app, name) => app.sheet.getByRole("textbox", { name, exact: true }).first();
const LONG = "The ferryman wanted a name, not a coin. ".repeat(75).trim();

/** Each puts an open dialog away. */
const WAYS_OUT = {
  Back: (page) => page.goBack(),
  Escape: (page) => page.keyboard.press("Escape"),
};

/** A route, the taps that open a sheet, and a field of it with what is typed there. */
const SHEETS = [
  ["journal", ["Write"], "What happened", LONG],
  ["party", ["Quick entry"], "AC", "19"],
  ["encounter", ["Add monsters", "Make your own"], "Name", "Gloom hound"],
  ["own-rule?number=1", ["Add a tracker"], "Name", "Dread"],
];

async function withOwnRule(app) {
  await app.sampleParty();
  await app.open("rulebook?part=own");
  await app.tap("New rule");
  await app.type("Name", "Sanity");
  await app.tap("Save");
}

for (const [way, leave] of Object.entries(WAYS_OUT)) {
  test(`${way} closes a sheet, stays on its screen, and keeps the draft`, async ({ app, page }) => {
    await withOwnRule(app);
    for (const [route, taps, label, typed] of SHEETS) {
      await app.open(route);
      for (const name of taps) await app.tap(name);
      await field(app, label).fill(typed);
      await leave(page);
      // From a sheet inside another, Escape goes to the outer one first.
      if (way === "Escape" && taps.length > 1) {
        await expect(field(app, label)).toBeHidden();
        await leave(page);
      }
      await expect(app.sheet).toBeHidden();
      expect(page.url()).toContain(`#/${route}`);
      await page.reload();
      for (const name of taps) await app.tap(name);
      await expect(field(app, label)).toHaveValue(typed);
      await app.tap("Discard draft");
      await expect(field(app, label)).not.toHaveValue(typed);
    }
  });

  test(`${way} sets a question aside, and its damage with it`, async ({ app, page }) => {
    await app.sampleParty("Standard 2014");
    await app.realDice("Players");
    await app.open("party");
    for (const button of [/^17\/17/, "Concentrating"]) await app.tap(button);
    await app.type("Amount", 5);
    await app.tap("Damage");
    await expect(app.sheet).toContainText("DC 10");
    await leave(page);
    await expect(app.member("Vesh")).toContainText("17/17");
    await app.open("rules?rule=concentration");
    await page.reload();
    await app.tap("Answer", page.getByRole("group", { name: "Waiting" }));
    await app.tap("Pass");
    await app.open("party");
    await expect(app.member("Vesh")).toContainText(/12\/17.*Concentrating/);
  });
}

test("a reload reopens the sheet as it was, and a saved sheet leaves no draft", async ({
  app,
  page,
}) => {
  await withOwnRule(app);
  for (const [route, taps, label, typed] of SHEETS.toReversed()) {
    await app.open(route);
    for (const name of taps) await app.tap(name);
    await field(app, label).fill(typed);
    await page.reload();
    await expect(field(app, label)).toHaveValue(typed);
  }
  await app.tap("Save");
  await expect(page.locator(".journal > li").first()).toContainText(LONG);
  await app.tap("Write");
  await expect(field(app, "What happened")).toHaveValue("");
});

const draft = (app) => app.sheet.getByRole("group", { name: "Draft" });
const brakka = async (app) => JSON.parse((await app.saves())[0][1]).campaign.characters[0].profile;

async function editBrakka(app) {
  await app.open("party");
  await app.press(app.page.getByRole("link", { name: /^Brakka/ }));
  await expect(app.page.locator("h1")).toHaveText("Brakka");
  await app.tap("Edit");
}

async function addABonus(app) {
  await app.sampleParty();
  await editBrakka(app);
  await app.press(app.sheet.getByText("Flat bonuses"));
  await app.tap("Add a bonus");
}

test("a bonus that was added and never filled in is not saved later", async ({ app }) => {
  await addABonus(app);
  const before = await brakka(app);
  for (const button of ["Close", "Edit"]) await app.tap(button);
  await expect(draft(app)).toBeHidden();
  await app.type("AC", 12);
  await app.tap("Save");
  expect(await brakka(app)).toEqual({ ...before, armor_class: 12 });
});

test("a draft says what it holds, unfolds it, and is discarded with a tap", async ({
  app,
  page,
}) => {
  await addABonus(app);
  const before = await brakka(app);
  await app.type("Source", "Luckstone");
  await app.press(app.sheet.getByText("Flat bonuses"));
  const reopenings = [() => page.reload(), () => app.tap("Close").then(() => app.tap("Edit"))];
  for (const reopen of reopenings) {
    await reopen();
    await expect(draft(app)).toContainText("You changed “Add a bonus” and “Source”.");
    await expect(field(app, "Source")).toHaveValue("Luckstone");
    await expect(field(app, "Spell save DC")).toBeHidden();
  }
  await app.tap("Discard draft");
  await expect(draft(app)).toBeHidden();
  for (const button of ["Close", "Edit"]) await app.tap(button);
  await expect(draft(app)).toBeHidden();
  await app.tap("Save");
  expect(await brakka(app)).toEqual(before);
});

test("a draft leaves alone what has changed since, and keeps the rest", async ({ app }) => {
  await app.sampleParty();
  await editBrakka(app);
  await app.type("Maximum HP", 30);
  await app.type("Wisdom", 17);
  await app.tap("Close");
  await app.open("party");
  await app.tap("Quick entry");
  await field(app, "HP").fill("44");
  await app.tap("Save");
  await editBrakka(app);
  await expect(draft(app)).toContainText("“Wisdom”. Out of date, and left out: “Maximum HP”.");
  await app.tap("Save");
  const saved = await brakka(app);
  expect([saved.max_hp, saved.scores[4]]).toEqual([44, 17]);
});

test("a sheet that a reload reopens leaves alone what another tab changed meanwhile", async ({
  app,
  page,
  context,
  site,
}) => {
  await app.sampleParty();
  await editBrakka(app);
  await app.type("Maximum HP", 30);
  const address = page.url();
  // As when a phone puts a tab away.
  await page.goto(`${site.url}icons/icon.svg`);
  const other = drive(await context.newPage(), site);
  await editBrakka(other);
  await other.type("Maximum HP", 44);
  await other.tap("Save");
  await page.goto(address);
  await expect(draft(app)).toContainText("left out: “Maximum HP”");
  await expect(field(app, "Maximum HP")).toHaveValue("44");
});

test("once its sheet is closed, one Back leaves the screen", async ({ app, page }) => {
  await app.sampleParty();
  await app.press(page.getByRole("link", { name: "Stash" }));
  await expect(page.locator("h1")).toHaveText("Party stash");
  for (const button of ["Add money", "Close", "Add money", "Close"]) await app.tap(button);
  await page.goBack();
  await expect(page.locator("h1")).toHaveText("Party");
});

test("a reload in the middle of several questions keeps the answers so far", async ({
  app,
  page,
}) => {
  await app.sampleParty("Standard 2014");
  await app.realDice("Monsters and hazards");
  await app.open("falling?ft=20");
  for (const button of ["Brakka", "Pim", /^Apply/]) await app.tap(button);
  await app.call(11);
  await app.type("Total", 4);
  await page.reload();
  await expect(field(app, "Total")).toHaveValue("4");
  await app.tap("Enter the total");
  await app.open("party");
  await expect(app.member("Brakka")).toContainText("17/28");
  await expect(app.member("Pim")).toContainText("17/21");
});

test("a waiting question comes back up before anything else is changed", async ({ app, page }) => {
  await app.sampleParty("Standard 2014");
  await app.realDice("Monsters and hazards");
  await app.open("falling?ft=20");
  for (const button of ["Brakka", /^Apply/]) await app.tap(button);
  await page.keyboard.press("Escape");
  await app.open("rest");
  await app.tap("Take the long rest");
  await expect(app.sheet).toContainText(/2d6.*Answer or cancel this first/s);
  await expect(page.locator(".top-bar")).toContainText("Day 1, 08:00");
});

test("a note edited in two tabs keeps both", async ({ app, context, site }) => {
  await app.sampleParty();
  const other = drive(await context.newPage(), site);
  for (const [tab, note] of [
    [app, "The duke lies."],
    [other, "The well is dry."],
  ]) {
    await tab.open("prep");
    await tab.tap("Edit the notes");
    await tab.type("Notes", note);
  }
  await other.tap("Save");
  await expect(app.sheet.getByRole("alert")).toContainText("changed elsewhere");
  for (const button of ["Save", "Keep both", "Save"]) await app.tap(button);
  await expect(other.page.locator(".prose")).toHaveText("The well is dry.\nThe duke lies.");
});

test("an entry is not saved into another campaign when its own is deleted", async ({
  app,
  context,
  site,
}) => {
  await app.sampleParty();
  await app.open("journal");
  await app.tap("Write");
  await app.type("What happened", "We met the ferryman");
  const other = drive(await context.newPage(), site);
  await other.open("settings");
  await other.tap(/^Delete/);
  await expect(app.sheet).toContainText("Another tab has closed that campaign");
  expect(JSON.stringify(await app.saves())).not.toContain("ferryman");
  for (const button of ["Close", "Write"]) await app.tap(button);
  await expect(field(app, "What happened")).toHaveValue("We met the ferryman");
});

test("a character and a rule that were removed come back after a reload", async ({ app, page }) => {
  await withOwnRule(app);
  for (const button of ["Edit", /^Delete/]) await app.tap(button);
  await expect(app.report.getByRole("button", { name: "Undo" })).toBeVisible();
  await app.open("party");
  await app.wound(21, 4);
  await app.press(page.getByRole("link", { name: /^Pim/ }));
  await app.more("Remove Pim");
  await page.reload();
  await app.press(page.getByText("Removed characters"));
  await app.tap("Bring back Pim");
  await expect(app.member("Pim")).toContainText("17/21");
  await app.open("settings");
  await app.press(page.getByText("1 thing to bring back"));
  await app.tap("Bring back Sanity");
  await app.open("own-rule?number=1");
  await expect(page.locator("h1")).toHaveText("Sanity");
});

test("the coins of every place are set at once", async ({ app }) => {
  await app.sampleParty();
  await app.open("encumbrance");
  for (const button of [/^Coins/, "Set the coins directly"]) await app.tap(button);
  await app.press(app.sheet.getByText("Other places"));
  const gold = app.sheet.getByRole("textbox", { name: "Gold" });
  for (const [index, place] of (await gold.all()).entries()) await place.fill(`${index ? 0 : 7}`);
  await app.type("Gold", 30, app.sheet.getByRole("group", { name: /Backpack/ }));
  await app.tap("Save");
  await expect(app.page.getByRole("button", { name: "Coins: 37 gp" })).toBeVisible();
});

test("Enter in the bestiary's search adds the first result, and stays", async ({ app, page }) => {
  await app.open("encounter");
  await app.tap("Add monsters");
  await app.sheet.getByRole("textbox").first().fill("2 liches");
  await expect(app.sheet.getByRole("button", { name: "Add Lich ×2" })).toBeVisible();
  await page.keyboard.press("Enter");
  await app.tap("Done");
  await expect(page.locator(".combatant")).toHaveText([/Lich 1/, /Lich 2/]);
});
