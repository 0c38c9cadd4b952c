"""A table shown after people laid off: what lies as a legal meld is safe, whoever laid it.

Under the classic rules Ana closes, and the table lies so:

    Ana    2b 3b 4b 5b    10o 10c 10e    1c         eight cards
    Luis   4o 5o 6o 7o    8o 12c 11e                seven
    Eva    1e 3c 6e 9c 12b 12e                      six

1. `splits` lists what each seat may have received. Ana has one card too many: the 5b or the 2b. Luis may
   have received nothing, or the 7o or the 4o.
2. `histories` finds givers, so that everyone began with seven cards. Either Eva laid Ana's extra card, or
   Luis did and Eva laid one on his run.
3. If the 7o is Luis's own, he would have melded the 8o with it. The 8o lies apart, so the history to believe
   (`belief`) is that Eva laid the 7o, and Luis scores 28. Nothing proves whether he laid the 5b or the 2b,
   which is marked as assumed, and changes nobody's points.
4. `playing` makes that history a `Deal` whose lay-offs are on the table already, and the usual search plays
   whatever can still be melded or laid off.

Had the cards been typed, with no `lying`, Luis would score 20 in one history and 28 in the other. Only then,
when histories differ in points, is the table asked who laid a card (`questions`).
"""
