game: d6
cast: d6
packs: [cinematic]
cases:
  - name: a specialization sets one plain die to 6
    steps:
      - {do: d6.roll, with: {actor: kira, skill: blaster, specialization: holdout, faces: {check: [1, 2, 3, 4]}}, expect: {rolls: {check: {total: 16}}}}
  - name: Take 21 needs 6D
    steps:
      - {do: d6.roll, with: {actor: kira, skill: sneak, take_21: true}, expect: {rolls: {check: {total: 21}}}}
      - {do: d6.roll, with: {actor: kira, skill: blaster, take_21: true}, error: not_allowed}
  - name: a spent point counts toward the skill
    steps:
      - {do: d6.roll, with: {actor: kira, skill: blaster, character_points: 1}, status: {kira: {character_points: 4, invested: {blaster: 1}}}}
      - {do: d6.advance, with: {actor: kira, skill: blaster}, expect: {outcome: {cost: 5, paid: 4, code: 5D+1}}, status: {kira: {character_points: 0}}}
  - name: four actions at most
    steps:
      - {do: d6.roll, with: {actor: kira, skill: blaster, actions: 4, faces: {check: [3, 3]}}, expect: {rolls: {check: {total: 6}}}}
      - {do: d6.roll, with: {actor: kira, skill: blaster, actions: 5}, error: not_allowed}
  - name: a Force Point doubles dice and pips
    packs: []
    steps:
      - do: d6.roll
        with: {actor: kira, skill: dexterity, force_point: true, faces: {check: [1, 2, 3, 4, 5, 2]}}
        expect: {rolls: {check: {total: 21}}}
        status: {kira: {force_points: 0}}
  - name: initiative is rolled once, and a point jumps the queue
    steps:
      - do: encounter.start
        with: {combatants: [kira, thug, trooper], faces: {initiative.kira: [2, 2, 2], initiative.thug: [5, 5], initiative.trooper: [4, 4]}}
        table: {round: 1, order: [thug, trooper, kira]}
      - {do: d6.jump_initiative, with: {actor: kira}, status: {kira: {character_points: 4}}}
      - {do: round.next, table: {round: 2, order: [kira, thug, trooper]}}
  - name: melee by 5 forces back; by 6, off balance next round
    steps:
      - {do: d6.melee, with: {attacker: kira, target: thug, faces: {attack: [3, 3, 3, 3], defense: [2, 2, 3]}}, expect: {outcome: {winner: kira, margin: 5, result: forced_back}}}
      - {do: d6.melee, with: {attacker: kira, target: thug, faces: {attack: [3, 3, 3, 4], defense: [2, 2, 3]}}, expect: {outcome: {result: off_balance}}, status: {thug: {penalty_dice: 0}}}
      - {do: round.next, status: {thug: {penalty_dice: 1}}}
      - {do: round.next, status: {thug: {penalty_dice: 0}}}
  - name: melee by 12 rolls damage
    steps:
      - do: d6.melee
        with: {attacker: kira, target: thug, faces: {attack: [5, 5, 5, 4], defense: [2, 2, 3], damage: [4, 4, 3], resist: [4, 4]}}
        expect: {outcome: {margin: 12, result: wounded, damage: 14, resistance: 8, effect: wounded}}
  - name: the defender can win
    steps:
      - {do: d6.melee, with: {attacker: kira, target: thug, faces: {attack: [1, 1, 1, 2], defense: [6, 6, 6, 5]}}, expect: {outcome: {winner: thug, margin: 18, result: tricked}}}
  - name: the winner may take less, ahead or when asked
    steps:
      - {do: d6.melee, with: {attacker: thug, target: trooper, choices: {result: forced_back}, faces: &by12 {attack: [5, 5, 5], defense: [1, 2]}}, expect: {outcome: {result: forced_back}}}
      - {do: d6.melee, with: {attacker: thug, target: trooper, ask: true, faces: *by12}, expect: {prompt: {choice: result}}}
      - {do: prompt.answer, with: {prompt: $last.prompt.id, value: forced_back}, expect: {outcome: {margin: 12, result: forced_back}}}
  - name: dazed lasts through the next round
    steps:
      - {do: d6.damage, with: {target: kira, amount: 15}, expect: {outcome: {effect: none}}}
      - {do: d6.damage, with: {target: kira, amount: 16}, expect: {outcome: {effect: dazed}}, status: {kira: {penalty_dice: 1}}}
      - {do: round.next, status: {kira: {penalty_dice: 1}}}
      - {do: round.next, status: {kira: {penalty_dice: 0}}}
  - name: as many dazes as Strength dice knock out, for 2D minutes
    steps:
      - {do: d6.damage, with: {target: kira, amount: 16}}
      - {do: d6.damage, with: {target: kira, amount: 16}, status: {kira: {conditions: {unconscious: absent}}}}
      - {do: d6.damage, with: {target: kira, amount: 16, faces: {duration: [2, 3]}}, status: {kira: {conditions: {unconscious: {}}}}}
      - {do: clock.advance, with: {minutes: 5}, status: {kira: {conditions: {unconscious: absent}}}}
  - name: wounded loses the next round, then 1D
    steps:
      - {do: encounter.start, with: {combatants: [kira, thug]}}
      - {do: d6.damage, with: {target: kira, amount: 20, faces: {dexterity: [5, 4, 4]}}, status: {kira: {wounds: wounded, conditions: {prone: absent}}}}
      - {do: round.next}
      - {do: d6.attack, with: {attacker: kira, target: thug, weapon: pistol, meters: 5}, error: not_allowed}
      - {do: round.next}
      - {do: d6.roll, with: {actor: kira, skill: blaster, faces: {check: [3, 3, 3, 3]}}, expect: {rolls: {check: {total: 12}}}}
  - name: a second wound
    steps:
      - {do: d6.damage, with: {target: kira, amount: 20}}
      - {do: d6.damage, with: {target: kira, amount: 20}, status: {kira: {wounds: wounded_twice}}}
  - name: incapacitated but conscious halves rolls
    steps:
      - {do: d6.damage, with: {target: kira, amount: 25, faces: {stamina: [5, 5, 5, 5]}}, status: {kira: {wounds: incapacitated, conditions: {prone: {}, unconscious: absent}}}}
      - {do: d6.roll, with: {actor: kira, skill: blaster, faces: {check: [3, 3, 3, 3, 3]}}, expect: {rolls: {check: {total: 7}}}}
  - name: the mortally wounded roll against death each round
    steps:
      - {do: d6.damage, with: {target: kira, amount: 29}, status: {kira: {wounds: mortally_wounded}}}
      - {do: round.next, with: &two {faces: {death.kira: [1, 1]}}}
      - {do: round.next, with: *two, status: {kira: {wounds: mortally_wounded}}}
      - {do: round.next, with: *two, status: {kira: {wounds: dead}}}
  - name: stun has its own soak and table, and full armor stops it
    steps:
      - {do: d6.damage, with: {target: kira, amount: 15, stun: true}, expect: {outcome: {resistance: 11, effect: staggered}}, status: {kira: {wounds: healthy}}}
      - {do: d6.damage, with: {target: trooper, amount: 40, stun: true}, expect: {outcome: {effect: none}}}
  - name: stun shifts the range one band
    steps:
      - {do: d6.attack, with: {attacker: kira, target: thug, weapon: pistol, meters: 2, stun: true, faces: {attack: [1, 1, 1, 1, 2]}}, expect: {outcome: {hit: false, difficulty: 10}}}
  - name: a medpac heals a wound on an Easy roll
    steps:
      - {do: combatant.update, with: {id: thug, status: {wounds: wounded}}}
      - {do: d6.heal, with: {actor: kira, target: thug, faces: {check: [3, 3, 2, 2]}}, expect: {outcome: {difficulty: 10, success: true}}, status: {thug: {wounds: healthy}}}
  - name: a resisted hit dazes until the next action ends
    packs: [supplemental]
    steps:
      - {do: d6.damage, with: {target: kira, amount: 5, faces: {resist: [3, 3, 3, 3]}}, expect: {outcome: {resistance: 15, effect: dazed_resisted}}}
      - {do: d6.roll, with: {actor: kira, skill: blaster, faces: {check: [3, 3, 3, 3]}}, status: {kira: {penalty_dice: 0}}}
  - name: rifles are awkward up close, and fast targets hard to hit
    packs: [supplemental]
    steps:
      - {do: d6.attack, with: {attacker: kira, target: thug, weapon: rifle, meters: 2, faces: {attack: [2, 2, 2, 2, 2]}}, expect: {outcome: {hit: false, difficulty: 15}}}
      - {do: d6.attack, with: {attacker: kira, target: thug, weapon: pistol, meters: 8, target_speed: 80, faces: {attack: [4, 4, 4, 3]}}, expect: {outcome: {hit: false, difficulty: 16}}}
  - name: a lightsaber adds half of control and cuts armor to points
    packs: [supplemental]
    steps:
      - do: d6.melee
        with: {attacker: jedi, target: trooper, weapon: lightsaber, faces: {attack: [4, 4, 4, 4, 5], damage: [1, 1, 1, 1, 1, 1, 2], resist: [2, 2]}}
        expect: {outcome: {hit: true, damage: 8, resistance: 6, effect: stunned}}
  - name: Force Push is one roll against each target
    packs: [supplemental]
    steps:
      - do: d6.force_push
        with: {actor: jedi, targets: [{id: thug, meters: 4}, {id: trooper, meters: 10}], faces: {alter: [5, 5, 5], oppose.thug: [2, 2], oppose.trooper: [5, 5]}}
        expect: {outcome: {targets: {thug: {meters: 5}, trooper: {meters: 0}}}}
        changes: [{type: move, combatant: thug, meters: 5}]
  - name: Super Leap of 20 meters is Difficult
    packs: [supplemental]
    steps:
      - {do: d6.super_leap, with: {actor: jedi, meters: 20, faces: {control: [5, 5, 5]}}, expect: {outcome: {difficulty: 20, success: false}}}
  - name: an exploding ship loses 1D per space unit
    packs: [supplemental]
    steps:
      - do: d6.explosion
        with: {ship: freighter, targets: [{id: fighter, units: 1}], faces: {damage.fighter: [4, 4, 4], resist.fighter: [3, 3]}}
        expect: {outcome: {targets: {fighter: {damage: 12, resistance: 6, effect: light}}}}
  - name: a speeder bike is character scale
    packs: [supplemental]
    steps:
      - do: d6.attack
        with: {attacker: kira, target: bike, weapon: pistol, meters: 8, faces: {attack: [2, 2, 2, 2, 2], damage: [3, 3, 3, 3], resist: [5, 5]}}
        expect: {outcome: {hit: true, damage: 12, resistance: 10}}
  - name: after three speed actions a shot is at -2D
    packs: [cinematic, companion]
    steps:
      - {do: encounter.start, with: {combatants: [kira, thug]}}
      - {do: d6.move, with: {actor: kira, speed_actions: 3, difficulty: very easy}}
      - {do: d6.attack, with: {attacker: kira, target: thug, weapon: pistol, meters: 8, faces: {attack: [2, 2, 2]}}, expect: {rolls: {attack: {total: 6}}}}
  - name: overspeed costs 1D and 3 difficulty
    packs: [companion]
    steps:
      - do: d6.move
        with: {actor: kira, vehicle: landspeeder, speed_actions: 3, overspeed: 1, difficulty: 10, faces: {movement: [2, 2, 2, 2, 2, 3]}}
        expect: {outcome: {success: true, difficulty: 13, penalty_dice: 3, meters: 1000}}
  - name: doubling the opponent's maneuver reserves two speed actions
    packs: [companion]
    steps:
      - do: d6.maneuver
        with: {actor: kira, vehicle: landspeeder, opponent: thug, opponent_vehicle: skiff, faces: {maneuver: [4, 4, 4, 4, 4], oppose: [3, 3, 4]}}
        expect: {outcome: {winner: kira, reserved: 2}}
  - name: tripling a ram destroys the target
    packs: [companion]
    steps:
      - do: d6.ram
        with: {actor: kira, vehicle: landspeeder, opponent: thug, opponent_vehicle: skiff, meters: 100, faces: {ram: [5, 5, 5, 5, 5, 5], oppose: [2, 2, 3, 3]}}
        expect: {outcome: {winner: kira, result: destroyed}}
