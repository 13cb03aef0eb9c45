// Trunk runs this after each build. It adds the security policy, the service worker's list of
// files, and the whole app as one file.
import { createHash } from "node:crypto";
import { readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";

const { TRUNK_SOURCE_DIR = "", TRUNK_STAGING_DIR = "", TRUNK_PROFILE } = process.env;
const ONE_FILE = "houserules.html";
const LOADER = /<script type="?module"?>.*?<\/script>/s;

/** @type {(file: string) => Buffer} */
const read = (file) => readFileSync(join(TRUNK_STAGING_DIR, file));
/** @type {(file: string, text: string) => void} */
const write = (file, text) => writeFileSync(join(TRUNK_STAGING_DIR, file), text);
/** @type {(content: string | Buffer) => string} */
const sha256 = (content) => createHash("sha256").update(content).digest("base64");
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

/** @type {(page: string, files: string[]) => string} */
const asOneFile = (page, files) => {
  const glue = files.find((file) => /^app.*\.js$/.test(file)) ?? "";
  const wasm = dataUrl(glue.replace(".js", "_bg.wasm"), "application/wasm");
  const script = read(glue).toString();
  const start = /(\w+) as default/.exec(script)?.[1];
  if (!start) throw new Error(`${glue} has no default export to start the app with.`);
  const inlined = [
    `<link rel="icon" href="${dataUrl("icons/icon.svg", "image/svg+xml")}">`,
    `<meta id="monsters.tsv" content="${dataUrl("monsters.tsv", "text/plain")}">`,
    `<meta id="scanner_bg.wasm" content="${dataUrl("scanner_bg.wasm", "application/wasm")}">`,
    `<script>${read("scanner.js")}</script>`,
    `<script type="module">${script};await savesRecovered;${start}({module_or_path:"${wasm}"})</script>`,
  ];
  return page.replace(/<link [^>]*>/g, "").replace(LOADER, () => inlined.join(""));
};

const files = readdirSync(TRUNK_STAGING_DIR, { recursive: true, encoding: "utf8" })
  .filter((file) => statSync(join(TRUNK_STAGING_DIR, file)).isFile())
  .sort();

// A development build has Trunk's reloading script, which no policy would let run.
if (TRUNK_PROFILE === "release") {
  const page = read("index.html").toString();
  write(ONE_FILE, withPolicy(asOneFile(page, files), "data:"));
  write("index.html", withPolicy(page, "'self'"));
}

const worker = readFileSync(join(TRUNK_SOURCE_DIR, "assets/service-worker.js"));
const version = sha256(Buffer.concat([worker, ...files.map(read)]));
// Hosts redirect index.html to its folder, and a cached redirect breaks the next visit.
const addresses = files.map((file) => (file === "index.html" ? "./" : `./${file}`));
write(
  "service-worker.js",
  `const VERSION = "${version}";\nconst FILES = ${JSON.stringify(addresses)};\n${worker}`,
);
