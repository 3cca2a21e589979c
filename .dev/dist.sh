# Part of ./dev: the self-contained builds for Linux and Windows, and their tests.

# The Debian packages whose files a build takes as they are, besides the libraries that it links.
busted_packages=(
  lua-busted lua-cliargs lua-dkjson lua-luassert lua-mediator lua-penlight lua-say lua-system lua-term
)
busted_modules=(busted cliargs dkjson luassert mediator pl say system term)
dejavu=/usr/share/fonts/truetype/dejavu

# stock_folder SYSTEM
stock_folder() {
  if [[ $1 == windows ]]; then
    echo "$root/build/dist/windows/stock"
  else
    echo "$root/build/dist/linux/share/retrace"
  fi
}

# add_licence FOLDER NAME VERSION NOTICE
add_licence() {
  local common
  mkdir -p "$1/common-licenses"
  cp "$4" "$1/$2.txt"
  echo "$2 $3" >>"$1/versions.txt"
  while read -r common; do
    if [[ -f /usr/share/$common ]]; then
      cp "/usr/share/$common" "$1/common-licenses"
    fi
  done < <(grep -oE 'common-licenses/[[:alnum:].-]*[[:alnum:]]' "$4")
}

# add_installed_licence FOLDER PACKAGE
add_installed_licence() {
  local name version
  read -r name version < <(dpkg-query --show --showformat='${source:Package} ${source:Version}\n' "$2")
  add_licence "$1" "$name" "$version" "/usr/share/doc/$2/copyright"
}

# add_source_licence FOLDER PACKAGE
add_source_licence() {
  local debian=$dist_cache/sources/$2/debian
  add_licence "$1" "$2" "$(sed -nE '1s/.*\((.*)\).*/\1/p' "$debian/changelog")" "$debian/copyright"
}

# add_licences SYSTEM: those in licenses/ go on into every packed game.
add_licences() {
  local stock package
  stock=$(stock_folder "$1")
  for package in "${source_packages[@]}" libstb; do
    if [[ $package != cmocka ]]; then
      add_source_licence "$stock/licenses" "$package"
    fi
  done
  add_installed_licence "$stock/licenses" fonts-dejavu-core
  if [[ $1 == windows ]]; then
    add_installed_licence "$stock/licenses" mingw-w64-common
    add_installed_licence "$stock/licenses" gcc-mingw-w64-base
  else
    add_installed_licence "$stock/licenses" libgcc-s1
  fi
  for package in "${busted_packages[@]}"; do
    add_installed_licence "$stock/lua/licenses" "$package"
  done
}

# add_busted FOLDER
add_busted() {
  local module path
  for module in "${busted_modules[@]}"; do
    for path in "/usr/share/lua/5.1/$module"{,.lua}; do
      if [[ -e $path ]]; then
        cp -RL "$path" "$1"
      fi
    done
  done
  cp -R "$root"/.dev/busted/* "$1"
}

# build_dist SYSTEM [CMAKE OPTIONS]: compiles Retrace against those libraries and no others.
build_dist() {
  local folder=$root/build/dist/work/$1 libraries=$dist_cache/$1/installed
  build_libraries "$1"
  (
    export PKG_CONFIG_LIBDIR=$libraries/lib/pkgconfig PKG_CONFIG_PATH=
    configure "$folder" "$(toolchain_option "$1")" -DCMAKE_PREFIX_PATH="$libraries" \
      -DRETRACE_DIST_SOURCES="$dist_cache/sources" "${@:2}"
    compile "$folder" all
  )
}

# assemble_dist SYSTEM
assemble_dist() {
  local folder=$root/build/dist/$1 stock
  stock=$(stock_folder "$1")
  rm -rf "$folder"
  cmake --install "$root/build/dist/work/$1" --prefix "$folder" --strip >/dev/null
  mkdir -p "$stock/fonts" "$stock/lua"
  cp "$dejavu"/DejaVuSans{,-Bold}.ttf "$dejavu"/DejaVuSansMono.ttf "$stock/fonts"
  add_busted "$stock/lua"
  add_licences "$1"
}

# archive_dist SYSTEM
archive_dist() {
  local archive=retrace-linux.tar.gz options=(czf "retrace-linux.tar.gz")
  if [[ $1 == windows ]]; then
    archive=retrace-windows.zip options=(cf "retrace-windows.zip" --format=zip)
  fi
  (cd "$root/build/dist" && cmake -E tar "${options[@]}" "$1")
  say "made build/dist/$1/ and build/dist/$archive"
}

# make_dist SYSTEM [CMAKE OPTIONS]
make_dist() {
  case $1 in
  linux) install_packages "${build_packages[@]}" "${dist_packages[@]}" ;;
  windows) install_packages "${build_packages[@]}" "${dist_packages[@]}" "${windows_packages[@]}" ;;
  *) fail "there is a build for linux and one for windows, and none for $1" ;;
  esac
  build_dist "$@"
  assemble_dist "$1"
  archive_dist "$1"
}

dist() {
  local system systems=("$@")
  if (($# == 0)); then
    systems=(linux windows)
  fi
  for system in "${systems[@]}"; do
    make_dist "$system"
  done
}

# with_wine COMMAND...: runs it with a Windows of its own, which is started once and stopped after.
with_wine() {
  local status=0
  wineserver --persistent
  wineboot --init >/dev/null 2>&1 </dev/null
  "$@" || status=$?
  wineserver --kill
  wineserver --wait
  return "$status"
}

# at_fixed_addresses COMMAND... Debian's wine exits with status 1, and in silence, if Linux happens to
# put its heap where Windows keeps shared data. Some containers do not allow this remedy.
at_fixed_addresses() {
  if setarch --addr-no-randomize true 2>/dev/null; then
    setarch --addr-no-randomize "$@"
  else
    "$@"
  fi
}

test_dist() {
  install_packages "${test_packages[@]}" "${wine_packages[@]}"
  build
  make_dist linux
  make_dist windows -DBUILD_TESTING=ON -DCMAKE_CROSSCOMPILING_EMULATOR="$root/.dev/wine" \
    -DRETRACE_DIST_PROGRAM="$root/build/dist/windows/retrace.exe"

  export WINEPREFIX=$root/build/dist/work/wine WINEDEBUG=-all LC_ALL=C.UTF-8 SDL_AUDIODRIVER=dummy
  # Wine would offer to download .NET and a browser, and add itself to the user's menus.
  export WINEDLLOVERRIDES='mscoree,mshtml,winemenubuilder.exe='
  export WINEPATH=Z:$dist_cache/windows/installed/lib # where the unit tests find their DLLs
  mkdir -p "$WINEPREFIX"
  cd "$root" || return
  at_fixed_addresses xvfb-run --auto-servernum --server-args='-screen 0 1400x900x24' \
    bash -c "$(declare -f with_wine); with_wine \"\$@\"" with_wine \
    ctest --test-dir build/dist/work/windows --parallel 2 --output-on-failure --no-tests=error \
    --timeout 600 "$@"
  if (($# == 0)); then
    at_fixed_addresses build/retrace test --pattern=_e2e tests/dist
  fi
}
