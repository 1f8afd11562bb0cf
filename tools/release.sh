#!/usr/bin/env bash
# Builds release archives and their checksums in target/archives. docs/systems.md has the recipe.
#
#   tools/release.sh             for this system, and every other whose tools are installed
#   tools/release.sh TARGET...   for these Rust targets
set -euo pipefail
cd "$(dirname "$0")/.."

name=fantasy-console
version=$(sed -n 's/^version = "\(.*\)"/\1/p' Cargo.toml | head -n 1)
host=$(rustc --print host-tuple)
built=${CARGO_TARGET_DIR:-target}
out=$built/archives
newest_glibc=2.17

system_of() {
  case $1 in
    x86_64-unknown-linux-gnu) echo linux-x86_64 ;;
    aarch64-unknown-linux-gnu) echo linux-arm64 ;;
    x86_64-apple-darwin) echo macos-x86_64 ;;
    aarch64-apple-darwin) echo macos-arm64 ;;
    x86_64-pc-windows-gnu) echo windows-x86_64 ;;
    *) return 1 ;;
  esac
}

# A Linux program needs the glibc that it was linked with. conda-forge's GCC can have an old one.
compiler_for() {
  case $1 in
    *-linux-gnu) command -v "${1%%-*}-conda-linux-gnu-gcc" ;;
    *-windows-gnu) command -v x86_64-w64-mingw32-gcc ;;
    *-darwin) [[ $host == *-darwin ]] && command -v cc ;;
  esac
}

fail() {
  echo "error: $*" >&2
  exit 1
}

build() {
  local target=$1 compiler variable settings=() command=(cargo rustc --locked --profile dist --bin "$name")
  compiler=$(compiler_for "$target") || fail "$target has no C compiler here; see docs/systems.md"
  variable=${target//-/_}
  settings+=("CC_$variable=$compiler")
  settings+=("CARGO_TARGET_$(tr '[:lower:]' '[:upper:]' <<<"$variable")_LINKER=$compiler")
  command+=(--target "$target")
  if [[ $target == *-linux-* ]]; then
    settings+=("AR_$variable=$compiler-ar")
    # conda-forge's specs would have the program look for libraries in the compiler's own folder.
    mkdir -p "$built"
    "$compiler" -dumpspecs >"$built/$target.specs"
    command+=(-- -C "link-arg=-specs=$built/$target.specs")
  fi
  env "${settings[@]}" "${command[@]}"
}

check_libraries() {
  local needed
  needed=$(readelf --version-info "$1" | grep -o 'GLIBC_[0-9.]*' | cut -d_ -f2 | sort -V | tail -n 1)
  sort -V -C <<<"$needed"$'\n'"$newest_glibc" || fail "$1 needs glibc $needed, not $newest_glibc"
  [[ $(readelf --dynamic "$1") != *PATH\)* ]] || fail "$1 looks for libraries in a folder of this machine"
}

# The manual page is each command's help, so the two cannot differ.
manual_page() {
  local program=$1 command
  verbatim() { echo .nf; sed -e 's/\\/\\e/g' -e 's/-/\\-/g' -e 's/^/\\\&/'; echo .fi; }
  # An example is never broken in two. Its meaning goes on the line below.
  help() {
    COLUMNS=72 "$program" "$@" --help | sed '/^Examples:/,$d'
    COLUMNS=200 "$program" "$@" --help |
      awk '/^Examples:/ { found = 1 } found { sub(/^  /, "\t"); sub(/  +/, "\n      "); sub(/^\t/, "  "); print }'
  }
  echo ".TH FANTASY-CONSOLE 1 \"\" \"$name $version\""
  printf '.SH NAME\n%s \\- play and make PICO-8-style games in a terminal\n' "$name"
  echo .SH DESCRIPTION
  help | verbatim
  echo .SH COMMANDS
  for command in $("$program" --help | sed -n '/^Commands:/,/^$/s/^  \([a-z][a-z]*\) .*/\1/p' | grep -vx help); do
    echo ".SS $command"
    help "$command" | verbatim
  done
}

# What every archive holds besides its program.
gather() {
  local program=$1 folder=$2
  mkdir -p "$folder/completions"
  "$program" completions bash >"$folder/completions/$name.bash"
  "$program" completions zsh >"$folder/completions/_$name"
  "$program" completions fish >"$folder/completions/$name.fish"
  "$program" completions powershell >"$folder/completions/$name.ps1"
  manual_page "$program" >"$folder/$name.1"
  cp -R README.md CHANGELOG.md LICENSE docs "$folder"
}

# The licences of the libraries ask for their notices to go with each copy. LuaJIT and the
# list of gamepads come from build dependencies.
notices() {
  local target=$1 crate number rest
  cargo tree --locked --target "$target" --edges normal,build,no-proc-macro --prefix none --no-dedupe \
    --format '{p} {l} {r}' | grep -v "^$name " | sort -u |
    while read -r crate number rest; do
      printf '\n==== %s %s: %s\n\n' "$crate" "$number" "$rest"
      find "$work/crates/$crate-${number#v}" -maxdepth 3 -type f ! -name '*.rs' \
        \( -iname 'licen[cs]e*' -o -iname 'copy[ir]*' -o -iname 'notice*' \) -exec cat {} +
    done
}

pack() {
  local target=$1 folder
  folder=$name-$version-$(system_of "$target")
  cp -R "$work/common" "$work/$folder"
  notices "$target" >"$work/$folder/THIRD-PARTY.txt"
  if [[ $target == *-windows-* ]]; then
    cp "$built/$target/dist/$name.exe" "$work/$folder"
    (cd "$work" && zip -qr "$folder.zip" "$folder")
    mv "$work/$folder.zip" "$out"
  else
    [[ $target != *-linux-* ]] || check_libraries "$built/$target/dist/$name"
    cp "$built/$target/dist/$name" "$work/$folder"
    COPYFILE_DISABLE=1 tar -czf "$out/$folder.tar.gz" -C "$work" "$folder"
  fi
}

targets=("$@")
if [[ $# == 0 ]]; then
  for target in {x86_64,aarch64}-{unknown-linux-gnu,apple-darwin} x86_64-pc-windows-gnu; do
    if [[ -d $(rustc --print target-libdir --target "$target") ]] && compiler_for "$target" >/dev/null; then
      targets+=("$target")
    else
      echo "Skipping $target: its Rust library or C compiler is not installed"
    fi
  done
  [[ ${#targets[@]} -gt 0 ]] || fail "nothing can be built here; see docs/systems.md"
fi
for target in "${targets[@]}"; do
  system_of "$target" >/dev/null || fail "there is no release for $target"
  build "$target"
done

# The completions and the manual page come from a program that runs here.
program=$built/$host/dist/$name
if [[ " ${targets[*]} " != *" $host "* ]]; then
  cargo build --locked --no-default-features
  program=$built/debug/$name
fi
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
mkdir -p "$out"
gather "$program" "$work/common"
cargo vendor --quiet --locked --versioned-dirs --respect-source-config "$work/crates" >/dev/null
for target in "${targets[@]}"; do
  pack "$target"
done
(cd "$out" && shasum -a 256 "$name-$version"-* | tee SHA256SUMS)
