import { expect, test } from "./harness.js";

const pick = (app, name, label) =>
  app.sheet.getByRole("combobox", { name, exact: true }).selectOption({ label });

async function newTrigger(app, name, when) {
  await app.sampleParty("Standard 2014");
  await app.open("rulebook?part=own");
  await app.tap("New rule");
  await app.type("Name", name);
  await app.tap("Save");
  await app.tap("Add a trigger");
  await pick(app, "When", when);
}

test("a shield is splintered to stop a blow, in a rule written with taps", async ({ app }) => {
  await newTrigger(app, "Splinter", "They are about to take damage");
  await app.tap("Add an “only if”");
  await pick(app, "Only if", "They are resistant to…");
  await pick(app, "Which", "Fire");
  await expect(app.sheet).toContainText("if they are resistant to fire");
  await pick(app, "Only if", "They are holding a shield");
  await pick(app, "Then", "Change the amount");
  await app.type("To, such as damage*2 or 0", "damge/4");
  await app.tap("Save");
  await expect(app.sheet.getByRole("alert")).toContainText("Did you mean “damage”?");
  await app.type("To, such as damage*2 or 0", "Damage / 4");
  await pick(app, "It costs", "An item carried…");
  await pick(app, "Which", "Shield carried");
  await app.tap("Save");

  await app.open("party");
  await app.wound(28, 20);
  await app.tap("Spend it");
  await expect(app.member("Brakka")).toContainText("23/28");
  await app.wound(23, 4);
  await expect(app.member("Brakka")).toContainText("19/28");
});

test("a stored rule with a misspelled name opens switched off, and can be mended", async ({
  app,
  page,
}) => {
  await app.sampleParty("Standard 2014");
  const [[, save]] = await app.saves();
  const file = JSON.parse(save);
  const triggers = [{ when: "hour", actions: [{ do: "heal", amount: "{levle}" }] }];
  file.campaign.rulebook.own = [{ key: "mending", name: "Mending", triggers }];
  await app.restore(JSON.stringify(file));
  await expect(page.getByRole("alert")).toContainText(/“Mending” is switched off.*“levle”/);
  await app.tap("Mend it", page);
  await app.tap(/^When an hour passes/);
  await app.type("Amount, such as 1d6 + con or level", "level");
  await app.tap("Save");
  await expect(page.getByRole("alert")).toHaveCount(0);
  await app.tap("In play");
  await expect(page.getByRole("button", { name: "In play", pressed: true })).toBeVisible();
});
