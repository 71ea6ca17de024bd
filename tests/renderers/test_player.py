"""The player in a real browser. Every test also fails on a console error or a request."""

import nbformat
import pytest
from nbclient import NotebookClient
from playwright.sync_api import expect

import tracer
from tracer import catalog
from tracer.api.presentation import save
from tracer.marking.reading.figures import figures
from tracer.views.asking.accepting import spans


@pytest.fixture
def visit(browser):
    context, faults = browser.new_context(has_touch=True), []

    def open_page(path, fragment=""):
        page = context.new_page()
        page.on("console", lambda m: m.type in ("error", "warning") and faults.append(m.text))
        page.on("pageerror", faults.append)
        own = (path.as_uri(), "data:")
        page.on("request", lambda r: r.url.startswith(own) or faults.append(r.url))
        page.goto(path.as_uri() + fragment)
        return page

    yield open_page
    context.close()
    assert faults == []


@pytest.fixture(scope="module")
def six(tmp_path_factory):
    tracer.example("p1-p6").save(path := tmp_path_factory.mktemp("player") / "six.html")
    return path


def test_every_page_of_every_algorithm_is_drawn(visit, tmp_path):
    traces = [tracer.run(catalog.algorithm(n).example, detail="round") for n in catalog.names()]
    save(traces, [tmp_path / "all.html"])
    seen = visit(tmp_path / "all.html").evaluate(
        "pages.map((_, i) => (draw(pages[(state.index = i) - 1]), "
        "[$('narration').textContent, $('plots').children.length, $('tables').children.length]))"
    )
    assert seen == [[p.narration, len(p.plots), len(p.tables)] for t in traces for p in t.pages]


def test_keys_a_clicker_the_slider_and_links_move_through_the_steps(visit, six):
    page = visit(six, "#step=3")
    expect(page.locator("#narration")).to_contain_text("P3 is nearest to P2")
    expect(page.locator("#code [aria-current]")).to_contain_text("nearest centre")
    for key, step in [("ArrowRight", 4), ("PageDown", 5), ("PageUp", 4), ("Home", 1)]:
        page.keyboard.press(key)
        expect(page).to_have_url(f"{six.as_uri()}#step={step}")
    page.locator("#slider").fill("12")
    expect(page.locator("#heading")).to_contain_text("Round 2")
    assert page.locator("#rounds span").all_inner_texts() == ["1", "2", "3"]
    page.keyboard.press("f")
    expect(page.locator(":fullscreen")).to_have_count(1)


def test_it_plays_at_the_chosen_speed_and_pauses(visit, six):
    page = visit(six)
    page.clock.install()
    page.select_option("#speed", "2")
    page.click("#play")
    page.clock.run_for(int(500 * page.evaluate("pages[0].seconds")) + 50)
    page.click("#play")
    paused = page.url
    assert not paused.endswith("step=1")
    page.clock.run_for(30_000)
    assert page.url == paused


def test_a_cell_shows_its_working_on_hover_tap_and_focus(visit, six):
    page = visit(six, "#step=4")
    for act, text, working in [
        ("tap", "3.16", "√10"),
        ("focus", "2.24", "√5"),
        ("hover", "9.22", "√85"),
    ]:
        getattr(page.locator("td", has_text=text), act)()
        expect(page.locator("#tip")).to_contain_text(working)


def test_space_plays_after_a_click_on_another_button(visit, six):
    page = visit(six)
    page.click("#forward")
    page.keyboard.press("Space")
    expect(page.locator("#play")).to_have_text("Pause")


def test_space_and_f_work_after_a_speed_is_chosen(visit, six):
    page = visit(six)
    page.focus("#speed")
    page.select_option("#speed", "2")
    page.keyboard.press("Space")
    expect(page.locator("#play")).to_have_text("Pause")
    page.keyboard.press("f")
    expect(page.locator(":fullscreen")).to_have_count(1)


def test_no_working_is_cut_off_on_a_projector(visit, tmp_path):
    save([tracer.example(name) for name in ("score-seven", "fcm-seven")], [tmp_path / "a.html"])
    page = visit(tmp_path / "a.html")
    page.set_viewport_size({"width": 1280, "height": 720})
    cut = "[$('band'), ...$('tables').children].map((box) => box.scrollHeight - box.clientHeight)"
    hidden = page.evaluate(f"pages.map((_, i) => (state.index = i, draw(null), {cut}))")
    assert max(band for band, *_ in hidden) <= 1
    assert max(max(boxes) for boxes in hidden[:30]) <= 1


