import json

import pytest

from datasets.scenes.pictures import table_picture
from scorer.ledger import Ledger
from scorer.ledger.saved_rules import NamedRules
from tests.scorer.helpers import CLOSER, JUNK, round_of
from tests.web.helpers import reading_of

ROUND = round_of("7o 7c 7b 4e 5e 6e 1c", "7e 10e 2o 4c 6b 11o 12c", rules="forty")
LINE = json.dumps(ROUND)
IN_WORDS = json.dumps(round_of("7o 7c 7b 4e 5e 6e 1c", {"name": "José", "points": 32}), ensure_ascii=False)


def scores(result):
    assert result.exit_code == 0, result.stderr
    return [
        [player.get("points") for player in json.loads(line)["players"]]
        for line in result.stdout.splitlines()
    ]


def test_json_output(tanteo):
    ruling = json.loads(tanteo("score --json -", LINE).stdout)
    ana, luis = ruling["players"]
    assert (ruling["outcome"], ana["name"], ana["points"], ana["loose"]) == ("closed", "Ana", 1, ["1c"])
    assert [meld["cards"] for meld in ana["melds"]] == [["4e", "5e", "6e"], ["7o", "7c", "7b"]]
    assert [(layoff["card"], layoff["onto"]) for layoff in luis["layoffs"]] == [("7e", "Ana"), ("10e", "Ana")]
    assert (luis["points"], luis["melds"], luis["loose"]) == (32, [], ["2o", "4c", "6b", "11o", "12c"])


def test_readable_output(tanteo):
    assert tanteo("score -", LINE).stdout.splitlines() == [
        "Ana closes with 1 point.",
        "",
        "Ana: 1",
        "  meld   4e 5e 6e",
        "  meld   7o 7c 7b",
        "  loose  1c  (1)",
        "",
        "Luis: 32",
        "  lay-off 1  7e on Ana’s run of swords (4–10)",
        "  lay-off 2  10e on Ana’s run of swords (4–10)",
        "  loose      2o 4c 6b 11o 12c  (2 + 4 + 6 + 10 + 10 = 32)",
        "",
        "House rule “Deck”: 40 cards. Otherwise Luis would score 42 instead of 32.",
    ]


def test_why_in_spanish(tanteo):
    result = tanteo("score --why --lang es -", json.dumps(round_of(CLOSER, f"{JUNK} 7e")))
    assert "7e  La escalera de espadas de Ana (3–5): en medio falta el 6 de espadas." in result.stdout


def test_a_wrong_close_is_a_ruling(tanteo):
    assert scores(tanteo("score --json -", json.dumps(round_of(f"{JUNK} 7e", CLOSER)))) == [[None, None]]


@pytest.mark.parametrize(
    "content",
    [
        f"{LINE}\n{IN_WORDS}".encode(),
        f"\ufeff\r\n{LINE}\r\n\r\n  \r\n\ufeff{IN_WORDS}\r\n\x1a".encode(),
        f"{json.dumps(ROUND, indent=2)}\r{IN_WORDS}".encode("utf-16"),
        f"{LINE}\n{IN_WORDS}".encode("cp1252"),
        f"[{LINE},\n{IN_WORDS}]".encode(),
    ],
    ids=["plain", "BOMs, CRLF and blank lines", "UTF-16, indented", "Windows-1252", "a list"],
)
def test_files_as_editors_save_them(tanteo, tmp_path, content):
    (tmp_path / "rounds").write_bytes(content)
    result = tanteo("score --json rounds")
    assert scores(result) == [[1, 32], [1, 32]]
    assert json.loads(result.stdout.splitlines()[1])["players"][1]["name"] == "José"


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "There is no round in the file."),
        (f"{LINE}\n\n{LINE.replace('2o', '8o')}", "Line 3: Luis: There is no 8o (8 of coins)"),
        (f"{LINE}\n{LINE[:-1]}", "Line 2: This is not valid JSON"),
        ('{"points": {"Ana": 1, "Luis": 2, "Ana": 3}}', "Line 1: “Ana” is given twice."),
        ('{"points": {"Ana": NaN, "Luis": 2}}', "Ana: “nan” is not a whole number."),
        ("9" * 5000, "at most 15 digits"),
        ("[" * 100_000, "nested too deeply"),
        ('"a round"', "must be a JSON object"),
        ("\x89PNG\r\n\x1a\n\0\0", "The file is not text."),
    ],
    ids=lambda value: value[:20].encode("ascii", "ignore").decode().replace("\0", ""),
)
def test_bad_input_gets_one_line_and_no_scores(refusal, tmp_path, content, message):
    (tmp_path / "rounds").write_bytes(content.encode("latin-1"))
    assert message in refusal("score --json rounds")


