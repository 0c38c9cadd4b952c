"""A table photographed after people have laid off."""

from scorer.errors import IllegalPlay
from tests.scorer.helpers import CLOSER, JUNK, MORE_JUNK, codes, points, refusal, rule, texts

FIVE = "2o 4c 6b 10c 11b"


def laid(card, by, onto="Ana"):
    return {"card": card, "by": by, "onto": onto}


def test_nine_cards_and_five_are_worked_out():
    ruling = rule(f"{CLOSER} 6e 7e", FIVE)
    assert points(ruling) == [1, 32]
    assert texts(ruling["reasons"])[1] == "2 cards in front of Ana can only be lay-offs by Luis."
    assert [(layoff["card"], layoff["by"]) for layoff in ruling["layoffs"]] == [
        ("6e", "Luis"),
        ("7e", "Luis"),
    ]
    assert [len(player["cards"]) for player in ruling["players"]] == [7, 7]


def test_it_does_not_ask_who_laid_off_when_every_answer_scores_alike():
    hands = f"{CLOSER} 6e 12e", JUNK, MORE_JUNK
    ruling = rule(*hands)
    assert points(ruling) == [1, 39, 38]
    assert {(each["by"], each["assumed"]) for each in ruling["layoffs"]} == {("Luis", True), ("Eva", True)}
    told = rule(*hands, laid_off=[laid("6e", "Eva")])["layoffs"]
    assert [(each["by"], "assumed" in each) for each in told] == [("Luis", True), ("Eva", False)]


def test_a_layoff_that_can_be_no_other_is_not_assumed():
    (layoff,) = rule("4e 5e 6e J 12o 12c 12b 1c", JUNK, rules={"min_naturals": 3})["layoffs"]
    assert (layoff["card"], layoff["by"], "assumed" in layoff) == ("J", "Luis", False)


def test_a_card_that_fits_two_melds_went_where_its_player_could_build_on_it():
    ruling = rule("7o 7c 7b 4e 5e 6e 1c 7e", "8e 2o 4c 6b 11o 12c", laid_off=[laid("7e", "Luis")])
    assert (points(ruling), ruling["alternatives"]) == ([1, 32], [])


def test_an_even_swap_by_the_closer_is_offered():
    hands = "4e 5e 6e 7e 12o 12c 12b", "2c 3c 4c 5c 1b 10o 11b"
    ruling = rule(*hands, rules="fournier")
    (swap,) = ruling["swaps"]
    assert (points(ruling), ruling["alternatives"]) == ([-10, 18], [])
    assert swap["text"] == (
        "If Ana laid off the 2 of cups and was given the 7 of swords, Ana would score 0 instead of −10."
    )
    swapped = rule(*hands, rules="fournier", laid_off=swap["laid_off"])
    assert (points(swapped), swapped["outcome"], "swaps" in swapped) == ([0, 18], "closed", False)
    assert "swaps" not in rule(*hands)
    assert "swaps" not in rule(hands[0], "7c 10c 11c 12e 1b 10o 11b", rules="fournier")


def test_a_layoff_before_its_turn_is_refused_with_the_rule():
    hands = f"{CLOSER} 6e 7e", JUNK, MORE_JUNK
    told = [laid("7e", "Luis"), laid("6e", "Eva")]
    assert points(rule(*hands, laid_off=told)) == [1, 39, 38]
    error = refusal(rule, *hands, laid_off=told, rules="forty")
    assert isinstance(error, IllegalPlay)
    assert error.english.startswith("Luis cannot have laid off 7e (7 of swords) in front of Ana.")
    assert "Eva added the 6 of swords only after Luis had played" in error.english


def test_a_layoff_onto_a_closer_who_melded_all_is_refused():
    assert "Ana closed with all seven" in refusal(rule, "3e 4e 5e 6e 12o 12c 12b 12e", JUNK).english
    # Or did Ana close with 5e 6e 7e and the 3e loose, and Luis add the 4e? Only the table knows.
    hands = "3e 4e 5e 6e 7e 12o 12c 12b", JUNK
    assert refusal(rule, *hands).facts["candidates"] == ["Luis", "Ana"]
    assert "Ana closed with all seven" in refusal(rule, *hands, laid_off=[laid("7e", "Luis")]).english
    assert points(rule(*hands, laid_off=[laid("4e", "Luis")])) == [3, 39]
    assert points(rule("3e 4e 5e 6e 12o 12c 12b 12e", JUNK, rules="argentina")) == [-10, 40]


def test_an_extra_card_that_fits_nowhere_is_refused():
    assert refusal(rule, f"{CLOSER} 9c", JUNK).code == "extra_cards_of_closer"
    assert refusal(rule, CLOSER, f"{JUNK} 1b 9e", MORE_JUNK).code == "extra_cards"
    assert refusal(rule, f"{CLOSER} 6e", JUNK, laid_off=[laid("9c", "Luis")]).code == "card_not_in_hand"


def test_cards_that_do_not_add_up_are_refused():
    assert refusal(rule, f"{CLOSER} 6e 7e", JUNK).english == "A hand has 7 cards, and Ana has 9."
    assert refusal(rule, f"{CLOSER} 6e", 12).code == "wrong_count"


def test_a_card_that_lies_there_keeps_its_place_from_an_earlier_player():
    ruling = rule(f"{CLOSER} 6e", f"{JUNK} 6e", MORE_JUNK, packs=2, laid_off=[laid("6e", "Eva")])
    assert points(ruling) == [1, 45, 38]
    assert [codes(c["why"]) for c in ruling["players"][1]["loose_cards"] if c["card"] == "6e"] == [
        ["place_taken_first"]
    ]


def test_the_closer_can_be_the_one_who_is_short():
    hands = "3e 4e 5e 12o 12c 12b", "1o 1e 1b 1c 4c 6b 7o 11c"
    assert points(rule(*hands, rules="fournier")) == [0, 26]
    assert "the closer does not lay off" in refusal(rule, *hands).english


def test_layoffs_still_to_be_made_are_found_too():
    assert points(rule(f"{CLOSER} 6e", f"{FIVE} 12e")) == [1, 32]


def test_a_player_may_have_laid_off_the_whole_hand():
    hands = "2e 3e 4e 5e 6e 7e 8e 9e 10e 12o 12c 12b 12e 1c", None
    told = [laid(card, "Luis") for card in ("2e", "6e", "7e", "8e", "9e", "10e", "12e")]
    ruling = rule(*hands, laid_off=told)
    assert points(ruling) == [1, 0]
    assert [len(player["layoffs"]) for player in ruling["players"]] == [0, 7]
    assert points(rule(*hands)) == [1, 0]
    assert refusal(rule, *hands, None).code == "wrong_count"


def test_a_whole_hand_laid_off_onto_two_players_is_worked_out():
    ruling = rule(f"{CLOSER} 6e 7e 8e 9e", "1b 2b 3b 4b 5b 6b 2o 4c 7o 10c", None)
    assert points(ruling) == [1, 23, 0]
