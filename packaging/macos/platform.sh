# shellcheck shell=bash disable=SC2034,SC2154 # Sourced by ../build, with which it shares variables.
kinds=(pkg dmg)
icon=icons/consilium.icns
image="$work/Consilium.app"
app_dir="$image/Contents/app"
runtime_dir="$image/Contents/runtime/Contents/Home"

# macOS refuses a version that starts with zero.
installer_version() { echo "${1/#0./1.0.}" | cut -d. -f1-3; }

prepare_image() { :; }

make_installer() {
  local kind=$1
  shift
  # Adding the cache broke the image's ad-hoc signature.
  codesign --force --deep --sign - "$image"
  "$JAVA_HOME/bin/jpackage" --type "$kind" "$@" --resource-dir packaging/macos --mac-package-identifier dev.consilium
}
