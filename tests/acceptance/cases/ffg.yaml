game: ffg
cast: ffg
cases:
  - name: symbols cancel, and a Triumph is also a success
    steps:
      - {do: ffg.roll, with: {pool: ygpp, faces: {check: [12, 7, 2, 4]}}, expect: {outcome: {success: true, successes: 1, advantages: 0, triumphs: 1, despairs: 0}}}
      - {do: ffg.roll, with: {pool: 1y 1r, faces: {check: [12, 12]}}, expect: {outcome: {success: false, successes: 0, triumphs: 1, despairs: 1}}}
      - {do: ffg.roll, with: {pool: gp, faces: {check: [1, 8]}}, expect: {outcome: {success: false, successes: -1, advantages: -1}}}
  - name: a pool comes from characteristic and rank
    steps:
      - {do: ffg.check, with: {actor: vex, skill: Ranged (Light), difficulty: 2}, expect: {outcome: {pool: {proficiency: 2, ability: 1, difficulty: 2}}}}
  - name: an attack meets defense, then soak
    steps:
      - do: ffg.attack
        with: {attacker: vex, target: rival, weapon: pistol, range: short, faces: {check: [2, 2, 2, 1, 1]}}
        expect: {outcome: {hit: true, pool: {difficulty: 1, setback: 1}, damage: 9}}
        status: {rival: {wounds: 6}}
  - name: a minion falls when its share is exceeded
    steps:
      - {do: ffg.damage, with: {target: gang, amount: 7}, status: {gang: {wounds: 5, minions: 3}}}
      - {do: ffg.damage, with: {target: gang, amount: 3}, status: {gang: {wounds: 6, minions: 2}}}
  - name: passive checks are off until the group agrees
    steps:
      - {do: ffg.passive, with: {actor: vex, skill: streetwise, difficulty: 1}, error: not_allowed}
  - name: a passive check needs more ranks than difficulty dice
    rules: {passive_checks: true}
    steps:
      - {do: ffg.passive, with: {actor: vex, skill: streetwise, difficulty: 1}, expect: {rolls: empty, outcome: {success: true, successes: 2}}}
      - {do: ffg.passive, with: {actor: vex, skill: streetwise, difficulty: 3}, expect: {outcome: {success: false}}}
  - name: passive initiative compares ranks, and ties go to PCs
    rules: {initiative: passive}
    steps:
      - {do: encounter.start, with: {combatants: [rival, vex], skills: {vex: cool, rival: vigilance}}, expect: {rolls: empty, outcome: {slots: [pc, npc]}}}
  - name: initiative checked once serves every encounter of the game night
    rules: {initiative: once_per_session}
    steps:
      - do: ffg.start_session
        with: {combatants: [vex, rival], faces: {cool.vex: [4, 4], vigilance.vex: [1, 1], cool.rival: [2, 1], vigilance.rival: [2, 2]}}
      - {do: encounter.start, with: {combatants: [vex, rival], skills: {vex: cool, rival: vigilance}}, expect: {rolls: empty, outcome: {slots: [pc, npc]}}}
      - {do: encounter.end}
      - {do: encounter.start, with: {combatants: [vex, rival], skills: {vex: vigilance, rival: cool}}, expect: {rolls: empty, outcome: {slots: [npc, pc]}}}
