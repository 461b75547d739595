"""One fight in the console, with the GM in one tab and a player in another."""

from selenium.webdriver.common.by import By
from selenium.webdriver.support.ui import WebDriverWait

from tests.support.casts import cast_of


def find(firefox, path):
    return firefox.find_element(By.XPATH, path)


def press(firefox, text, within=""):
    ready = "not(@aria-disabled='true')"
    find(firefox, f"{within}//button[starts-with(normalize-space(), '{text}') and {ready}]").click()


def pick(firefox, label):
    find(firefox, f"//form//input[@aria-label='{label}']").click()


def test_a_fight_is_played_to_its_end(firefox, server):
    cast = cast_of("d6")
    # Only a Wild Die that explodes dozens of times could turn any of these rolls.
    cast["thug"]["sheet"]["skills"]["blaster"] = "60D"
    cast["thug"]["sheet"]["weapons"] = [{"name": "sting", "damage": "1D", "range": "3-10/30/120"}]
    cast["kira"]["sheet"]["attributes"] |= {"strength": "60D", "perception": "60D"}
    cast["kira"]["sheet"]["skills"] |= {"blaster": "60D", "dodge": "60D"}
    cast["kira"]["sheet"]["weapons"] = [{"name": "cannon", "damage": "60D", "range": "3-10/30/120"}]
    cast["kira"]["status"] = {}
    table = server.new_table("d6", {key: cast[key] for key in ("kira", "thug")}, packs=[])
    firefox.get(f"{server.url}/#key={table.gm}")
    gm = firefox.current_window_handle
    press(firefox, "Start encounter")
    press(firefox, "Start", "//dialog")
    find(firefox, "//strong[.='Kira’s turn']")
    press(firefox, "Next turn")
    press(firefox, "sting")
    pick(firefox, "Medium")
    find(firefox, "//section[@aria-label='Odds']//*[local-name()='svg']")
    press(firefox, "Roll", "//form")
    find(firefox, "//section[@class='prompt']")

    firefox.switch_to.new_window("tab")
    firefox.get(f"{server.url}/#key={table.player('kira')}")
    find(firefox, "//section[@class='prompt'][contains(., '% that it hits')]")
    assert firefox.title.startswith("● Your decision")
    press(firefox, "No", "//section[@class='prompt']")
    find(firefox, "//section[@aria-label='Results']//p[starts-with(., 'Thug hits Kira')]")
    table.call("turn.next")
    find(firefox, "//strong[.='Your turn, Kira']")
    press(firefox, "cannon")
    assert find(firefox, "//input[@aria-label='Medium']").is_selected()
    press(firefox, "Roll", "//form")
    find(firefox, "//section[@class='prompt'] | //p[contains(., 'Waiting for Thug')]")

    firefox.switch_to.window(gm)
    press(firefox, "No", "//section[@class='prompt']")
    find(firefox, "//button[contains(@class, 'defeated')]")
    press(firefox, "End encounter")
    press(firefox, "Clear away the defeated")
    WebDriverWait(firefox, 30).until(lambda _: "thug" not in table.call("table.get")["combatants"])
    assert table.status("kira")["wounds"] == "healthy"
