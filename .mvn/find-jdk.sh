# Sourced by ./mvnw and ./consult: exports JAVA_HOME for a JDK 25 or later, whatever the shell's Java is.

is_recent_jdk() {
  [ -x "$1/bin/javac" ] && [ -f "$1/release" ] || return 1
  major=$(sed -n 's/^JAVA_VERSION="\([0-9]*\).*/\1/p' "$1/release")
  [ "${major:-0}" -ge 25 ]
}

find_jdk() {
  on_path=$(command -v javac 2>/dev/null) && on_path=$(readlink -f "$on_path" 2>/dev/null) || on_path=
  for candidate in "${JAVA_HOME:-}" "${on_path%/bin/javac}" \
    /usr/lib/jvm/* /usr/lib64/jvm/* /usr/java/* /opt/java/* /opt/*jdk* \
    /Library/Java/JavaVirtualMachines/*/Contents/Home \
    "${HOME:-}"/Library/Java/JavaVirtualMachines/*/Contents/Home \
    /opt/homebrew/opt/openjdk*/libexec/openjdk.jdk/Contents/Home \
    "${HOME:-}"/.sdkman/candidates/java/* "${HOME:-}"/.jdks/* "${HOME:-}"/.asdf/installs/java/* \
    "${HOME:-}"/.local/share/mise/installs/java/* \
    "/c/Program Files/Eclipse Adoptium"/* "/c/Program Files/Java"/*; do
    if is_recent_jdk "$candidate"; then
      export JAVA_HOME="$candidate"
      return 0
    fi
  done
  echo "Consilium needs a JDK 25: install one from https://adoptium.net, or set JAVA_HOME to yours." >&2
  return 1
}

find_jdk || exit 2
