// Prints the figures that docs/performance.md holds.
import { chromium } from "@playwright/test";
import { drive, startSite } from "../browser/harness.js";
import { campaign } from "./campaigns.js";
import {
  percentile,
  slowDown,
  timeFirstParty,
  timeTaps,
  timeTyping,
  timeVisit,
} from "./stopwatch.js";

const SLOW_NETWORK = {
  offline: false,
  latency: 150,
  downloadThroughput: 200_000,
  uploadThroughput: 90_000,
};
const YEAR_OLD = { characters: 8, items: 150, entries: 2000 };
const SIZES = {
  new: { characters: 4, items: 0, entries: 1 },
  "year-old": YEAR_OLD,
  "year-old, ten times the journal": { ...YEAR_OLD, entries: 20_000 },
  "ten times all": { characters: 40, items: 300, entries: 20_000 },
};
const EXHAUSTION = ["Add", "Remove"].map((verb) => `[aria-label="${verb} a level of exhaustion"]`);

const browser = await chromium.launch({ executablePath: process.env.CHROMIUM || undefined });
const site = await startSite({ compressed: true });
const oneButton = await startSite({
  folder: new URL("../../target/one-button/", import.meta.url),
  compressed: true,
});
const report = (measure, figure) => console.log(`${measure.padEnd(60)} ${figure}`);
const ms = (time) => `${Math.round(time)} ms`;
const spread = (times) =>
  `median ${ms(percentile(times, 0.5))}, p95 ${ms(percentile(times, 0.95))}`;

async function onAPhone(use) {
  const context = await browser.newContext({ viewport: { width: 360, height: 740 } });
  const outcome = await use(drive(await context.newPage(), site));
  await context.close();
  return outcome;
}

async function load(app, size) {
  await app.restore(campaign(size));
  await app.page.getByText(/^Opened/).waitFor();
  await app.cached();
}

async function firstVisit(address) {
  const visits = [];
  while (visits.length < 3) {
    await onAPhone(async ({ page }) => {
      await slowDown(page, SLOW_NETWORK);
      const visit = await timeVisit(page, address);
      if (address === site.url) {
        visit.party = await timeFirstParty(page);
        visit.whole = await page.evaluate(() => window.whole);
      }
      visits.push(visit);
    });
  }
  return visits.sort((one, other) => one.usable - other.usable)[1];
}

const [ours, least] = [await firstVisit(site.url), await firstVisit(oneButton.url)];
report("First visit: shell painted", ms(ours.painted));
const against = (time) =>
  `${ms(time)}, ${(time / least.usable).toFixed(1)} times ${ms(least.usable)}`;
report("First visit: tools usable", against(ours.usable));
report("First visit: a party made", against(ours.party));
report("First visit: that party in play", against(ours.whole));

await onAPhone(async ({ page }) => {
  await slowDown(page);
  await timeVisit(page, oneButton.url);
  report("Tap on the one-button page", spread(await timeTaps(page, ["button"], 40)));
});

for (const [name, size] of Object.entries(SIZES)) {
  await onAPhone(async (app) => {
    await load(app, size);
    await app.page.goto("about:blank");
    await slowDown(app.page);
    report(`Start-up, ${name}`, ms((await timeVisit(app.page, site.url)).usable));
    await app.open("character?id=1");
    report(`Tap on a character, ${name}`, spread(await timeTaps(app.page, EXHAUSTION, 40)));
    await app.open("encumbrance");
    const drops = await timeTaps(app.page, [".item-line > .button"], 40);
    report(`Tap in an inventory, ${name}`, spread(drops));
  });
}

await onAPhone(async (app) => {
  const alternate = (one, other) => Array.from({ length: 20 }, (_, at) => (at % 2 ? one : other));
  const letters = (word) => [...word].map((_, at) => word.slice(0, at + 1));
  await load(app, YEAR_OLD);
  for (const [measure, route, key, texts] of [
    ["Odds for 50d8", "dice", "roll", alternate("50d8", "50d8+1")],
    ["Odds for a challenge of 30", "challenge", "target", alternate("30", "31")],
    ["A search keystroke", "rules?q=", "q", ["exhaustion", "ancient dragon"].flatMap(letters)],
    ["A journal search keystroke", "journal", "q", ["exhaustion", "brakka 199"].flatMap(letters)],
  ]) {
    await app.open(route);
    report(measure, spread(await timeTyping(app.page, `#screen-${key}`, texts)));
  }
});

await onAPhone(async (app) => {
  await app.page.addInitScript(() => {
    const instantiate = WebAssembly.instantiate;
    WebAssembly.instantiate = async (...parts) => {
      const instance = await instantiate(...parts);
      window.memory ??= instance.exports.memory;
      return instance;
    };
  });
  await load(app, YEAR_OLD);
  await app.open("character?id=1");
  const devTools = await app.page.context().newCDPSession(app.page);
  let done = 0;
  for (const commands of [100, 2500, 5000]) {
    await timeTaps(app.page, EXHAUSTION, commands - done, 0);
    done = commands;
    await devTools.send("HeapProfiler.collectGarbage");
    const { usedSize } = await devTools.send("Runtime.getHeapUsage");
    const wasm = await app.page.evaluate(() => window.memory.buffer.byteLength);
    report(`Memory after ${commands} commands`, `${((usedSize + wasm) / 1e6).toFixed(1)} MB`);
  }
});

await browser.close();
site.stop();
oneButton.stop();
