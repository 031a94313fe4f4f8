# shellcheck shell=bash
# What the scripts share. Sourcing this sets `root` to the top of the checkout.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)

# install_packages LIST...: installs what is missing from each scripts/packages/LIST.txt.
install_packages() {
  local list package installed missing=() sudo=()
  installed=$(dpkg-query -W -f '${db:Status-Status} ${Package}\n')
  for list in "$@"; do
    while read -r package; do
      [[ -z $package || $package == \#* || $'\n'$installed$'\n' == *$'\n'"installed $package"$'\n'* ]] ||
        missing+=("$package")
    done <"$root/scripts/packages/$list.txt"
  done
  ((${#missing[@]})) || return 0
  echo "Installing ${missing[*]}" >&2
  ((EUID == 0)) || sudo=(sudo)
  "${sudo[@]}" apt-get update -qq >&2
  "${sudo[@]}" env DEBIAN_FRONTEND=noninteractive \
    apt-get install -y -qq --no-install-recommends "${missing[@]}" </dev/null >&2
}

# configure [OPTION...]: sets up build/.
# shellcheck disable=SC2120 # the options are optional
configure() {
  cmake -S "$root" -B "$root/build" -G Ninja --log-level=WARNING -DCMAKE_CXX_COMPILER_LAUNCHER=ccache "$@" >&2
}

# build [TARGET...]
build() {
  CCACHE_BASEDIR=$root CCACHE_SLOPPINESS=pch_defines,time_macros,include_file_mtime,include_file_ctime \
    ninja -C "$root/build" -j "$(nproc)" "$@" >&2
}

# install_node_packages: fills node_modules/ from the lock file, if that has changed.
install_node_packages() {
  command -v npm >/dev/null || install_packages node
  [[ $root/node_modules/.package-lock.json -nt $root/package-lock.json ]] ||
    npm --prefix "$root" ci --no-audit --no-fund --loglevel=error >&2
}

# install_python_packages: fills build/venv from scripts/packages/python.txt, if that has changed.
install_python_packages() {
  local venv=$root/build/venv list=$root/scripts/packages/python.txt
  [[ $venv/installed -nt $list ]] && return
  /usr/bin/python3 -m venv "$venv"
  "$venv/bin/pip" install --quiet --disable-pip-version-check --requirement "$list" >&2
  touch "$venv/installed"
}

# build_sanitized TARGET...: builds in $sanitized with ASan, UBSan and libFuzzer's counters, and clears old reports.
# Optimising would make that build several times as long.
sanitized=$root/build/sanitized
# A test hides the checkout from the programs that it runs.
reports=/var/tmp/offstage-sanitizer-reports-$UID
build_sanitized() {
  local checks=address,undefined options=$sanitized/options.o
  rm -rf "$reports"
  mkdir "$reports"
  mkdir -p "$sanitized"
  clang-22 -c -DREPORTS="\"$reports\"" "$root/tests/fuzz/sanitizer_options.c" -o "$options"
  cmake -S "$root" -B "$sanitized" -G Ninja --log-level=WARNING -DCMAKE_BUILD_TYPE=None -DOFFSTAGE_TESTS=ON \
    -DCMAKE_CXX_FLAGS="-fsanitize=$checks,fuzzer-no-link -fno-sanitize-recover=all -D_GLIBCXX_ASSERTIONS" \
    -DCMAKE_EXE_LINKER_FLAGS="$options" >&2
  ninja -C "$sanitized" -j "$(nproc)" "$@" >&2
}

# check_sanitizer_reports: prints what any sanitized program has reported, and then fails.
check_sanitizer_reports() {
  local found
  found=$(find "$reports" -type f -print -exec cat -v {} \;)
  echo "${found:-The sanitizers reported nothing.}"
  [[ -z $found ]]
}
