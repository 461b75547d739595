game: saga
packs: []
cast:
  gunner:
    name: Gunner
    kind: npc
    sheet:
      max_hit_points: 30
      defenses: {reflex: 14, fortitude: 13, will: 11}
      skills: {stealth: 6}
      weapons: [{name: pistol, attack: 4, damage: 3d6}]
  scout:
    name: Scout
    kind: npc
    sheet: {max_hit_points: 20, abilities: {dexterity: 14}, defenses: {reflex: 17, fortitude: 15, will: 12}}
  tin:
    name: Tin
    kind: pc
    status: {hit_points: 4}
    sheet: {max_hit_points: 24, nature: droid, abilities: {constitution: 10}, defenses: {reflex: 14, fortitude: 13, will: 12}}
cases:
  - name: the last step of the track takes no 10 off Reflex
    steps:
      - {do: combatant.update, with: {id: scout, status: {condition_step: 5}}}
      - {do: saga.attack, with: {attacker: gunner, target: scout, faces: {attack: [2]}}, expect: {outcome: {defense: 10}}}
  - name: a scratch does not kill the unconscious
    steps:
      - {do: saga.damage, with: {target: scout, amount: "12"}}
      - {do: saga.damage, with: {target: scout, amount: "12"}, expect: {outcome: {effect: down}}}
      - {do: saga.damage, with: {target: scout, amount: "5"}, expect: {outcome: {effect: down}}}
  - name: a droid's second wind ignores Constitution
    steps:
      - {do: saga.second_wind, with: {actor: tin}, status: {tin: {hit_points: 10}}}
  - name: a condition applies to what its plain words name
    steps:
      - {do: condition.add, with: {target: scout, name: Cracked ribs, modifier: "-2", applies_to: [Reflex Defense]}}
      - {do: saga.attack, with: {attacker: gunner, target: scout, faces: {attack: [2]}}, expect: {outcome: {defense: 15}}}
