#!/bin/sh
# Runs Maven on a JDK 25: an installed Maven 3.8 or later, or else one from Apache's archive.
set -eu
root=$(cd "$(dirname "$0")" && pwd)
. "$root/.mvn/find-jdk.sh"

version=3.9.16
cache="${HOME:-$root}/.m2/wrapper"
maven="$cache/apache-maven-$version/bin/mvn"

fetch() {
  if command -v curl >/dev/null; then curl -fsSL -o "$2" "$1"; else wget -q -O "$2" "$1"; fi
}

download_maven() {
  url="https://archive.apache.org/dist/maven/maven-3/$version/binaries/apache-maven-$version-bin.tar.gz"
  echo "Downloading Maven $version" >&2
  mkdir -p "$cache"
  work=$(mktemp -d "$cache/download.XXXXXX")
  trap 'rm -rf "$work"' EXIT
  if ! fetch "$url" "$work/maven.tar.gz" || ! fetch "$url.sha512" "$work/expected"; then
    echo "Could not download $url: install Maven 3.8 or later and try again." >&2
    exit 2
  fi
  actual=$(sha512sum "$work/maven.tar.gz" 2>/dev/null || shasum -a 512 "$work/maven.tar.gz")
  if [ "${actual%% *}" != "$(cut -c1-128 "$work/expected")" ]; then
    echo "The Maven download does not match its checksum: try again." >&2
    exit 2
  fi
  tar -xzf "$work/maven.tar.gz" -C "$work"
  mv "$work/apache-maven-$version" "$cache/"
  rm -rf "$work"
}

if [ ! -x "$maven" ]; then
  if mvn -B -v 2>/dev/null | grep -qE 'Apache Maven (3\.([89]|[1-9][0-9])|[4-9])'; then
    maven=mvn
  else
    download_maven
  fi
fi
cd "$root"
exec "$maven" "$@"
