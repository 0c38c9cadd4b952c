"""Typed points, on a connection that comes and goes."""

from playwright.sync_api import expect

from tests.browser.harness import PHONE


def field(table, player):
    return table.page.get_by_label(f"Points for {player}", exact=True)


def test_a_correction_made_while_offline_is_shown_as_unsent_and_then_arrives(screen):
    table = screen(viewport=PHONE)
    table.sit(["Ana", "Luis"])
    table.type_points(Ana=1, Luis=3)
    expect(table.ruling).to_be_visible()
    table.page.route("**/points", lambda route: route.abort())
    table.type_points(Luis=13)
    expect(table.hand("Luis")).to_contain_text("Not sent yet")
    table.button("Record").click(force=True)
    expect(table.page.get_by_role("alert")).to_contain_text("nothing was recorded")
    table.page.unroute("**/points")
    expect(table.bar).not_to_contain_text("Not sent yet")
    table.record()
    table.totals(1, 13)


def test_a_lost_answer_to_record_finds_that_the_round_is_in(table):
    def lose_the_answer(route):
        route.fetch()
        route.abort()

    table.sit(["Ana", "Luis"])
    table.type_points(Ana=1, Luis=3)
    table.page.route("**/record", lose_the_answer, times=1)
    table.record()
    expect(table.dialog).to_contain_text("already recorded")
    table.totals(1, 3)


def test_the_field_adds_and_follows_another_screen_even_with_the_focus(table):
    table.sit(["Ana", "Luis"])
    table.type_points(Ana=-10, Luis=12)
    table.tap("Add another number, for Luis")
    with table.page.expect_response(lambda sent: '"points":24' in (sent.request.post_data or "")):
        table.page.keyboard.type("9+2+1")
    table.scores(Luis=24)
    draft = table.page.locator(".round").get_attribute("data-draft")
    table.page.request.post(f"/ui/drafts/{draft}/points", data={"player": "Luis", "points": 20})
    expect(field(table, "Luis")).to_have_value("20")


def test_a_typing_line_has_one_button_and_the_signs_come_with_the_focus(screen):
    table = screen(viewport=PHONE)
    table.sit(["Ana", "Luis"])
    table.tap("Type the points")
    expect(table.hand("Luis").get_by_role("button")).to_have_count(1)
    table.tap("Plus or minus, for Ana")
    table.page.keyboard.type("10\n12+9\n")
    expect(field(table, "Luis")).to_have_value("21")
    table.record()
    table.totals(-10, 21)


def test_an_open_edit_follows_a_rename(table):
    table.sit(["Ana", "Lius"], earlier=[(1, 12)])
    table.edit(1)
    table.type_points(Lius=13)
    expect(table.page.locator(".consequences")).to_contain_text("13")
    version = table.page.request.get(f"/ui/games/{table.id}").json()["game"]["version"]
    assert table.page.request.post(
        f"/ui/games/{table.id}/rename", data={"version": version, "name": "Lius", "to": "Luis"}
    ).ok
    expect(field(table, "Luis")).to_have_value("13")
    table.type_points(Luis=14)
    expect(table.page.locator(".consequences")).to_contain_text("14")
    table.tap("Save the edit")
    table.totals(1, 14)
