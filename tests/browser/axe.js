import AxeBuilder from "@axe-core/playwright";

/** What axe finds wrong on the page: each rule, with the first element that breaks it. */
export async function axeFaults(page) {
  const { violations } = await new AxeBuilder({ page }).analyze();
  return violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`);
}
