import json

import pytest

from tests.scorer.helpers import CLOSER, JUNK, round_of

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


def test_a_missing_file(refusal):
    assert "nowhere.json" in refusal("score nowhere.json")
