title: An effect lasts from when it takes hold, and each giving is its own
ruleset: cairn-hill
characters: {ivo: {health: 6}}
steps:
  - {at: 0s, do: effect, who: ivo, id: glow, says: Shines, delay: 10m, lasts: 2d1 hours}
  - {at: 0s, do: effect, who: ivo, id: mark}
  - {at: 9m 59s, who: ivo, expect: {effects: {glow: null, mark: 1}}}
  - {at: 1h, do: effect, who: ivo, id: more, says: Shines, lasts: 2h}
  - {at: 2h 9m 59s, who: ivo, expect: {effects: {glow: 1, more: 1}}}
  - {at: 2h 10m, who: ivo, expect: {effects: {glow: null, more: 1}}}
  - {at: 9d, who: ivo, expect: {effects: {mark: 1}}}
  - {at: 9d, do: remove, who: ivo, target: mark}
  - {at: 9d, do: remove, who: ivo, target: mark, refused: true}
  - {at: 9d, do: remove, who: ivo, target: glow, refused: true}
  - {at: 9d, do: effect, who: ivo, id: dart, delay: 1h, damage: 4}
  - {at: 9d 30m, do: remove, who: ivo, target: dart}
  - {at: 9d 2h, who: ivo, expect: {hp: 15}}
---
title: The first save avoids, halves or is not made, and 1 and 20 are nothing special
ruleset: hit-points
characters: {ivo: {max_hp: 40, save_wis: 4, save_con: -2}}
steps:
  - {at: 0s, do: effect, who: ivo, id: a, save: 5, ability: wis, roll: 1}
  - {at: 0s, do: effect, who: ivo, id: b, save: 19, roll: 20}
  - {at: 0s, do: effect, who: ivo, id: c, save: 12, roll: 9, bonus: 3}
  - {at: 0s, do: effect, who: ivo, id: d, save: 2, roll: 20, first: none}
  - {at: 0s, who: ivo, expect: {effects: {a: null, b: 1, c: null, d: 1}}}
  - {at: 0s, do: effect, who: ivo, id: e, save: 8, roll: 10, first: halves, damage: 9, delay: 1m, level: 2}
  - {at: 59s, who: ivo, expect: {hp: 40}}
  - {at: 1m, who: ivo, expect: {hp: 36, exhaustion: 0, effects: {e: null}}}
  - {at: 1m, do: exhaust, who: ivo, levels: 1}
  - {at: 1m, do: effect, who: ivo, id: f, save: 12, roll: 10, bonus: 3, damage: 5, says: Queasy}
  - {at: 1m, do: effect, who: ivo, id: g, damage: 2}
  - {at: 1m, who: ivo, expect: {hp: 29, effects: {f: 1, g: null}}}
---
title: On the pain scale a save adds health or dexterity, and a level is pain
ruleset: totte
characters: {ivo: {health: 5, dexterity: 1, healing: 9}}
steps:
  - {at: 0s, do: effect, who: ivo, id: a, save: 12, roll: 10, level: 1}
  - {at: 0s, do: effect, who: ivo, id: b, save: 12, roll: 13, ability: dex, level: 3, lasts: 90d}
  - {at: 0s, do: effect, who: ivo, id: c, save: 12, roll: 12, ability: cha, level: 1}
  - {at: 0s, do: treat, who: ivo, target: b, healer: ivo, refused: true}
  - {at: 60d, who: ivo, expect: {state: up, penalty: -4, effects: {a: null, b: 1, c: null}}}
  - {at: 60d, do: effect, who: ivo, level: 4, mental: true, lasts: 1h}
  - {at: 60d, who: ivo, expect: {state: down, penalty: -4, mental: -8}}
  - {at: 90d, who: ivo, expect: {state: up, penalty: 0, mental: 0}}
  - {at: 90d, do: effect, who: ivo, level: 6}
  - {at: 90d, who: ivo, expect: {state: dead}}
---
title: Failures deepen and hurt, and successes need not come in a row
ruleset: hit-points
characters: {ivo: {max_hp: 50}}
dice: {ivo: {effect_save: [8, 7, 7, 7, 12, 8, 8, 8, 8]}}
steps:
  - at: 0s
    do: effect
    who: ivo
    id: rot
    save: 15
    roll: 14
    repeat_save: 8
    every: 1h
    successes: 2
    repeat_damage: 1
    stages: [{says: Itches}, {damage: 5}, {level: 2, down: true}]
  - {at: 1h, who: ivo, expect: {hp: 50, effects: {rot: 1}}}
  - {at: 2h, who: ivo, expect: {hp: 45, effects: {rot: 2}}}
  - {at: 4h, who: ivo, expect: {hp: 43, state: down, exhaustion: 2, effects: {rot: 3}}}
  - {at: 5h, who: ivo, expect: {state: up, exhaustion: 0, effects: {rot: 2}}}
  - {at: 8h, who: ivo, expect: {effects: {rot: 1}}}
  - {at: 9h, who: ivo, expect: {hp: 43, effects: {rot: null}}}
