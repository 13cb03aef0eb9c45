// Every screen, for the tests that visit them all.
import { fixture } from "./harness.js";

export const FORMAT_1 = await fixture("format-1.json");
const WOUNDS = await fixture("format-1-wounds.json");
const CODE = await fixture("share-code-1.txt");
const { characters, challenges } = JSON.parse(FORMAT_1).campaign;

/** Each route, and then a button on it that opens a sheet. */
export const SCREENS = [
  ["party", "Quick entry"],
  [`character?id=${characters[0].id}`, "Edit"],
  ["rest"],
  ["stash", "Add money"],
  ["table"],
  ["journey", "Change the plan"],
  ["challenge"],
  [`challenge?id=${challenges[0].id}`, "Party check"],
  ["encounter", "Add monsters"],
  ["fight?foes=3 Wolf,Ogre&players=Ana 16,Bo&level=3"],
  ["party", "Everyone saves"],
  ["party", "Just their names"],
  ["flanking?target=gargantuan"],
  ["story", "Choose a patron"],
  ["magic", "Add a magic item"],
  [`magic?who=${characters[1].id}`],
  ["monster?name=Adult Red Dragon"],
  ["spell?name=Hold Person", "Change it for your table"],
  ["budget?foes=2 Ogre,Troll"],
  ["stash", "Add loot"],
  ["forecast?runs=20&compare=hard-roads&times=2", /^The worst run/],
  ["forecast?foes=99 Wolf"],
  ["gods"],
  ["lore"],
  ["downtime"],
  ["tools"],
  ["encumbrance", "Add gear"],
  ["falling?ft=120&hp=x&rules=broken"],
  [`falling?who=${characters[0].id}`],
  ["suffocation"],
  ["travel?terrain=forest"],
  ["dice"],
  ["rules"],
  ["rules?q=armour"],
  ["gallery"],
  ["gallery?q=rest"],
  ["encumbrance?with=slots&str=10&lb=62"],
  ["travel?with=wilderness,nope"],
  ["travel?with=wilderness&terrain=forest"],
  ["rulebook", "Name and save"],
  ["rulebook?part=topics", "Numbers for Falling"],
  ["rulebook?part=topics", /^At 0 HP/],
  ["rulebook?part=own", "New rule"],
  ["rulebook?part=changes"],
  ["handout?rules=broken"],
  ["journal", "Recap"],
  ["share", "Paste"],
  ["share?who=rules"],
  ["share?code=X"],
  [`share?code=${CODE}`],
  ["import", "Paste"],
  ["library"],
  ["live", "Name and password"],
  ["join?code=X"],
  ["seat"],
  ["prep", "Reset for the next table"],
  ["cards"],
  ["pregen?class=Cleric&level=5"],
  ["display"],
  ["settings"],
];

/** Under every rule, in the middle of a fight. */
const BUSY_SCREENS = [
  ["encounter", /^Attack/],
  ["display"],
  ["prep", "Trap or hazard"],
  ["encounter", "Condition"],
  ["own-rule?number=1", /^On “Witness/],
  ["own-rule?number=1", "Add a bonus or a penalty"],
  ["share?rule=1"],
  ["roll-table?key=meltdown", /^4–5/],
  ["downtime", "An hour's gambling"],
];

const WOUNDED_SCREENS = [
  ["party", "Save their life"],
  [`character?id=${JSON.parse(WOUNDS).campaign.characters[1].id}`, "Injury"],
  ["rest"],
];

export const TOURS = {
  quiet: { file: FORMAT_1, screens: SCREENS },
  wounded: { file: WOUNDS, screens: WOUNDED_SCREENS },
  busy: { file: await fixture("format-1-table.json"), screens: BUSY_SCREENS },
};
