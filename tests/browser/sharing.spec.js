import { drive, expect, fixture, test } from "./harness.js";

async function anotherPhone(browser, site) {
  const context = await browser.newContext({ viewport: { width: 360, height: 740 } });
  return drive(await context.newPage(), site);
}

/** One device reads the other's screen, with the app's own decoder. */
async function scan(reader, shown) {
  await expect(shown.page.getByRole("img", { name: /^QR code/ })).toBeVisible();
  const buffer = await shown.page.screenshot({ fullPage: true });
  await reader.tap("Scan a code");
  const picture = { name: "photo.png", mimeType: "image/png", buffer };
  await reader.page.getByLabel("Use a picture").setInputFiles(picture);
  await expect(reader.page).toHaveURL(/code=/);
}

test("offline, a character goes to a player by QR code and merges back", async ({
  app: dm,
  browser,
  site,
}) => {
  const player = await anotherPhone(browser, site);
  await dm.sampleParty("Hard Roads");
  await player.open("party");
  await Promise.all([dm.cached(), player.cached()]);
  site.stop();
  await player.page.reload();

  await dm.open("party");
  await dm.page.getByRole("link", { name: /^Brakka/ }).click();
  const sheet = dm.page.url();
  const full = parseInt(await dm.page.locator("main .hp .value").innerText());
  await dm.unfold("DM's notes");
  await dm.tap("Edit the notes");
  await dm.type("Notes", "Secretly a changeling");
  await dm.tap("Save");
  await dm.tap("Hand to a player");

  await player.tap("I'm a player");
  await scan(player, dm);
  await expect(player.page.getByRole("main")).toContainText("Rules: Hard Roads");
  await player.tap(/^Play Brakka/);
  await player.wound(full, 3);
  await player.tap("Add a level of exhaustion");
  expect(String(await player.saves())).not.toContain("changeling");
  await player.tap("Hand to the DM");

  await dm.page.goto(sheet);
  await dm.wound(full, 2);
  await dm.open("settings");
  await dm.tap("New campaign");
  await dm.open("share");
  await scan(dm, player);
  await dm.tap("Open Demo");
  await dm.tap(`Added up: ${full - 5}`);
  await dm.tap("Accept");
  for (const text of [`${full - 5}/${full}`, "Exhaustion 1", "Secretly a changeling"]) {
    await expect(dm.page.getByRole("main")).toContainText(text);
  }

  const saved = await dm.saves();
  await dm.open("share");
  await scan(dm, player);
  await expect(dm.page.getByRole("main")).toContainText("already in");
  expect(await dm.saves()).toEqual(saved);
});

test("a link replaces nothing unasked, and a truncated one is refused", async ({ app, page }) => {
  const code = String(await fixture("share-code-1.txt")).trim();
  await app.sampleParty();
  const saved = await app.saves();
  await app.open(`share?code=${code.slice(0, -20)}`);
  await expect(page.getByRole("alert")).toContainText("cut short");
  await app.tap("Paste");
  await app.type(
    "Link or code",
    `Here: <https://a.example/#/share?code=${code.replace(/.{72}/g, "$&\n")}>`,
  );
  await app.tap("Open");
  await expect(page.locator("h1")).toHaveText("Brannoch Underbough");
  expect(await app.saves()).toEqual(saved);
  await app.tap(/^Play/);
  await expect(page.getByRole("button", { name: "Hand to the DM" })).toBeVisible();
  expect(await app.saves()).toHaveLength(2);
  expect(await app.saves()).toContainEqual(saved[0]);
});

test("a player joins the table's rules from their printed code", async ({ app, browser, site }) => {
  await app.sampleParty("Hard Roads");
  await app.open("share?who=rules");
  await app.page.emulateMedia({ media: "print" });
  const player = await anotherPhone(browser, site);
  await player.open("share");
  await scan(player, app);
  await player.tap("Join as a player");
  await expect(player.member("Join a table")).toContainText("Hard Roads");
});

