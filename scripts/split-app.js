// Cuts the app's wasm in two at the functions marked `later`, and shrinks both parts.
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";

const SHRINK = [
  "-Oz",
  "--converge",
  "--enable-bulk-memory",
  "--enable-nontrapping-float-to-int",
  "--low-memory-unused",
  "--strip-producers",
  // Like code beside like compresses better.
  "--reorder-functions-by-name",
  "--strip-debug",
];
const LINK = /^import \* as (\w+) from "\.\/__wasm_split\.js";?$/m;

/** @type {(tool: string, ...flags: string[]) => Buffer} */
const run = (tool, ...flags) => execFileSync(tool, flags, { maxBuffer: Infinity });

/** @returns {{ glue: string, first: Buffer, second: Buffer }} */
export function splitApp() {
  const metadata = run("cargo", "metadata", "--no-deps", "--format-version=1").toString();
  const target = JSON.parse(metadata).target_directory;
  const folder = join(target, "split");
  run("wasm-split-cli", join(target, "wasm32-unknown-unknown/release/app.wasm"), folder);
  const binding = ["--target=web", "--no-typescript", "--keep-lld-exports", "--out-dir", folder];
  run("wasm-bindgen", ...binding, join(folder, "main.wasm"));

  /** @type {(file: string) => Buffer} */
  const shrunk = (file) => run("wasm-opt", ...SHRINK, join(folder, file), "--output", "-");
  const glue = readFileSync(join(folder, "main.js"), "utf8");
  if (!LINK.test(glue)) throw new Error("The glue does not import wasm-split's loader.");
  return {
    glue: glue.replace(LINK, "const $1 = loader;"),
    first: shrunk("main_bg.wasm"),
    second: shrunk("split_later.wasm"),
  };
}
