// The live table, through a real Mosquitto, with a browser context for each device.
import mqtt from "mqtt";
import { execFileSync, spawn } from "node:child_process";
import { createCipheriv, randomBytes } from "node:crypto";
import { once } from "node:events";
import { chmod, mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { dirname } from "node:path";
import { axeFaults } from "./axe.js";
import { drive, expect, test as base } from "./harness.js";
import { freePort, goLive, invitation, join, linkState, startRelay } from "./live.js";

const PARTY = ["Brakka", "Ilsabet", "Pim", "Vesh"];

const test = base.extend({
  // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern.
  relay: async ({}, use) => {
    const relay = await startRelay();
    await use(relay);
    await relay.stop();
  },
  /** Goes live with the sample party, and gives a function that seats a device. */
  seat: async ({ app, browser, site, relay }, use) => {
    const phones = [];
    await app.sampleParty("Standard 2024");
    await goLive(app, relay);
    await use(async (name, prepare) => {
      const phone = await join(browser, site, await invitation(app, name), prepare);
      phones.push(phone);
      if (!name.includes("device")) await expect(linkState(phone)).toHaveText("Live");
      if (PARTY.includes(name)) await expect(presence(app, name)).toContainText("Here");
      return phone;
    });
    for (const phone of phones) await phone.page.context().close();
  },
});
test.use({ serviceWorkers: "block" });
test.describe.configure({ timeout: 240_000 });

const presence = (dm, name) =>
  dm.page.getByRole("main").getByRole("listitem").filter({ hasText: name });
const asked = (phone) => phone.page.getByRole("group", { name: "You are asked" });
const vitals = (phone) => phone.page.getByRole("group", { name: "Vitals" });
const turn = (phone) => phone.page.locator(".turn-call");

async function addGiant(dm) {
  await dm.open("encounter");
  await dm.tap("Add monsters");
  await dm.sheet.getByRole("textbox").first().fill("hill giant");
  for (const name of [/^Hill Giant/, "Done"]) await dm.tap(name);
}

/** The party in its order, and then the giant. */
async function begin(dm) {
  await addGiant(dm);
  await dm.tap("Type initiative");
  await expect(dm.sheet.getByRole("textbox").first()).toBeFocused();
  await dm.page.keyboard.type("24\n23\n22\n21\n");
  await expect(dm.page.locator("h1")).toHaveText("Round 1");
}

async function wound(dm, name, amount) {
  await dm.open("party");
  await dm.press(dm.member(name).getByRole("button", { name: /HP/ }));
  await dm.type("Amount", amount);
  await dm.tap("Damage");
}

/** Takes the first choice of whatever is offered, until the phone is told how it ended. */
async function outcome(phone) {
  await expect(async () => {
    if (await asked(phone).isVisible()) await phone.press(asked(phone).getByRole("button").first());
    await expect(phone.report).toBeVisible({ timeout: 500 });
  }).toPass();
  return phone.report.textContent();
}

async function sneak(phone) {
  await phone.unfold("Checks and saves");
  await phone.tap(/^Stealth/);
}

async function checksRolled(dm) {
  await dm.open("journal?q=stealth");
  return dm.page.locator(".journal > li").count();
}

/** A client of another make. It gathers whatever passes on any topic. */
async function listen(relay) {
  const client = await mqtt.connectAsync(relay.url, { reconnectPeriod: 0 });
  client.heard = [];
  client.on("message", (topic, payload, { retain }) =>
    client.heard.push({ topic, payload, retain }),
  );
  client.on("error", () => {});
  await client.subscribeAsync("#");
  return client;
}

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

test("a phone that is dead for a round holds nobody up, and catches up", async ({
  app,
  page,
  seat,
}) => {
  let isDead = false;
  // Its socket goes on looking open.
  const phone = await seat("Brakka", (page) =>
    page.routeWebSocket(/./, (socket) => {
      const server = socket.connectToServer();
      socket.onMessage((it) => isDead || server.send(it));
      server.onMessage((it) => isDead || socket.send(it));
    }),
  );
  await begin(app);
  await expect(turn(phone)).toContainText("Your turn");
  isDead = true;
  for (const name of [/^Longsword/, /^Hill Giant/]) await phone.tap(name);
  await app.tap("Area");
  await page.keyboard.type("6\n30");
  for (const name of ["Brakka", "Damage"]) await app.tap(name);
  if (await app.sheet.isVisible()) await app.tap("Roll it for me");
  for (let turn = 0; turn < 5; turn++) await app.tap(/^Next/);
  await expect(linkState(phone)).toContainText(/Reconnecting.* since \d\d:\d\d/);
  await expect(page.locator("a.link-state")).toContainText("0 of 1 here");

  isDead = false;
  await expect(phone.report).toContainText("Not done: Longsword. The game has moved on");
  await expect(turn(phone)).toContainText("Round 2");
  await expect(vitals(phone)).toContainText("22/28");
  await expect(page.getByRole("button", { name: /^HP of Hill Giant/ })).toContainText("105/105");
});

test("with the broker killed the DM plays on, and all is well once it is back", async ({
  app,
  page,
  seat,
  relay,
}) => {
  const phone = await seat("Brakka");
  await relay.stop();
  await wound(app, "Brakka", 5);
  await expect(page.locator("a.link-state")).toContainText("Reconnecting");
  await sneak(phone);
  await expect(phone.report).toContainText("Not sent");
  await app.open("share");
  await app.tap("Hand out Brakka");
  await expect(page.getByRole("img", { name: "QR code for Brakka" })).toBeVisible();

  await relay.start();
  await expect(vitals(phone)).toContainText("23/28");
  await phone.page.reload();
  await expect(linkState(phone)).toHaveText("Live");
  await sneak(phone);
  expect(await outcome(phone)).toContain("Done");
  expect(await checksRolled(app)).toBe(1);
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

/** As a later release would seal it, by the documented format and another's cipher. */
function inProtocol(version, { channel, key }, end) {
  const [topic, nonce] = [`houserules/${channel}/${end}`, randomBytes(12)];
  const cipher = createCipheriv("chacha20-poly1305", Buffer.from(key), nonce, {
    authTagLength: 16,
  });
  cipher.setAAD(Buffer.from(topic), { plaintextLength: 2 });
  return [
    topic,
    Buffer.concat([
      nonce,
      cipher.update(Buffer.of(version, 0)),
      cipher.final(),
      cipher.getAuthTag(),
    ]),
  ];
}

test("unlike versions of the app each say who must update", async ({ app, page, seat, relay }) => {
  const [phone, client] = [await seat("Brakka"), await listen(relay)];
  const secret = await phone.page.evaluate(
    () => JSON.parse(localStorage["houserules-live:seat"]).invitation.secret,
  );
  await phone.open("tools");
  const keepSaying = (message, shown, words) =>
    expect(async () => {
      await client.publishAsync(...message);
      await expect(shown).toContainText(words, { timeout: 1000 });
    }).toPass({ timeout: 30_000 });
  await keepSaying(inProtocol(0, secret, "dm"), presence(app, "Brakka"), "Has an older Houserules");

  await page.close({ runBeforeUnload: true });

  await phone.press(phone.page.getByRole("link", { name: /^Back to your seat/ }));
  await keepSaying(
    inProtocol(2, secret, "seat"),
    linkState(phone),
    "The DM has a newer Houserules",
  );
  await client.endAsync();
});

test("a flood on one seat stops neither the DM nor another seat", async ({ app, seat, relay }) => {
  const [flooded, other, client] = [await seat("Pim"), await seat("Brakka"), await listen(relay)];
  const { channel } = await flooded.page.evaluate(
    () => JSON.parse(localStorage["houserules-live:seat"]).invitation.secret,
  );
  await client.unsubscribeAsync("#");
  const topic = `houserules/${channel}/dm`;
  await client.publishAsync(topic, randomBytes(900_000), { retain: true });
  const flood = setInterval(
    () => Array.from({ length: 50 }, () => client.publish(topic, randomBytes(284))),
    50,
  );
  try {
    await wound(app, "Brakka", 5);
    await expect(vitals(other)).toContainText("23/28");
    await expect(linkState(other)).toHaveText("Live");
    await sneak(other);
    expect(await outcome(other)).toContain("Done");
  } finally {
    clearInterval(flood);
    await client.endAsync(true);
  }
  expect(await checksRolled(app)).toBe(1);
  await expect(linkState(flooded)).toHaveText("Live", { timeout: 30_000 });
});

test("a relay's name and password reach the phones, and a wrong one is named", async ({
  app,
  browser,
  site,
}) => {
  const file = `${await mkdtemp(`${tmpdir()}/houserules-`)}/passwords`;
  execFileSync("mosquitto_passwd", ["-b", "-c", file, "dm", "swordfish"]);
  // Started by root, the broker reads it as another user.
  await Promise.all([dirname(file), file].map((it) => chmod(it, 0o755)));
  const relay = await startRelay([`password_file ${file}`]);
  try {
    await app.sampleParty();
    await app.open(`live?relay=${relay.url}`);
    await app.tap("Go live");
    await expect(linkState(app)).toContainText("another name or password");
    for (const name of ["End the table", "Name and password"]) await app.tap(name);
    await app.type("Name", "dm");
    await app.type("Password", "swordfish");
    for (const name of ["Save", "Go live"]) await app.tap(name);
    expect(app.page.url()).not.toContain("swordfish");
    const phone = await join(browser, site, await invitation(app, "Pim"));
    await expect(linkState(phone)).toHaveText("Live");
    await phone.page.context().close();
  } finally {
    await relay.stop();
    await rm(dirname(file), { recursive: true });
  }
});

test("no socket is opened until the DM goes live", async ({ app, page, relay }) => {
  const sockets = [];
  page.on("websocket", (it) => sockets.push(it.url()));
  await app.sampleParty();
  await app.open(`live?relay=${relay.url}`);
  await expect(page.getByText("It cannot read or change a word")).toBeVisible();
  await page.waitForTimeout(1500);
  expect(sockets).toEqual([]);
  await app.tap("Go live");
  await expect.poll(() => sockets).toEqual([`${relay.url}/`]);
});

test("the table's own script serves a game over plain http", async ({
  playwright,
  launchOptions,
}) => {
  const [PORT, RELAY_PORT] = [await freePort(), await freePort()];
  const env = { ...process.env, ADDRESS: "127.0.0.1", PORT, RELAY_PORT };
  const table = spawn("node", ["scripts/table.js"], { env, stdio: ["ignore", "pipe", "inherit"] });
  // A name that is not localhost makes the page insecure, as on a hotspot.
  const args = ["--host-resolver-rules=MAP laptop.test 127.0.0.1"];
  const browser = await playwright.chromium.launch({ ...launchOptions, args });
  try {
    let printed = "";
    table.stdout.on("data", (it) => (printed += it));
    await expect
      .poll(() => printed)
      .toContain(`http://127.0.0.1:${PORT}/#/live?relay=ws://127.0.0.1:${RELAY_PORT}`);
    const site = { url: `http://laptop.test:${PORT}/` };
    const dm = drive(await browser.newPage(), site);
    await dm.sampleParty("Standard 2024");
    expect(await dm.page.evaluate(() => isSecureContext)).toBe(false);
    await goLive(dm, { url: `ws://laptop.test:${RELAY_PORT}` });
    const phone = await join(browser, site, await invitation(dm, "Brakka"));
    await expect(linkState(phone)).toHaveText("Live");
    await wound(dm, "Brakka", 5);
    await expect(vitals(phone)).toContainText("23/28");
    await sneak(phone);
    expect(await outcome(phone)).toContain("Done");
  } finally {
    await browser.close();
    if (table.kill()) await once(table, "close");
  }
});
