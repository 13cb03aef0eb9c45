// Playing at a live table, through a real Mosquitto, with a browser context for each device.
import { axeFaults } from "./axe.js";
import { drive, expect } from "./harness.js";
import { linkState } from "./live.js";
import {
  PARTY,
  test,
  asked,
  vitals,
  turn,
  addGiant,
  begin,
  wound,
  outcome,
  sneak,
  checksRolled,
  listen,
} from "./live-play.js";

test.use({ serviceWorkers: "block" });
test.describe.configure({ timeout: 240_000 });

test("four players play two rounds, and a listener learns nothing", async ({
  app,
  page,
  seat,
  relay,
}) => {
  const [listener, phones] = [await listen(relay), []];
  for (const name of PARTY) phones.push(await seat(name));
  await addGiant(app);
  for (const phone of phones)
    await phone.press(phone.page.getByRole("button", { name: "I roll my own dice" }));
  await app.tap("Roll initiative");
  // All are asked at once, and may answer in any order.
  for (const [at, face] of [
    [3, 8],
    [1, 15],
    [0, 20],
    [2, 10],
  ])
    await phones[at].tap(`${face}`, asked(phones[at]));
  await expect(page.locator("h1")).toHaveText("Round 1");
  await app.tap(/^Initiative of Hill Giant/);
  await app.sheet.getByRole("textbox").fill("-5");
  await page.keyboard.press("Enter");
  await expect(page.locator(".order .name")).toHaveText([...PARTY, "Hill Giant"]);
  while (!(await page.locator(".place.current").textContent()).includes("Brakka"))
    await app.tap(/^Next/);
  for (const phone of phones.slice(1))
    await phone.press(phone.page.getByRole("button", { name: "I roll my own dice" }));

  const [brakka, ilsabet, pim, vesh] = phones;
  const giant = page.getByRole("button", { name: /^HP of Hill Giant/ });
  for (const round of [1, 2]) {
    await expect(turn(brakka)).toContainText("Your turn");
    await expect(turn(ilsabet)).toContainText("You're next");
    const before = Number(/(\d+)\//.exec(await giant.textContent())[1]);
    for (const name of [/^Longsword/, /^Hill Giant/]) await brakka.tap(name);
    await brakka.tap("19", asked(brakka));
    await brakka.type("Total", 9);
    expect(await axeFaults(brakka.page)).toEqual([]);
    await brakka.tap("Enter the total");
    expect(await outcome(brakka)).toContain("Done: Longsword");
    await expect(giant).toContainText(`${before - 9}/`);
    await expect(vesh.page.locator(".journal > li").first()).toContainText(/Brakka.*Hill Giant/);
    await brakka.tap("End my turn");

    for (const [phone, fold, ...taps] of [
      [ilsabet, "Checks and saves", /^Perception/],
      [pim, "Checks and saves", /^Stealth/],
      [vesh, "Level 1 spells", /^Magic Missile/, "Hill Giant", "Cast"],
    ]) {
      await expect(turn(phone)).toContainText("Your turn");
      await phone.unfold(fold);
      for (const name of taps) await phone.tap(name);
      expect(await outcome(phone)).toContain("Done");
      await phone.tap("End my turn");
      await expect(turn(phone)).not.toContainText("Your turn");
    }

    await expect(page.locator(".place.current")).toContainText("Hill Giant");
    await app.tap("Area");
    await app.sheet.getByRole("textbox", { name: /^Amount/ }).fill("6");
    await app.sheet.getByRole("textbox", { name: /^DC/ }).fill("19");
    for (const name of ["Brakka", "Damage"]) await app.tap(name);
    await expect(asked(brakka)).toContainText("Dexterity save");
    await brakka.tap("2", asked(brakka));
    await expect(vitals(brakka)).toContainText(`${28 - 6 * round}/28`);
    await app.tap(/^Next/);
  }
  await vesh.unfold("Slots and uses");
  await expect(vesh.page.getByText("Level 1 slots: 2 of 4")).toBeVisible();
  await expect(vesh.page.getByRole("main")).not.toContainText(/DC 19|AC 13|\/105/);

  expect(listener.heard.length).toBeGreaterThan(100);
  const bytes = Buffer.concat(listener.heard.map((it) => it.payload));
  expect(bytes.toString("latin1")).not.toMatch(/Brakka|Ilsabet|Giant|Longsword|"hp"|\d{9}/);
  // Text, deflated or not, would favor some bytes.
  const counts = Array(256).fill(0);
  for (const byte of bytes) counts[byte]++;
  expect(Math.max(...counts)).toBeLessThan((1.3 * bytes.length) / 256);
  for (const { topic, payload } of listener.heard) {
    expect(topic).toMatch(/^houserules\/[A-Z2-7]{16}\/(dm|seat)$/);
    expect(payload.length).toBeLessThan(10_000);
  }

  await app.open("live");
  await app.tap("End the table");
  await expect(linkState(pim)).toContainText("The DM has ended the table");
  const late = await listen(relay);
  await late.publishAsync("last", "");
  await expect.poll(() => late.heard.at(-1)?.topic).toBe("last");
  expect(late.heard.filter((it) => it.retain)).toEqual([]);
  for (const client of [listener, late]) await client.endAsync();
});

test("a question outlasts the DM's reload, whoever's action it is", async ({ app, page, seat }) => {
  const phone = await seat("Brakka");
  await phone.press(phone.page.getByRole("button", { name: "I roll my own dice" }));
  await sneak(phone);
  await expect(asked(phone)).toContainText("Stealth");
  await page.reload();
  await phone.tap("12", asked(phone));
  expect(await outcome(phone)).toContain("Done");
  expect(await checksRolled(app)).toBe(1);

  await app.open("party");
  await app.tap("Everyone saves");
  await page.keyboard.type("6\n19");
  await app.tap("Damage");
  await expect(asked(phone)).toContainText("Dexterity save");
  await page.reload();
  await expect(app.sheet).toContainText("Their phone is asking too");
  await phone.tap("2", asked(phone));
  await expect(vitals(phone)).toContainText("22/28");
  await expect(app.sheet).toBeHidden();
});

test("of two DM tabs one runs the table, and nothing is done twice", async ({
  app,
  page,
  context,
  site,
  seat,
}) => {
  const phone = await seat("Brakka");
  const other = drive(await context.newPage(), site);
  await other.open("live");
  await expect(linkState(other)).toContainText("Live in another tab");
  await sneak(phone);
  expect(await outcome(phone)).toContain("Done");
  await wound(other, "Brakka", 5);
  await expect(vitals(phone)).toContainText("23/28");
  await expect(linkState(app)).toContainText("Live in another tab");
  await phone.tap("Dismiss", phone.page);
  await sneak(phone);
  expect(await outcome(phone)).toContain("Done");

  await other.page.close({ runBeforeUnload: true });
  await expect(linkState(app)).toContainText("1 of 1 here");
  expect(await checksRolled(app)).toBe(2);
  await wound(app, "Brakka", 1);
  await expect(vitals(phone)).toContainText("22/28");
  await app.tap(/^Undo:/, page);
  await expect(vitals(phone)).toContainText("23/28");
});

test("actions can wait for a tap, be undone, and be answered for", async ({ app, page, seat }) => {
  const phone = await seat("Brakka");
  expect(await axeFaults(page)).toEqual([]);
  await app.press(page.getByRole("button", { name: "Their actions wait for my tap" }));
  await wound(app, "Brakka", 15);
  await phone.unfold("Features and items");
  for (const name of [/^Second Wind/, "Do it"]) await phone.tap(name);
  await expect(phone.page.getByRole("group", { name: "Waiting" })).toContainText(
    "waiting for the DM",
  );
  await app.tap("Allow Brakka", page);
  await expect(vitals(phone)).not.toContainText("13/28");
  await app.tap(/^Undo:/, page);
  await expect(vitals(phone)).toContainText("13/28");

  await phone.press(phone.page.getByRole("button", { name: "I roll my own dice" }));
  await phone.tap("Rest");
  await phone.type("Hit Dice to spend, at most", 1);
  await phone.tap("Ask the DM");
  await app.tap("Allow Brakka", page);
  await expect(asked(phone)).toContainText("Hit Die");
  await app.open("live");
  await app.tap("Answer for Brakka");
  await app.call(4);
  // The die, and a Constitution of 15.
  await expect(vitals(phone)).toContainText("19/28");
  await expect(asked(phone)).toBeHidden();
});

test("a display watches, a seat is revoked, and the campaign goes to another device", async ({
  app,
  page,
  seat,
}) => {
  const [display, phone] = [await seat("A display"), await seat("Pim")];
  await begin(app);
  await expect(display.page.locator(".on-show.up")).toContainText("Brakka");
  await expect(display.page.locator(".on-show", { hasText: "Hill Giant" })).not.toContainText(/\d/);

  const secret = await phone.page.evaluate(
    () => JSON.parse(localStorage["houserules-live:seat"]).invitation.secret,
  );
  expect(phone.page.url()).toMatch(/#\/seat$/);
  await app.open("settings");
  expect(await app.download(page.getByRole("button", { name: /^Export/ }).first())).not.toContain(
    secret.channel,
  );

  const device = await seat("Another device of yours");
  await expect(device.member("Vesh")).toBeVisible();
  await device.open("encounter");
  await expect(device.page.getByRole("button", { name: /^HP of Hill Giant/ })).toBeVisible();
  expect(await device.page.evaluate(() => JSON.stringify(localStorage))).not.toContain(
    secret.channel,
  );

  await app.open("live");
  for (const name of ["Invite Pim", "Revoke"]) await app.tap(name);
  await expect(linkState(phone)).toContainText("taken this seat back");
  await expect(vitals(phone)).toBeHidden();
});
