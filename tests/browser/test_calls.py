"""The score called aloud."""

from playwright.sync_api import expect

#: A device whose only voice of its own is put in by the test, and which has no wake lock, as on plain http.
SPEAKER = """
    delete Navigator.prototype.wakeLock;
    window.said = [];
    window.voices = [{ lang: "en-GB", localService: false }];
    window.SpeechSynthesisUtterance = function (text) { this.text = text; };
    speechSynthesis.getVoices = () => voices;
    speechSynthesis.speak = ({ text, voice, onerror }) => window.untapped ? onerror({ error: "not-allowed" })
        : text && said.push(voice.localService ? text : "SENT AWAY");
"""


def heard(table):
    table.page.wait_for_function("() => said.length")
    return table.page.evaluate("said.splice(0)")


def record(table, key, **played):
    answer = table.page.request.post(f"/api/games/{table.id}/rounds", data={"key": key, **played})
    assert answer.ok, answer.text()
    return answer.json()


def test_the_tv_stays_lit_and_calls_each_new_round_with_a_voice_of_its_own(table):
    table.page.add_init_script(SPEAKER)
    table.sit(["Ana", "Luis"], earlier=[(0, 50)])
    table.page.goto(f"/games/{table.id}/tv")
    table.tap("Call the score aloud")
    expect(table.page.get_by_role("alert")).to_contain_text("no voice of its own")
    expect(table.page.locator("video.awake")).to_have_js_property("paused", False)

    table.page.evaluate("voices.push({ lang: 'en-US', localService: true })")
    table.tap("Call the score aloud")
    assert heard(table) == ["Each round will be called aloud."]
    players = [{"name": "Ana", "cards": "7o 7c 7b 3e 4e 5e 6e"}, {"name": "Luis", "points": 42}]
    game = record(table, "closed", closer="Ana", players=players)
    assert heard(table) == [
        "Round 2.",
        "Ana closes with all seven cards melded, and scores minus 10.",
        "Ana: minus 10, total minus 10.",
        "Luis: 42, total 92.",
        "Luis is 9 points from the limit.",
        f"{game['dealer']} deals.",
    ]

    version = table.page.request.get(f"/ui/games/{table.id}").json()["game"]["version"]
    assert table.page.request.post(f"/ui/games/{table.id}/undo", data={"version": version}).ok
    table.totals(0, 50)
    game = record(table, "nobody", declared="stock_out", points={"Ana": 7, "Luis": 9})
    assert heard(table) == [
        "Round 2.",
        "The stock ran out.",
        "Ana: 7, total 7.",
        "Luis: 9, total 59.",
        f"{game['dealer']} deals.",
    ]

    table.page.evaluate("window.untapped = true")
    record(table, "unheard", points={"Ana": 1, "Luis": 1})
    expect(table.page.get_by_role("alert")).to_contain_text("Tap this screen once")


def test_a_re_entry_and_who_is_out_are_called_in_spanish(screen):
    table = screen(locale="es-ES")
    table.page.add_init_script(SPEAKER + "voices.push({ lang: 'es-ES', localService: true });")
    table.sit(["Ana", "Luis", "Eva"], rules="fournier", earlier=[(10, 60, 20)])
    table.tap("Cantar el tanteo")
    heard(table)
    record(table, "over", closer="Ana", points={"Ana": 1, "Luis": 45, "Eva": 5})
    assert heard(table)[:-1] == [
        "Ronda 2.",
        "Ha cerrado Ana.",
        "Ana: 1, en total 11.",
        "Luis: 45, en total 105.",
        "Eva: 5, en total 25.",
        "Luis se pasa con 105 y se reengancha con 25.",
    ]
    game = record(table, "out", points={"Ana": 1, "Luis": 90, "Eva": 5})
    assert heard(table)[-2:] == ["Luis queda fuera con 115.", f"Reparte {game['dealer']}."]


def test_the_winner_of_a_tie_is_called(table):
    table.page.add_init_script(SPEAKER + "voices.push({ lang: 'en-GB', localService: true });")
    table.sit(["Ana", "Luis"], earlier=[(150, 150)])
    table.tap("Call the score aloud")
    heard(table)
    table.tap("Luis wins")
    assert heard(table) == ["Luis is named the winner of the tie."]


def test_the_voice_has_the_persons_own_accent_however_the_browser_lists_them(screen):
    table = screen(locale="es-MX")
    table.page.add_init_script(SPEAKER)
    table.page.goto("/")
    chosen = """async (listed) => {
        voices = listed.map((voice) => ({ localService: true, voiceURI: voice.lang, ...voice }));
        speechSynthesis.speak = ({ voice }) => said.push(voice.voiceURI);
        (await import("/static/js/lib/sound.js")).speak("Hola");
        return said.pop();
    }"""
    firefox_on_android = [{"lang": lang} for lang in ("eng-USA", "spa-ESP", "spa-MEX", "spa-USA")]
    assert table.page.evaluate(chosen, firefox_on_android) == "spa-MEX"
    safari = [
        {"lang": "es-MX", "voiceURI": "com.apple.eloquence.es-MX.Grandma", "default": True},
        {"lang": "es-ES", "default": True},
        {"lang": "es-MX", "default": True},
    ]
    assert table.page.evaluate(chosen, safari) == "es-MX"
    assert table.page.evaluate(chosen, [{"lang": ""}, {"lang": "es_US"}, {"lang": "es_ES"}]) == "es_ES"


def test_after_a_tap_webkit_is_kept_awake_by_a_video_with_sound(table):
    table.page.add_init_script(
        SPEAKER + "Object.defineProperty(navigator, 'vendor', { value: 'Apple Computer, Inc.' });"
    )
    table.sit(["Ana", "Luis"])
    video = table.page.locator("video.awake")
    expect(video).to_have_js_property("muted", True)
    table.page.get_by_role("heading").first.click()
    for name in ("muted", "loop", "paused"):
        expect(video).to_have_js_property(name, False)
    kinds = video.evaluate("video => video.srcObject.getTracks().map(track => track.kind)")
    assert sorted(kinds) == ["audio", "video"]


def test_a_name_is_never_shortened_to_its_ornament(table):
    table.page.goto("/")
    shortened = """async (names) => {
        const { shortName } = await import("/static/js/lib/names.js");
        return [12, 6].map((most) => shortName(names[0], names, most));
    }"""
    for name in ("Maximiliano Hernández 🦁", "🦁 Maximiliano Hernández"):
        assert table.page.evaluate(shortened, [name, "Ana"]) == ["Maximiliano", "Maxim…"]
    assert table.page.evaluate(shortened, ["Maximiliano 🦁", "Maximiliano 🐯"])[1] == "Maxi…🦁"
