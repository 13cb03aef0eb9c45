// A live table for tests and the benchmark: a real broker on loopback, and a context for each device.
import { once } from "node:events";
import { createServer } from "node:net";
import { startBroker } from "../../scripts/broker.js";
import { drive, expect } from "./harness.js";

export async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}

export async function startRelay(settings) {
  const port = await freePort();
  const relay = {
    url: `ws://127.0.0.1:${port}`,
    start: async () => (relay.stop = await startBroker("127.0.0.1", port, settings)),
  };
  await relay.start();
  return relay;
}

export const linkState = (app) => app.page.getByRole("group", { name: "The link" });

export async function goLive(dm, relay) {
  await dm.open(`live?relay=${relay.url}`);
  await dm.tap("Go live");
  await expect(linkState(dm)).toContainText(/^Live/);
}

export async function invitation(dm, name) {
  await dm.open("live");
  await dm.tap(`Invite ${name}`);
  await expect(dm.sheet.getByRole("img", { name: `QR code for ${name}` })).toBeVisible();
  const link = await dm.sheet.locator(".code").textContent();
  await dm.tap("Close");
  return link;
}

/** `prepare` is given the page before it opens the link. */
export async function join(browser, site, link, prepare = () => {}) {
  const viewport = { width: 360, height: 740 };
  const context = await browser.newContext({ viewport, serviceWorkers: "block" });
  const phone = drive(await context.newPage(), site);
  await prepare(phone.page);
  await phone.page.goto(link);
  await phone.page.getByRole("button", { name: "Join" }).click({ timeout: 60_000 });
  return phone;
}
