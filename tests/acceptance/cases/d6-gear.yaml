game: d6
packs: []
cast:
  tug:
    name: Harbor Tug
    kind: vehicle
    sheet: {scale: starfighter, hull: 4D, weapons: [{name: Tractor Beam Projector, skill: starship gunnery, damage: 5D, space_range: 1-4/10/20}]}
  yacht: {name: Yacht, kind: vehicle, sheet: {scale: starfighter, hull: 2D}}
  marshal:
    name: Marshal
    kind: npc
    sheet:
      skills: {grenade: 3D, blaster: 3D, first aid: 3D}
      weapons:
        - {name: stun grenade, damage: 5D}
        - {name: hold-out blaster, damage: 3D}
        - {name: light repeating blaster, damage: 6D}
  rioter: {name: Rioter, kind: npc, sheet: {attributes: {strength: 2D}}}
  tin: {name: Tin, kind: pc, status: {wounds: wounded}, sheet: {traits: [droid], attributes: {strength: 2D}}}
cases:
  - name: a tractor beam holds a ship and does not wreck it
    steps:
      - do: d6.attack
        with: {attacker: tug, target: yacht, units: 2, faces: {attack: [5, 5], damage: [4, 4, 4, 4, 4], resist: [2, 2]}}
        status: {yacht: {defeated: false}}
  - name: a stun grenade does not kill
    steps:
      - do: d6.grenade
        with: {attacker: marshal, weapon: stun grenade, target: rioter, meters: 5, faces: {attack: [5, 5, 5], damage.rioter: [5, 5, 5, 5, 5], resist.rioter: [2, 2]}}
        status: {rioter: {wounds: healthy}}
  - name: stun does nothing to a droid
    steps:
      - {do: d6.damage, with: {target: tin, amount: 15, stun: true, faces: {resist: [2, 2]}}, expect: {outcome: {effect: none}}}
  - name: a droid does not heal by resting
    steps:
      - {do: d6.new_day, with: {combatants: [tin], days: 3, faces: {healing.tin: [5, 5]}}, status: {tin: {wounds: wounded}}}
  - name: a hold-out blaster cannot reach 100 m
    steps:
      - {do: d6.attack, with: {attacker: marshal, target: rioter, weapon: hold-out blaster, meters: 100}, error: not_allowed}
