#!/bin/sh
# Starts the game. Options go to `retrace run`: try --help.
here=$(dirname -- "$(readlink -f -- "$0")")

# The loader splits its search path at colons and semicolons, which the folder's name may hold. It
# expands $ORIGIN itself, to the folder that the binary is in.
export LD_LIBRARY_PATH="\$ORIGIN/lib${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH}"
export FONTCONFIG_FILE="$here/runtime/fonts.conf"
export RETRACE_SAVE_FOLDER=@NAME@

exec "$here/runtime/retrace" run --release --project "$here/game" "$@"
