game: saga
packs: [natural_rolls]
cast:
  rook: &rook
    name: Rook
    kind: pc
    status: {force_points: 5}
    sheet: {level: 4, max_hit_points: 40, defenses: {reflex: 17, fortitude: 15, will: 14}, skills: {mechanics: 7}}
  ally: {<<: *rook, name: Ally}
cases:
  - name: a natural 1 outside combat costs minutes, whatever the action
    steps:
      - {do: saga.check, with: {actor: rook, skill: mechanics, dc: 15, action: standard, faces: {check: [1]}}, expect: {outcome: {time_extension: few_minutes}}}
  - name: an assistant's natural 20 opens the extra action
    steps:
      - {do: saga.check, with: {actor: rook, skill: mechanics, dc: 15, assistants: [ally], faces: {check: [5], aid.ally: [20]}}}
      - {do: saga.extra_action, with: {actor: ally}, status: {ally: {force_points: 4}}}
