import { drive, expect, fixture, test } from "./harness.js";

test("the display follows a fight from another window, without monsters' HP", async ({
  app,
  context,
  site,
}) => {
  await app.restore(await fixture("format-1-table.json"));
  const display = drive(await context.newPage(), site);
  await display.open("display");
  const ogre = display.page.getByRole("listitem").filter({ hasText: "Ogre" });
  await expect(ogre).not.toContainText("Bloodied");
  await app.open("encounter");
  await app.tap(/^HP of Ogre/);
  await app.type("Amount", 40);
  await app.tap("Damage");
  await expect(ogre).toContainText("Bloodied");
  await expect(ogre).not.toContainText(/\d/);
});

test("the journal takes entries, is searched, and gives a recap", async ({ app, page }) => {
  await app.sampleParty();
  await app.open("journal");
  await app.tap("Write");
  await app.type("What happened", "We met the ferryman");
  await app.tap("Save");
  await app.type("Search the journal", "FERYMAN");
  await expect(page.locator(".journal > li")).toHaveText([/We met the ferryman/]);
  await app.tap("Recap");
  const recap = await app.download(page.getByRole("button", { name: "Download as Markdown" }));
  expect(recap).toContain("  - We met the ferryman");
});

test("the running order is rearranged, and runs a prepared fight", async ({ app, page }) => {
  await app.restore(await fixture("format-1-table.json"));
  await app.open("prep");
  await app.tap(/^The ford/);
  await app.more("Move earlier");
  await expect(page.locator(".running-order .name")).toHaveText(["The ford", "Ambush"]);
  await app.tap("Reset for the next table");
  await app.tap("Reset");
  await app.tap("Run Ambush");
  await expect(page.locator(".order")).toContainText("Ogre");
});