---
title: A beat heals first, fails without a save, and still comes in the last second
ruleset: damage-points
characters: {ivo: {}}
steps:
  - {at: 0s, do: effect, who: ivo, id: leech, every: 1m, lasts: 2m, repeat_healing: 2, repeat_damage: 5}
  - {at: 1m, who: ivo, expect: {dp: 15}}
  - {at: 2m, who: ivo, expect: {dp: 12, effects: {leech: null}}}
  - {at: 20d, who: ivo, expect: {dp: 20, scars: [], infection: null}}
---
title: In Cairn Hill an effect deals standard points, and heals those first
ruleset: cairn-hill
characters: {ivo: {}}
steps:
  - {at: 0s, do: wound, who: ivo, kind: critical, points: 3}
  - {at: 0s, do: effect, who: ivo, damage: 2}
  - {at: 0s, who: ivo, expect: {hp: 10, critical_hp: 12}}
  - {at: 0s, do: effect, who: ivo, every: 1m, lasts: 1m, repeat_healing: 3}
  - {at: 1m, who: ivo, expect: {hp: 13, critical_hp: 13}}
---
title: A sleeper is woken for good by any damage but the effect's own, once it holds
ruleset: hit-points
characters: {ivo: {max_hp: 30}}
steps:
  - at: 0s
    do: effect
    who: ivo
    id: nap
    delay: 1m
    every: 1h
    repeat_damage: 1
    wakes: true
    stages: [{down: true}, {down: true}, {down: true}]
  - {at: 0s, do: wound, who: ivo, points: 1}
  - {at: 1h 1m, do: wound, who: ivo, points: 0}
  - {at: 1h 1m, do: temporary, who: ivo, points: 5}
  - {at: 1h 1m, who: ivo, expect: {state: down, hp: 28}}
  - {at: 1h 1m, do: effect, who: ivo, damage: 2}
  - {at: 3h, who: ivo, expect: {state: up, hp: 28, effects: {nap: 3}}}
---
title: A spoiled rest still brings back hit dice and ends temporary points
ruleset: hit-points
characters: {ivo: {}, una: {}}
dice: {ivo: {hit_die: [1]}}
steps:
  - {at: 0s, do: wound, who: ivo, points: 5}
  - {at: 0s, do: wound, who: una, points: 5}
  - {at: 0s, do: temporary, who: ivo, points: 5}
  - {at: 0s, do: exhaust, who: ivo, levels: 1}
  - {at: 0s, do: short_rest, who: ivo, dice: 1}
  - {at: 0s, do: effect, who: ivo, no_rest: true, lasts: 8h}
  - {at: 0s, do: effect, who: una, no_rest: true, delay: 8h}
  - {at: 0s, do: routine, blocks: [{length: 24h, exertion: sleep}]}
  - {at: 8h, who: ivo, expect: {hp: 6, exhaustion: 1, hit_dice: 1, temporary: 0}}
  - {at: 8h, who: una, expect: {hp: 10}}
---
title: Levels that effects hold add up with the rest, and only their end takes them off
ruleset: hit-points
characters: {ivo: {}}
steps:
  - {at: 0s, do: effect, who: ivo, level: 2, mental: true}
  - {at: 0s, do: effect, who: ivo, level: 3, lasts: 1h}
  - {at: 0s, do: exhaust, who: ivo, levels: -1}
  - {at: 0s, who: ivo, expect: {state: up, exhaustion: 5, penalty: -10}}
  - {at: 1h, do: exhaust, who: ivo, levels: 3}
  - {at: 1h, who: ivo, expect: {state: up, exhaustion: 5}}
  - {at: 1h, do: effect, who: ivo, level: 1}
  - {at: 1h, who: ivo, expect: {state: dead}}
---
title: The older effect acts first
ruleset: hit-points
characters: {ivo: {}, una: {}}
steps:
  - {at: 0s, do: effect, who: ivo, level: 3, lasts: 1h}
  - {at: 0s, do: effect, who: ivo, level: 3, delay: 1h}
  - {at: 0s, do: effect, who: una, level: 3, delay: 1h}
  - {at: 0s, do: effect, who: una, level: 3, lasts: 1h}
  - {at: 1h, who: ivo, expect: {state: up, exhaustion: 3}}
  - {at: 1h, who: una, expect: {state: dead}}
---
title: A contagious effect spares foes and those who save, and leaves immunity
ruleset: hit-points
characters: {ivo: {}, una: {}, oda: {save_con: 30}, rat: {foe: true}}
steps:
  - {at: 0s, do: effect, who: ivo, id: pox, save: 25, level: 1, lasts: 36h, contagion: 100, immunity: true}
  - {at: 1d, who: una, expect: {effects: {pox: 1}}}
  - {at: 1d, who: oda, expect: {effects: {pox: null}}}
  - {at: 1d, who: rat, expect: {effects: {pox: null}}}
  - {at: 2d, who: ivo, expect: {effects: {pox: null}}}
