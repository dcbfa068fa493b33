#!/bin/sh
# Adds Skyline Desktop to your menu, and has it open its own files. It runs from this folder, so put the folder where
# it is to stay first. `./install.sh --remove` undoes this. Neither touches your stat blocks or encounters.
set -eu

here=$(cd -- "$(dirname -- "$0")" && pwd)
data=${XDG_DATA_HOME:-$HOME/.local/share}
commands=$HOME/.local/bin
entry=$data/applications/skyline-desktop.desktop
types=$data/mime/packages/skyline-desktop.xml
icon=$data/icons/hicolor/scalable/apps/skyline-desktop.svg

case ${1:-} in
"")
    mkdir -p "$commands" "${entry%/*}" "${types%/*}" "${icon%/*}"
    cp "$here/desktop/skyline-desktop.xml" "$types"
    cp "$here/desktop/skyline-desktop.svg" "$icon"
    # A desktop entry unescapes its command twice: as a string, then as a command line.
    program=$(printf '%s' "$here/skyline-desktop" | sed 's/["`$\\]/\\&/g; s/\\/\\\\/g; s/%/%%/g')
    # GNOME looks for the program before it turns %% back into %, and hides the entry if it finds none.
    case $here in *%*) starter="env " ;; *) starter= ;; esac
    {
        grep -v '^Exec=' "$here/desktop/skyline-desktop.desktop"
        printf 'Exec=%s"%s" %%F\n' "$starter" "$program"
    } >"$entry"
    for name in skyline skyline-desktop; do
        if [ -e "$commands/$name" ] && [ ! -e "$(dirname -- "$(readlink -f "$commands/$name")")/desktop/${types##*/}" ]; then
            echo "$commands/$name is another program's, so it was left as it is."
        else
            ln -sf "$here/$name" "$commands/$name"
        fi
    done
    echo "Skyline Desktop is in your menu, and its commands are in $commands."
    ;;
--remove)
    rm -f "$entry" "$types" "$icon"
    for name in skyline skyline-desktop; do
        if [ "$(readlink "$commands/$name")" = "$here/$name" ]; then rm "$commands/$name"; fi
    done
    echo "Skyline Desktop is out of your menu. You can delete $here."
    ;;
*)
    echo "usage: $0 [--remove]" >&2
    exit 2
    ;;
esac

if [ -d "${types%/*}" ] && command -v update-mime-database >/dev/null; then update-mime-database "$data/mime"; fi
if [ -d "${entry%/*}" ] && command -v update-desktop-database >/dev/null; then update-desktop-database "${entry%/*}"; fi
