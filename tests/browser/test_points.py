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
