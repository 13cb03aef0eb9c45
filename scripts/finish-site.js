// Trunk runs this after each build. It splits the wasm, and adds the security policy, the service
// worker's list of files, and the whole app as one file.
import { createHash } from "node:crypto";
import { readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { splitApp } from "./split-app.js";

const { TRUNK_SOURCE_DIR = "", TRUNK_STAGING_DIR = "", TRUNK_PROFILE = "" } = process.env;
const ONE_FILE = "houserules.html";
/** What the app fetches by name, when it has need of it. */
const FETCHED = /\.jsonl$|_bg\.wasm$|^forecaster\.js$/;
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
    `worker-src blob: ${source === "data:" ? "" : source}`,
    "base-uri 'none'",
    "form-action 'none'",
  ];
  const meta = `<meta http-equiv="Content-Security-Policy" content="${policy.join("; ")}">`;
  return page.replace(/<meta charset[^>]*>/, (charset) => charset + meta);
};

/** @typedef {{ name: string, file: string, lengths: number[] }} Area */
/** @typedef {{ glue: string, tools: string, areas: Area[] }} AppFiles */

/**
 * Puts the split app in place of Trunk's. One hash names all the files, since they only work
 * with each other.
 * @returns {AppFiles}
 */
const writeApp = () => {
  const { glue, tools, areas } = splitApp(TRUNK_PROFILE);
  const whole = Buffer.concat([tools, ...areas.flatMap(([, modules]) => modules)]);
  const stem = `app-${createHash("sha256").update(glue).update(whole).digest("hex").slice(0, 16)}`;
  /** @type {(ending: string, content: string | Buffer) => string} */
  const written = (ending, content) => (write(stem + ending, content), stem + ending);
  for (const file of ["app.js", "app_bg.wasm"]) rmSync(join(TRUNK_STAGING_DIR, file));
  return {
    glue: written(".js", glue),
    tools: written("-tools.wasm", tools),
    areas: areas.map(([name, modules]) => ({
      name,
      file: written(`-${name}.wasm`, Buffer.concat(modules)),
      lengths: modules.map((module) => module.length),
    })),
  };
};

/** @type {(run: string, app: AppFiles, addressOf: (file: string) => string) => string} */
const starting = (run, { tools, areas }, addressOf) => {
  const files = areas.map(({ name, file, lengths }) => [
    name,
    { address: addressOf(file), integrity: integrity(file), lengths },
  ]);
  return `await loader.start(${run},"${addressOf(tools)}",${JSON.stringify(Object.fromEntries(files))})`;
};

/** @type {(page: string, app: AppFiles) => string} */
const asSite = (page, app) => {
  const loading = [
    `<link rel="modulepreload" href="${app.glue}">`,
    `<link rel="preload" as="fetch" crossorigin href="${app.tools}">`,
    `<script type="module">import run from "./${app.glue}";${starting("run", app, String)}</script>`,
  ];
  return page.replace(LOADER, loading.join(""));
};

/** @type {(page: string, app: AppFiles) => string} */
const asOneFile = (page, app) => {
  const script = read(app.glue).toString();
  const run = /(\w+) as default/.exec(script)?.[1];
  if (!run) throw new Error(`${app.glue} has no default export to start the app with.`);
  const start = starting(run, app, (file) => dataUrl(file, "application/wasm"));
  const inlined = [
    `<link rel="icon" href="${dataUrl("icons/icon.svg", "image/svg+xml")}">`,
    ...readdirSync(TRUNK_STAGING_DIR)
      .filter((file) => FETCHED.test(file))
      .map((file) => {
        const type = file.endsWith(".wasm") ? "application/wasm" : "text/plain";
        return `<meta id="${file}" content="${dataUrl(file, type)}">`;
      }),
    `<script>${read("scanner.js")}</script>`,
    `<script type="module">${script};${start}</script>`,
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

const [page, app] = [read("index.html").toString(), writeApp()];
if (TRUNK_PROFILE === "release") {
  write(ONE_FILE, withPolicy(asOneFile(page, app), "data:"));
  write("index.html", withPolicy(asSite(page, app), "'self'"));
  write("service-worker.js", serviceWorker());
} else {
  // A development build stays online, and has a script that no policy would let run.
  write("index.html", asSite(page, app));
}
