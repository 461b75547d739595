"""Makes up values from a JSON Schema: mostly plausible ones, so that they get past validation."""

TEXTS = [
    "",
    " ",
    "0",
    "-1",
    "1D",
    "3D+2",
    "-2D",
    "100D",
    "2d6+3",
    "d20",
    "yygpp",
    "1k",
    "3-10/30/120",
]
TEXTS += [
    "moderate",
    "very easy",
    "short",
    "half",
    "Zoë’s 大 🎲",
    "<b>\0",
    "__proto__",
    "9" * 30,
    "²D",
    "STR+1D",
]
JUNK = [None, True, -1, 2**70, 1e308, 0.5, "", "?", [], [[]], {}, {"": None}]


class Inventor:
    """`words` maps a schema's `format`, or a param's name, to values that mean something."""

    def __init__(self, random, definitions, words, junk=0.01):
        self.random = random
        self.definitions = definitions
        self.words = words
        self.junk = junk

    def value(self, schema, name=""):
        pick = self.random.choice
        if self.random.random() < self.junk:
            return pick(JUNK)
        if self.words.get(name) and self.random.random() < 0.9:
            return pick(self.words[name])
        if "$ref" in schema:
            return self.value(self.definitions[schema["$ref"].rpartition("/")[2]])
        if forms := schema.get("anyOf") or schema.get("oneOf"):
            return self.value(pick([one for one in forms if one.get("type") != "null"]))
        if "enum" in schema or "const" in schema:
            return pick(schema.get("enum") or [schema["const"]])
        return getattr(self, f"_{schema.get('type', 'anything')}")(schema)

    def _anything(self, schema):
        return self.random.choice([*JUNK, *TEXTS])

    def _boolean(self, schema):
        return self.random.random() < 0.7

    def _string(self, schema):
        meaningful = self.words.get(f"format:{schema.get('format')}")
        return self.random.choice(
            meaningful if meaningful and self.random.random() < 0.97 else TEXTS
        )

    def _integer(self, schema):
        low = schema.get("minimum", schema.get("exclusiveMinimum", -4) + 1)
        high = schema.get("maximum", low + 30)
        usual = [n for n in (0, 1, 1, 1, 2, 2, 3, 5, 8, 12, 20, 30) if low <= n <= high]
        return int(self.random.choice([low, high, *usual]))

    def _number(self, schema):
        return self._integer(schema) + self.random.choice([0, 0, 0, 0.5])

    def _array(self, schema):
        if "prefixItems" in schema:
            return [self.value(item) for item in schema["prefixItems"]]
        count = max(schema.get("minItems", 0), self.random.choice([0, 1, 1, 2, 2, 3, 4]))
        return [self.value(schema.get("items", {})) for _ in range(count)]

    def _object(self, schema):
        if "properties" not in schema:
            values = schema.get("additionalProperties")
            keys = [
                self._string(schema.get("propertyNames", {}))
                for _ in range(self.random.randrange(3))
            ]
            return {key: self.value(values if isinstance(values, dict) else {}) for key in keys}
        fields = schema["properties"]
        share = self.random.choice([0.5, 1, 2, 4]) / max(len(fields), 1)
        chosen = [
            n for n in fields if n in schema.get("required", ()) or self.random.random() < share
        ]
        return {name: self.value(fields[name], name) for name in chosen}
