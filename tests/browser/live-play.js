// What the tests of the live table share.
import mqtt from "mqtt";
import { expect, test as base } from "./harness.js";
import { goLive, invitation, join, linkState, startRelay } from "./live.js";

export const PARTY = ["Brakka", "Ilsabet", "Pim", "Vesh"];

export const test = base.extend({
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

export const presence = (dm, name) =>
  dm.page.getByRole("main").getByRole("listitem").filter({ hasText: name });
export const asked = (phone) => phone.page.getByRole("group", { name: "You are asked" });
export const vitals = (phone) => phone.page.getByRole("group", { name: "Vitals" });
export const turn = (phone) => phone.page.locator(".turn-call");

export async function addGiant(dm) {
  await dm.open("encounter");
  await dm.tap("Add monsters");
  await dm.sheet.getByRole("textbox").first().fill("hill giant");
  for (const name of [/^Hill Giant/, "Done"]) await dm.tap(name);
}

/** The party in its order, and then the giant. */
export async function begin(dm) {
  await addGiant(dm);
  await dm.tap("Type initiative");
  await expect(dm.sheet.getByRole("textbox").first()).toBeFocused();
  await dm.page.keyboard.type("24\n23\n22\n21\n");
  await expect(dm.page.locator("h1")).toHaveText("Round 1");
}

export async function wound(dm, name, amount) {
  await dm.open("party");
  await dm.press(dm.member(name).getByRole("button", { name: /HP/ }));
  await dm.type("Amount", amount);
  await dm.tap("Damage");
}

/** Takes the first choice of whatever is offered, until the phone is told how it ended. */
export async function outcome(phone) {
  await expect(async () => {
    if (await asked(phone).isVisible()) await phone.press(asked(phone).getByRole("button").first());
    await expect(phone.report).toBeVisible({ timeout: 500 });
  }).toPass();
  return phone.report.textContent();
}

export async function sneak(phone) {
  await phone.unfold("Checks and saves");
  await phone.tap(/^Stealth/);
}

export async function checksRolled(dm) {
  await dm.open("journal?q=stealth");
  return dm.page.locator(".journal > li").count();
}

/** A client of another make. It gathers whatever passes on any topic. */
export async function listen(relay) {
  const client = await mqtt.connectAsync(relay.url, { reconnectPeriod: 0 });
  client.heard = [];
  client.on("message", (topic, payload, { retain }) =>
    client.heard.push({ topic, payload, retain }),
  );
  client.on("error", () => {});
  await client.subscribeAsync("#");
  return client;
}
