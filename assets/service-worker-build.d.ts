/** Written by `scripts/finish-site.js`: a hash of the whole site, and each file's by its address. */
declare const VERSION: string;
declare const FILES: Record<string, string>;
