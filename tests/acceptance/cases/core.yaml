game: d6
cast: d6
packs: []
cases:
  - name: a total equal to the difficulty succeeds
    steps:
      - do: d6.roll
        with: {code: 3D+2, difficulty: 14, faces: {check: [5, 3, 4]}}
        expect: {rolls: {check: {total: 14, manual: true}}, outcome: {success: true}}
  - name: codes and levels as people type them
    steps:
      - {do: d6.roll, with: {code: " 3d + 2 ", difficulty: Moderate, faces: {check: [5, 3, 4]}}, expect: {outcome: {difficulty: 15, success: false}}}
      - {do: d6.roll, with: {code: 3d6+2, difficulty: very easy, faces: {check: [5, 3, 4]}}, expect: {outcome: {difficulty: 5, success: true}}}
  - name: the Wild Die explodes
    steps:
      - {do: d6.roll, with: {code: 5D, faces: {check: [2, 4, 5, 2, 6, 6, 3]}}, expect: {rolls: {check: {total: 28, complication: false}}}}
  - name: a Wild 1 is added and flagged
    steps:
      - {do: d6.roll, with: {code: 3D+2, faces: {check: [5, 3, 1]}}, expect: {rolls: {check: {total: 11, complication: true}}}}
  - name: a Wild 1 can remove the highest die instead
    rules: {wild_one: remove}
    steps:
      - {do: d6.roll, with: {code: 6D, faces: {check: [3, 4, 2, 5, 3, 1]}}, expect: {rolls: {check: {total: 12}}}}
  - name: a Character Point adds an exploding die
    steps:
      - do: d6.roll
        with: {actor: kira, skill: Perception, character_points: 1, faces: {check: [1, 2, 2, 6, 4]}}
        expect: {rolls: {check: {total: 15}}}
        status: {kira: {character_points: 4}}
  - name: bad requests change nothing
    steps:
      - {do: d6.roll, with: {actor: kira, skill: blaster, character_points: 1, faces: {check: [1, 2]}}, error: invalid_params, status: {kira: {character_points: 5}}}
      - {do: d6.roll, with: {code: 999999999999D}, error: limit}
      - {do: d6.roll, with: {code: 3D, dificulty: 10}, error: invalid_params}
      - {do: d6.roll, with: {actor: nobody, skill: blaster}, error: not_found}
      - {do: d6.fly, error: unknown_method}
  - name: a repeated request is answered, not repeated
    steps:
      - {do: d6.roll, with: &once {actor: kira, skill: blaster, character_points: 1, request_key: click-1}}
      - {do: d6.roll, with: *once, status: {kira: {character_points: 4}}}
  - name: over 5D, each surplus die is worth 4
    packs: [cinematic]
    steps:
      - {do: d6.roll, with: {code: 7D, faces: {check: [3, 3, 3, 3, 3]}}, expect: {rolls: {check: {total: 23}}}}
  - name: a shot wounds an ordinary NPC
    packs: [cinematic]
    steps:
      - do: d6.attack
        with:
          {attacker: kira, target: thug, weapon: pistol, meters: 20,
           faces: {attack: [5, 5, 5, 5, 5], damage: [3, 3, 3, 3], resist: [4, 4], dexterity: [1, 2]}}
        expect: {outcome: {hit: true, difficulty: 15, damage: 14, resistance: 8, effect: wounded}}
        changes: [{type: status, combatant: thug, status: {wounds: wounded, conditions: {prone: {}}}}]
  - name: a hero defends for free and soaks
    packs: [cinematic]
    steps:
      - do: d6.attack
        with: {attacker: thug, target: kira, weapon: pistol, meters: 8, faces: {defense: [4, 4, 4, 4], attack: [5, 5, 5]}}
        expect: {outcome: {hit: false, difficulty: 16}}
      - do: d6.attack
        with: {attacker: thug, target: kira, weapon: pistol, meters: 8, faces: {defense: [1, 1, 1, 2], attack: [4, 3, 3], damage: [5, 5, 5, 4]}}
        expect: {rolls: {resist: absent}, outcome: {hit: true, difficulty: 10, damage: 19, resistance: 16, effect: dazed}}
  - name: three speed actions cover 30 meters and cost anything else 2D
    packs: [companion]
    steps:
      - do: d6.move
        with: {actor: kira, speed_actions: 3, difficulty: 10, faces: {movement: [3, 3, 2, 2]}}
        expect: {outcome: {success: true, speed_code: 4, penalty_dice: 2, meters: 30, lost_speed_actions: 0}}
        changes: [{type: move, combatant: kira, meters: 30}]
      - {do: d6.move, with: {actor: kira, speed_actions: 5, difficulty: 10}, error: not_allowed}
      - {do: d6.move, with: {actor: kira, speed_actions: 4, difficulty: very easy}, expect: {outcome: {success: true, difficulty: 3, penalty_dice: 3}}}
  - name: a failed move loses speed actions and control
    packs: [companion]
    steps:
      - do: d6.move
        with: {actor: kira, speed_actions: 3, difficulty: 12, obstacle: true, faces: {movement: [1, 1, 1, 2], damage: [1, 1, 2], resist: [3, 3, 3, 3]}}
        expect: {outcome: {success: false, lost_speed_actions: 2, meters: 10, collision: {at_meters: 10, code: 3D, effect: none}}}
        status: {kira: {conditions: {out_of_control: {}}}}
      - {do: round.next}
      - do: d6.move
        with: {actor: kira, speed_actions: 1, difficulty: 10, faces: {movement: [4, 4, 4, 3]}}
        expect: {outcome: {success: true, difficulty: 15}}
        status: {kira: {conditions: {out_of_control: absent}}}
