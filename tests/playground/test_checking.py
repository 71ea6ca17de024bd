"""Check my work and Practise, as a student meets them."""

from playwright.sync_api import expect

import tracer
from tracer.classroom import handins

PHONE = {"viewport": {"width": 390, "height": 780}, "has_touch": True, "is_mobile": True}


def cell(page, id):
    return page.locator(f'.cell[data-id="{id}"]')


def enter(page, *answers):
    for answer in answers:
        page.keyboard.type(answer)
        page.keyboard.press("Enter")


def test_tables_are_filled_in_by_keyboard_marked_at_once_and_kept(visit):
    page = visit("#screen=checking")
    first, slip, unread = (
        cell(page, f"distance/round=1/point={point}/center={center}")
        for point, center in (("P3", 1), ("P4", 1), ("P4", 2))
    )
    expect(first.locator("input")).to_be_focused()
    enter(page, "√10", "2.24", "b", "64", "nine-ish")
    expect(first).to_have_attribute("data-status", "correct")
    expect(unread).to_contain_text("Not understood")
    expect(page.locator(".said")).to_contain_text("halved, not rooted")
    expect(page.locator(".plots")).to_contain_text("you: 64")
    expect(page.locator(".steps li")).to_have_count(1)

    again = page.context.new_page()
    again.goto(page.url)
    expect(cell(again, unread.get_attribute("data-id")).locator("input")).to_have_value("nine-ish")
    again.close()

    slip.locator("input").press("?")
    expect(page.locator(".said")).to_contain_text("= ?")
    unread.locator("input").fill("")
    enter(page, "9.22", "b", "13.45", "11.31", "b", "12.21", "10.3", "b")
    expect(page.locator("h1")).to_contain_text("move each centre")
    page.click("#hand-in")
    expect(page.locator(".verdict")).to_contain_text("You wrote 64; it should be 11.31")
    page.click("#beside")
    expect(page.locator(".plots > svg")).to_have_count(2)


def test_typed_work_a_sheet_and_a_fresh_exercise_on_a_phone_in_chinese(visit):
    page = visit("#screen=checking&lang=zh", **PHONE)
    page.tap(".segments [value=type]")
    page.fill("#typed", "第一轮：新的聚类中心为(0,0)，(6.2,5.9)")
    expect(page.locator(".verdict")).to_contain_text("(6.2, 5.6)")

    page.tap(".segments [value=upload]")
    assert set(page.locator("#sheet").get_attribute("accept").split(",")) == set(handins.SUFFIXES)
    key = tracer.example("dbscan-ten").render_sheet("csv", filled=True)
    page.set_input_files("#sheet", {"name": "<b>.csv", "mimeType": "text/csv", "buffer": key})
    expect(page.locator("h1")).to_contain_text("得分：100")
    page.tap(".verdict button")
    expect(page.locator(".task")).to_contain_text("DBSCAN")

    page.get_by_role("button", name="练习").tap()
    page.select_option("#algorithm", "agnes")
    expect(page.locator(".task")).to_contain_text("AGNES")
    page.tap("#skip")
    expect(page.locator("h1")).to_contain_text("第 1 步")
    shared = page.url
    page.reload()
    expect(page.locator("h1")).to_contain_text("第 1 步")
    page.tap("#another")
    expect(page.locator(".steps li")).to_have_count(1)
    assert page.url != shared
    assert page.evaluate("document.documentElement.scrollWidth") <= 390


MOUNT = """async () => {
    const { mountMarking } = await import("./work/marking.js");
    const { default: { problem } } = await import("./opening.js");
    const store = { load: () => window.kept, save(text) { window.kept = text; } };
    const onMarks = ({ score, causes }) => {
      document.title = `${score < 100} ${Object.keys(causes).length}`;
    };
    const [root, { signal }] = [document.querySelector(".screen"), new AbortController()];
    await mountMarking({ root, problem, signal, store, onMarks, help: false, once: true });
}"""


def test_homework_is_kept_in_a_given_store_handed_in_once_and_reported(visit):
    page = visit("#screen=checking")
    page.on("dialog", lambda dialog: dialog.accept())
    expect(page.locator("#hint")).to_be_visible()
    page.evaluate(MOUNT)
    slip = cell(page, "distance/round=1/point=P4/center=1")
    slip.locator("input").fill("64")
    expect(page.locator("#hint")).to_have_count(0)
    page.click("#hand-in")
    expect(page).to_have_title("true 1")
    page.evaluate(MOUNT)
    expect(page.locator(".verdict")).to_contain_text("You wrote 64")
    expect(page.locator("#resume")).to_have_count(0)
