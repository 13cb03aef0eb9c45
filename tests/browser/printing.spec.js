// What reaches paper, read back from Chromium's PDF.
import { extractTextItems } from "unpdf";
import { expect, test } from "./harness.js";

/** Lines wrap elsewhere on paper, and a PDF may keep ligatures. */
const squash = (text) => text.normalize("NFKC").replace(/\s/g, "").toLowerCase();

/** In points from the left, between the two columns on both A4 and Letter. */
const GUTTER = 300;

/** Taps Print, and returns the text of each page and column. The PDF stays in `test-results`. */
async function print(app, format) {
  await app.page.evaluate(() => {
    window.print = () => (window.askedToPrint = true);
  });
  await app.tap("Print");
  await app.page.waitForFunction(() => window.askedToPrint);
  const pdf = await app.page.pdf({ format, path: test.info().outputPath("printed.pdf") });
  const { items: pages } = await extractTextItems(new Uint8Array(pdf));
  const read = (items) => squash(items.map(({ str }) => str).join(""));
  const halves = (items) => [
    items.filter(({ x }) => x < GUTTER),
    items.filter(({ x }) => x >= GUTTER),
  ];
  return { pages: pages.map(read), columns: pages.flatMap(halves).map(read) };
}

/** The sample party five times over, with gear lists that make the cards uneven. */
async function crowd(app) {
  await app.sampleParty("Standard 2024");
  await app.open("settings");
  const save = JSON.parse(await app.download(app.page.getByRole("button", { name: "Export" })));
  const { characters } = save.campaign;
  for (let number = 5; number <= 20; number++) {
    const copy = { ...structuredClone(characters[(number - 1) % 4]), id: number };
    copy.profile.name += ` ${number}`;
    copy.inventory.items[0].name += " of the long road".repeat(number % 3);
    characters.push(copy);
  }
  await app.restore(JSON.stringify(save));
  await expect(app.report).toContainText("Demo");
}

for (const format of ["A4", "Letter"]) {
  test(`each card prints whole on one ${format} page, and nothing else does`, async ({
    app,
    page,
  }) => {
    await crowd(app);
    await app.open("cards");
    await expect(page.locator(".cards > *")).toHaveCount(20);
    const cards = (await page.locator(".cards > *").allInnerTexts()).map(squash);
    const { pages } = await print(app, format);

    expect(pages.length).toBeGreaterThan(2);
    expect(pages).not.toContain("");
    expect(cards.filter((card) => !pages.some((text) => text.includes(card)))).toEqual([]);
    expect(pages.join("")).toBe(cards.join(""));
    for (const numbers of [
      "Brakka Fighter 3 28 HP 18 AC 30 ft Speed +1 Initiative +3 Str 16",
      "Saves: Str +5, Dex +1, Con +4",
      "Gear: Chain Mail, Shield, Longsword",
    ]) {
      expect(pages[0]).toContain(squash(numbers));
    }
  });

  test(`the handout prints every rule and table on ${format}, and nothing else`, async ({
    app,
    page,
  }) => {
    await app.sampleParty("Hard Roads");
    await app.open("handout?full=1");
    const handout = page.getByRole("article");
    await expect(handout).toContainText("Lingering injuries");
    const shown = squash(await handout.innerText());
    const heads = (await handout.locator("h2, h3, tr:has(th)").allInnerTexts()).map(squash);
    const { pages, columns } = await print(app, format);

    expect(pages.length).toBeGreaterThan(1);
    expect(pages).not.toContain("");
    expect(pages[0]).toMatch(/^ourhouserules:demo/);
    expect(pages.join("")).toContain(squash("Every 10 ft of a fall deals 1d8 bludgeoning"));
    expect(pages.join("")).toBe(shown);
    const stranded = heads.filter((head) => columns.some((column) => column.endsWith(head)));
    expect(stranded).toEqual([]);
  });
}
