import { defineConfig } from "@playwright/test";

export default defineConfig({
  testDir: "tests/browser",
  fullyParallel: true,
  forbidOnly: true,
  workers: 2,
  timeout: 90_000,
  expect: { timeout: 15_000 },
  reporter: "list",
  use: {
    viewport: { width: 360, height: 740 },
    hasTouch: true,
    isMobile: true,
    actionTimeout: 10_000,
    launchOptions: { executablePath: process.env.CHROMIUM || undefined },
  },
});
