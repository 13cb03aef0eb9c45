// The scanner against Chromium's fake camera, which plays a file in a loop.
import { writeFile } from "node:fs/promises";
import { test as base, drive, expect } from "./harness.js";

/** Lets the test see each stream that the real `getUserMedia` hands out. */
function watchCamera() {
  const ask = navigator.mediaDevices.getUserMedia.bind(navigator.mediaDevices);
  window.requests = [];
  navigator.mediaDevices.getUserMedia = (wanted) => {
    window.requests.push(ask(wanted));
    return window.requests.at(-1);
  };
}

const cameraStates = (phone) =>
  phone.page.evaluate(async () =>
    (await Promise.all(window.requests)).map((stream) => stream.getTracks()[0].readyState),
  );

/** A second of bare table, then a second of the screen lying askew on it, as Motion JPEG. */
async function film(browser, screenshot) {
  const stage = await browser.newPage({ viewport: { width: 1280, height: 720 } });
  const picture = `data:image/png;base64,${screenshot.toString("base64")}`;
  const frames = [];
  for (const held of ["", `<img src="${picture}" height="600" style="rotate: 5deg">`]) {
    await stage.setContent(`<body style="margin: 60px 300px; background: #765">${held}`);
    frames.push(...Array(30).fill(await stage.screenshot({ type: "jpeg" })));
  }
  await stage.close();
  return Buffer.concat(frames);
}

const test = base.extend({
  /** Opens Share in a browser of its own, since the camera's file is chosen at launch. */
  phoneWith: async ({ playwright, launchOptions, site }, use, testInfo) => {
    let browser;
    await use(async ({ video, permissions = ["camera"] } = {}) => {
      const args = ["--use-fake-device-for-media-stream", "--deny-permission-prompts"];
      if (video) {
        const file = testInfo.outputPath("camera.mjpeg");
        await writeFile(file, video);
        args.push(`--use-file-for-fake-video-capture=${file}`);
      }
      browser = await playwright.chromium.launch({ ...launchOptions, args });
      const page = await browser.newPage({ permissions, serviceWorkers: "block" });
      await page.addInitScript(watchCamera);
      const phone = drive(page, site);
      await phone.open("share");
      return phone;
    });
    await browser?.close();
  },
});

/** Hands out a wounded Brakka, and returns a picture of the code on the DM's screen. */
async function showBrakka(dm) {
  await dm.sampleParty("Hard Roads");
  await dm.open("party");
  await dm.wound(28, 5);
  await dm.open("share");
  await dm.tap(/^Hand out.*Brakka/);
  return dm.page.getByRole("img", { name: "QR code for Brakka" }).screenshot();
}

test("the camera reads a character off the DM's screen, and is released", async ({
  app: dm,
  browser,
  phoneWith,
}) => {
  const player = await phoneWith({ video: await film(browser, await showBrakka(dm)) });
  await player.tap("Scan a code");
  await expect(player.page.locator("h1")).toHaveText("Brakka", { timeout: 45_000 });
  await expect(player.page.getByRole("main")).toContainText("Rules: Hard Roads");
  await expect(player.sheet).toBeHidden();
  await expect.poll(() => cameraStates(player)).toEqual(["ended"]);

  await player.tap("Play Brakka");
  await expect(player.page.getByRole("button", { name: "Hand to the DM" })).toBeVisible();
  await player.page.reload();
  await expect(player.page.getByRole("main")).toContainText("23/28");
});

test("a refused camera is explained, and a picture still works", async ({ app: dm, phoneWith }) => {
  const picture = { name: "photo.png", mimeType: "image/png", buffer: await showBrakka(dm) };
  const player = await phoneWith({ permissions: [] });
  await player.tap("Scan a code");
  await expect(player.sheet).toContainText("The camera is not available here");
  await expect(cameraStates(player)).rejects.toThrow("NotAllowedError");
  await expect(player.sheet.locator("video")).toBeHidden();
  await player.page.getByLabel("Use a picture").setInputFiles(picture);
  await expect(player.page.locator("h1")).toHaveText("Brakka");
});

test("Cancel and Escape each release the camera", async ({ phoneWith }) => {
  const phone = await phoneWith();
  const ended = [];
  for (const close of [() => phone.tap("Cancel"), () => phone.page.keyboard.press("Escape")]) {
    await phone.tap("Scan a code");
    await expect(phone.sheet.locator("video")).toHaveJSProperty("readyState", 4);
    expect(await cameraStates(phone)).toEqual([...ended, "live"]);
    await close();
    ended.push("ended");
    await expect.poll(() => cameraStates(phone)).toEqual(ended);
  }
  await expect(phone.page.locator("h1")).toHaveText("Share");
});

test("a scan cancelled while the decoder loads never asks for the camera", async ({
  phoneWith,
  site,
}) => {
  const phone = await phoneWith();
  let arrive;
  const held = new Promise((resolve) => (arrive = resolve));
  site.rewrite = (file, body) => (/^scanner.*wasm$/.test(file) ? held.then(() => body) : body);
  await phone.tap("Scan a code");
  await phone.tap("Cancel");
  await expect(phone.sheet).toBeHidden();
  // Both scans wait for the one download, so once the second films, the first has had its turn.
  await phone.tap("Scan a code");
  arrive();
  await expect(phone.sheet.locator("video")).toHaveJSProperty("readyState", 4);
  expect(await cameraStates(phone)).toEqual(["live"]);
});
