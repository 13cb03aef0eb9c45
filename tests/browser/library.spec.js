// Monsters, spells and items from other tools, and the library that keeps them.
import { drive, expect, fixture, test } from "./harness.js";

const upload = (name, content) => ({ name, mimeType: "text/plain", buffer: Buffer.from(content) });
const sample = async (name) => upload(name, await fixture(`monsters/${name}`));

const TOAD = `Mire Toad
Large beast, unaligned
Armor Class 12
Hit Points 30 (4d10 + 8)
Speed 20 ft.
STR DEX CON INT WIS CHA
16 (+3) 10 (+0) 14 (+2) 2 (-4) 10 (+0) 4 (-3)
Challenge 1 (200 XP)
Actions
Multiattack. The toad makes two gnashing attacks.
Bite. Melee Weapon Attack: +5 to hit, reach 5 ft., one target. Hit: 7 (1d8 + 3) piercing damage.
Lair Actions
Bog Gas. Each creature within 20 feet must make a DC 30 Constitution saving throw, taking 3 poison damage on a failed save.`;

async function pick(app, ...files) {
  await app.open("import");
  await app.page.getByLabel("Choose files").setInputFiles(files);
}

test("files are kept, found, updated, backed up and removed", async ({ app, page, site }) => {
  const main = page.getByRole("main");
  const [brew, notes] = await Promise.all(
    ["homebrewery-v3.md", "obsidian-statblocks.md"].map(sample),
  );
  await pick(app, brew, notes);
  await expect(app.result).toContainText("4 monsters. None is in doubt.");
  await app.tap("Keep all");
  await expect(main).toContainText("Kept 4 monsters in your library.");

  await pick(app, upload(notes.name, String(notes.buffer).replace("ac: 13", "ac: 17")));
  await app.tap("Keep all");
  await expect(main).toContainText("Updated: 1. Left as they were: 1.");
  const stored = await page.evaluate(() => JSON.stringify(localStorage));
  expect(stored).not.toContain("Cider Wight");

  const other = drive(await page.context().newPage(), site);
  await other.open("monster?name=Cider Wight");
  await expect(other.page.getByRole("main")).toContainText(/AC 17|17\s*AC/);
  await other.page.close();

  await app.open("library");
  const backup = await app.download(main.getByRole("button", { name: "Back up all of it" }));
  await app.tap(/^Remove.*homebrewery/);
  await expect(main).not.toContainText("Belfry Gaunt");
  await app.tap("Undo that");
  await expect(main).toContainText("Belfry Gaunt");
  for (const source of [/^Remove.*homebrewery/, /^Remove.*obsidian/]) await app.tap(source);
  await expect(main).toContainText("It is empty.");

  await pick(app, upload("backup.json", backup));
  await app.tap("Keep all");
  await expect(main).toContainText("Kept 4 monsters");
  await app.open("forecast?foes=2 Belfry Gaunt&runs=20");
  await expect(app.result).toContainText("against Belfry Gaunt ×2");
});

test("a doubt is corrected in the preview, and the monster fights in its lair", async ({
  app,
  page,
}) => {
  await app.sampleParty();
  await pick(app, upload("toad.txt", TOAD));
  await expect(app.member("In doubt")).toContainText("“gnashing” is not understood");
  await app.tap(/^Correct/);
  await app.type("Words of Multiattack", "The toad makes two bite attacks.");
  await app.tap("Save");
  await expect(app.result).toContainText("None is in doubt");
  await app.tap("Keep all");
  await expect(page.getByRole("main")).toContainText("Kept 1 monster");

  await app.open("encounter");
  await app.tap("Add monsters");
  await app.sheet.getByRole("textbox").first().fill("mire");
  for (const button of [/^Mire Toad/, "Done"]) await app.tap(button);
  await app.press(page.getByText("In their lair, with its actions"));
  await app.tap("Roll initiative");
  const gas = page.getByRole("button", { name: "Bog Gas", exact: true });
  for (let turn = 0; turn < 5 && !(await gas.isVisible()); turn++) {
    await app.press(page.locator(".turn-bar .primary"));
  }
  await app.press(gas);
  await app.press(app.sheet.getByText(/^Brakka/));
  await app.press(app.sheet.locator(".primary"));
  await expect(page.getByRole("main")).toContainText("25/28");
  await expect(gas).toBeHidden();
});

test("a long import shows its progress and can be canceled", async ({ app, page }) => {
  const many = Array.from({ length: 15_000 }, (_, at) => TOAD.replace("Toad", `Toad ${at}`));
  await pick(app, upload("toads.txt", many.join("\n\n")));
  await expect(page.getByRole("main")).toContainText(/Reading: [\d,]+ of 15,000/);
  await app.tap("Cancel");
  await expect(page.getByLabel("Choose files")).toBeAttached();
  await expect(app.result).toBeHidden();

  await pick(app, upload("huge.json", Buffer.alloc(21_000_000, " ")));
  await expect(app.member("Left out")).toContainText("20 MB");
});

test("a monster is given a Multiattack in its editor", async ({ app }) => {
  await app.open("encounter");
  await app.tap("Add monsters");
  await app.sheet.getByRole("textbox").first().fill("wolf");
  for (const button of [/^Wolf/, "Done", /^Wolf/, "Edit"]) await app.tap(button);
  await app.unfold("Multiattack, traits and other actions");
  await app.tap("Add one");
  await app.press(app.sheet.getByText("It makes attacks, as a Multiattack does"));
  await app.type("How many", 3);
  await app.tap("Save");
  await expect(app.sheet).toContainText("Edit Wolf");
  await app.tap("Save");
  if (await app.sheet.isHidden()) await app.tap(/^Wolf/);
  await expect(app.sheet).toContainText("3 × Bite");
});
