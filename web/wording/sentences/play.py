"""The English for what `web.play` says about a round, and about archives."""

from scorer.messages import N_, Plural, Sentence

SENTENCES: dict[str, Sentence] = {
    # Refusals
    "unknown_player.round": N_("{name} is not playing this round."),
    "not_in_deck.in_play": N_("The deck in play has no {card_name}."),
    "no_meld": N_("That meld is no longer on the table."),
    "in_that_meld": N_("That card is part of this meld already."),
    "not_one_card": N_("Name one card."),
    "too_many_cards": N_("{name} has far too many cards."),
    "no_card": N_("That card is no longer in this round."),
    "not_a_short_hand": N_("{name} has a whole hand now, or no cards."),
    "bad_pins": N_("Those pins could not be understood."),
    "no_alternative": N_("That choice no longer applies."),
    "no_wrong_close": N_("There is no wrong close in this round now."),
    "bad_from_table": N_("“from_table” must be true or false."),
    "not_referee": N_("Change the rules and players of a game from its menu."),
    "no_game": N_("A question to the referee is not part of a game."),
    "draft_changed": N_("The round has just changed on another screen. Check it, then record it."),
    "answer_first": N_("Answer the question first: there is more to check after it."),
    "check_cards_first": N_("I am not sure of the cards of {name}. Check them, then ask again."),
    "draft_gone.question": N_("This question is no longer here. Ask it again."),
    "draft_gone.game_over": N_("This game is over."),
    "draft_gone.recorded": N_("That round has been recorded already."),
    "draft_gone.changed": N_("That round has changed since. Open it again."),
    # Why there is no ruling
    "hand_missing.to_come": N_("Still to come: {names}."),
    "target_missing": N_("Set the target first."),
    "closer_missing": N_("The cards do not show who closed. Choose the closer."),
    "closer_missing.target": N_("Nobody’s cards make {target}. Who went out?"),
    "closer_missing.long_hand": N_("{name} has {count} cards. Move some, or say who closed."),
    "internal.ruling": N_("Tanteo could not rule on these cards. Type this round’s points instead."),
    # Why something that the table decided cannot be so
    "ended_otherwise": N_("The table has since said that the round ended another way."),
    "gave_points": N_("{name} has given points in place of cards."),
    "gave_loose": N_("{name} has given only the loose cards."),
    "no_alternative.now": N_("No play gives those points now."),
    # Cautions
    "impossible_facts": Plural(
        "One thing that the table decided is no longer possible, and is left out.",
        "{count} things that the table decided are no longer possible, and are left out.",
        "count",
    ),
    "unsure_cards": Plural(
        "I am not sure of one card: check it.", "I am not sure of {count} cards: check them.", "count"
    ),
    "seats": N_("I have only guessed who sits where."),
    "closer_doubted": N_("Was it really {closer} who closed? These players’ cards would do: {names}."),
    "closer_guessed": N_("I took {closer} as the closer, but it could also be: {names}."),
    "closer_doubted.target": N_(
        "Was it really {closer} who went out? These players’ cards would do: {names}."
    ),
    "closer_guessed.target": N_("I took it that {closer} went out, but it could also be: {names}."),
    "declared_otherwise": N_("The cards of {name} do not show that. Check them, or take it back."),
    "pin_outdated": N_("A card of {name} has changed since their melds were set. They could score {points}."),
    "below_zero": N_("{names}: only the player who ends the round can score below 0. Check the points."),
    "odd_points": N_("No hand scores {points}. Check the points of {name}."),
    "odd_points.closer": N_(
        "{name} ended the round, and cannot have scored {points} by it. Check the points."
    ),
    "taken_as_loose": N_("I took the cards of {names} as only the loose ones."),
    "alternatives": N_("How the cards were laid changes the points of {names}."),
    "left_out": Plural(
        "{cards} lies apart in the photo, and is left out.",
        "{cards} lie apart in the photo, and are left out.",
        "cards",
    ),
    "equal_hands": N_("{names} have the same cards: check that one hand was not taken twice."),
    "as_last_round": N_(
        "{names}: the same cards as in the last round. Check that it is not being recorded twice."
    ),
    "more_than_the_packs": N_("The packs do not hold so many of this card: {card_name}."),
    # What the table decided
    "fact.own": N_("{card} is {by}’s own"),
    "fact.laid_off": N_("{by} laid off {card} onto {onto}"),
    "fact.choice": N_("The play that scores {points}"),
    # One-tap answers
    "offer.not_there": N_("{card} is not there"),
    "offer.laid_off": N_("It was laid off"),
    "offer.take_back": N_("Take it back"),
    "offer.best_play": N_("Best play"),
    "offer.as_laid": N_("They were laid so"),
    "offer.closer": N_("{name} ended the round"),
    "offer.swap": N_("Yes: {name} scores {points}"),
    "offer.runner_up": N_("It is {card}, and {player} ends the round"),
    # Archives
    "decks_not_exported": N_("Taught decks are missing from the archive: {what}"),
}
