game: ffg
cast:
  vex: {name: Vex, kind: pc, sheet: {characteristics: {brawn: 2}, soak: 2, wound_threshold: 12, strain_threshold: 12}}
  gang: {name: Gang, kind: npc, sheet: {characteristics: {brawn: 2}, minions: {count: 3}, soak: 2, wound_threshold: 5}}
cases:
  - name: a wiped-out group makes no check in an encounter
    steps:
      - {do: encounter.start, with: {combatants: [vex, gang]}}
      - {do: turn.next}
      - {do: ffg.damage, with: {target: gang, amount: 60}}
      - {do: round.next}
      - {do: ffg.check, with: {actor: gang, skill: charm}, error: not_allowed}
