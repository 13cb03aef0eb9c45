// Trunk runs this after each build. It splits the wasm, and adds the security policy, the service
// worker's list of files, and the whole app as one file.
import { createHash } from "node:crypto";
import { readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { splitApp } from "./split-app.js";

const { TRUNK_SOURCE_DIR = "", TRUNK_STAGING_DIR = "", TRUNK_PROFILE } = process.env;
const ONE_FILE = "houserules.html";
const LOADER = /<script type="?module"?>.*?<\/script>/s;

/** @type {(file: string) => Buffer} */
const read = (file) => readFileSync(join(TRUNK_STAGING_DIR, file));
/** @type {(file: string, content: string | Buffer) => void} */
const write = (file, content) => writeFileSync(join(TRUNK_STAGING_DIR, file), content);
/** @type {(content: string | Buffer) => string} */
const sha256 = (content) => createHash("sha256").update(content).digest("base64");
/** @type {(file: string) => string} */
const integrity = (file) => `sha256-${sha256(read(file))}`;
/** @type {(file: string, type: string) => string} */
const dataUrl = (file, type) => `data:${type};base64,${read(file).toString("base64")}`;

/**
 * Allows the page's own scripts and styles by their hashes, and files from `source` alone.
 * @type {(page: string, source: "'self'" | "data:") => string}
 */
const withPolicy = (page, source) => {
  /** @type {(tag: string) => string} */
  const hashes = (tag) =>
    [...page.matchAll(new RegExp(`<${tag}[^>]*>(.*?)</${tag}>`, "gs"))]
      .map(([, content]) => `'sha256-${sha256(content)}'`)
      .join(" ");
  const policy = [
    "default-src 'none'",
    `script-src ${source === "data:" ? "" : source} 'wasm-unsafe-eval' ${hashes("script")}`,
    `style-src ${hashes("style")}`,
    ...["connect", "img", "manifest"].map((kind) => `${kind}-src ${source}`),
    "base-uri 'none'",
    "form-action 'none'",
  ];
  const meta = `<meta http-equiv="Content-Security-Policy" content="${policy.join("; ")}">`;
  return page.replace(/<meta charset[^>]*>/, (charset) => charset + meta);
};

/** @typedef {{ glue: string, first: string, second: string }} AppFiles */

/**
 * Puts the split app in place of Trunk's. One hash names all three files, since they only work
 * with each other.
 * @returns {AppFiles}
 */
const writeApp = () => {
  const { glue, first, second } = splitApp();
  const hash = createHash("sha256").update(glue).update(first).update(second).digest("hex");
  const stem = `app-${hash.slice(0, 16)}`;
  const files = { glue: `${stem}.js`, first: `${stem}-1.wasm`, second: `${stem}-2.wasm` };
  for (const file of ["app.js", "app_bg.wasm"]) rmSync(join(TRUNK_STAGING_DIR, file));
  write(files.glue, glue);
  write(files.first, first);
  write(files.second, second);
  return files;
};

/** @type {(page: string, app: AppFiles) => string} */
const asSite = (page, { glue, first, second }) => {
  const loading = [
    `<link rel="modulepreload" href="${glue}">`,
    `<link rel="preload" as="fetch" crossorigin href="${first}">`,
    `<script type="module">import run from "./${glue}";await loader.start(run,"${first}","${second}","${integrity(second)}")</script>`,
  ];
  return page.replace(LOADER, loading.join(""));
};

/** @type {(page: string, app: AppFiles) => string} */
const asOneFile = (page, { glue, first, second }) => {
  const script = read(glue).toString();
  const run = /(\w+) as default/.exec(script)?.[1];
  if (!run) throw new Error(`${glue} has no default export to start the app with.`);
  const parts = [first, second].map((part) => `"${dataUrl(part, "application/wasm")}"`);
  const inlined = [
    `<link rel="icon" href="${dataUrl("icons/icon.svg", "image/svg+xml")}">`,
    `<meta id="monsters.tsv" content="${dataUrl("monsters.tsv", "text/plain")}">`,
    `<meta id="scanner_bg.wasm" content="${dataUrl("scanner_bg.wasm", "application/wasm")}">`,
    `<script>${read("scanner.js")}</script>`,
    `<script type="module">${script};await loader.start(${run},${parts})</script>`,
  ];
  return page.replace(/<link [^>]*>/g, "").replace(LOADER, () => inlined.join(""));
};

/** @returns {string} */
const serviceWorker = () => {
  const files = readdirSync(TRUNK_STAGING_DIR, { recursive: true, encoding: "utf8" })
    .filter((file) => file !== ONE_FILE && statSync(join(TRUNK_STAGING_DIR, file)).isFile())
    .sort()
    // Hosts redirect index.html to its folder, and a cached redirect breaks the next visit.
    .map((file) => [file === "index.html" ? "./" : `./${file}`, integrity(file)]);
  const worker = readFileSync(join(TRUNK_SOURCE_DIR, "assets/service-worker.js"));
  const rest = `const FILES = ${JSON.stringify(Object.fromEntries(files))};\n${worker}`;
  return `const VERSION = "${sha256(rest)}";\n${rest}`;
};

// A development build stays in one piece and online, and has a script that no policy would let run.
if (TRUNK_PROFILE === "release") {
  const [page, app] = [read("index.html").toString(), writeApp()];
  write(ONE_FILE, withPolicy(asOneFile(page, app), "data:"));
  write("index.html", withPolicy(asSite(page, app), "'self'"));
  write("service-worker.js", serviceWorker());
}
