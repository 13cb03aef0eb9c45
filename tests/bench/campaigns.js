// Campaign files of any size, grown from a frozen fixture.
import { readFileSync } from "node:fs";

const SEED = readFileSync(new URL("../fixtures/format-1-table.json", import.meta.url), "utf8");

/** Its characters have the ids 1, 2, 3 and so on. */
export function campaign({ characters, items, entries }) {
  const save = JSON.parse(SEED);
  const party = save.campaign.characters;
  Object.assign(save.campaign, { fight: undefined, handouts: [], timers: [], real_dice: [] });
  save.campaign.characters = Array.from({ length: characters }, (_, index) => {
    const character = { ...structuredClone(party[index % party.length]), id: index + 1 };
    // Nothing of theirs may stop a tap to ask a question.
    delete character.story;
    const gear = character.inventory.items;
    while (gear.length < items) {
      gear.push({
        id: gear.at(-1).id + 1,
        name: `Trinket ${gear.length}`,
        quantity: 1,
        weight: 10,
      });
    }
    return character;
  });
  const journal = save.journal;
  save.journal = Array.from({ length: entries }, (_, index) => {
    const entry = journal[index % journal.length];
    return { ...entry, title: `${entry.title} ${index}` };
  });
  return JSON.stringify(save);
}
