# shellcheck shell=bash disable=SC2034,SC2154 # Sourced by ../build, with which it shares variables.
kinds=(deb rpm archive)
icon=icons/consilium.png
image="$work/Consilium"
app_dir="$image/lib/app"
runtime_dir="$image/lib/runtime"

installer_version() { echo "$1"; }

# The cache records its jars' times, which packages do not keep, so they are set before training and on installing.
fix_times='-name "*.jar" -exec touch -d @1700000000 {} +'

prepare_image() {
  install -m 755 packaging/linux/consult "$image/lib/consult"
  eval "find \"\$app_dir\" $fix_times"
}

# Adds our steps to the JDK's own maintainer scripts. "$1" is "remove" for dpkg and 0 for rpm when not upgrading.
write_scripts() {
  extract_resources
  local before="find /opt/consilium/lib/app $fix_times\nln -sf /opt/consilium/lib/consult /usr/bin/consult"
  before+="\nmkdir -p /usr/share/desktop-directories"
  # shellcheck disable=SC2016
  local after='case "$1" in remove | 0) rm -f /usr/bin/consult ;; esac'
  mkdir -p "$work/scripts"
  for pair in postinst:postinst prerm:prerm spec:consilium.spec; do
    sed -e "s,^DESKTOP_COMMANDS_INSTALL,$before\n&," -e "s,^DESKTOP_COMMANDS_UNINSTALL,$after\n&," \
      "$resources/template.${pair%:*}" >"$work/scripts/${pair#*:}"
  done
}

make_installer() {
  local kind=$1
  shift
  if [ "$kind" = archive ]; then
    tar -C "$work" -czf "$out/consilium-$version-linux-$(uname -m).tar.gz" Consilium
    return
  fi
  write_scripts
  # JavaFX loads GTK at run time, so jpackage cannot see that it is needed.
  local gtk=gtk3 rpm=(--linux-rpm-license-type Apache-2.0)
  [ "$kind" = rpm ] || { gtk='libgtk-3-0 | libgtk-3-0t64' && rpm=(); }
  "$JAVA_HOME/bin/jpackage" --type "$kind" "$@" "${rpm[@]}" --resource-dir "$work/scripts" \
    --linux-package-name consilium --linux-package-deps "$gtk" --linux-shortcut --linux-menu-group 'Development;'
}
