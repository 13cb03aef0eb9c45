// The sample adventure, from the front page to next week's recap.
import { axeFaults } from "./axe.js";
import { drive, expect, test } from "./harness.js";

const HOURS = 60 * 60 * 1000;

async function load(app, page, rules = "Standard 2024") {
  await app.open("");
  await app.press(page.getByRole("link", { name: "Sample adventure" }));
  await expect(page.getByRole("heading", { name: "Prep" })).toBeVisible();
  for (const name of [rules, "Load the sample adventure"]) await app.tap(name);
  await expect(page.locator("h1")).toHaveText("The Bell at Low Water");
}

const SEATINGS = {
  "their own sheets": async (app) => {
    await app.tap("Just their names");
    await app.sheet.getByRole("textbox").first().fill("Ana, Bo, Cy, Di");
    await app.tap("Add");
  },
  "sheets in the app": (app) => app.tap("Sample party"),
};

async function win(app, page, foes) {
  await app.tap("Start the fight");
  await expect(app.sheet.getByRole("textbox").first()).toBeFocused();
  await page.keyboard.type("40\n39\n38\n37\n");
  await expect(page.locator("h1")).toHaveText("Round 1");
  for (const name of foes) {
    await app.tap(new RegExp(`^HP of ${name}`));
    await app.type("Amount", 99);
    await app.tap("Damage");
  }
  for (const name of ["End the fight", "End it"]) await app.tap(name);
}

for (const [keeping, seat] of Object.entries(SEATINGS)) {
  test(`it is played to its recap, with ${keeping}`, async ({ app, page }) => {
    const expectAt = (name) => expect(page.locator(".piece h2")).toHaveText(name);
    await load(app, page);
    await seat(app);
    expect(await axeFaults(page)).toEqual([]);
    for (const name of ["Go on", "Go on"]) await app.tap(name);
    await app.press(page.getByRole("link", { name: "Run the challenge" }));
    await expect(app.result).toContainText("0 to 0");
    for (const name of ["Success", "Success", "Success", "Award 200 XP"]) await app.tap(name);
    await app.press(page.getByRole("link", { name: "Back to the adventure" }));
    await expectAt("The gas in the porch");
    for (const name of ["Spring it", "Spring it"]) await app.tap(name);
    await expectAt("The congregation");
    await win(app, page, [1, 2, 3, 4].map((it) => `Skeleton ${it}`).concat("Ghoul"));
    await expectAt("The one on the rope");
    await win(app, page, ["Bell-ringer", "Zombie 1", "Zombie 2"]);
    for (const name of ["Put it in the stash", "Go on", "Read the recap"]) await app.tap(name);

    const recap = await app.download(page.getByRole("button", { name: "Download as Markdown" }));
    for (const told of [
      "Met Odda the ferrykeeper",
      "Round 1 begins",
      "Bell-ringer",
      "Sorry we're late",
    ])
      expect(recap).toContain(told);
    for (const secret of ["Anselm", "Specter", "DC 1"]) expect(recap).not.toContain(secret);
  });
}

test("after a break it opens with Last time, until a session begins", async ({ app, page }) => {
  await load(app, page);
  await SEATINGS["their own sheets"](app);
  for (const name of ["Go on", "Go on"]) await app.tap(name);
  const lastTime = page.getByRole("group", { name: "Last time" });
  await page.reload();
  await expect(page.locator(".piece")).toBeVisible();
  await expect(lastTime).toBeHidden();

  await page.clock.setFixedTime(Date.now() + 7 * HOURS);
  await page.reload();
  await expect(lastTime).toContainText("The party met Odda the ferrykeeper.");
  await expect(lastTime).toContainText("Next in Prep: “Across the flats before the tide”.");
  expect(await axeFaults(page)).toEqual([]);
  await app.tap("Begin the next session", lastTime);
  await expect(lastTime).toBeHidden();
});

test("its file is run by another DM, unplayed", async ({ app, page, browser, site }) => {
  await load(app, page, "Standard 2014");
  await app.tap("Go on");
  const file = await app.download(page.getByRole("button", { name: "Export the adventure" }));

  const other = drive(await (await browser.newContext()).newPage(), site);
  await other.open("prep");
  await other.tap("Standard 2014");
  await other.page
    .getByLabel("Open an adventure's file")
    .setInputFiles({ name: "a.json", mimeType: "application/json", buffer: Buffer.from(file) });
  await expect(other.page.locator(".running-order > li")).toHaveCount(8);
  await expect(other.page.locator(".piece")).toContainText("1 of 8");
});
