#!/usr/bin/env bash
# Trunk runs this after each build: it lists the built files for the service worker to cache.
set -euo pipefail

worker=$TRUNK_SOURCE_DIR/assets/service-worker.js
cd "$TRUNK_STAGING_DIR"
files=$(find . -type f ! -name service-worker.js | LC_ALL=C sort)
version=$(xargs cat "$worker" <<<"$files" | cksum | tr ' ' -)
{
  echo "const VERSION = \"$version\";"
  echo "const FILES = ["
  # Hosts redirect index.html to its folder, and a cached redirect breaks the next visit.
  sed -e 's|^\./index\.html$|./|' -e 's|.*|  "&",|' <<<"$files"
  echo "];"
  cat "$worker"
} >service-worker.js
