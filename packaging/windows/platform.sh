# shellcheck shell=bash disable=SC2034,SC2154 # Sourced by ../build, with which it shares variables.
kinds=(msi)
icon=icons/consilium.ico
image="$work/Consilium"
app_dir="$image/app"
runtime_dir="$image/runtime"
modules+=,jdk.crypto.mscapi

installer_version() { echo "$1"; }

prepare_image() { :; }

# jpackage has no option for the PATH, but it installs this fragment's empty group of components, which can be filled.
write_fragment() {
  local group='/<ComponentGroup Id="FragmentOsCondition" *\/>/'
  extract_resources
  mkdir -p "$work/wix"
  sed -e "${group}r packaging/windows/path.xml" -e "${group}d" "$resources/os-condition.wxf" >"$work/wix/os-condition.wxf"
  grep -q ConsultOnPath "$work/wix/os-condition.wxf" ||
    { echo "This JDK's os-condition.wxf has no place for the PATH: update packaging/windows." >&2 && exit 1; }
}

make_installer() {
  shift
  write_fragment
  # The upgrade id must never change: it is how a newer installer replaces an older.
  "$JAVA_HOME/bin/jpackage" --type msi "$@" --win-menu --win-menu-group Consilium --win-dir-chooser \
    --resource-dir "$work/wix" --win-upgrade-uuid 5d0c7f0e-6b1a-4c52-9a57-3f8e2b7d41c6
}
