"""Bounds on what one request or table may hold, all well above real play."""

MAX_NAME = 200
MAX_NOTE = 2_000
MAX_TEXT = 20_000
MAX_COMBATANTS = 500
MAX_TARGETS = 50
MAX_CONDITIONS = 100
MAX_POOL = 100
MAX_EXPLOSIONS = 20
MAX_DICE_PER_REQUEST = 20_000
