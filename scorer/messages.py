"""The English for each error code, and the marks by which the catalogue finds English to translate."""

from typing import NamedTuple

CONTEXT_END = "\x04"


def N_(message: str) -> str:
    """Mark a text for translation."""
    return message


def NC_(context: str, message: str) -> str:
    """Mark a text whose translation depends on where it stands. It is written as gettext keeps it."""
    return context + CONTEXT_END + message


class Plural(NamedTuple):
    """A sentence in its singular and plural, and the fact that chooses: a number, or a list to count."""

    one: str
    many: str
    fact: str


Sentence = str | Plural

MESSAGES = {
    # The shape of the input
    "not_an_object": N_("“{field}” must be a JSON object."),
    "not_a_list": N_("“{field}” must be a list."),
    "not_text": N_("“{field}” must be text."),
    "text_too_long": N_("“{field}” is far too long."),
    "not_a_number": N_("“{text}” is not a whole number."),
    "number_too_long": N_("A number can have at most {most} digits."),
    "missing_field": N_("“{field}” is missing."),
    "unknown_field": N_("“{field}” is not a known field. The fields are: {choices}."),
    "bad_choice": N_("“{field}” cannot be “{text}”. It can be: {choices}."),
    "out_of_range": N_("“{field}” must be from {low} to {high}, not {text}."),
    "bad_key": N_("The key must be text of 1 to {most} characters."),
    "not_storable": N_("This cannot be stored: it is too large, or it is not plain JSON."),
    "not_json": N_("This is not valid JSON (at column {column})."),
    "repeated_field": N_("“{field}” is given twice."),
    "too_deep": N_("This JSON is nested too deeply."),
    "no_rounds": N_("There is no round in the file."),
    "not_utf8": N_("The file is not text. Save it as UTF-8."),
    # Players
    "empty_name": N_("A name cannot be empty."),
    "bad_name": N_("The name “{text}” has characters that cannot be shown."),
    "long_name": N_("The name “{text}” is longer than {most} characters."),
    "same_name": N_("Two players are called {player}."),
    "player_count": N_("A game takes 2 to 8 players, not {count}."),
    "unknown_player": N_("“{text}” is not playing. The players are: {players}."),
    "no_closer": N_("Say who ended the round."),
    "hand_missing": N_("Cards or points are still missing for {players}."),
    "cards_and_points": N_("Give {player} either cards or points, not both."),
    "loose_and_more": N_("Give only the loose cards of {player}, or else their hand or their points."),
    "too_many_left": N_("At most {most} cards can be loose, and {player} has {count}."),
    "declared_with_closer": N_("With “{text}” nobody closes, so leave the closer out."),
    "photo_needs_players": N_("To score a photo, name the players in order of play: --players Ana,Luis."),
    "say_who_laid_off": N_("Answer with --laid-off {text}=NAME."),
    "bad_laid_off_flag": N_("Write --laid-off as CARD=NAME, such as 5b=Eva, and not “{text}”."),
    "not_asked_about": N_("The photo raises no question about {notation}, so leave out its --laid-off."),
    "hands_in_photo": N_(
        "There are {expected} players, and the number of hands in the photo is {count}. Lay the hands apart."
    ),
    # Cards
    "bad_card": N_("“{text}” is not a card. Write cards like 7e, 12o, J or “jack of swords”."),
    "bad_money_card": N_("“{text}” is not a Cha-Ching card. The cards are 1, 5, 10, 25, 50, c, $ and CC."),
    "not_in_deck": N_("There is no {notation} in the 40-card deck, which has no 8s or 9s."),
    "no_jokers": N_("There is no {notation} under these rules."),
    "too_many_copies": N_(
        "The card {notation} appears {count} times ({players}), but there can be only {most}."
    ),
    "too_many_in_hand": N_("The card {notation} appears {count} times, but there can be only {most}."),
    "wrong_count": N_("A hand has {expected} cards, and {player} has {count}."),
    "hand_size": N_("A hand has {expected} cards, or one more before the discard, not {count}."),
    "too_few_cards": N_("One pack does not have enough cards for {count} players."),
    # Rules
    "unknown_option": N_("“{text}” is not a house-rule option. The options are: {choices}."),
    "unknown_rules": N_("There are no rules called “{text}”. The presets are: {choices}."),
    "not_for_this_game": N_("“{field}” does not apply to this game."),
    "preset_name": N_("“{text}” is the name of a preset. Choose another name."),
    "no_target": N_("Give the target, from 10 to 99, or the two dice."),
    "bad_target": N_("The target must be from 10 to 99, not {text}."),
    "bad_dice": N_("The black die shows 1 to 9 (roll a 0 again) and the white die 0 to 9, not {text}."),
    "declared_with_cards": N_("Give either the cards of {player} or the outcome, not both."),
    # Pins, and the table as it lies
    "card_not_in_hand": N_("The card {notation} is not among the cards of {player}, or not that many times."),
    "not_a_meld": N_("“{text}” is not a meld under these rules."),
    "no_such_wild": N_("{player} has no wild left to stand for {notation}."),
    "wild_does_not_fit": N_("The wild of {player} fits nowhere as {notation}."),
    "pins_clash": N_("The pinned melds and wilds of {players} cannot all be right."),
    "extra_cards": N_("{player} has {count} cards, and the extra ones cannot be lay-offs onto their melds."),
    "extra_cards_of_closer": N_(
        "{player} has {count} cards, and they are not seven that close with the rest laid off onto them."
    ),
    "illegal_layoff": N_("{player} cannot have laid off {notation} in front of {onto}."),
    "who_laid_off": N_("Who laid {notation} in front of {onto}? It could be: {candidates}."),
    # A game in progress
    "wrong_close": N_("{player} cannot close with those cards. Nothing is scored, and play goes on."),
    "no_such_game": N_("There is no such game."),
    "no_such_round": N_("There is no round {number}."),
    "no_such_round.gone": N_("That round is no longer on the sheet."),
    "no_such_player": N_("Nobody called “{text}” has a record."),
    "played_together": N_("{players} have played in one game, so they cannot be one person."),
    "no_such_photo": N_("There is no such photo."),
    "no_such_rules": N_("No house rules are saved as “{text}”."),
    "other_rules": N_("“{field}” in this round is not what the game is played with."),
    "round_taken": N_("Round {number} is already recorded."),
    "round_ahead": N_("The game is at round {expected}, not round {number}."),
    "stale": N_("The game has just changed on another screen. Look again, and repeat this if need be."),
    "game_over": N_("The game is over. Undo or edit a round to carry on."),
    "nothing_to_undo": N_("There is nothing to undo."),
    "nothing_to_redo": N_("There is nothing to redo."),
    "not_tied": N_("{player} is not tied for first place."),
    "not_reentered": N_("{player} has not just re-entered."),
    "still_tied": N_(
        "The game is tied, and that number of rounds would not carry it on. "
        "Play one more round, or name the winner."
    ),
    "player_count.after_edit": N_(
        "That would leave {count} players in the game, which is too many. Let someone leave first."
    ),
    "already_playing": N_("{player} is in this game already."),
    "needs_confirming": N_("This changes who is in the game or how it ends. Confirm it to go ahead."),
    # Storage
    "not_storable.game": N_("This game is too large to take any more."),
    "disk_full": N_(
        "The disk is full, so this was not saved. Earlier rounds are safe. Free some space and try again."
    ),
    "locked": N_("Another program has locked {path}, so nothing was changed. Close it and try again."),
    "unwritable": N_(
        "Cannot read or write {path}, so nothing was changed. Check the free space and the permissions."
    ),
    "damaged": N_(
        "{path} is damaged, and has been left as it is. Move it aside to start afresh, "
        "then import the newest “tanteo” file in the folder “copies” beside it."
    ),
    "no_data": N_("Tanteo has stored nothing in {path}."),
    "not_a_ledger": N_("{path} is not a Tanteo database, and has been left as it is."),
    "newer_format": N_("{path} was written by a newer Tanteo. Update Tanteo to open it."),
    "bad_archive": N_("This is not a Tanteo archive, or it is damaged. Nothing was imported."),
    "bad_archive.too_large": N_(
        "This archive unpacks to more than Tanteo accepts: {ratio} times its own size in all, "
        "{size} MB in one file, or {millions} million values in one game. Nothing was imported."
    ),
    "newer_archive": N_("This archive was made by a newer Tanteo. Update Tanteo to import it."),
    # Taught decks
    "deck_bad_name": N_("A deck’s name needs 1 to {limit} characters."),
    "deck_not_found": N_("There is no deck called “{deck}”."),
    "deck_exists": N_("There is already a different deck called “{deck}”."),
    "deck_wrong_game": N_("The deck “{deck}” is for the other game."),
    "deck_wrong_game.unknown": N_("There is no game “{text}”. The games are: {choices}."),
    "deck_bad_card": N_("“{text}” is not a card of this game."),
    "deck_no_lesson": N_("The deck “{deck}” has no lesson {number}."),
    "deck_full": N_("A deck holds at most {limit} lessons: remove some first."),
    "deck_bad_file": N_("That is not a Tanteo deck file, or it is damaged."),
    "deck_bad_file.too_large": N_("A deck file is at most {limit} MB."),
    "deck_newer_format": N_("That deck comes from a newer Tanteo. Update to use it."),
    "deck_storage.lesson": N_("The picture of lesson {number} is damaged. Remove that lesson."),
    "deck_storage.damaged": N_(
        "{path} is damaged, and has been left as it is. Move it aside, "
        "and put the newest “decks” file from the folder “copies” in its place."
    ),
}
MESSAGES |= {f"deck_storage.{fault}": MESSAGES[fault] for fault in ("disk_full", "locked", "unwritable")}
