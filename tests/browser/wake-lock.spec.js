// The table display's wake lock, against a stand-in: a headless browser has no screen to keep on.
import { test as base, expect } from "./harness.js";

/** As the specification has it, a hidden page loses its locks and is refused new ones. */
function standIn() {
  const device = { locks: [], asked: 0, refuses: false, answered: Promise.resolve() };
  let hidden = false;
  Object.defineProperties(document, {
    hidden: { get: () => hidden },
    visibilityState: { get: () => (hidden ? "hidden" : "visible") },
  });
  device.setHidden = (wanted) => {
    hidden = wanted;
    if (hidden) for (const lock of device.locks) lock.release();
    document.dispatchEvent(new Event("visibilitychange"));
  };
  const request = async (type = "screen") => {
    device.asked++;
    await device.answered;
    if (device.refuses || hidden || type !== "screen") {
      throw new DOMException("Refused", "NotAllowedError");
    }
    const lock = { released: false, release: async () => void (lock.released = true) };
    device.locks.push(lock);
    return lock;
  };
  Object.defineProperty(navigator, "wakeLock", { value: { request }, configurable: true });
  window.device = device;
}

const AWAKE = "Keep the screen awake";

const test = base.extend({
  display: async ({ app, page }, use) => {
    const errors = [];
    page.on("pageerror", (error) => errors.push(error));
    await page.addInitScript(standIn);
    await app.sampleParty();
    await app.open("display");
    const chip = page.getByRole("button", { name: AWAKE });
    const counts = () => ({
      asked: window.device.asked,
      held: window.device.locks.filter((lock) => !lock.released).length,
    });
    await use({
      has: (wanted) => expect.poll(() => page.evaluate(counts)).toMatchObject(wanted),
      shows: (isOn) => expect(chip).toHaveAttribute("aria-pressed", String(isOn)),
      setHidden: (hidden) => page.evaluate((it) => window.device.setHidden(it), hidden),
    });
    expect(errors).toEqual([]);
  },
});

test("the lock is taken on request, again after hiding, and let go", async ({ app, display }) => {
  await display.shows(false);
  await display.setHidden(true);
  await display.setHidden(false);
  await display.has({ asked: 0, held: 0 });

  await app.tap(AWAKE);
  await display.shows(true);
  await display.has({ asked: 1, held: 1 });
  await display.setHidden(true);
  await display.has({ asked: 1, held: 0 });
  await display.setHidden(false);
  await display.has({ asked: 2, held: 1 });
  await display.shows(true);

  await app.tap(AWAKE);
  await display.shows(false);
  await display.has({ asked: 2, held: 0 });
  await display.setHidden(true);
  await display.setHidden(false);
  await display.has({ asked: 2, held: 0 });
});

test("leaving the display lets the screen sleep", async ({ app, page, display }) => {
  await app.tap(AWAKE);
  await display.has({ held: 1 });
  await app.open("table");
  await display.has({ held: 0 });
  await page.goBack();
  await display.shows(false);
});

test("taps while the device is slow to answer leave no lock behind", async ({
  app,
  page,
  display,
}) => {
  await page.evaluate(() => {
    window.device.answered = new Promise((resolve) => (window.device.answer = resolve));
  });
  await app.tap(AWAKE);
  await app.tap(AWAKE);
  await page.evaluate(() => window.device.answer());
  await display.shows(true);
  await display.has({ held: 1 });
  await app.tap(AWAKE);
  await display.shows(false);
  await display.has({ held: 0 });
});

test("a refusal is explained, and can be tried again", async ({ app, page, display }) => {
  await page.evaluate(() => (window.device.refuses = true));
  await app.tap(AWAKE);
  await expect(app.report).toContainText("will not keep the screen awake");
  await display.shows(false);
  await display.setHidden(true);
  await display.setHidden(false);
  await display.has({ asked: 1, held: 0 });

  await page.evaluate(() => (window.device.refuses = false));
  await app.tap(AWAKE);
  await display.shows(true);
  await display.has({ asked: 2, held: 1 });
});

test("a browser without Wake Lock says so, and plays on", async ({ app, page, display }) => {
  await page.evaluate(() => delete navigator.wakeLock && delete Navigator.prototype.wakeLock);
  await app.tap(AWAKE);
  await expect(app.report).toContainText("will not keep the screen awake");
  await display.shows(false);
  await app.open("party");
  await app.wound(28, 5);
  await expect(app.member("Brakka")).toContainText("23/28");
});
