"""Playing a request: who may make it, its choices, the turn order and the clock."""