/** Hands a character over by link, and returns the link. */
async function handOver(from, name, to, button) {
  await from.open("party");
  await from.press(from.page.getByRole("link", { name: new RegExp(`^${name}`) }));
  await from.tap(button);
  await from.page.getByText("The link", { exact: true }).click();
  const link = await from.page.getByText(/#\/share\?code=/).innerText();
  await to.page.goto(link.trim());
}

test("a player with two characters has each copy replaced", async ({ app, browser, site }) => {
  const player = await anotherPhone(browser, site);
  await app.sampleParty();
  await player.open("party");
  await player.tap("I'm a player");
  for (const name of ["Brakka", "Pim"]) {
    await handOver(app, name, player, "Hand to a player");
    await expect(player.page.getByRole("main")).not.toContainText("Demo");
    await player.tap(`Play ${name}`);
  }
  await app.open("party");
  await app.wound(28, 4);
  await handOver(app, "Brakka", player, "Hand to a player");
  await player.tap("Replace my copy");
  await expect(player.page.getByRole("main")).toContainText("24/28");
  expect(await player.saves()).toHaveLength(2);
});

test("what a player stashes reaches the DM's stash", async ({ app, browser, site }) => {
  const player = await anotherPhone(browser, site);
  await app.sampleParty();
  await handOver(app, "Pim", player, "Hand to a player");
  await player.tap("Play Pim");
  await player.open("encumbrance");
  await player.tap(/^Grappling Hook/);
  await player.tap("The stash");
  await expect(player.member("For the stash")).toContainText("Grappling Hook");
  await handOver(player, "Pim", app, "Hand to the DM");
  await app.tap("Accept");
  await app.open("stash");
  await expect(app.page.getByRole("main")).toContainText("Grappling Hook");
});

test("what both sides changed differently waits, and one tap settles it all", async ({
  app: dm,
  browser,
  site,
}) => {
  const player = await anotherPhone(browser, site);
  await dm.sampleParty();
  await handOver(dm, "Brakka", player, "Hand to a player");
  await player.tap("Play Brakka");
  await dm.open("party");
  await dm.page.getByRole("link", { name: /^Brakka/ }).click();
  for (const [app, damage, levels] of [
    [dm, 4, 1],
    [player, 6, 2],
  ]) {
    await app.wound(28, damage);
    for (let level = 0; level < levels; level++) await app.tap("Add a level of exhaustion");
  }
  await handOver(player, "Brakka", dm, "Hand to the DM");

  const chosen = dm.member("For you to settle").getByRole("button", { pressed: true });
  await expect(dm.member("For you to settle")).toContainText("Player's: 22");
  await expect(chosen).toHaveCount(0);
  const saved = await dm.saves();
  await dm.tap("Accept");
  await expect(dm.report).toContainText("Settle “HP” and “Exhaustion” first.");
  expect(await dm.saves()).toEqual(saved);

  await dm.tap("Yours");
  await expect(chosen).toHaveText(["Yours", "Yours: 24", "Yours: 1"]);
  await dm.tap("Player's: 2");
  await expect(chosen).toHaveText(["Yours: 24", "Player's: 2"]);
  await dm.tap("Added up");
  await dm.page.reload();
  await expect(chosen).toHaveText(["Added up", "Added up: 18", "Added up: 3"]);
  await dm.tap("Accept");
  await expect(dm.page.getByRole("main")).toContainText("18/28");
  await expect(dm.page.getByRole("main")).toContainText("Exhaustion 3");
});

test("damage that both sides entered counts once, unless the DM says twice", async ({
  app: dm,
  browser,
  site,
}) => {
  const player = await anotherPhone(browser, site);
  await dm.sampleParty();
  await handOver(dm, "Brakka", player, "Hand to a player");
  await player.tap("Play Brakka");
  await dm.open("party");
  await Promise.all([dm.wound(28, 10), player.wound(28, 10)]);
  await handOver(player, "Brakka", dm, "Hand to the DM");
  const chosen = dm.member("You both recorded").getByRole("button", { pressed: true });
  await expect(chosen).toHaveText(["Once: 18"]);
  await dm.tap("Twice: 8");
  await dm.tap("Accept");
  await expect(dm.page.locator("main .hp")).toContainText("8/28");
  await expect(dm.page.locator("main .hp")).not.toContainText("18/28");
});

test("a DM with no characters can reach Share, and scan", async ({ app, page }) => {
  await app.open("party");
  await page.getByRole("link", { name: "Share or scan" }).click();
  await expect(page.getByRole("button", { name: "Scan a code" })).toBeVisible();
  await expect(page.getByRole("main")).toContainText("The rules alone");
});
