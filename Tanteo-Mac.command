#!/bin/sh
# Double-click this on a Mac, or run it on Linux. It finds or fetches a Python that suits, and calls run.py.
cd "$(dirname "$0")" || exit

installer="${TANTEO_UV_INSTALLER:-https://astral.sh/uv/0.13.15/install.sh}"
# Where python.org's installer and Homebrew put their Pythons.
PATH="$PATH:/usr/local/bin:/opt/homebrew/bin"

find_python() {
    for name in python3.13 python3.12 python3.11 python3.14 python3 .python/cpython-3.13.*/bin/python3.13; do
        python=$(command -v "$name") || continue
        # Apple's own is too old, and merely running it offers to install Xcode's tools.
        [ "$python" = /usr/bin/python3 ] && [ "$(uname)" = Darwin ] && continue
        "$python" run.py --check-python </dev/null >/dev/null 2>&1 && return
    done
    return 1
}

agrees() {
    echo "Tanteo needs Python 3.13. It can download one into its own folder, and change nothing else."
    echo "Tanteo necesita Python 3.13. Puede descargarlo en su propia carpeta, sin cambiar nada más."
    printf 'Download it? ¿Descargarlo? [Enter/Intro = yes/sí, n = no] '
    read -r answer || return
    case "$answer" in "" | [yYsS]*) return 0 ;; *) return 1 ;; esac
}

fetch_python() {
    mkdir -p .python || return
    # Saved first, so that half a script is never run.
    curl --fail --silent --show-error --location --output .python/install.sh "$installer" ||
        wget --quiet --tries 1 --output-document .python/install.sh "$installer" 2>/dev/null || return
    UV_UNMANAGED_INSTALL="$PWD/.python/uv" sh .python/install.sh || return
    .python/uv/uv python install 3.13 --install-dir .python --reinstall --no-bin --no-cache --no-config
}

if find_python || { agrees && fetch_python && find_python; }; then
    "$python" run.py "$@" && exit
else
    echo
    echo "Python was not downloaded. Check the network and open this file again, or install Python 3.13 from:"
    echo "No se ha descargado Python. Comprueba la conexión y vuelve a abrir este archivo, o instala Python 3.13 desde:"
    echo "https://www.python.org/downloads/"
fi
printf '\nPress Enter to close. Pulsa Intro para cerrar. '
read -r _
exit 1
