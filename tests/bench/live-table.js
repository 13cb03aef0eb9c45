// Eight seats on loopback: how soon a tap shows on every phone, what it weighs, and what it costs the DM.
import mqtt from "mqtt";
import { drive, expect } from "../browser/harness.js";
import { goLive, invitation, join, linkState, startRelay } from "../browser/live.js";
import { percentile, timeTaps } from "./stopwatch.js";

const CLASSES = ["Fighter", "Wizard", "Cleric", "Rogue", "Bard", "Druid", "Paladin", "Warlock"];
const [NEXT, TAPS, PAUSE] = [".turn-bar .primary", 40, 400];

/** Notes the time of each click, or of each change in whose turn it is. */
const watch = (page, isDm) =>
  page.evaluate((isDm) => {
    const note = () => window.times.push(Date.now());
    const turn = () => document.querySelector(".turn-call").textContent;
    window.times = [];
    if (isDm) return addEventListener("click", note, true);
    let last = turn();
    const observer = new MutationObserver(
      () => last !== (last = turn()) && requestAnimationFrame(note),
    );
    observer.observe(document.body, { childList: true, subtree: true, characterData: true });
  }, isDm);

export async function timeLiveTable(browser, site, report) {
  const relay = await startRelay();
  const context = await browser.newContext({ viewport: { width: 360, height: 740 } });
  const [dm, phones, sizes] = [drive(await context.newPage(), site), [], []];
  await dm.open("party");
  await dm.tap("Standard 2024");
  for (const name of CLASSES) {
    await dm.open(`pregen?class=${name}&level=5&name=The ${name}`);
    await dm.tap("Add to the party");
  }
  await dm.open("fight?foes=Ogre,Troll");
  for (const name of ["Start", "Begin"]) await dm.tap(name);
  const taps = async () => {
    await dm.open("encounter");
    return timeTaps(dm.page, [NEXT], TAPS, PAUSE);
  };
  await taps();
  await goLive(dm, relay);
  for (const name of CLASSES)
    phones.push(await join(browser, site, await invitation(dm, `The ${name}`)));
  for (const phone of phones) await expect(linkState(phone)).toHaveText("Live");
  await taps();

  const listener = await mqtt.connectAsync(relay.url);
  listener.on("message", (topic, payload) => payload.length > 300 && sizes.push(payload.length));
  await listener.subscribeAsync("#");
  const devices = [dm, ...phones];
  for (const it of devices) await watch(it.page, it === dm);
  const live = await taps();
  const [clicks, ...shown] = await Promise.all(
    devices.map((it) => it.page.evaluate(() => window.times)),
  );
  const delays = clicks.map((at) =>
    Math.max(...shown.map((times) => times.find((it) => it >= at) - at)),
  );
  await dm.open("live");
  await dm.tap("End the table");
  const alone = await taps();

  const [median, p95] = [0.5, 0.95].map((share) => percentile(delays, share));
  report("A tap shows on all of eight phones", `median ${median} ms, p95 ${p95} ms`);
  report("A seat's view", `median ${percentile(sizes, 0.5)} bytes, at most ${Math.max(...sizes)}`);
  const [withPhones, without] = [live, alone].map((times) => percentile(times, 0.5));
  report(
    "The DM's next turn, live",
    `${withPhones.toFixed(1)} ms, ${(withPhones / without).toFixed(2)} times ${without.toFixed(1)}`,
  );
  await listener.endAsync();
  for (const it of devices) await it.page.context().close();
  await relay.stop();
}
