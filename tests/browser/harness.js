import { test as base, expect } from "@playwright/test";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname } from "node:path";
import { gzipSync } from "node:zlib";

export const DIST = new URL("../../dist/", import.meta.url);
const FOLDER = "/tables/houserules/";
const DOUBLE_TAP_MS = 360;
const TYPES = {
  ".html": "text/html",
  ".css": "text/css",
  ".jsonl": "text/plain",
  ".js": "text/javascript",
  ".wasm": "application/wasm",
  ".svg": "image/svg+xml",
  ".png": "image/png",
  ".txt": "text/plain",
  ".tsv": "text/plain",
  ".webmanifest": "application/manifest+json",
};

export const fixture = (name) => readFile(new URL(`../fixtures/${name}`, import.meta.url), "utf8");

/** Serves the release build under a sub-path. `site.rewrite` can change or delay a file. */
export async function startSite({ folder = DIST, compressed = false } = {}) {
  const site = { folder, rewrite: (file, body) => body, types: { ...TYPES } };
  const gzipped = {};
  const server = createServer(async (request, response) => {
    const path = new URL(request.url, "http://localhost").pathname;
    const file = path.slice(FOLDER.length) || "index.html";
    const body =
      path.startsWith(FOLDER) && (await readFile(new URL(file, site.folder)).catch(() => null));
    if (!body) return response.writeHead(404).end();
    response.setHeader("content-type", site.types[extname(file)]);
    if (compressed) {
      gzipped[file] ??= gzipSync(body, { level: 9 });
      return response.writeHead(200, { "content-encoding": "gzip" }).end(gzipped[file]);
    }
    const rewritten = await site.rewrite(file, body);
    response.writeHead(200, { "cache-control": "no-store" }).end(rewritten);
  });
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  site.url = `http://127.0.0.1:${server.address().port}${FOLDER}`;
  site.stop = () => {
    server.close();
    server.closeAllConnections();
  };
  return site;
}

/** The app in one tab, in the words that a user would use. */
export function drive(page, site) {
  const sheet = page.getByRole("dialog");
  const scope = async () => ((await sheet.isVisible()) ? sheet : page.getByRole("main"));
  let pressedAt = 0;
  const app = {
    page,
    sheet,
    result: page.getByRole("status", { name: "Result" }),
    report: page.locator(".report"),
    member: (name) => page.getByRole("main").locator("section", { hasText: name }),
    async open(route) {
      await page.goto(`${site.url}#/${route}`);
      await expect(page.locator("h1")).toBeVisible();
    },
    /** Taps a button, and waits for any command that it started. */
    async tap(name, within) {
      const exact = typeof name === "string";
      await app.press((within ?? (await scope())).getByRole("button", { name, exact }).first());
    },
    /** A press on nothing comes first, so that this is not the second half of a double tap. */
    async press(control) {
      await page.evaluate(() =>
        document.documentElement.dispatchEvent(new MouseEvent("mousedown", { detail: 1 })),
      );
      await control.click();
      pressedAt = Date.now();
      // It may have begun to load another page.
      await app.settled().catch(() => {});
    },
    /**
     * Two touches on one spot, 150 ms apart by the screen's clock. The page has finished with the
     * first before the second is sent, so a slow machine changes nothing.
     */
    async doubleTap(control, between = () => {}) {
      await page.waitForTimeout(Math.max(0, pressedAt + DOUBLE_TAP_MS + 200 - Date.now()));
      await control.evaluate((it) => it.scrollIntoView({ block: "center", behavior: "instant" }));
      await control.hover();
      const { x, y, width, height } = await control.boundingBox();
      const [screen, began] = [await page.context().newCDPSession(page), Date.now()];
      const touch = async (at) => {
        const send = (type, touchPoints, time) =>
          screen.send("Input.dispatchTouchEvent", { type, touchPoints, timestamp: time / 1000 });
        await send("touchStart", [{ x: x + width / 2, y: y + height / 2 }], at);
        await send("touchEnd", [], at + 20);
        await app.settled();
      };
      await touch(began - 200);
      await between();
      await touch(began - 50);
      pressedAt = began;
      await screen.detach();
    },
    /** Waits for whatever a tap has started, for the page to show it, and for its save. */
    settled: () =>
      page.evaluate(async () => {
        await new Promise(requestAnimationFrame);
        await navigator.locks?.request("houserules:writer", () => {});
        await new Promise(requestAnimationFrame);
        await new Promise((resolve) => setTimeout(resolve, 5));
      }),
    async type(label, text, within) {
      // The sheet that a tap has asked for may be in an area that has yet to arrive.
      await expect(page.getByText("still loading")).toBeHidden();
      const field = (within ?? (await scope())).getByRole("textbox", { name: label, exact: true });
      await field.fill(String(text));
    },
    async pick(label, option) {
      await (
        await scope()
      )
        .getByRole("combobox", { name: label })
        .last()
        .selectOption({ label: option });
    },
    /** Opens the screen's rarer buttons, and taps one. */
    async more(name) {
      const fold = page.getByRole("main").locator("details", { hasText: /^More/ });
      if ((await fold.getAttribute("open")) === null) await app.press(fold.locator("summary"));
      await app.tap(name, fold);
    },
    /** Opens a fold by its heading, unless it is open. */
    async unfold(name) {
      await app.settled();
      const fold = (await scope())
        .locator("details", { has: page.locator("summary", { hasText: name }) })
        .last();
      if ((await fold.getAttribute("open")) === null)
        await app.press(fold.locator("summary").first());
    },
    async call(total) {
      await app.type("Total", total);
      await app.tap("Enter the total");
    },
    /** Damages whoever is at `hp`. */
    async wound(hp, amount) {
      await app.tap(new RegExp(`^${hp}/`));
      await app.type("Amount", amount);
      await app.tap("Damage");
    },
    async sampleParty(preset) {
      await app.open("party");
      await app.tap("Sample party");
      // The tap may be waiting for the engine, and leaving the screen would drop it.
      await expect(page.locator(".member").first()).toBeVisible();
      if (!preset) return;
      await app.open("rulebook");
      await app.tap(new RegExp(`^${preset}`));
    },
    async realDice(...rollers) {
      await app.open("settings");
      for (const name of rollers) await app.tap("Real dice", page.getByRole("group", { name }));
    },
    async download(control) {
      const [download] = await Promise.all([page.waitForEvent("download"), app.press(control)]);
      return readFile(await download.path(), "utf8");
    },
    async restore(content) {
      await app.open("settings");
      const file = { name: "a.json", mimeType: "application/json", buffer: Buffer.from(content) };
      await page.getByLabel("Restore from a file").setInputFiles(file);
    },
    saves: () =>
      page.evaluate(() =>
        Object.entries(localStorage).filter(([key]) => /^houserules:campaign:\d+$/.test(key)),
      ),
    cached: () => page.waitForFunction(() => navigator.serviceWorker.controller),
  };
  return app;
}

export const test = base.extend({
  // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern.
  site: async ({}, use) => {
    const site = await startSite();
    await use(site);
    site.stop();
  },
  app: async ({ page, site }, use) => use(drive(page, site)),
});

export { expect };
