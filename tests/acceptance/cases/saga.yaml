game: saga
cast: saga
packs: [natural_rolls]
cases:
  - name: a critical multiplies the dice, then adds modifiers
    steps:
      - do: saga.attack
        with: &crit {attacker: rook, target: guard, weapon: pistol, faces: {attack: [20], damage: [3, 3, 4]}}
        expect: {outcome: {hit: true, critical: true, damage: 24}}
        status: {guard: {hit_points: 36, condition_step: 1}}
  - name: without the pack a critical doubles everything
    packs: []
    steps:
      - {do: saga.attack, with: *crit, expect: {outcome: {damage: 28}}}
  - name: a plain hit
    steps:
      - {do: saga.attack, with: {<<: *crit, faces: {attack: [13], damage: [1, 1, 1]}}, expect: {outcome: {hit: true, critical: false, damage: 7}}}
  - name: a resistant target takes half
    steps:
      - {do: saga.attack, with: {<<: *crit, target: droid}, expect: {outcome: {critical: true, damage: 12}}}
  - name: a threat range and a multiplier
    steps:
      - {do: saga.attack, with: {attacker: rook, target: guard, weapon: vibroblade, faces: {attack: [19], damage: [2, 3]}}, expect: {outcome: {critical: true, damage: 18}}}
  - name: an area attack on a 20 hits all and is not multiplied
    steps:
      - do: saga.attack
        with: {attacker: rook, targets: [guard, ally], weapon: grenade, faces: {attack: [20], damage: [3, 3, 3, 3]}}
        expect: {outcome: {targets: {guard: {hit: true, damage: 12}, ally: {hit: true, damage: 12}}}}
  - name: Deflect negates a critical
    steps:
      - do: saga.attack
        with: {attacker: guard, target: rook, weapon: slugthrower, choices: {reaction: deflect}, faces: {attack: [20], reaction: [15]}}
        expect: {outcome: {hit: false, negated: true}}
        status: {rook: {hit_points: 40}}
  - name: fumble 2 overheats a blaster
    steps:
      - {do: saga.attack, with: {attacker: rook, target: guard, weapon: pistol, faces: {attack: [1], fumble: [2]}}, expect: {outcome: {hit: false, fumble: {result: overheated}}}}
      - {do: saga.attack, with: {attacker: rook, target: guard, weapon: pistol}, error: not_allowed}
  - name: fumble 5 disarms
    steps:
      - {do: saga.attack, with: {attacker: rook, target: guard, weapon: pistol, faces: {attack: [1], fumble: [5], distance: [2]}}, expect: {outcome: {fumble: {result: disarmed, squares: 2}}}}
  - name: fumble 6 hits an ally in the path for half
    steps:
      - do: saga.attack
        with: {attacker: rook, target: guard, weapon: pistol, allies_in_path: [ally], faces: {attack: [1], fumble: [6], damage: [3, 3, 4]}}
        expect: {outcome: {fumble: {result: hit_ally}}}
        status: {ally: {hit_points: 53}, guard: {hit_points: 60}}
  - name: a Triumph adds 10 and can still fail
    steps:
      - {do: saga.check, with: {actor: rook, skill: stealth, dc: 40, faces: {check: [20]}}, expect: {rolls: {check: {total: 37}}, outcome: {success: false, natural: triumph}}}
  - name: a Despair can pass, and costs time
    steps:
      - {do: encounter.start, with: {combatants: [rook]}}
      - do: saga.check
        with: {actor: rook, skill: stealth, dc: 8, action: standard, faces: {check: [1]}}
        expect: {rolls: {check: {total: 8}}, outcome: {success: true, natural: despair, time_extension: two_swift_actions}}
