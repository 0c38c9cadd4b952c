"""The user's terminal: its language, and what it can print. run.py uses this before anything is installed."""

from __future__ import annotations

import codecs
import io
import os
import re
import subprocess
import sys
import unicodedata

_LOOKALIKES = {"−": "-", "–": "-", "—": "-", "‘": "'", "’": "'", "“": '"', "”": '"', "→": "->", "×": "x"}
#: The low ten bits of a Windows language id name the language, and the rest its country.
_WINDOWS_LANGUAGE, _WINDOWS_SPANISH = 0x3FF, 0x0A


def system_language() -> str:
    """The code "es" where the user's system speaks Spanish, and "en" anywhere else."""
    # Terminal on a Mac sets LANG by the region, and leaves it out for most of Latin America.
    for chosen in (*map(os.environ.get, ("LANGUAGE", "LC_ALL", "LC_MESSAGES")), _desktop_language()):
        if chosen:
            break
    return "es" if re.match(r"es(?![a-z])", chosen or os.environ.get("LANG", "")) else "en"


def _desktop_language() -> str | None:
    if sys.platform == "win32":
        import ctypes

        number = ctypes.windll.kernel32.GetUserDefaultUILanguage()
        return "es" if number & _WINDOWS_LANGUAGE == _WINDOWS_SPANISH else "en"
    if sys.platform == "darwin":
        try:
            listed = subprocess.check_output(
                ["defaults", "read", "-g", "AppleLanguages"], stderr=subprocess.DEVNULL, text=True
            )
        except (OSError, subprocess.CalledProcessError):
            return None
        return listed.strip('(" \n')
    return None


def can_print(text: str) -> bool:
    """Whether standard output has these very characters. Redirected on Windows, it has few."""
    try:
        text.encode(sys.stdout.encoding or "utf-8")
    except UnicodeEncodeError:
        return False
    return True


def print_lookalikes() -> None:
    """From now on, print the nearest thing to a character that the output's encoding lacks."""
    codecs.register_error("lookalike", _lookalike)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="lookalike")


def _lookalike(error: UnicodeError) -> tuple[str, int]:
    if not isinstance(error, UnicodeEncodeError):
        raise error
    character = error.object[error.start]
    unaccented = unicodedata.normalize("NFKD", character).encode("ascii", "ignore").decode()
    # An escape as the last resort, since two names must not both become question marks.
    return _LOOKALIKES.get(character) or unaccented or ascii(character)[1:-1], error.start + 1