def test_the_further_rules(tanteo):
    run, seven = "2e 3e 4e 5e 6e 7e 8e", f"{JUNK} 6e"
    rounds = [
        round_of(run, {"loose": "12o 9e 2b"}, rules={"chinchon_wins": False, "chinchon_score": -25}),
        round_of(CLOSER, seven, rules={"layoffs": False, "max_rounds": 5}),
        round_of(CLOSER, seven, closer=None, declared="stock_out"),
        round_of("25 25 10 1 1 c c c", 30, game="chaching", rules={"over_at": 300}, target=64),
    ]
    assert scores(tanteo("score --json -", json.dumps(rounds))) == [[-25, 21], [1, 45], [1, 45], [64, 0]]
    said = tanteo("score --why -", json.dumps(rounds)).stdout
    assert "Chinchón! Ana has a run of seven, and scores −25." in said
    assert "Ana’s run of swords (3–5): nobody lays off when the stock runs out." in said
    assert "Counting up from the highest card: 25, 50, 60, 61, 62." in said


def test_a_photo_of_the_table(tanteo, refusal, save, tmp_path):
    hands = {
        "Ana": "7e 10e 2o 4c 6b 11o 12c",
        "Luis": "7o 7c 7b 4e 5e 6e 1c",
        "Eva": "1o 3c 5b 10b 11c 12e 2b",
    }
    # They are laid clockwise, and Chinchón goes the other way.
    save("table.jpg", table_picture([hands["Ana"], hands["Eva"], hands["Luis"]]))
    Ledger(tmp_path / "data").saved_rules.save(
        NamedRules.read("Abuela", None, {"preset": "forty", "rey_value": 12})
    )

    ruling = json.loads(tanteo("score table.jpg --players Ana,Luis,Eva --rules abuela --json").stdout)
    assert {hand["name"]: " ".join(hand["cards"]) for hand in ruling["read"]["hands"]} == hands
    assert (ruling["closer"], [player["points"] for player in ruling["players"]]) == ("Luis", [34, 1, 42])
    said = tanteo("score table.jpg --players 'Ana, Luis, Eva' --closer eva").stdout
    assert said.startswith(f"Ana: {hands['Ana']}\nLuis: ")
    assert "Eva cannot close with these cards." in said

    assert "hands in the photo is 3" in refusal("score table.jpg --players Ana,Luis")
    assert "--players" in refusal("score table.jpg")
    assert "Pepe" in refusal("score table.jpg --players Ana,Luis,Eva --closer Pepe")
    assert "target" in refusal("score table.jpg --players Ana,Luis,Eva --game chaching")
    assert "tanteo.db" in refusal("score data/tanteo.db --players Ana,Luis")


def test_a_photo_of_cha_ching_says_what_is_unsure(tanteo, monkeypatch):
    reading = reading_of("25 25 10 1 1 c c c", "50 $ CC 1?10 1 1 c c", loose="10 5", advice=("glare",))
    monkeypatch.setattr("tanteo._table.read_with", lambda *_arguments, **_options: reading)
    said = tanteo("score - --players Ana,Luis --game chaching --target 62", b"").stdout
    assert said.splitlines()[2:4] == ["In no hand: 10 5", "Check the 1 of Luis. It may be 10."]
    assert ("glare" in said, "Luis: 153" in said) == (True, True)


def test_a_photo_that_leaves_a_lay_off_open_is_answered_with_a_flag(tanteo, refusal, monkeypatch, tmp_path):
    ana, luis, eva = "2b 3b 4b 5b 10o 10c 10e 1c", "4o 5o 6o 7o 8o 12c 11e", "1e 3c 6e 9c 12b 12e"
    monkeypatch.setattr("tanteo._table.read_with", lambda *_, **_options: reading_of(ana, eva, luis))
    (tmp_path / "table.webp").touch()
    command = "score table.webp --players Ana,Luis,Eva --json"
    assert "--laid-off 7o=NAME" in refusal(command)
    assert scores(tanteo(f"{command} --laid-off 7o=eva")) == [[1, 28, 39]]
    # An answer that is not needed is still taken.
    assert scores(tanteo(f"{command} --laid-off 5b=eva")) == [[1, 20, 39]]
    answers = "--laid-off 7o=Eva --laid-off 8o=Luis --laid-off '5 of clubs=Luis'"
    assert scores(tanteo(f"{command} {answers}")) == [[1, 28, 39]]
    assert "no question about 9o" in refusal(f"{command} --laid-off 5b=Eva --laid-off 9o=Luis")
    assert "CARD=NAME" in refusal(f"{command} --laid-off 5b")
    assert "--players" in refusal("score table.webp")


def test_a_missing_file(refusal):
    assert "nowhere.json" in refusal("score nowhere.json")
