// Prints the numbers that docs/performance.md holds. The argument is the folder of the build to
// compare with. The two take turns, so that a machine whose speed drifts treats them alike.
import { chromium } from "@playwright/test";
import { pathToFileURL } from "node:url";
import { drive, startSite } from "../browser/harness.js";
import { timeLiveTable } from "./live-table.js";
import { campaign } from "./campaigns.js";
import {
  percentile,
  slowDown,
  timeFirstDamage,
  timeTaps,
  timeTyping,
  timeUntil,
  timeVisit,
} from "./stopwatch.js";

const SLOW_NETWORK = {
  offline: false,
  latency: 150,
  downloadThroughput: 200_000,
  uploadThroughput: 90_000,
};
const NEW = { characters: 4, items: 0, entries: 1 };
const YEAR_OLD = { characters: 8, items: 150, entries: 2000 };
const HUGE = { characters: 40, items: 300, entries: 20_000 };
const EXHAUSTION = ["Add", "Remove"].map((verb) => `[aria-label="${verb} a level of exhaustion"]`);
const SCORES = ["strength", "dexterity", "constitution", "intelligence", "wisdom", "charisma"];
const KINDS = ["Wolf", "Ogre", "Zombie", "Skeleton", "Bandit", "Ghoul", "Troll", "Boar"];

const browser = await chromium.launch({ executablePath: process.env.CHROMIUM || undefined });
const ours = await startSite({ compressed: true });
const theirs = await startSite({ folder: pathToFileURL(`${process.argv[2]}/`), compressed: true });

const report = (measure, number) => console.log(`${measure.padEnd(60)} ${number}`);
const ms = (time) => `${time.toFixed(time < 100 ? 1 : 0)} ms`;
const median = (times) => percentile(times, 0.5);
const spread = (times) => `median ${ms(median(times))}, p95 ${ms(percentile(times, 0.95))}`;
const compare = (measure, times, others) =>
  report(
    measure,
    `${ms(median(times))}, ${(median(times) / median(others)).toFixed(2)} times ${ms(median(others))}`,
  );

async function phone(site, size) {
  const context = await browser.newContext({ viewport: { width: 360, height: 740 } });
  const app = drive(await context.newPage(), site);
  if (size) {
    await app.restore(campaign(size));
    await app.page.getByText(/^Opened/).waitFor();
    await app.cached();
  }
  return { ...app, url: site.url, close: () => context.close() };
}

/** Measures each subject in turn, so many times over. Gives each one's timings. */
async function interleave(rounds, subjects, measure) {
  const timings = subjects.map(() => []);
  for (let round = 0; round < rounds; round++) {
    for (const [at, subject] of subjects.entries())
      timings[at].push(...[await measure(subject)].flat());
  }
  return timings;
}

async function firstVisits() {
  const visit = (route, time) => async (site) => {
    const app = await phone(site);
    await slowDown(app.page, SLOW_NETWORK);
    const timing = await time(app.page, site.url + route);
    return app.close().then(() => timing);
  };
  const tool = visit("#/falling", (page, address) => timeVisit(page, address, ".result"));
  const damage = visit("", (page, address) =>
    timeVisit(page, address, "main button").then(() => timeFirstDamage(page)),
  );
  compare("First visit until a tool answers", ...(await interleave(3, [ours, theirs], tool)));
  compare(
    "First visit until damage can be typed",
    ...(await interleave(3, [ours, theirs], damage)),
  );
}

async function startFight(app, kinds, count) {
  await app.open("encounter");
  await app.tap("Add monsters");
  for (const kind of kinds) {
    await app.sheet.getByRole("textbox").first().fill(`${count} ${kind}`);
    await app.tap(new RegExp(`^${kind}`));
  }
  for (const button of ["Done", "Roll initiative"]) await app.tap(button);
}

/** Only while it is measured, since slowing a page keeps a core busy. */
const slowly = (measure) => async (app) => {
  const speedUp = await slowDown(app.page);
  const timings = await measure(app);
  return speedUp().then(() => timings);
};

async function taps() {
  const apps = [await phone(ours, NEW), await phone(theirs, NEW), await phone(ours, HUGE)];
  const restart = async (app) => {
    await app.page.goto("about:blank");
    return slowly(() => timeVisit(app.page, app.url, ".member"))(app);
  };
  const tap = (selectors) => slowly((app) => timeTaps(app.page, selectors, 10));
  const measure = async (name, large, [usual, other, most]) => {
    compare(name, usual, other);
    compare(`  ${large}, against a new campaign`, most, usual);
  };
  await measure("Start-up from the cache", "40 characters", await interleave(5, apps, restart));
  for (const [name, route, selectors] of [
    ["Tap on a character", "character?id=1", EXHAUSTION],
    ["Tap in an inventory", "encumbrance", [".item-line > .button"]],
  ]) {
    for (const app of apps) await app.open(route);
    await measure(name, "40 characters of 300 items", await interleave(4, apps, tap(selectors)));
  }
  await apps.pop().close();
  for (const app of apps) await startFight(app, KINDS.slice(0, 6), 1);
  apps.push(await phone(ours, NEW));
  await startFight(apps[2], KINDS, 7);
  await measure(
    "Next turn among ten",
    "60 combatants",
    await interleave(4, apps, tap([".turn-bar .primary"])),
  );
  for (const app of apps) await app.close();
}

const letters = (words) => words.flatMap((word) => [...word].map((_, at) => word.slice(0, at + 1)));

