game: ffg
cast:
  lobber:
    name: Lobber
    kind: pc
    sheet:
      wound_threshold: 12
      weapons: [{name: grenade, skill: Ranged (Light), damage: 8, critical: 4, range: short, qualities: Blast 6}]
  squad: {name: Squad, kind: npc, sheet: {minions: {count: 4}, soak: 4, wound_threshold: 4}}
  adept:
    name: Adept
    kind: key_npc
    sheet:
      characteristics: {brawn: 2, intellect: 2, willpower: 4}
      skills: {Lightsaber (Willpower): 3}
      wound_threshold: 14
      strain_threshold: 14
      weapons: [{name: saber, skill: Lightsaber (Willpower), damage: 6, critical: 2}]
cases:
  - name: a blast strikes every other minion
    steps:
      - {do: ffg.attack, with: {attacker: lobber, target: squad, range: short, faces: {check: [2, 8, 1]}}, status: {squad: {wounds: 5, minions: 3}}}
      - {do: ffg.spend, with: {actor: lobber, option: blast, targets: [squad]}, status: {squad: {wounds: 14, minions: 1}}}
  - name: Lightsaber (Willpower) is a melee skill on Willpower
    steps:
      - {do: ffg.attack, with: {attacker: adept, target: lobber}, expect: {outcome: {pool: {proficiency: 3, ability: 1, difficulty: 2}}}}
  - name: a public purchase from a private check lists no options
    steps:
      - {do: ffg.check, with: {actor: lobber, skill: cool, difficulty: 0, visibility: private, as: {user: ana, combatants: [lobber]}, modifier: 4 advantage}}
      - {do: ffg.spend, with: {actor: lobber, option: boost_next, as: {user: ana, combatants: [lobber]}}, expect: {outcome: {options: empty}}}
