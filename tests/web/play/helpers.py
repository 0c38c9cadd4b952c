"""People at a table who use `web.play` as a library: no app, no request and no words."""

import pytest

from scorer.errors import ScorerError
from web.play import games, recording
from web.play.photos.placing import add_photo
from web.play.round import edits
from web.play.round.cautions import cautions, next_question
from web.play.round.turns import awaited


def code_of(call, *arguments, **options):
    """The code of the error that a call raises."""
    with pytest.raises(ScorerError) as caught:
        call(*arguments, **options)
    return caught.value.code


class Players:
    """Starts a game, or with `id` sits down to one. Works on its next round, unless given another."""

    def __init__(self, play, players=("Ana", "Luis"), game="chinchon", id=None, **more):
        self.play = play
        self.id = id or play.new_game({"game": game, "players": list(players), **more})[0].id

    @property
    def game(self):
        return self.play.game(self.id)

    @property
    def round(self):
        return self.play.drafts.next_round(self.game)

    @property
    def verdict(self):
        return self.play.verdict(self.round)

    @property
    def held(self):
        """Each player's cards in the round, as they would be typed."""
        draft = self.round.draft
        return {name: " ".join(map(draft.name_of, hand.cards)) for name, hand in draft.hands.items()}

    @property
    def points(self):
        """What the round would score."""
        return {result.name: result.points for result in self.verdict.results}

    @property
    def cautions(self):
        return [caution.code for caution in cautions(self.round, self.verdict)]

    @property
    def question(self):
        return next_question(self.round, self.verdict)

    @property
    def missing(self):
        return awaited(self.round, self.verdict)

    @property
    def doubtful(self):
        verdict = self.verdict
        return [verdict.settled[card_id].card for card_id in verdict.doubts.cards]

    @property
    def typed(self):
        """The round's number, and the points in its form."""
        return self.round.number, [hand.points for hand in self.round.draft.hands.values()]

    @property
    def totals(self):
        return {player.name: player.total for player in self.game.tally.players}

    def card_id(self, name):
        draft = self.round.draft
        return next(card.id for card in [*draft.held_cards(), *draft.spare] if draft.name_of(card) == name)

    def do(self, edit, *arguments, current=None, **options):
        """Store `edit(round, *arguments)`, such as `decisions.set_closer`, and give the round."""
        with self.play.drafts.changing((current or self.round).draft.id) as changed:
            edit(changed, *arguments, **options)
        return changed

    def deal(self, **hands):
        return [self.do(edits.set_cards, name, cards) for name, cards in hands.items()][-1]

    def mend(self, card, to):
        return self.do(edits.change_card, self.card_id(card), to)

    def photo(self, data, player=None):
        return add_photo(self.play, self.round.draft.id, lambda: data, player)

    def record(self, current=None):
        current = current or self.round
        return recording.record(self.play, current.draft.id, current.number, current.version, str)

    def score(self, **typed):
        return self.record(self.do(edits.set_points, typed))

    def act(self, action, **options):
        return games.act(self.play, self.id, action, version=self.game.version, **options)

    def edit(self, number):
        return self.play.drafts.start_edit(self.id, number)
