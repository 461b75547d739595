game: d6
cast: d6
packs: [cinematic]
cases:
  - name: odds are exact, and spend nothing
    steps:
      - {do: odds, with: {method: d6.roll, params: {code: 3D, difficulty: 15}}, expect: {chances: {success: 0.17052469}}}
      - {do: odds, with: {method: d6.roll, params: {actor: kira, skill: blaster, character_points: 1, difficulty: 6}}, expect: {chances: {success: 1.0}}, status: {kira: {character_points: 5}}}
  - name: odds of a whole attack
    steps:
      - {do: odds, with: {method: d6.attack, params: {attacker: thug, target: trooper, weapon: pistol, meters: 8}}, expect: {chances: {hit: 0.63811728, wounded: 0.20640226}}}
  - name: undo restores wounds and points
    steps:
      - do: d6.attack
        with:
          {attacker: kira, target: thug, weapon: pistol, meters: 20, character_points: 1,
           faces: {attack: [4, 4, 4, 4, 4, 5], damage: [3, 3, 3, 3], resist: [4, 4], dexterity: [1, 2]}}
        status: {kira: {character_points: 4}, thug: {wounds: wounded}}
      - do: undo
        changes: [{type: status, combatant: thug, status: {wounds: healthy}}]
        status: {kira: {character_points: 5, invested: {blaster: absent}}, thug: {conditions: {prone: absent}}}
  - name: a pasted stat block becomes a sheet
    steps:
      - do: statblock.parse
        with: {text: "Dock Guard: All stats are 2D except: Dexterity 3D, Blaster 4D+1, Dodge 4D+0. Move: 10. Blaster carbine (5D)."}
        expect: {name: Dock Guard, sheet: {attributes: {dexterity: 3D, strength: 2D}, skills: {blaster: 4D+1, dodge: 4D}, move: 10, weapons: [{damage: 5D}]}, unread: empty}
