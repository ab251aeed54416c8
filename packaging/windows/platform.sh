# shellcheck shell=bash disable=SC2034,SC2154 # Sourced by ../build, with which it shares variables.
kinds=(msi)
icon=icons/consilium.ico
image="$work/Consilium"
app_dir="$image/app"
runtime_dir="$image/runtime"
modules+=,jdk.crypto.mscapi

installer_version() { echo "$1"; }

prepare_image() { :; }

make_installer() {
  shift
  # The upgrade id must never change: it is how a newer installer replaces an older.
  "$JAVA_HOME/bin/jpackage" --type msi "$@" --win-menu --win-menu-group Consilium --win-dir-chooser \
    --win-upgrade-uuid 5d0c7f0e-6b1a-4c52-9a57-3f8e2b7d41c6
}
