// The release build in WebKit and Firefox, over WebDriver.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtemp, readFile, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { expect } from "@playwright/test";
import { Builder, By } from "selenium-webdriver";
import { waitForServer } from "selenium-webdriver/http/util.js";
import { findFreePort } from "selenium-webdriver/net/portprober.js";
import { startSite } from "./harness.js";

const ENGINES = {
  WebKit: {
    command: ["xvfb-run", "--auto-servernum", "WebKitWebDriver"],
    wanted: { browserName: "MiniBrowser" },
  },
  Firefox: {
    command: ["geckodriver"],
    wanted: { browserName: "firefox", "moz:firefoxOptions": { args: ["-headless"] } },
  },
};

const TOOLS = [
  ["encumbrance?rules=broken&str=10&lb=120", "Heavily encumbered"],
  ["falling?rules=hard-roads&ft=120&onto=ground&hp=45", "88.3%"],
  ["suffocation?rules=hard-roads&con=15&exertion=1", "15 rounds"],
  ["travel?rules=hard-roads&pace=fast&days=3", "90 miles"],
  ["challenge?target=8&dc=12&bonus=3", "30.6%"],
];

const PATIENCE_MS = 45_000;
/** The app takes a quicker second tap for a slip of the finger. */
const BETWEEN_TAPS_MS = 400;

const eventually = (attempt) => expect(attempt).toPass({ timeout: PATIENCE_MS, intervals: [200] });

async function serve(context) {
  const site = await startSite();
  context.after(site.stop);
  return site;
}

/** A browser with a home folder of its own, where WebKit also puts downloads. */
async function launch(context, { command, wanted }, site) {
  const home = await mkdtemp(join(tmpdir(), "houserules-"));
  const port = await findFreePort("127.0.0.1");
  const env = { ...process.env, HOME: home, XDG_CONFIG_HOME: home };
  const options = { env, detached: true, stdio: "ignore" };
  const running = spawn(command[0], [...command.slice(1), `--port=${port}`], options);
  const exited = once(running, "exit");
  let driver;
  context.after(async () => {
    await driver?.quit().catch(() => {});
    process.kill(-running.pid);
    await exited;
    await rm(home, { recursive: true, maxRetries: 5 });
  });
  const server = `http://127.0.0.1:${port}`;
  await waitForServer(server, PATIENCE_MS);
  const builder = new Builder().disableEnvironmentOverrides().usingServer(server);
  driver = await builder.withCapabilities(wanted).build();

  const text = (selector) => driver.findElement(By.css(selector)).getProperty("textContent");
  const app = {
    driver,
    home,
    text,
    open: (route) => driver.get(`${site.url}#/${route}`),
    reload: () => driver.navigate().refresh(),
    shows: (selector, part) => eventually(async () => expect(await text(selector)).toContain(part)),
    /** Taps the button whose name starts so, in the open sheet if there is one. */
    async tap(name) {
      const named = `starts-with(@aria-label, "${name}") or starts-with(., "${name}")`;
      const button = By.xpath(`(//dialog[@open] | //main[not(//dialog[@open])])//button[${named}]`);
      await eventually(() => driver.findElement(button).click());
      await sleep(BETWEEN_TAPS_MS);
    },
    /** Types into the open sheet's first field. */
    type: (keys) =>
      eventually(() =>
        driver.findElement(By.css("dialog[open] :is(input, textarea)")).sendKeys(keys),
      ),
    async woundedParty() {
      await app.open("party");
      await app.tap("Sample party");
      await app.tap("28/28");
      await app.type("5");
      await app.tap("Damage");
      await app.shows("main", "23/28");
    },
    async toolsAnswer() {
      for (const [route, answer] of TOOLS) {
        await app.open(route);
        await app.shows("[aria-label=Result]", answer);
      }
    },
  };
  return app;
}

for (const [name, engine] of Object.entries(ENGINES)) {
  test(`the five tools answer and a party survives a reload, in ${name}`, async (context) => {
    const app = await launch(context, engine, await serve(context));
    await app.toolsAnswer();
    await app.woundedParty();
    await app.reload();
    await app.shows("main", "23/28");
  });
}

test("after one visit, WebKit loads, plays and saves with the server gone", async (context) => {
  const site = await serve(context);
  const app = await launch(context, ENGINES.WebKit, site);
  await app.open("party");
  const isCached = () => app.driver.executeScript("return !!navigator.serviceWorker.controller");
  await app.driver.wait(isCached, PATIENCE_MS, "No service worker took over");
  site.stop();
  await assert.rejects(fetch(site.url));

  await app.reload();
  await app.toolsAnswer();
  await app.woundedParty();
  await app.reload();
  await app.shows("main", "23/28");
  // The monsters are a file that nothing has asked for so far.
  await app.open("rules?q=aboleth");
  await app.shows("main .shelf", "Aboleth");
});

test("a character goes to a second WebKit by link, and comes back by code", async (context) => {
  const site = await serve(context);
  const dm = await launch(context, ENGINES.WebKit, site);
  const player = await launch(context, ENGINES.WebKit, site);
  const linkOn = async (app) => {
    await app.shows(".code", "#/share?code=");
    return app.text(".code");
  };
  await dm.woundedParty();
  await dm.open("share");
  await dm.tap("Hand out");

  await player.driver.get(await linkOn(dm));
  // Only a device with no campaign is told this, so the two share no storage.
  await player.shows("main", "It stays on this device");
  await player.tap("Play Brakka");
  await player.tap("23/28");
  await player.type("4");
  await player.tap("Damage");
  await player.shows("main", "19/28");
  await player.tap("Hand to the DM");

  await dm.open("share");
  await dm.tap("Paste");
  await dm.type((await linkOn(player)).split("code=")[1]);
  await dm.tap("Open");
  await dm.shows("h1", "Brakka is back");
  await dm.tap("Accept");
  await dm.shows("main .hp", "19/28");
});

test("WebKit downloads an export that holds the campaign and restores", async (context) => {
  const site = await serve(context);
  const app = await launch(context, ENGINES.WebKit, site);
  await app.woundedParty();
  await app.open("settings");
  await app.tap("Export");

  const file = join(app.home, "Demo.houserules.json");
  let save;
  await eventually(async () => (save = JSON.parse(await readFile(file, "utf8"))));
  assert.equal(save.app, "houserules");
  assert.deepEqual(
    save.campaign.characters.map(({ profile, hp }) => `${profile.name} ${hp}`),
    ["Brakka 23", "Ilsabet 24", "Pim 21", "Vesh 17"],
  );
  assert.match(save.journal.at(-1).title, /5 damage to Brakka/);

  const other = await launch(context, ENGINES.WebKit, site);
  await other.open("settings");
  const picker = By.xpath('//label[contains(., "Restore from a file")]/input');
  await eventually(() => other.driver.findElement(picker).sendKeys(file));
  await other.shows(".report", "Demo");
  await other.open("party");
  await other.shows("main", "23/28");
});