@pytest.mark.parametrize(("width", "height"), [(360, 700), (667, 375)])
def test_it_fits_a_phone(width, height, visit, six):
    page = visit(six, "#step=12")
    page.set_viewport_size({"width": width, "height": height})
    assert page.evaluate("document.documentElement.scrollWidth") <= width
    expect(page.locator("#forward")).to_be_in_viewport()
    expect(page.locator("#plots")).to_be_in_viewport(ratio=1)


def test_names_stay_text(visit, tmp_path):
    names = ["</script><b>", "<script>", "$x_1$", "{{ 7*7 }}"]
    trace = tracer.kmeans({name: (i, i * i) for i, name in enumerate(names)}, k=2, title=names[0])
    trace.save(tmp_path / "a.html")
    page = visit(tmp_path / "a.html")
    assert page.locator("tbody th").all_inner_texts() == names
    assert page.title() == names[0]


def test_files_are_small_enough_to_mail(six, tmp_path):
    tracer.dbscan("moons", eps=0.2, min_pts=5, detail="step").save(tmp_path / "moons.html")
    assert six.stat().st_size < 500_000
    assert (tmp_path / "moons.html").stat().st_size < 3_000_000


def test_two_traces_in_a_notebook_play_apart(visit, tmp_path):
    sources = ["import tracer\ntracer.example('p1-p6')", "tracer.example('dbscan-ten')"]
    notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(s) for s in sources])
    NotebookClient(notebook, timeout=120).execute()
    shown = "".join(cell.outputs[-1].data["text/html"] for cell in notebook.cells)
    (tmp_path / "a.html").write_text(f'<meta charset="utf-8">{shown}', "utf-8")
    page = visit(tmp_path / "a.html")
    first, second = (page.locator("iframe").nth(i).content_frame for i in range(2))
    second.locator("#forward").click()
    expect(second.locator("#link")).to_contain_text("2 /")
    expect(first.locator("#link")).to_contain_text("1 /")


def practising(visit, folder, example, id):
    """The player in practice, on the page that asks for the cell with that id."""
    (trace := tracer.example(example)).save(folder / "a.html")
    asks = [any(id in question.asks for question in page.questions) for page in trace.pages]
    return visit(folder / "a.html", f"#step={asks.index(True) + 1}&practice")


def answer(page, *values):
    for value in values:
        page.keyboard.type(value)
        page.keyboard.press("Enter")


def test_practice_hides_the_next_values_and_asks_for_them(visit, six):
    page = visit(six, "#step=3")
    page.click("#practice")
    assert "3.16" not in page.inner_text("body")
    answer(page, "√(9+1)", "2.4", "b")
    expect(page.locator("#verdict")).to_have_text("Not right yet: 1.")
    page.fill("[data-verdict=wrong] input", "two")
    page.keyboard.press("Enter")
    expect(page.locator("[data-verdict=wrong]")).to_have_count(0)
    page.fill("[data-verdict=unreadable] input", "2,2")
    page.keyboard.press("Enter")
    expect(page.locator("#narration")).to_contain_text("Right! P3 is nearest")


def test_arrows_and_a_reload_neither_lose_answers_nor_show_them(visit, six):
    page = visit(six, "#step=3&practice")
    answer(page, "3.16")
    for key in ("ArrowLeft", "ArrowRight", "PageDown", "PageUp", "PageDown"):
        page.keyboard.press(key)
    page.reload()
    assert page.url.endswith("#step=3&practice")
    expect(page.locator(".field input").first).to_have_value("3.16")
    assert "2.24" not in page.inner_text("body")


def test_end_and_the_slider_stop_at_the_first_open_question(visit, six):
    page = visit(six, "#step=1&practice")
    first = page.evaluate("pages.findIndex((page) => page.questions.length) + 1")
    for leap in (lambda: page.keyboard.press("End"), lambda: page.locator("#slider").fill("12")):
        leap()
        expect(page.locator("#verdict")).to_contain_text("Answer first")
        expect(page.locator("#slider")).to_have_value(str(first))
    expect(page.locator("#rounds span").first).to_be_hidden()
    page.click("#practice")
    page.keyboard.press("End")
    expect(page.locator("#heading")).to_have_text("Result")


