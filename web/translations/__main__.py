"""Add new words to the Spanish catalogue, drop unused ones, and list those still to translate."""

from __future__ import annotations

from babel.messages.pofile import read_po, write_po

from web.translations import catalogue_path, script_messages
from web.translations.extract import page_messages


def main() -> None:
    path = catalogue_path("es")
    with path.open("rb") as source:
        catalogue = read_po(source, locale="es")
    wanted = page_messages()
    catalogue.update(wanted, no_fuzzy_matching=True, update_creation_date=False)
    with path.open("wb") as target:
        write_po(target, catalogue, width=110, ignore_obsolete=True)
    for message in wanted:
        english = message.id if isinstance(message.id, str) else message.id[0]
        if english and english not in script_messages("es"):
            print(f"To translate: {english}")


if __name__ == "__main__":
    main()
