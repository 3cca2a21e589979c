# Part of ./dev: the Debian and Ubuntu packages that each job needs, and how they get installed.

build_packages=(
  gcc libc6-dev musl-dev make cmake ninja-build pkg-config
  libluajit-5.1-dev luajit lua-busted
  libsdl2-dev libstb-dev libgl-dev libfreetype-dev libfontconfig-dev
  libuv1-dev libexpat1-dev zlib1g-dev libzstd-dev
  libharfbuzz-dev libfribidi-dev
  libvorbis-dev libopusfile-dev libspeexdsp-dev
  libgl1 libegl1 libgl1-mesa-dri fonts-dejavu-core
)
test_packages=(libcmocka-dev xvfb xdotool locales fonts-noto-cjk unicode-data dpkg-dev file)
lint_packages=(libcmocka-dev git clang-format clang-tidy lua-check shellcheck)
bench_packages=(libcmocka-dev g++ xvfb love godot3-server libchipmunk-dev libembree-dev librecast-dev)
fuzz_packages=(libcmocka-dev clang libclang-rt-dev)
dist_packages=(g++ dpkg-dev xz-utils bzip2)
windows_packages=(gcc-mingw-w64-x86-64-posix g++-mingw-w64-x86-64-posix)
wine_packages=(wine wine64 xauth unzip x11-utils)

# These two are not in Debian, and come from conda-forge.
conda_packages=(stylua=2.5.2 lua-language-server=3.17.1)

# Prints the name of every installed package, and the other names that each provides.
installed_packages() {
  dpkg-query --show --showformat='${db:Status-Status},${Package},${Provides}\n' |
    sed -n 's/^installed,//p' | tr ',' '\n' | awk '{ print $1 }'
}

as_root() {
  if ((EUID == 0)); then
    "$@"
  elif command -v sudo >/dev/null; then
    sudo "$@"
  else
    fail "there is no sudo here; as root, run: $*"
  fi
}

# install_packages NAME...
install_packages() {
  if ! command -v apt-get >/dev/null || ! command -v dpkg-query >/dev/null; then
    say "this is not Debian or Ubuntu; if the job fails, install what matches these packages: $*"
    return
  fi

  local missing
  mapfile -t missing < <(printf '%s\n' "$@" | grep -vxFf <(installed_packages) | sort -u)
  if ((${#missing[@]} > 0)); then
    say "installing ${missing[*]}"
    as_root sh -c 'apt-get update -qq
      DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "$@"' \
      apt-get "${missing[@]}" >&2
  fi
}

# Installs conda_packages under the user's cache folder, once for each set of versions, and puts
# them on the PATH.
install_conda_packages() {
  local versions="${conda_packages[*]}"
  local prefix=${XDG_CACHE_HOME:-$HOME/.cache}/retrace/${versions//[ =]/-}
  if [[ ! -x $prefix/bin/stylua || ! -x $prefix/bin/lua-language-server ]]; then
    if ! command -v micromamba >/dev/null; then
      fail "StyLua and lua-language-server are installed with micromamba, which is not on the" \
        "PATH. It is one file: see https://mamba.readthedocs.io, under Micromamba Installation"
    fi
    say "installing $versions in $prefix"
    micromamba create --yes --quiet --prefix "$prefix" --channel conda-forge \
      "${conda_packages[@]}" >&2
  fi
  PATH=$prefix/bin:$PATH
}