def test_squares_will_do_where_all_are_squared_and_only_compared(visit, six):
    page = visit(six, "#step=3&practice")
    answer(page, "10", "2.24", "b")
    expect(page.locator("#verdict")).to_have_text("Squared, with the root still to take: 1.")
    page.locator(".field input").nth(1).fill("5")
    page.click("#check")
    expect(page.locator("#narration")).to_contain_text("Right, as squares")


def test_a_square_in_a_distance_matrix_is_named_and_not_accepted(visit, tmp_path):
    page = practising(visit, tmp_path, "dbscan-ten", "distance/point=B/other=A")
    answer(page, "2")
    expect(page.locator("#verdict")).to_contain_text("root still to take")


def test_a_pair_is_picked_from_the_matrix_and_then_its_height_is_asked(visit, tmp_path):
    page = practising(visit, tmp_path, "supermarkets", "merge/step=1")
    expect(page.locator("#tables")).to_contain_text("9.22")
    for name in "ED":
        page.get_by_role("checkbox", name=name).check()
    page.click("#check")
    expect(page.locator("#narration")).to_have_text("Right! At what distance do they merge?")


def test_a_set_is_picked_by_its_letters(visit, tmp_path):
    page = practising(visit, tmp_path, "dbscan-ten", "neighbors/point=B")
    answer(page, "dcba", "4", "y")
    expect(page.locator("#narration")).to_contain_text("Right!")


@pytest.mark.parametrize(("typed", "wrong"), [("1.66", 0), ("1.65", 1), ("1.6", 1)])
def test_practice_forgives_going_on_from_a_rounded_centre(typed, wrong, visit, tmp_path):
    page = practising(visit, tmp_path, "p1-p6", "distance/round=3/point=P1/center=1")
    answer(page, typed, "12.27", "a")
    expect(page.locator("[data-verdict=wrong]")).to_have_count(wrong)
    assert ("rounding" in page.inner_text("#narration")) is not bool(wrong)


def test_on_a_phone_the_question_and_the_verdict_are_in_sight(visit, tmp_path):
    page = practising(visit, tmp_path, "p1-p6", "distance/round=3/point=P6/center=1")
    page.set_viewport_size({"width": 360, "height": 640})
    answer(page, "1", "1", "a")
    for part in ("#narration", "#verdict", ".field >> nth=0", ".field >> nth=-1"):
        expect(page.locator(part)).to_be_in_viewport(ratio=0.95)


# The true value; what is right; what is wrong; and what is no number.
TYPED = [
    (10**0.5, "3.16|3,16|3.2|3.1623|３．１６|√10|√(9+1)|根号10|√10≈3.16", "3|3.1|10", "√"),
    (10**0.5, "3.162|316%|0.32e1|√10.0", "3.20|3.160|3.1620|16/5|320%|3.0", "3.1.6"),
    (3.04, "3.0|3.04|3.040|76/25", "3|3.00|6/2", "x"),
    (9.7, "10|9.7|9.70", "10.0|9", "9..7"),
    (0.04, "0.0|.04|4e-2|4%", "0|0.00|0.1", "%"),
    (3, "3|3.0|3.000|√9|6/2", "3.01|2.9", "three"),
    (8**0.5, "2√2|2*sqrt(2)|sqrt(2²+4)|8^0.5|2.83|√8.0", "2√3|2.84", "2 2|alert(1)"),
    (5 / 3, "5/3|1 2/3|1.667|√2.78|(2+3)÷3", "1.68|2", "5/0|(5/3"),
    (-0.125, "-1/8|−0.13|-0.12|-12.5%|-1.25e-1|-2^-3", "0.125|0", "-+"),
    (47.3, "47|47.3|47.30", "47.4|50", "47,3,1"),
]


def test_the_script_and_the_marker_agree_on_typed_numbers(visit, six):
    page = visit(six)
    for true, *kinds in TYPED:
        ask = {"numbers": 1, "exact": [spans(true, None)], "rounded": [spans(true, None)]}
        for verdict, texts in zip(("right", "wrong", "unreadable"), kinds, strict=True):
            for text in texts.split("|"):
                agreed = [figure.agrees(true) for figure in figures(text)]
                marked = "right" if any(agreed) else "wrong" if agreed else "unreadable"
                played = page.evaluate("([ask, text]) => verdictOn(ask, [text])", [ask, text])
                assert (text, marked, played) == (text, verdict, verdict)


def test_students_are_shown_no_flags():
    trace = tracer.run("height-weight")
    assert any("--deviation" in page.note for page in trace.pages)
    assert b"--deviation" not in trace.render("html")
