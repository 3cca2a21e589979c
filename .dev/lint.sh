# Part of ./dev: format, lint and type checks. Every check runs, even after one has failed.

# Prints the project's files, relative to its root: all of them, or those in or under the paths.
project_files() {
  local path
  local paths=()
  for path in "$@"; do
    [[ -e $path ]] || fail "there is no file $path"
    paths+=("$(realpath "$path")")
  done
  git -C "$root" -c core.quotePath=false ls-files --cached --others --exclude-standard \
    -- "${paths[@]}" ':!tests/fuzz/seeds' | while read -r path; do
    if [[ -f $root/$path ]]; then
      echo "$path"
    fi
  done
}

# check PATTERN COMMAND...: runs the command on the files being linted that match, if any do.
check() {
  local matches
  mapfile -t matches < <(grep -E "$1" <<<"$lint_files")
  if ((${#matches[@]} > 0)) && ! "${@:2}" "${matches[@]}"; then
    failed_checks+=("$2")
  fi
}

# Headers are checked through the sources that include them. A source that this build leaves out,
# such as a benchmark's peer, has no flags to be checked with.
tidy() {
  configure "$root/build" -DBUILD_TESTING=ON || return
  local file
  for file in "$@"; do
    if grep -qF "/$file\"" build/compile_commands.json; then
      echo "$file"
    fi
  done | xargs --no-run-if-empty -d '\n' -n 1 -P "$cores" clang-tidy -p build --quiet 2>&1 |
    sed -E '/^[0-9]+ warnings? generated/d'
}

# The server checks a whole workspace, so its report is cut down to the files asked about.
types() {
  local log=$root/build/lua-language-server
  mkdir -p "$log"
  lua-language-server --check="$root" --checklevel=Warning --logpath="$log" \
    --metapath="$log/meta" >"$log/report" 2>&1
  if ! grep -qE 'Diagnosis complete' "$log/report"; then
    cat "$log/report"
    return 1
  fi
  ! sed 's/\x1b\[[0-9;]*m//g' "$log/report" | tr '\r' '\n' | sort -uV |
    grep -Ff <(printf '%s:\n' "$@")
}

shell() {
  shellcheck --external-sources --check-sourced --severity=warning "$@"
}

lint() {
  install_packages "${build_packages[@]}" "${lint_packages[@]}"
  install_conda_packages
  lint_files=$(project_files "$@")
  failed_checks=()
  cd "$root" || return

  check '\.(c|cpp|h)$' clang-format --dry-run --Werror
  check '\.lua$' stylua --check
  check '\.lua$' luacheck --quiet
  check '^(dev|\.ci/run|\.dev/wine|tests/fuzz/run)$' shell
  check '^(runtime|scripts|assets|examples)/.*\.lua$' types
  check '\.c$' tidy

  if ((${#failed_checks[@]} > 0)); then
    fail "these checks failed: ${failed_checks[*]}"
  fi
  say "lint is clean"
}
