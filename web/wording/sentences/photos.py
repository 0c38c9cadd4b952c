"""The English for advice about photos, and for what goes wrong with them and with decks."""

from scorer.messages import N_, Plural, Sentence

SENTENCES: dict[str, Sentence] = {
    # Advice
    "no_cards": N_("I see no cards."),
    "too_dark": N_("The picture is too dark: add some light."),
    "too_blurred": N_("The picture is blurred: hold the camera still."),
    "too_far": N_("The cards are too far away to read: bring the camera closer, or the cards nearer to it."),
    "too_low": N_("The camera is too low to read the cards: hold it higher, or tip it further down."),
    "glare": N_("There is glare on the cards: tilt them, or move the lamp."),
    "cards_seen": Plural("I see one card: {remedy}.", "I see {seen} cards: {remedy}.", "seen"),
    "remove_extras": N_("remove any that do not belong"),
    "spread_left": N_("spread the left ones"),
    "spread_middle": N_("spread the middle ones"),
    "spread_right": N_("spread the right ones"),
    "spread_all": N_("spread them out, or add what is missing"),
    "no_cards_here": N_("I see no cards in front of this player. Check that their hand is in the photo."),
    "crowded_photo": N_("The photo shows more than one hand: check that I took the right one."),
    # Photos
    "busy": N_("Too many photos are waiting to be read. Try again in a moment."),
    "whose_hand": N_("Everyone has a hand already. Choose whose this one is."),
    "seats.contested": N_("I cannot tell whose these are from where they lie, so check them: {cards}."),
    "no_table_photo": N_("There is no photo of the whole table in this round."),
    "no_sample": N_("The sample round is for {count} players at most."),
    "no_recogniser": N_("Tanteo cannot read this game’s cards from a photo. Pick or type them."),
    "without_a_camera": N_("You can still upload a photo or pick the cards."),
    "without_models": N_("You can still type the cards or the points."),
    # The data set
    "no_photos": N_("There are no confirmed photos of this game yet. Record a round from photos first."),
    "no_photos.all_skipped": N_("None of this game’s photos can be used for training."),
    "skipped_no_cards": Plural(
        "One photo was left out: it has no confirmed card.",
        "{count} photos were left out: they have no confirmed card.",
        "count",
    ),
    "skipped_card_not_seen": Plural(
        "One photo was left out: a card was added by hand, so nobody knows where it lies.",
        "{count} photos were left out: a card was added by hand, so nobody knows where it lies.",
        "count",
    ),
    "skipped_other_game": Plural(
        "One photo was left out: it shows a card of another game.",
        "{count} photos were left out: they show a card of another game.",
        "count",
    ),
    "skipped_damaged": Plural(
        "One photo was left out: it is damaged.", "{count} photos were left out: they are damaged.", "count"
    ),
    "skipped_missing": Plural(
        "One photo was left out: its file is gone.",
        "{count} photos were left out: their files are gone.",
        "count",
    ),
    "skipped_listed": N_("The file data.yaml says which."),
    # Decks
    "no_photo": N_("That photo is no longer here. Take it again."),
    "wrong_count.lesson": N_("The photo shows {count} cards: give each one name, and name at least one."),
    "corrections_taught": Plural(
        "The deck “{deck}” learnt the corrected card.",
        "The deck “{deck}” learnt the {count} corrected cards.",
        "count",
    ),
    "corrections_not_taught": N_(
        "The round is recorded, but its corrections could not be taught to the deck."
    ),
}
