// A live table whose link is bad, guarded or plain http.
import { execFileSync, spawn } from "node:child_process";
import { createCipheriv, randomBytes } from "node:crypto";
import { once } from "node:events";
import { chmod, mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { dirname } from "node:path";
import { drive, expect } from "./harness.js";
import { freePort, goLive, invitation, join, linkState, startRelay } from "./live.js";
import {
  test,
  presence,
  vitals,
  turn,
  begin,
  wound,
  outcome,
  sneak,
  checksRolled,
  listen,
} from "./live-play.js";

test.use({ serviceWorkers: "block" });
test.describe.configure({ timeout: 240_000 });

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
