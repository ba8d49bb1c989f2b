"""Drives the page in headless Chromium. With PARADICE_SCREENSHOTS=DIR it also saves pictures."""
import os
import re
import shutil

import pytest

from known_dice import EFRON, MIWIN, VAN_DEVENTER, as_text, chain_dice
from programs import PARADICE, run, run_json

webdriver = pytest.importorskip("selenium.webdriver")
exceptions = pytest.importorskip("selenium.common.exceptions")
Keys = webdriver.Keys


@pytest.fixture(scope="module")
def browser(tmp_path_factory):
    chromium, driver = shutil.which("chromium"), shutil.which("chromedriver")
    if not chromium or not driver:
        pytest.skip("needs chromium and chromedriver")
    options = webdriver.ChromeOptions()
    options.binary_location = chromium
    flags = ["headless", "disable-gpu", "disable-quic", "no-first-run", "disable-sync",
             "disable-background-networking", "disable-component-update", "disable-dev-shm-usage",
             "window-size=1280,1000", f"user-data-dir={tmp_path_factory.mktemp('profile')}"]
    for flag in flags + ["no-sandbox"] * (os.geteuid() == 0):
        options.add_argument(f"--{flag}")
    options.set_capability("goog:loggingPrefs", {"browser": "ALL"})
    try:
        session = webdriver.Chrome(service=webdriver.chrome.service.Service(driver),
                                   options=options)
    except exceptions.SessionNotCreatedException:
        if os.geteuid() == 0:
            raise
        pytest.skip("Chromium did not start; in a container it may be unable to make its sandbox")
    with session:
        yield session


class Page:
    def __init__(self, browser, path):
        self.browser, self.path = browser, path

    def open(self, text, *arguments):
        run(PARADICE, "show", "-", "--html", self.path, *arguments, input=text)
        self.browser.get(self.path.as_uri())

    def __getitem__(self, name):
        return self.browser.find_element("id", name)

    def press(self, *keys):
        self.browser.switch_to.active_element.send_keys(*keys)

    def await_text(self, name, text):
        from selenium.webdriver.support.wait import WebDriverWait
        WebDriverWait(self.browser, 60, 0.02).until(lambda _: text in self[name].text)

    def cell(self, row, column, dice):
        """The offset from the canvas's corner of a point in a cell, clear of its caption."""
        size = (self["matrix"].size["width"] - 54) / dice
        return 52 + (column + 0.5) * size, 52 + (row + 0.2) * size

    def colour(self, row, column, dice):
        red, _, blue, _ = self.browser.execute_script(
            "return [...document.getElementById('matrix').getContext('2d')"
            ".getImageData(arguments[0], arguments[1], 1, 1).data]", *self.cell(row, column, dice))
        return "blue" if blue > red + 40 else "orange" if red > blue + 40 else "grey"


@pytest.fixture
def page(browser, tmp_path, request):
    yield Page(browser, tmp_path / "page.html")
    if "PARADICE_SCREENSHOTS" in os.environ:
        browser.save_screenshot(f"{os.environ['PARADICE_SCREENSHOTS']}/{request.node.name}.png")
    assert [entry for entry in browser.get_log("browser") if entry["level"] == "SEVERE"] == []


def test_hover_gives_exact_odds_and_colours_follow_the_verdict(page):
    page.open(EFRON)
    assert not re.search(r"https?:|src=|href=|url\(|@import", page.path.read_text())
    assert not page["orders"].is_displayed()
    assert [page.colour(1, column, 4) for column in (0, 2, 3)] == ["orange", "blue", "grey"]
    half = page["matrix"].size["width"] / 2
    x, y = page.cell(2, 0, 4)
    pointer = webdriver.ActionChains(page.browser, duration=0)
    pointer.move_to_element_with_offset(page["matrix"], x - half, y - half).click().perform()
    assert page["odds"].text.split("\n")[:2] == ["C beats A", "higher 5/9 55.6%"]
    assert page["beaters"].text == "Against A: 2 dice win. ★ C, D"


def test_the_rule_reaches_the_page(page):
    page.open(MIWIN)
    assert "III ties with IV" in page["odds"].text and "3 pairs would change" in page["facts"].text
    page.open(MIWIN, "--ties", "reroll")
    assert "III beats IV" in page["odds"].text and "17/33" in page["odds"].text


