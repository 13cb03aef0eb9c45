/** Written by `scripts/write-service-worker.sh`: a checksum of every file, and their addresses. */
declare const VERSION: string;
declare const FILES: string[];
