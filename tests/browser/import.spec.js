import { expect, fixture, test } from "./harness.js";

const upload = (name, content) => ({ name, mimeType: "text/plain", buffer: Buffer.from(content) });

test("several files are previewed and imported, and markup stays text", async ({ app, page }) => {
  const name = "<img src=x onerror=alert(1)>";
  await app.open("import");
  await page
    .getByLabel("Choose files")
    .setInputFiles([
      upload("a.json", (await fixture("foundry-actor.json")).replace("Maren Ash", name)),
      upload("b.json", await fixture("beyond-character.json")),
      upload("c.pdf", "%PDF-1.7"),
    ]);
  await expect(app.member(name)).toContainText("Fighter 3 · 20/29 HP · 54 lb of gear · 50 coins");
  await expect(app.member("c.pdf")).toContainText("not imported. It holds no character");
  await app.tap("Add 2 characters");
  for (const route of ["party", "cards", "display", "journal"]) {
    await app.open(route);
    await expect(page.getByRole("main")).toContainText(name);
    await expect(page.locator("img")).toHaveCount(0);
  }
  await app.open("encumbrance");
  await app.tap("Paste a list");
  await app.type("One item to a line", "2x Torch\nRope (50 ft), 10 lb");
  await app.tap("Add");
  await expect(app.result).toContainText("67 lb");
});

test("the preview shows AC, speeds and slots, and names what is in doubt", async ({
  app,
  page,
}) => {
  const actor = JSON.parse(await fixture("foundry-actor.json"));
  const change = (key, value) => ({ key: `system.${key}`, mode: 2, value });
  actor.items[0].system.spellcasting = { progression: "third" };
  actor.system.spells = { spell1: { value: 1 } };
  actor.effects = [
    { name: "Fleet", changes: [change("attributes.movement.walk", "5 * @prof")] },
    { name: "Ember", changes: [change("traits.dr.value", "fire")] },
    { name: "Ward", changes: [change("attributes.ac.bonus", "1d4")] },
  ];
  await app.open("import");
  await app.press(page.getByRole("button", { name: "Paste", exact: true }));
  await app.type("A stat block, or the text of a file", JSON.stringify(actor));
  await app.tap("Read");
  const preview = app.member("Maren Ash");
  for (const number of [/16\s*AC/, /40\sft\s*Speed/, /11\s*Passive Perception/]) {
    await expect(preview).toContainText(number);
  }
  await expect(preview).toContainText("Level 1 slots: 1 of 2");
  await expect(preview).toContainText("Resistant to: fire");
  await expect(preview).toContainText(/In doubt\s*AC: “1d4” of Ward/);
  await app.tap("Add 1 character");
  await expect(app.member("Maren Ash")).toContainText("20/29");
});
