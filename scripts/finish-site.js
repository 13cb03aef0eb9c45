// Trunk runs this after each build. It splits the wasm, names each file by its hash, and adds the
// security policy, the service worker's list of files, and the whole app as one file.
import { createHash } from "node:crypto";
import { readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { splitApp } from "./split-app.js";

const { TRUNK_SOURCE_DIR = "", TRUNK_STAGING_DIR = "", TRUNK_PROFILE = "" } = process.env;
const ONE_FILE = "houserules.html";
/** What the app fetches by name, when it has need of it. */
const FETCHED = /\.jsonl$|^(forecaster|scanner)(\.js|_bg\.wasm)$/;
const LINKED_STYLE = /<link [^>]*?([\w-]+\.css)[^>]*>/g;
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
      .filter(([, content]) => content)
      .map(([, content]) => `'sha256-${sha256(content)}'`)
      .join(" ");
  const policy = [
    "default-src 'none'",
    `script-src ${source === "data:" ? "" : source} 'wasm-unsafe-eval' ${hashes("script")}`,
    `style-src ${hashes("style")}`,
    // A relay can be anywhere. Only the live table opens a socket.
    `connect-src ${source} ws: wss:`,
    `manifest-src ${source}`,
    `img-src data: ${source === "data:" ? "" : source}`,
    `worker-src blob: ${source === "data:" ? "" : source}`,
    "base-uri 'none'",
    "form-action 'none'",
  ];
  const meta = `<meta http-equiv="Content-Security-Policy" content="${policy.join("; ")}">`;
  return page.replace(/<meta charset[^>]*>/, (charset) => charset + meta);
};

/** @type {(page: string) => Buffer} Takes out of the site the styles that the page links to. */
const takeLinkedStyles = (page) =>
  Buffer.concat(
    [...page.matchAll(LINKED_STYLE)].map(([, file]) => {
      const content = read(file);
      rmSync(join(TRUNK_STAGING_DIR, file));
      return content;
    }),
  );

/** @typedef {{ address: string, integrity: string, lengths?: number[] }} SiteFile */
/** @typedef {{ glue: string, files: Record<string, SiteFile> }} App */

/** @type {(content: Buffer) => string} */
const shortHash = (content) => createHash("sha256").update(content).digest("hex").slice(0, 16);
/** @type {(address: string, content: string | Buffer) => SiteFile} */
const written = (address, content) => {
  write(address, content);
  return { address, integrity: integrity(address) };
};

/**
 * Puts the split app in place of Trunk's. One hash names all its files, since they only work with
 * each other.
 * @type {(styles: Buffer) => App}
 */
const writeApp = (styles) => {
  const { glue, tools, areas } = splitApp(TRUNK_PROFILE);
  const parts = [Buffer.from(glue), tools, styles, ...areas.flatMap(([, modules]) => modules)];
  const stem = `app-${shortHash(Buffer.concat(parts))}`;
  for (const file of ["app.js", "app_bg.wasm"]) rmSync(join(TRUNK_STAGING_DIR, file));
  /** @type {App["files"]} */
  const files = { tools: written(`${stem}-tools.wasm`, tools) };
  for (const [name, modules] of areas) {
    const lengths = modules.map((module) => module.length);
    const content = Buffer.concat(name === "characters" ? [...modules, styles] : modules);
    files[name] = { ...written(`${stem}-${name}.wasm`, content), lengths };
  }
  for (const name of readdirSync(TRUNK_STAGING_DIR).filter((file) => FETCHED.test(file))) {
    const content = read(name);
    rmSync(join(TRUNK_STAGING_DIR, name));
    // Hosts compress plain text, but few know what `.jsonl` is.
    const plain = name.replace(/jsonl$/, "txt");
    files[name] = written(plain.replace(/(_bg)?\./, `-${shortHash(content)}.`), content);
  }
  return { glue: written(`${stem}.js`, glue).address, files };
};

/** @type {(files: App["files"]) => string} */
const beginning = (files) => `<script>loader.begin(${JSON.stringify(files)})</script>`;

/** @type {(page: string, app: App) => string} */
const asSite = (page, { glue, files }) => {
  const loading = [
    beginning(files),
    // An import cannot name a hash, but it takes the module that this element has checked.
    `<script type="module" src="${glue}" integrity="${integrity(glue)}"></script>`,
    `<script type="module">import run from "./${glue}";await loader.start(run)</script>`,
  ];
  return page.replace(LOADER, loading.join(""));
};

/** @type {(page: string, app: App) => string} */
const asOneFile = (page, { glue, files }) => {
  const script = read(glue).toString();
  const run = /(\w+) as default/.exec(script)?.[1];
  if (!run) throw new Error(`${glue} has no default export to start the app with.`);
  const { "scanner.js": scanner, ...fetched } = files;
  const within = Object.entries(fetched).map(([name, file]) => [
    name,
    { ...file, address: dataUrl(file.address, "application/octet-stream") },
  ]);
  const inlined = [
    `<link rel="icon" href="${dataUrl("icons/icon.svg", "image/svg+xml")}">`,
    `<script>${read(scanner.address)}</script>`,
    beginning(Object.fromEntries(within)),
    `<script type="module">${script};await loader.start(${run})</script>`,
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

const built = read("index.html").toString();
const [page, app] = [built.replace(LINKED_STYLE, ""), writeApp(takeLinkedStyles(built))];
if (TRUNK_PROFILE === "release") {
  write(ONE_FILE, withPolicy(asOneFile(page, app), "data:"));
  write("index.html", withPolicy(asSite(page, app), "'self'"));
  write("service-worker.js", serviceWorker());
} else {
  // A development build stays online, and has a script that no policy would let run.
  write("index.html", asSite(page, app));
}
