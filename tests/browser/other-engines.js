// A smoke test of the five tools and of reload in WebKit and Firefox, over plain WebDriver.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:net";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { startSite } from "./harness.js";

const ENGINES = {
  WebKit: {
    driver: ["xvfb-run", "--auto-servernum", "WebKitWebDriver"],
    wanted: {},
  },
  Firefox: {
    driver: ["geckodriver"],
    wanted: { "moz:firefoxOptions": { args: ["-headless"] } },
  },
};

const TOOLS = [
  ["encumbrance?rules=broken&str=10&lb=120", "Heavily encumbered"],
  ["falling?rules=hard-roads&ft=120&onto=ground&hp=45", "88.3%"],
  ["suffocation?rules=hard-roads&con=15&exertion=1", "15 rounds"],
  ["travel?rules=hard-roads&pace=fast&days=3", "90 miles"],
  ["challenge?target=8&dc=12&bonus=3", "30.6%"],
];

async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  server.close();
  return port;
}

async function eventually(attempt) {
  for (let tries = 100; tries > 0; tries--) {
    try {
      return await attempt();
    } catch {
      await sleep(200);
    }
  }
  return attempt();
}

for (const [name, { driver, wanted }] of Object.entries(ENGINES)) {
  test(`the five tools answer and a party survives a reload, in ${name}`, async () => {
    const [site, port] = [await startSite(), await freePort()];
    const options = { detached: true, stdio: "ignore" };
    const running = spawn(driver[0], [...driver.slice(1), `--port=${port}`], options);
    let base = `http://127.0.0.1:${port}/session`;
    const send = async (path, body, method = "POST") => {
      const headers = { "content-type": "application/json" };
      const response = await fetch(base + path, { method, headers, body: JSON.stringify(body) });
      const { value } = await response.json();
      assert.ok(response.ok, value?.message);
      return value;
    };
    const shows = (selector, text) =>
      eventually(async () => {
        const script = "return document.querySelector(arguments[0]).textContent";
        const shown = await send("/execute/sync", { script, args: [selector] });
        assert.ok(shown.includes(text), `“${text}” is not in “${shown}”`);
      });
    try {
      const session = await eventually(() => send("", { capabilities: { alwaysMatch: wanted } }));
      base += `/${session.sessionId}`;
      for (const [route, answer] of TOOLS) {
        await send("/url", { url: `${site.url}#/${route}` });
        await shows("[aria-label=Result]", answer);
      }
      await send("/url", { url: `${site.url}#/party` });
      const sample = { using: "xpath", value: "//button[.='Sample party']" };
      const [button] = Object.values(await eventually(() => send("/element", sample)));
      await send(`/element/${button}/click`, {});
      await shows("main", "Brakka");
      await send("/refresh", {});
      await shows("main", "Brakka");
      await send("", undefined, "DELETE");
    } finally {
      process.kill(-running.pid);
      site.stop();
    }
  });
}
