"""The English for each code. A card game brings its own. `writer` fills in the facts in braces."""

from scorer.games import GAMES
from scorer.messages import MESSAGES, Sentence
from vision import errors as vision
from web.wording.sentences import photos, play, server, tally

_COMMON = {
    **MESSAGES,
    **vision.MESSAGES,
    **tally.SENTENCES,
    **play.SENTENCES,
    **photos.SENTENCES,
    **server.SENTENCES,
}


def sentence_for(code: str) -> Sentence:
    for table in (_COMMON, *(game.sentences for game in GAMES.values())):
        if code in table:
            return table[code]
    raise KeyError(code)
