game: d6
packs: [cinematic, supplemental, companion]
cast:
  kira:   # soak 9, stun soak 9, speed code 4
    name: Kira
    kind: pc
    status: {character_points: 5}
    sheet:
      attributes: {dexterity: 3D+2, perception: 3D, strength: 3D}
      skills: {dodge: 4D, brawling: 4D}
  oren:
    name: Oren
    kind: pc
    sheet:
      attributes: {dexterity: 3D, perception: 3D, strength: 2D}
      skills: {lightsaber: 5D, alter: 4D, first aid: 4D}
      powers: [concentration, telekinesis, force push]
      weapons: [{name: lightsaber, damage: 5D}]
  thug: &thug
    name: Thug
    kind: npc
    sheet:
      attributes: {dexterity: 2D, perception: 2D, strength: 2D}
      skills: {blaster: 3D, brawling: 3D}
      weapons: [{name: pistol, skill: blaster, damage: 4D, range: 3-10/30/120}]
  goon: {<<: *thug, name: Goon}
cases:
  - name: overspeed takes 1D off the automatic dodge
    packs: [cinematic, companion]
    steps:
      - {do: encounter.start, with: {combatants: [kira, oren, thug], faces: {initiative.kira: [2, 2, 2], initiative.oren: [3, 3, 3], initiative.thug: [5, 5]}}}
      - {do: d6.move, with: {actor: kira, speed_actions: 4, overspeed: 1, faces: {movement: [4, 4, 4]}}}
      - {do: d6.attack, with: {attacker: thug, target: kira, meters: 5, faces: {attack: [1, 1, 2]}}, expect: {rolls: {defense: {pool: 3D}}}}
  - name: a jump before anyone has acted goes first
    steps:
      - {do: encounter.start, with: {combatants: [kira, oren, thug], faces: {initiative.kira: [2, 2, 2], initiative.oren: [3, 3, 3], initiative.thug: [5, 5]}}}
      - {do: d6.jump_initiative, with: {actor: kira}, expect: {outcome: {turn: kira}}}
  - name: the winner of a melee has not failed the lightsaber roll
    steps:
      - do: d6.melee
        with: {attacker: oren, target: thug, choices: {lose_grip: "yes"}, faces: {attack: [2, 2, 2, 2, 2], defense: [1, 1, 2]}}
        expect: {outcome: {winner: oren, lost_grip: absent}}
  - name: the second stagger's -2D lasts for its own 1D minutes
    steps:
      - {do: d6.damage, with: {target: kira, amount: 13, stun: true, faces: {duration: [6]}}}
      - {do: d6.damage, with: {target: kira, amount: 13, stun: true, faces: {duration: [1]}}}
      - {do: clock.advance, with: {minutes: 2}, status: {kira: {penalty_dice: 1}}}
  - name: waking someone whom a stun hit knocked out is Moderate
    steps:
      - {do: d6.damage, with: {target: kira, amount: 18, stun: true, faces: {stamina: [2, 2, 2]}}, status: {kira: {conditions: {unconscious: {}}}}}
      - {do: d6.heal, with: {actor: oren, target: kira, treatment: revive}, expect: {outcome: {difficulty: 15}}}
  - name: healing a stagger does not give back the actions that wounds took
    steps:
      - {do: encounter.start, with: {combatants: [kira, oren, thug], faces: {initiative.kira: [2, 2, 2], initiative.oren: [3, 3, 3], initiative.thug: [5, 5]}}}
      - {do: d6.damage, with: {target: kira, amount: 13}}
      - {do: d6.damage, with: {target: kira, amount: 13}}
      - {do: d6.damage, with: {target: kira, amount: 13, stun: true}}
      - {do: d6.heal, with: {actor: oren, target: kira, faces: {check: [4, 4, 4, 4]}}, status: {kira: {wounds: wounded, conditions: {no_actions: {}}}}}
  - name: the incapacitated cannot ram from 10 m
    steps:
      - {do: d6.damage, with: {target: kira, amount: 18, faces: {stamina: [5, 5, 5]}}}
      - {do: d6.ram, with: {actor: kira, opponent: thug, meters: 10}, error: not_allowed}
  - name: a collision goes by the round's speed actions
    steps:
      - {do: encounter.start, with: {combatants: [kira, oren, thug], faces: {initiative.kira: [2, 2, 2], initiative.oren: [3, 3, 3], initiative.thug: [5, 5]}}}
      - {do: d6.declare, with: {actor: kira, speed_actions: 4}}
      - {do: d6.move, with: {actor: kira, speed_actions: 2, faces: {movement: [4, 4, 4, 4]}}}
      - {do: d6.move, with: {actor: kira, speed_actions: 2, difficulty: 9, obstacle: true, faces: {movement: [1, 1, 1, 2]}}, expect: {outcome: {collision: {code: 5D}}}}
  - name: each kill by Force Push is a Dark Side Point
    steps:
      - do: d6.force_push
        with:
          actor: oren
          targets: [{id: thug, wall: 1}, {id: goon, wall: 1}]
          faces: {alter: [6, 6, 5], oppose.thug: [1, 2], oppose.goon: [1, 2], damage.thug: [6, 6, 6, 5], damage.goon: [6, 6, 6, 5], resist.thug: [1, 2], resist.goon: [1, 2]}
        status: {thug: {wounds: dead}, goon: {wounds: dead}, oren: {dark_side_points: 2}}
  - name: a corpse does not resist a Force Push
    steps:
      - {do: d6.damage, with: {target: thug, amount: 60, faces: {resist: [2, 2]}}}
      - {do: d6.force_push, with: {actor: oren, targets: [{id: thug}], faces: {alter: [1, 1, 1, 2], oppose.thug: [5, 5]}}, expect: {outcome: {targets: {thug: {meters: 2}}}}}
  - name: real dice typed under their roller's name are used
    steps:
      - {do: d6.attack, with: {attacker: thug, target: kira, meters: 5, faces: {attack.thug: [3, 3, 3], defense.kira: [5, 5, 5, 5]}}, expect: {outcome: {hit: false, difficulty: 20}}}