def test_the_keyboard_alone_will_do(page):
    page.open(VAN_DEVENTER)
    page.press(Keys.TAB)
    page.press(Keys.ARROW_DOWN, Keys.ARROW_DOWN, Keys.ENTER)
    assert page["odds"].text.startswith("C loses to B")
    for _ in range(4):
        page.press(Keys.TAB)
    page.press(Keys.SPACE)
    assert page["beaters"].text == "Against B, A: 1 die wins. ★ G"
    page.press(Keys.END)
    page.press(Keys.SPACE)
    assert page["beaters"].text == "Against B, A, G: no die beats them all."


def test_labels_stay_text(page):
    labels = ["</script><script>document.title='x'</script>", "<img src=x onerror=alert(1)>",
              "<!--", "/* script */"]
    page.open("".join(f'"{label}": {die} 7\n' for die, label in enumerate(labels)))
    shown = page["dice"].find_elements("tag name", "b")
    assert [label.text for label in shown] == labels
    assert page.browser.title == "Dice" and not page.browser.find_elements("tag name", "img")


def test_faces_stay_exact(page):
    page.open("9007199254740993 1\n9007199254740992 1\n")
    assert "higher 1/2" in page["odds"].text and "9007199254740993" in page["pair-faces"].text
    page.open("0.10000000000000000001\n0.1\n")
    assert "higher 1 100.0%" in page["odds"].text
    assert page["pair-faces"].text == "@0: 0.10000000000000000001\n@1: 0.1"


def test_the_slider_counts_the_first_orders(page):
    dice = chain_dice(23)
    page.open(as_text(dice))
    assert page["tally"].text == "253 pairs as in the end, 0 level, 0 reversed"

    def margin(one, other, orders):
        return sum(1 if a > b else -1 for a, b in zip(dice[one][:orders], dice[other][:orders]))

    for keys, orders in [(Keys.ARROW_LEFT * 2, 9), (Keys.HOME, 0), (Keys.ARROW_RIGHT * 4, 4)]:
        page["slider"].send_keys(keys)
        page.await_text("counted", f"{orders} of 11 orders")
        votes = [margin(a, b, orders) * margin(a, b, 11) for a in range(23) for b in range(a)]
        assert list(map(int, re.findall(r"\d+", page["tally"].text))) == [
            sum(v > 0 for v in votes), votes.count(0), sum(v < 0 for v in votes)]
    for column in range(1, 23):
        votes = margin(5, column, 4) if column != 5 else 0
        assert page.colour(5, column, 23) == (
            "blue" if votes > 0 else "orange" if votes < 0 else "grey")


def test_a_layer_shows_its_blocks(page):
    # The orders 0 1 | 2 3 4 and 2 3 4 | 0 1 cancel between the blocks; a third order follows.
    page.open("5 7 11\n4 6 12\n3 10 13\n2 9 14\n1 8 15\n")
    page["by-layer"].click()
    page["slider"].send_keys(Keys.HOME)
    page["slider"].send_keys(Keys.ARROW_RIGHT)
    page.await_text("order", "Layer 1")
    blocks = page["order"].find_elements("class name", "block")
    assert [block.text for block in blocks] == ["@2 @3 @4", "@0 @1"]
    assert "6 level" in page["tally"].text


def test_a_multilevel_set_forms_layer_by_layer(page, tmp_path):
    path = tmp_path / "dice.txt"
    faces = run_json(PARADICE, "construct", "--paley", 19, "--method", "multilevel", "--budget", 0,
                     "-o", path)["faces"]
    page.open(path.read_text())
    page["by-layer"].click()
    page["arrange"].click()
    page["slider"].send_keys(Keys.HOME)
    covered = 0
    for layer in range(1, faces // 2 + 1):
        page["slider"].send_keys(Keys.ARROW_RIGHT)
        page.await_text("order", f"Layer {layer}:")
        agree, _, oppose = map(int, re.findall(r"\d+", page["tally"].text))
        assert agree > covered and oppose == 0
        covered = agree
    page["listing"].click()
    page.await_text("all-faces", "@18: " + path.read_text().splitlines()[18])


def test_a_large_set_agrees_with_the_command(page):
    text = as_text(chain_dice(359))
    page.open(text, "--against", "@0,@1")
    page["name"].send_keys("7, @100", Keys.ENTER)
    beaters = run_json(PARADICE, "show", "-", "--against", "0,1,7,100", input=text)["beaters"]
    assert page["beaters"].text.split("★ ")[1] == ", ".join(f"@{die}" for die in beaters)
    page["slider"].send_keys(Keys.ARROW_LEFT)
    page.await_text("counted", "178 of 179 orders")
    assert page["loupe"].is_displayed()
