"""Add new texts to each catalogue, drop unused ones, and list those still to translate."""

from io import BytesIO

from babel.messages.pofile import read_po, write_po

from web.wording.catalogue import LANGUAGES, po_file
from web.wording.extract import english


def updated(language: str) -> tuple[bytes, list[str]]:
    """The catalogue as it should be, and what is untranslated in it. It is sorted, so that branches merge."""
    with po_file(language).open("rb") as source:
        known = read_po(source)
    wanted, missing = english(), []
    for message in (message for message in wanted if message.id):
        old = known.get(message.id, message.context)
        message.flags.clear()
        if old and old.pluralizable == message.pluralizable:
            message.string = old.string
        else:
            message.string = ("", "") if message.pluralizable else ""
        if not (all(message.string or "") and message.string):
            missing.append(str(message.id))
    out = BytesIO()
    out.write(_HEADER.format(language=language).encode())
    write_po(out, wanted, width=110, omit_header=True, sort_output=True)
    return out.getvalue().rstrip() + b"\n", missing


_HEADER = r"""# Everything that Tanteo says. `python -m web.wording` brings this file up to date.
msgid ""
msgstr ""
"Language: {language}\n"
"Plural-Forms: nplurals=2; plural=(n != 1);\n"
"Content-Type: text/plain; charset=utf-8\n"

"""

if __name__ == "__main__":
    for language in LANGUAGES[1:]:
        content, missing = updated(language)
        po_file(language).write_bytes(content)
        for text in missing:
            print(f"To translate in {po_file(language).name}: {text}")
