// Cuts the app's wasm into the areas of `src/app/routes.rs`.
import { spawnSync } from "node:child_process";
import { readFileSync, rmSync } from "node:fs";
import { join } from "node:path";

const SHRINK = [
  "-Oz",
  "--converge",
  // Each saves bytes, and costs more than that once they are compressed.
  "--skip-pass=local-cse",
  "--skip-pass=merge-similar-functions",
  "--enable-bulk-memory",
  "--enable-nontrapping-float-to-int",
  "--low-memory-unused",
  "--strip-producers",
  // Like code beside like compresses better.
  "--reorder-functions-by-name",
  "--strip-debug",
];
const LINK = /^import \* as (\w+) from "\.\/__wasm_split\.js";?$/gm;
/** Each is a step on the way to every later area. The last takes the code that those share. */
const STEPS = ["play", "characters"];
/** It comes after all the others, so what it shares with one of them stays there. */
const LAST = "questions";

/** wasm-split names the labels of blocks, which wasm-opt skips. All names are stripped anyway. */
const LABEL_NAMES = /^warning: unknown name subsection (with id 3 )?at \d+\n/gm;

/** @type {(tool: string, ...flags: string[]) => Buffer} */
const run = (tool, ...flags) => {
  const { error, status, stdout, stderr } = spawnSync(tool, flags, { maxBuffer: Infinity });
  if (error) throw error;
  process.stderr.write(stderr.toString().replace(LABEL_NAMES, ""));
  if (status !== 0) throw new Error(`${tool} failed.`);
  return stdout;
};

/**
 * The modules that wasm-split made, by the first area that needs each.
 * @type {(loader: string) => Map<string, string[]>}
 */
function modulesByArea(loader) {
  const needs = [...loader.matchAll(/const __wasm_split_load_(\w+) =.*?\[(.*?)\]\)\);/gs)].map(
    ([, area, chunks]) => ({ area, chunks: [...chunks.matchAll(/chunk_\d+/g)].flat() }),
  );
  const areas = [...new Set([...STEPS, ...needs.map(({ area }) => area).sort()])];
  const modules = new Map(areas.map((area) => [area, [`split_${area}`]]));
  for (const chunk of new Set(needs.flatMap(({ chunks }) => chunks))) {
    const users = needs.filter((it) => it.area !== LAST && it.chunks.includes(chunk));
    const first = users.find(({ area }) => area === STEPS[0] || users.length === 1);
    modules.get(first?.area ?? STEPS[1])?.push(chunk);
  }
  return modules;
}

/**
 * Numbers take the place of the names of imports, whose hashes would not compress. Each keeps its
 * length, so that nothing in the wasm moves.
 * @returns {(text: string) => string}
 */
function renumbering() {
  /** @type {string[]} */
  const seen = [];
  return (text) =>
    text.replace(/(?<=__wbg_)\w+?_[0-9a-f]{16}/g, (name) => {
      if (!seen.includes(name)) seen.push(name);
      return String(seen.indexOf(name)).padStart(name.length, "0");
    });
}

/**
 * @param {string} profile
 * @returns {{ glue: string, tools: Buffer, areas: [string, Buffer[]][] }}
 */
export function splitApp(profile) {
  const metadata = run("cargo", "metadata", "--no-deps", "--format-version=1").toString();
  const target = JSON.parse(metadata).target_directory;
  const folder = join(target, `split-${profile}`);
  rmSync(folder, { recursive: true, force: true });
  run("wasm-split-cli", join(target, "wasm32-unknown-unknown", profile, "app.wasm"), folder);
  const binding = ["--target=web", "--no-typescript", "--keep-lld-exports", "--out-dir", folder];
  run("wasm-bindgen", ...binding, join(folder, "main.wasm"));

  /** @type {(file: string) => string} */
  const text = (file) => readFileSync(join(folder, file), "utf8");
  /** @type {(name: string) => Buffer} */
  const module = (name) => {
    const file = join(folder, `${name}.wasm`);
    return profile === "release" ? run("wasm-opt", ...SHRINK, file, "-o", "-") : readFileSync(file);
  };
  const [glue, renumber] = [text("main.js"), renumbering()];
  if (!LINK.test(glue)) throw new Error("The glue does not import wasm-split's loader.");
  return {
    glue: renumber(glue.replace(LINK, "const $1 = loader.imports;").replace(/^ +/gm, "")),
    tools: Buffer.from(renumber(module("main_bg").toString("latin1")), "latin1"),
    areas: [...modulesByArea(text("__wasm_split.js"))].map(([area, all]) => [
      area,
      all.map(module),
    ]),
  };
}
