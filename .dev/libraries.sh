# Part of ./dev: fetches the sources of the libraries that the self-contained builds link, and builds
# them. All of it is kept in the user's cache, which every checkout shares.

dist_cache=${XDG_CACHE_HOME:-$HOME/.cache}/retrace/dist

source_packages=(
  luajit libsdl2 libuv1 musl freetype harfbuzz fribidi expat zlib libzstd
  libogg libvorbis opus opusfile speexdsp cmocka
)

# Prints a deb-src line for each part of the distribution that the system's own apt uses.
source_mirrors() {
  local keyring=/usr/share/keyrings/debian-archive-keyring.gpg origin=Debian
  if grep -qi '^ID.*ubuntu' /etc/os-release; then
    keyring=/usr/share/keyrings/ubuntu-archive-keyring.gpg origin=Ubuntu
  fi
  apt-get indextargets "Origin: $origin" 'Created-By: Packages' \
    --format "deb-src [signed-by=$keyring] \$(REPO_URI) \$(RELEASE) \$(COMPONENT)" |
    grep -E ' [a-z]+ (main|universe)$' | sort -u
}

# private_apt ARGUMENT...: apt-get, with lists of its own that leave the system's alone.
private_apt() {
  local apt=$dist_cache/apt
  apt-get -qq -o Acquire::Retries=5 -o APT::Sandbox::User="$(id -un)" \
    -o Dir::Etc::SourceList="$apt/sources.list" -o Dir::Etc::SourceParts=- \
    -o Dir::State::Lists="$apt/lists" -o Dir::Cache="$apt/cache" "$@"
}

update_private_apt() {
  mkdir -p "$dist_cache"/apt/{lists/partial,cache}
  if ! source_mirrors >"$dist_cache/apt/sources.list"; then
    fail "apt knows no Debian or Ubuntu mirror to fetch sources from; run apt-get update"
  fi
  private_apt update >&2
}

# fetch_source PACKAGE. Its folder appears only once it is whole.
fetch_source() {
  local download=$dist_cache/download
  rm -rf "$download"
  mkdir -p "$download"
  (cd "$download" && private_apt source --download-only --only-source "$1" >/dev/null)
  dpkg-source --no-check --extract "$download"/*.dsc "$download/unpacked" >/dev/null
  mv "$download/unpacked" "$dist_cache/sources/$1"
  rm -rf "$download"
}

# stb's source is the headers that are already installed.
copy_stb() {
  local folder=$dist_cache/sources/libstb
  mkdir -p "$folder/debian"
  cp -p /usr/include/stb/stb_image*.h /usr/share/doc/libstb-dev/copyright "$folder"
  mv "$folder/copyright" "$folder/debian"
  dpkg-query --show --showformat='libstb (${Version})\n' libstb-dev >"$folder/debian/changelog"
}

fetch_sources() {
  local package is_updated=
  mkdir -p "$dist_cache/sources"
  for package in "${source_packages[@]}"; do
    if [[ ! -d $dist_cache/sources/$package ]]; then
      if [[ -z $is_updated ]]; then
        say "fetching the libraries' sources into $dist_cache"
        update_private_apt
        is_updated=true
      fi
      fetch_source "$package"
    fi
  done
  if [[ ! -f $dist_cache/sources/libstb/debian/changelog ]]; then
    copy_stb
  fi
}

# The recipes are copied into the cache, so that it is tied to no one checkout. A file that has not
# changed keeps its date, and so causes no work.
copy_recipes() {
  mkdir -p "$dist_cache/recipes"
  cmake -E copy_if_different "$root"/.dev/libraries/* "$root/runtime/cmake/maths_files.cmake" \
    "$root/runtime/maths/pow.c" "$dist_cache/recipes"
}

# toolchain_option SYSTEM
toolchain_option() {
  if [[ $1 == windows ]]; then
    echo "-DCMAKE_TOOLCHAIN_FILE=$dist_cache/recipes/windows.toolchain.cmake"
  else
    echo "-DCMAKE_TOOLCHAIN_FILE="
  fi
}

# build_libraries SYSTEM: leaves them in $dist_cache/SYSTEM/installed.
build_libraries() {
  local folder=$dist_cache/$1
  mkdir -p "$folder"
  (
    flock 9
    fetch_sources
    copy_recipes
  ) 9>"$dist_cache/lock"
  (
    flock 9
    if [[ ! -f $folder/build/build.ninja ]]; then
      say "building the libraries for $1, which takes a few minutes the first time"
      cmake -S "$dist_cache/recipes" -B "$folder/build" -G Ninja "$(toolchain_option "$1")" \
        -DCMAKE_BUILD_TYPE=Release -DCMAKE_INSTALL_PREFIX="$folder/installed" \
        -DCMAKE_C_COMPILER_LAUNCHER= -DSOURCES="$dist_cache/sources" >/dev/null
    fi
    compile "$folder/build" all
    cmake --install "$folder/build" >/dev/null
  ) 9>"$folder/lock"
}
