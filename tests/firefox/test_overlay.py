from urllib.parse import urlencode

from selenium.webdriver.common.by import By

from tests.overlay.screen import CAST, report


def test_the_overlay_shows_a_roll(firefox, server):
    table = server.new_table(cast=CAST)
    firefox.get(f"{server.url}/overlay#{urlencode({'key': table.viewer, 'hold': 0})}")
    firefox.find_element(By.CSS_SELECTOR, "body[data-link=open]")

    seq = report(table, 17, label="Open roll")["seq"]

    latest = firefox.find_element(By.CSS_SELECTOR, f"[data-testid=latest][data-seq='{seq}']")
    assert "Open roll" in latest.get_attribute("textContent")
