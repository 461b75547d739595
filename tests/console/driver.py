"""Works the console as a person does: by the labels and roles on the page."""

from pathlib import Path

from playwright.async_api import expect

DESKTOP = {"width": 1440, "height": 900}
PHONE = {"width": 390, "height": 720}
PATIENCE_MS = 30_000
MARKUP = 'CT-01 "Ace" }} [[1d6]] <b>Zoë’s 大</b><img src=x>'
AXE = Path(__file__).parents[2] / "node_modules" / "axe-core" / "axe.min.js"


class Console:
    def __init__(self, page):
        self.page = page
        self.dialog = page.get_by_role("dialog").last
        self.actions = self.region("Actions")
        self.chosen = self.region("Chosen combatant")
        self.encounter = self.region("Encounter")
        self.results = page.locator(":not(.outcome) > .cards > .result")
        self.latest = self.results.first
        self.outcome = page.locator(".outcome")
        self.prompt = page.locator(".prompt").first

    def region(self, name):
        return self.page.get_by_role("region", name=name, exact=True)

    def button(self, name, within=None):
        return (within or self.page).get_by_role("button", name=name, exact=True)

    async def press(self, name, within=None):
        await self.button(name, within).click()

    async def go(self, screen):
        link = self.page.get_by_role("navigation").get_by_role("link", name=screen, exact=True)
        await link.click()
        if screen != "Tables":
            await expect(link).to_have_attribute("aria-current", "page")

    async def submit(self, verb):
        await self.press(verb, self.dialog)
        await expect(self.dialog).to_have_count(0)

    async def fill(self, within, values):
        """A list is of the chips to press in the group with that label."""
        for label, value in values.items():
            if isinstance(value, list):
                group = within.get_by_role("group", name=label, exact=True)
                await self.fill(group, dict.fromkeys(value, True))
                continue
            control = within.get_by_label(label, exact=True).filter(visible=True).last
            if isinstance(value, bool):
                await control.set_checked(value)
            elif await control.evaluate("node => node.tagName") == "SELECT":
                await control.select_option(label=value)
            else:
                await control.fill(str(value))

    async def tool(self, name):
        """Press one of the tools that are folded away on the chosen combatant's card."""
        if not await self.button(name, self.chosen).is_visible():
            await self.chosen.get_by_text("More", exact=True).click()
        await self.press(name, self.chosen)

    async def add_row(self, group, values):
        await self.press(f"Add to {group}", self.dialog)
        rows = self.dialog.get_by_role("group", name=group, exact=True).locator(".row")
        await self.fill(rows.last, values)

    def entry(self, name):
        named = self.page.get_by_text(name, exact=True)
        return self.region("Combatants").get_by_role("button").filter(has=named)

    async def choose(self, name):
        await self.entry(name).click()
        await expect(self.chosen.get_by_role("heading")).to_have_text(name)

    async def pick(self, action):
        """Open the form of one of the chosen combatant's actions."""
        await self.actions.get_by_role("searchbox").fill(action)
        await self.actions.locator(".action", has_text=action).first.click()

    async def type_dice(self, within, *rolls):
        """Each roll is its name, its faces and, if several make it, whose it is."""
        await within.get_by_text("Type in real dice").click()
        for index, roll in enumerate(rolls):
            if index:
                await self.press("Add to Rolls", within)
            await self.fill(within, dict(zip(("Roll", "Faces", "Whose"), roll, strict=False)))

    async def roll(self):
        await self.press("Roll", self.actions)
        await expect(self.actions.get_by_role("searchbox")).to_be_visible()

    async def faults(self):
        """What axe-core finds, and whether the page is wider than its window."""
        await self.page.evaluate(f"() => {{ if (!window.axe) {{ {AXE.read_text('utf-8')} }} }}")
        report = await self.page.evaluate("axe.run({ resultTypes: ['violations'] })")
        found = [
            (fault["id"], [node["html"][:120] for node in fault["nodes"][:3]])
            for fault in report["violations"]
        ]
        too_wide = await self.page.evaluate("document.documentElement.scrollWidth > innerWidth")
        return [*found, "too wide"] if too_wide else found
