#!/bin/sh
# Double-click this on a Mac. It finds a Python that suits, and calls run.py with it.
cd "$(dirname "$0")" || exit

# Where python.org's installer and Homebrew put their Pythons.
PATH="$PATH:/usr/local/bin:/opt/homebrew/bin"
suits='import sys; sys.exit(sys.version_info < (3, 11))'

find_python() {
    # 3.14 has no ONNX Runtime on Intel Macs or macOS 13, so it comes after the others.
    for name in python3.13 python3.12 python3.11 python3.14 python3; do
        python=$(command -v "$name") || continue
        # Apple's own is too old, and merely running it offers to install Xcode's tools.
        [ "$python" = /usr/bin/python3 ] && [ "$(uname)" = Darwin ] && continue
        "$python" -c "$suits" 2>/dev/null && return
    done
    return 1
}

if find_python; then
    "$python" run.py "$@" && exit
else
    echo "Tanteo needs Python. Install Python 3.13 from the page below, then open this file again."
    echo "Tanteo necesita Python. Instala Python 3.13 desde esta página y vuelve a abrir este archivo."
    echo "https://www.python.org/downloads/macos/"
fi
printf '\nPress Enter to close. Pulsa Intro para cerrar. '
read -r _
exit 1
