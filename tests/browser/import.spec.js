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
  await expect(app.member("c.pdf")).toContainText("not JSON");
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
