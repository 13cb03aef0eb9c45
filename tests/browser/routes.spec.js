// Addresses are bookmarks. Each one here must answer the same in every later release.
import { expect, test } from "./harness.js";

const ANSWERS = {
  "encumbrance?rules=broken&str=10&lb=120": ["Heavily encumbered", "Speed −20 ft", "Shed 20 lb"],
  "encumbrance?rules=consequences&str=10&lb=120": [/^Encumbered/, "Speed −10 ft"],
  "encumbrance?rules=hard-roads&str=10&lb=120": ["Unencumbered"],
  "encumbrance?rules=broken&str=10&kg=75,5": ["Over capacity", "151 lb"],
  "encumbrance?rules=broken&str=10&lb=50,02&size=small&powerful=1": [/^Encumbered/],
  "falling?rules=hard-roads&ft=120&onto=ground&hp=45": ["12d8", "mean 54", "88.3%", "Hard Roads"],
  "falling?rules=hard-roads&ft=50&onto=water": ["5d6", "DC 15"],
  "falling?rules=standard-2014&ft=1,200": ["20d6", "round 3"],
  "falling?ft=100&ignore=60&reduce=5": ["4d8 − 5"],
  "falling?m=36&feather=1": ["No damage", "round 2"],
  "Falling/?RULES=Hard%20Roads&amp;ft=%20120%20ft&amp;hp=45.": ["12d8", "88.3%"],
  "suffocation?rules=hard-roads&con=15&exertion=1": [/^15 rounds/],
  "suffocation?rules=hard-roads&con=15": [/^30 rounds/],
  "suffocation?con=6&used=2": [/^3 rounds/],
  "suffocation?rules=standard-2014&con=14&choking=1": ["Out of air", "0 HP after 2 more rounds"],
  "travel?rules=hard-roads&pace=fast&days=3": [/^90 miles/],
  "travel?rules=hard-roads&pace=fast&hours=3": [/^12 miles/],
  "travel?rules=hard-roads&ship=longship&days=1,5": [/^108 miles/],
  "travel?rules=hard-roads&pace=normal&miles=30": [/^1 day 2 hours/],
  "travel?speed=60&days=1": [/^48 miles/],
  "travel?pace=fast&terrain=mountain&road=1&march=10": [/^30 miles/, "DC 10 at hour 10"],
  "challenge?target=8&dc=12&bonus=3": ["30.6%", "44.1%", "20.2%", "5.1%"],
  "dice?roll=2W8%2B10": ["12–26", "mean 19"],
  "dice?roll=1d20+5&target=16": ["6–25", "16 or more: 50.0%"],
};

const COMPLAINTS = {
  "encumbrance?str=-3&lb=10": "Strength must be from 1 to 99",
  "encumbrance?str=10&lb=1,250": "Load could mean 1250 or 1.25",
  "encumbrance?rules=nonsense": "Rules must be one of",
  "falling?ft=": "Height needs a number",
  "falling?ft=1e99": "Height must be a number",
  "falling?ft=99999999999999999999": "Height must be from 0 to 100,000 ft",
  "falling?onto=lava": "Onto must be one of",
  "suffocation?con=%E0%A4": "Constitution must be a number",
  "travel?days=1001": "Days must be from 0 to 1,000",
  "challenge?target=51": "Score to win must be from 1 to 50",
  "dice?roll=2d20khx": "Roll cannot be read: nothing follows “x”, at character 7",
  "dice?roll=1001d6": "1,000 dice at most",
};

for (const withParty of [false, true]) {
  test(`each tool answers from its address, ${withParty ? "with" : "without"} a party`, async ({
    app,
  }) => {
    if (withParty) await app.sampleParty();
    const before = withParty ? await app.saves() : [];
    for (const [route, texts] of Object.entries(ANSWERS)) {
      await app.open(route);
      for (const text of texts) await expect(app.result, route).toContainText(text);
    }
    expect(await app.saves()).toEqual(before);
  });
}

test("a value that cannot be read is named, and gets no answer", async ({ app, page }) => {
  for (const [route, complaint] of Object.entries(COMPLAINTS)) {
    await app.open(route);
    await expect(page.getByRole("alert"), route).toContainText(complaint);
    await expect(app.result, route).toHaveText(/^Correct .* to see the answer\.$/);
  }
});

test("typing keeps its focus and goes into the address, and Back leaves the tool", async ({
  app,
  page,
}) => {
  await app.open("tools");
  await app.press(page.getByRole("link", { name: /^Falling/ }));
  await app.press(page.getByLabel("Height (ft)"));
  await page.keyboard.type("x");
  await page.keyboard.press("Backspace");
  await page.keyboard.type("120");
  await expect(app.result).toContainText("12d8");
  await expect(page).toHaveURL(/#\/falling\?ft=120$/);
  await page.goBack();
  await expect(page.locator("h1")).toHaveText("Tools");
});

test("the dice tray lists each roll", async ({ app }) => {
  await app.open("dice");
  for (const key of ["d6", "d6", "d4", "Roll", "Roll"]) await app.tap(key);
  await expect(app.result).toContainText("3–16");
  await expect(app.result.getByRole("listitem")).toHaveText(
    Array(2).fill(/^\d+ 2d6 \[\d, \d\] \+ 1d4 \[\d\]$/),
  );
});

test("a search under a previewed preset offers no change to the campaign", async ({
  app,
  page,
}) => {
  const give = page.getByRole("button", { name: "Give Torch" });
  await app.sampleParty();
  await app.open("rules?q=torch");
  await expect(give).toBeVisible();
  await app.open("rules?q=torch&rules=broken");
  await expect(page.getByText("Previewing Broken")).toBeVisible();
  await expect(give).toHaveCount(0);
});
