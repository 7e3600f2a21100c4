# shellcheck shell=bash
# Shared by the scripts, which source it: set-up and the build of each configuration.

set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."

as_root() {
  if [[ $EUID -eq 0 ]]; then "$@"; else sudo "$@"; fi
}

# install_missing PACKAGE...
install_missing() {
  command -v dpkg-query >/dev/null || return 0 # Elsewhere, CMake says what is missing.
  local package missing=()
  for package; do
    [[ $(dpkg-query -W -f '${db:Status-Status}\n' "$package" 2>/dev/null) == installed* ]] ||
      missing+=("$package")
  done
  [[ ${#missing[@]} -gt 0 ]] || return 0
  echo "Installing ${missing[*]}"
  as_root apt-get -qq update
  as_root env DEBIAN_FRONTEND=noninteractive \
    apt-get -qq -o DPkg::Lock::Timeout=600 install --no-install-recommends "${missing[@]}" >/dev/null
}

clang_major() {
  [[ $1 == clang-22 ]] && echo 22 || echo 19
}

build_dir() {
  [[ $1 == clang-19 ]] && echo build || echo "build-$1"
}

build_packages() {
  local major
  major=$(clang_major "$1")
  echo ninja-build ccache python3 "clang-$major" "libclang-$major-dev" "llvm-$major-dev" \
    "lld-$major"
  case $1 in
  aarch64) echo g++-aarch64-linux-gnu ;;
  asan | tsan) echo "libclang-rt-$major-dev" ;;
  esac
}

test_packages() {
  local major
  major=$(clang_major "$1")
  build_packages "$1"
  echo "llvm-$major-tools" "libclang-rt-$major-dev" \
    autoconf binutils gdb git lldb-19 make pkgconf time valgrind
  [[ $1 != clang-19 ]] || echo clangd-19 clang-tidy-19 meson dpkg-dev file xvfb xauth x11-utils
  [[ $1 != aarch64 ]] || echo qemu-user
}

# configure CONFIGURATION [CMAKE OPTION...]
configure() {
  local options=(-B "$(build_dir "$1")" "-DLLVM_DIR=/usr/lib/llvm-$(clang_major "$1")")
  case $1 in
  aarch64) options+=(-DOBJCFAST_TARGET=aarch64-linux-gnu) ;;
  asan) options+=("-DOBJCFAST_SANITIZE=address,undefined") ;;
  tsan) options+=(-DOBJCFAST_SANITIZE=thread) ;;
  esac
  # Through ccache, the configurations that use one Clang compile the plugin once between them.
  CMAKE_GENERATOR=Ninja cmake -S . --log-level=WARNING \
    "-DCMAKE_CXX_COMPILER_LAUNCHER=env;CCACHE_BASEDIR=$PWD;ccache" \
    "${options[@]}" "${@:2}" >/dev/null
}

# build CONFIGURATION [CMAKE OPTION...]
build() {
  configure "$@"
  cmake --build "$(build_dir "$1")" --parallel "${JOBS:-$(nproc)}"
}
