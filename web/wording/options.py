"""What each house-rule option and preset is called, and what it means."""

from typing import NamedTuple

from scorer.messages import N_


class Option(NamedTuple):
    section: str
    label: str
    help: str


_CARDS, _VALUES, _MELDS = N_("The cards"), N_("Loose cards"), N_("Melds")
_CLOSING, _LAYOFFS, _END = N_("Closing"), N_("Lay-offs"), N_("The end")

OPTIONS = {
    "deck": Option(_CARDS, N_("Deck"), N_("The 40-card deck has no 8s or 9s, so the jack follows the 7.")),
    "jokers": Option(_CARDS, N_("Jokers in each pack"), N_("A joker stands for any one card.")),
    "wild_ace": Option(_CARDS, N_("The ace of coins is wild"), N_("It may still be played as itself.")),
    "sota_value": Option(_VALUES, N_("A loose jack costs"), N_("The sota, printed 10.")),
    "caballo_value": Option(_VALUES, N_("A loose knight costs"), N_("The caballo, printed 11.")),
    "rey_value": Option(_VALUES, N_("A loose king costs"), N_("The rey, printed 12.")),
    "loose_wild": Option(
        _VALUES, N_("A loose wild costs"), N_("For a wild that is neither melded nor laid off.")
    ),
    "min_naturals": Option(
        _MELDS, N_("Natural cards that a meld needs"), N_("The fewest cards in a meld that are not wild.")
    ),
    "max_wilds": Option(_MELDS, N_("Most wilds in a meld"), N_("Wilds that are laid off count too.")),
    "close_with": Option(
        _CLOSING, N_("The closer may keep"), N_("How many cards may stay loose on closing.")
    ),
    "close_limit": Option(
        _CLOSING, N_("Most points to close with"), N_("The most that the closer’s loose cards may be worth.")
    ),
    "all_melded_score": Option(
        _CLOSING, N_("Closing with all seven scores"), N_("Only the closer earns this bonus.")
    ),
    "chinchon_wins": Option(
        _CLOSING,
        N_("A chinchón wins the game"),
        N_("A run of seven with no wild. Otherwise it scores as any seven melded cards."),
    ),
    "wild_chinchon_one": Option(
        _CLOSING,
        N_("A run of seven with one wild scores"),
        N_("When off, it scores as any seven melded cards."),
    ),
    "wild_chinchon_more": Option(
        _CLOSING,
        N_("A run of seven with more wilds scores"),
        N_("When off, it scores as any seven melded cards."),
    ),
    "wild_chinchon_stops_melds": Option(
        _CLOSING,
        N_("A run of seven with wilds stops all melding"),
        N_("Where it has its own score, the others count all seven of their cards."),
    ),
    "wrong_close_penalty": Option(
        _CLOSING, N_("Penalty for a wrong close"), N_("When off, nothing is scored and play goes on.")
    ),
    "no_closing_over_limit": Option(
        _CLOSING,
        N_("No closing over the limit"),
        N_("Nobody may close with loose cards that take them over the limit."),
    ),
    "layoffs_when_all_melded": Option(
        _LAYOFFS,
        N_("Lay-offs when the closer melds all seven"),
        N_("The others still lay down their own melds."),
    ),
    "go_round_again": Option(
        _LAYOFFS,
        N_("Go round again"),
        N_("Once everyone has laid down, play goes round until nobody can lay off."),
    ),
    "closer_lays_off": Option(_LAYOFFS, N_("The closer lays off"), N_("Only when play goes round again.")),
    "wild_layoffs": Option(
        _LAYOFFS, N_("A wild may be laid off"), N_("Otherwise it is melded or stays loose.")
    ),
    "over_at": Option(_END, N_("Over the limit at"), N_("With 101, a total of 100 is still in.")),
    "when_over": Option(
        _END, N_("When someone goes over"), N_("The lowest total wins, or else the last one left.")
    ),
    "reentries": Option(
        _END, N_("Re-entries each"), N_("A player who would be out comes back at the highest total still in.")
    ),
    "wins_at": Option(_END, N_("A low total wins at"), N_("Reaching this total, or less, wins the game.")),
    "dollar_copies_chaching": Option(
        _VALUES,
        N_("A $ may copy a CHA-CHING card"),
        N_("As a penalty, a $ then costs 50 in a hand with a CHA-CHING card."),
    ),
}

CHOICES = {
    ("deck", 48): N_("48 cards"),
    ("deck", 40): N_("40 cards"),
    ("close_with", "one_card"): N_("one loose card"),
    ("close_with", "sum"): N_("any loose cards within the limit"),
    ("layoffs_when_all_melded", "none"): N_("none"),
    ("layoffs_when_all_melded", "not_onto_closer"): N_("not onto the closer"),
    ("layoffs_when_all_melded", "all"): N_("all allowed"),
    ("when_over", "game_ends"): N_("the game ends"),
    ("when_over", "player_out"): N_("that player is out"),
}

PRESETS = {
    "classic": (
        N_("Classic"),
        N_("48 cards and 2 jokers. Close with one card up to 3. The game ends at 101."),
    ),
    "forty": (
        N_("Forty cards"),
        N_("40 cards, ace of coins wild. Close with one card up to 3. The game ends at 100."),
    ),
    "fournier": (
        N_("Fournier"),
        N_("40 cards, no wilds. Close with up to 5 points. Out at 101, with one re-entry."),
    ),
    "ludoteka": (
        N_("Ludoteka"),
        N_("48 cards and 2 jokers. Close with one card up to 4. Out at 101, with one re-entry."),
    ),
    "argentina": (
        N_("Argentina"),
        N_("48 cards and 2 jokers, one to a meld. Close with up to 5 points. Out at 101."),
    ),
}