async function typing() {
  const alternate = (one, other) => Array.from({ length: 20 }, (_, at) => (at % 2 ? one : other));
  const app = await phone(ours, YEAR_OLD);
  for (const [measure, route, key, texts] of [
    ["Odds for 50d8", "dice", "roll", alternate("50d8", "50d8+1")],
    ["Odds for a challenge of 30", "challenge", "target", alternate("30", "31")],
    [
      "A search keystroke",
      "rules?q=",
      "q",
      letters(["exhaustion", "ancient dragon", "fireball", "ring of prot"]),
    ],
    ["A journal search keystroke", "journal", "q", letters(["exhaustion", "brakka 199"])],
  ]) {
    await app.open(route);
    await app.page.waitForTimeout(1000);
    report(measure, spread(await timeTyping(app.page, `#screen-${key}`, texts)));
  }
  await app.close();
}

/** As Open5e lists them. */
function bestiary(count, words) {
  const monster = (_, at) => ({
    name: `${KINDS[at % KINDS.length]} of ${at.toString(36)}`,
    size: "Large",
    type: "beast",
    armor_class: 12,
    hit_points: 30,
    challenge_rating: "2",
    ...Object.fromEntries(SCORES.map((it) => [it, 12])),
    special_abilities: [{ name: "Lore", desc: "It is very old. ".repeat(words / 4) }],
    actions: [
      { name: "Multiattack", desc: "It makes two bite attacks." },
      { name: "Bite", desc: "Melee Weapon Attack: +5 to hit. Hit: 7 (1d8 + 3) piercing damage." },
    ],
  });
  return Buffer.from(JSON.stringify(Array.from({ length: count }, monster)));
}

async function library() {
  const app = await phone(ours, NEW);
  const buffer = bestiary(3000, 1200);
  await app.open("import");
  const began = Date.now();
  const file = { name: "beasts.json", mimeType: "text/plain", buffer };
  await app.page.getByLabel("Choose files").setInputFiles(file);
  await app.page.getByRole("button", { name: "Keep all" }).click({ timeout: 300_000 });
  await app.page.getByText(/^Kept 3,000/).waitFor();
  report(
    `Importing 3,000 monsters, in ${(buffer.length / 1e6).toFixed(0)} MB`,
    ms(Date.now() - began),
  );
  const texts = letters(["exhaustion", "troll of 1a", "fireball", "skeleton"]);
  for (const route of ["rules?q=", "library"]) {
    await app.open(route);
    await app.page.waitForTimeout(1000);
    report(
      `A keystroke in #/${route}, with those`,
      spread(await timeTyping(app.page, "#screen-q", texts)),
    );
  }
  await app.close();
}

async function forecast() {
  const [app, other] = [await phone(ours, NEW), await phone(theirs, NEW)];
  const until = (selector) => async (it) => {
    await it.page.goto("about:blank");
    await it.open("tools");
    await it.page.waitForTimeout(1500);
    await it.page.evaluate(() => (location.hash = "/forecast?foes=6 Goblin Warrior&runs=1000"));
    const time = await timeUntil(it.page, selector);
    return it.open("tools").then(() => time);
  };
  for (const [measure, selector] of [
    ["first numbers", ".measure"],
    ["1,000 fights", ".result :is(.large, .figure)"],
  ]) {
    const timings = await interleave(3, [app, other], until(selector));
    compare(`Forecast of four against six: ${measure}`, ...timings);
  }
  await other.close();
  await app.open("forecast?foes=6 Goblin Warrior&runs=100000");
  for (const seconds of [2, 8]) {
    await app.page.waitForTimeout(seconds * 1000);
    const bytes = await app.page
      .workers()
      .at(-1)
      .evaluate("wasm_bindgen().then((it) => it.memory.buffer.byteLength)");
    report(
      `A worker's memory after ${await app.page.locator(".progress .quiet").innerText()}`,
      `${(bytes / 1e6).toFixed(1)} MB`,
    );
  }
  await app.close();
}

async function memory() {
  const app = await phone(ours, YEAR_OLD);
  await app.page.addInitScript(() => {
    const instantiate = WebAssembly.instantiate;
    WebAssembly.instantiate = async (...parts) => {
      const instance = await instantiate(...parts);
      window.memory ??= instance.exports.memory;
      return instance;
    };
  });
  await app.page.reload();
  for (const entry of ["monster?name=Lich", "spell?name=Wish"]) {
    for (const edition of [2014, 2024]) {
      await app.open(`${entry}&edition=${edition}`);
      await app.result.waitFor();
    }
  }
  for (const route of ["rules?q=dragon", "gallery", "character?id=1"]) await app.open(route);
  const devTools = await app.page.context().newCDPSession(app.page);
  let done = 0;
  for (const commands of [100, 2500, 5000]) {
    await timeTaps(app.page, EXHAUSTION, commands - done, 0);
    done = commands;
    await devTools.send("HeapProfiler.collectGarbage");
    const { usedSize } = await devTools.send("Runtime.getHeapUsage");
    const wasm = await app.page.evaluate(() => window.memory.buffer.byteLength);
    report(
      `Memory with all content, after ${commands} commands`,
      `${((usedSize + wasm) / 1e6).toFixed(1)} MB`,
    );
  }
  await app.close();
}

const liveTable = () => timeLiveTable(browser, ours, report);
const PARTS = { firstVisits, taps, typing, library, forecast, memory, liveTable };
for (const part of process.env.BENCH?.split(",") ?? Object.keys(PARTS)) await PARTS[part]();

await browser.close();
ours.stop();
theirs.stop();
