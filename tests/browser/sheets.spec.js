// A sheet is an address, by ids, and a question is its command and answers.
import { drive, expect, test } from "./harness.js";

const field = (app, name) => app.sheet.getByRole("textbox", { name, exact: true });
const heading = (app) => app.sheet.getByRole("heading", { level: 2 }).first();

async function fight(app, search, result) {
  await app.open("encounter");
  await app.tap(/^Add/);
  await app.sheet.getByRole("textbox").first().fill(search);
  await app.tap(new RegExp(`^${result}`));
  for (const button of ["Done", "Roll initiative"]) await app.tap(button);
}

test("a reload reopens the same ogre's sheet, though another has died", async ({
  app,
  page,
  context,
  site,
}) => {
  await fight(app, "3 ogres", "Ogre ×3");
  await app.tap(/^HP of Ogre 2/);
  await app.type("Amount", 7);
  const other = drive(await context.newPage(), site);
  await other.open("encounter");
  await other.tap(/^HP of Ogre 1/);
  await other.type("Amount", 200);
  await other.tap("Damage");
  await page.reload();
  await expect(heading(app)).toHaveText("Ogre 2: 68 of 68 HP, AC 11");
  await expect(field(app, "Amount")).toHaveValue("7");
});

test("a sheet's address opens it in another tab, and closing it leaves the screen's", async ({
  app,
  page,
  context,
  site,
}) => {
  await app.sampleParty();
  await app.tap(/^28\//);
  await expect(page).toHaveURL(/#\/party\?sheet=hp,\d+$/);
  const other = drive(await context.newPage(), site);
  await other.page.goto(page.url());
  await expect(heading(other)).toHaveText("Brakka: 28 of 28 HP, AC 18");
  await other.page.goBack();
  await expect(other.sheet).toBeHidden();
  await expect(other.page).toHaveURL(/#\/party$/);
  await app.tap("Close");
  await expect(page).toHaveURL(/#\/party$/);
});

test("an address that names no sheet, or nothing that is there, says so", async ({ app, page }) => {
  await app.sampleParty();
  for (const sheet of ["hp,1", "hp", "hp,x,y", "nonsense", "trigger,gone:0", "roll,1,save-"]) {
    await app.open(`party?sheet=${sheet}`);
    await expect(heading(app), sheet).toHaveText("This is no longer there");
    await app.tap("Close");
    await expect(page.locator(".member")).toHaveCount(4);
  }
});

test("Back from a rule that a sheet links to returns to the sheet", async ({ app, page }) => {
  await app.sampleParty();
  await app.tap(/^Clock/, page.getByRole("banner"));
  await app.type("Or advance by", 3);
  await app.press(app.sheet.getByRole("link").last());
  await expect(page.locator("h1")).toHaveText("Rules");
  await expect(app.sheet).toBeHidden();
  await page.goBack();
  await expect(field(app, "Or advance by")).toHaveValue("3");
  await app.tap("Close");
  await app.tap(/^Clock/, page.getByRole("banner"));
  await expect(field(app, "Or advance by"), "it keeps no draft").toHaveValue("1");
});

test("a sheet starts from what its screen holds, also after a reload", async ({ app, page }) => {
  await app.sampleParty();
  await app.open("travel?miles=37");
  await app.tap("Play this journey day by day");
  await page.reload();
  await expect(field(app, "Distance (miles)")).toHaveValue("37");
});

test("a field keeps the focus and the caret when one above it goes", async ({ app, page }) => {
  await app.sampleParty();
  await app.open("downtime");
  await app.tap("An hour's gambling");
  await app.tap("Cheat");
  const perception = field(app, "Their Perception");
  await perception.fill("12");
  await page.keyboard.press("ArrowLeft");
  // Dice have no opponent's bonus, so a field above goes. This leaves the focus where it is.
  await app.sheet.getByRole("button", { name: "Dice", exact: true }).dispatchEvent("click");
  await expect(field(app, "Opponent's bonus")).toHaveCount(0);
  await page.keyboard.press("Backspace");
  await expect(perception).toHaveValue("2");
});

async function askForASave(app) {
  await app.sampleParty("Standard 2014");
  await app.realDice("Players");
  await app.open("party");
  for (const button of [/^17\/17/, "Concentrating"]) await app.tap(button);
  await app.type("Amount", 5);
  await app.tap("Damage");
  await expect(app.sheet).toContainText("DC 10");
}

test("a question that a reload brings back closes its sheet once answered", async ({
  app,
  page,
}) => {
  await askForASave(app);
  for (const time of [1, 2]) {
    await page.reload();
    await expect(app.sheet, `reload ${time}`).toContainText("DC 10");
  }
  await app.tap("Fail");
  await expect(app.sheet).toBeHidden();
  await expect(app.member("Vesh")).toContainText("12/17");
  await expect(app.member("Vesh")).not.toContainText("Concentrating");
  await page.reload();
  await expect(app.member("Vesh")).toContainText("12/17");
  await expect(app.sheet).toBeHidden();
});

test("a question is canceled if the campaign has moved on before the reload", async ({
  app,
  page,
  context,
  site,
}) => {
  await askForASave(app);
  const address = page.url();
  await page.goto(`${site.url}icons/icon.svg`);
  const other = drive(await context.newPage(), site);
  await other.open("party");
  await other.wound(28, 3);
  await page.goto(address);
  await expect(app.report).toContainText("the question that was waiting is canceled");
  await expect(heading(app)).toHaveText("Vesh: 17 of 17 HP, AC 12");
});

test("a trigger's sheet does not pass to the next when its own is deleted", async ({
  app,
  page,
  context,
  site,
}) => {
  await app.open("rulebook?part=own");
  await app.tap("New rule");
  await app.type("Name", "Fear");
  await app.tap("Save");
  for (const label of ["Scare", "Second"]) {
    await app.tap("Add a trigger");
    await app.type("The button says", label);
    await app.pick("Then", "Deal damage");
    await app.type("Amount, such as 1d6 + con or level", "1d4");
    await app.tap("Save");
  }
  await app.tap(/Scare/);
  const other = drive(await context.newPage(), site);
  await other.page.goto(page.url());
  await expect(field(other, "The button says")).toHaveValue("Scare");
  await other.tap("Delete");
  await expect(heading(app)).toHaveText("This is no longer there");
});

test("a row's draft stays with it when an earlier row goes", async ({ app, page }) => {
  await app.open("rulebook?part=own");
  await app.tap("New rule");
  await app.type("Name", "Fear");
  for (const button of ["Save", "Add a table"]) await app.tap(button);
  await app.type("Name", "Frights");
  await app.tap("Save");
  for (const text of ["Low", "Shakes"]) {
    await app.tap("Add a row");
    await app.type("What happens", text);
    await app.tap("Save");
  }
  await app.tap(/Shakes/);
  await app.type("What happens", "Shakes badly");
  await page.keyboard.press("Escape");
  for (const button of [/Low/, "Delete", /Shakes/]) await app.tap(button);
  await expect(field(app, "What happens")).toHaveValue("Shakes badly");
});

test("an amount that was left is typed over, not added to", async ({ app, page }) => {
  await app.sampleParty();
  await app.tap(/^28\//);
  await page.keyboard.type("7");
  await page.keyboard.press("Escape");
  await app.tap(/^28\//);
  await page.keyboard.type("2");
  await app.tap("Damage");
  await expect(app.member("Brakka")).toContainText("26/28");
});

test("a new monster's action leads back to it, and nothing lingers for the next", async ({
  app,
  page,
}) => {
  await app.open("encounter");
  for (const button of [/^Add/, "Make your own"]) await app.tap(button);
  await app.type("Name", "Troll King");
  await app.type("Maximum HP", 77);
  for (const way of ["Escape", "Save"]) {
    const fold = app.sheet.locator("details", { hasText: "traits and other actions" });
    if ((await fold.getAttribute("open")) === null) await app.press(fold.locator("summary"));
    await app.tap("Add one");
    await app.type("Name", "Roar");
    await (way === "Save" ? app.tap(way) : page.keyboard.press(way));
    await expect(field(app, "Maximum HP")).toHaveValue("77");
  }
  await app.tap("Keep");
  await expect(app.sheet.getByRole("button", { name: /^Troll King/ })).toHaveCount(1);
  await app.tap("Make your own");
  await expect(field(app, "Maximum HP")).toHaveValue("10");
});

test("a monster that dies on its own turn stays in its place until that ends", async ({
  app,
  page,
}) => {
  await fight(app, "ogre", "Ogre");
  await app.tap(/^HP of Ogre/);
  await app.type("Amount", 200);
  await app.tap("Damage");
  await expect(page.locator(".place.current .combatant.dead")).toContainText("Ogre");
});

test("several of a magic item are added at once", async ({ app }) => {
  await app.sampleParty();
  await app.open("encumbrance");
  await app.tap("Add gear");
  await app.press(app.sheet.getByText("Quantity, container and price"));
  await app.type("How many", 2);
  await app.sheet.getByRole("textbox").first().fill("flame tongue");
  for (const button of [/^Flame Tongue/, "Back", /^Flame Tongue/, "Club"]) await app.tap(button);
  await expect(app.report).toContainText("Flame Tongue (club) ×2");
});
