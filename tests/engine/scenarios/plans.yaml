title: A plan falls due so many times, or until it is cancelled
ruleset: hit-points
characters: {ivo: {max_hp: 50}, una: {max_hp: 50}}
steps:
  - {at: 1h, do: plan, id: thrice, in: 1h, every: 2h, times: 3, steps: [{do: wound, who: ivo, points: 1}]}
  - {at: 1h, do: plan, id: ever, in: 1h, every: 1h, steps: [{do: wound, who: una, points: 1}]}
  - {at: 1h 59m 59s, who: ivo, expect: {hp: 50}}
  - {at: 4h, who: ivo, expect: {hp: 48}}
  - {at: 6h, do: cancel, target: thrice, refused: true}
  - {at: 10h, do: cancel, target: ever}
  - {at: 10h, do: cancel, target: ever, refused: true}
  - {at: 1d, who: ivo, expect: {hp: 47}}
  - {at: 1d, who: una, expect: {hp: 41}}
---
title: Plans come after the clock and before what is entered, the older first
ruleset: hit-points
characters: {ivo: {exertion: sleep}}
steps:
  - {at: 0s, do: plan, in: 8h, steps: [{do: magic, who: ivo, points: 9}, {do: wound, who: ivo, points: 6}]}
  - {at: 1h, do: plan, in: 7h, steps: [{do: temporary, who: ivo, points: 3}]}
  - {at: 8h, do: wound, who: ivo, points: 1}
  - {at: 8h, who: ivo, expect: {hp: 4, temporary: 2}}
---
title: Everyone is the living party of that moment, without foes and hidden NPCs
ruleset: hit-points
characters: {ivo: {}, mule: {npc: true}, rat: {foe: true}, spy: {npc: true, hidden: true}}
steps:
  - {at: 0s, do: plan, in: 1h, steps: [{do: wound, who: everyone, points: 2}]}
  - {at: 30m, do: arrive, who: una}
  - {at: 1h, who: mule, expect: {hp: 8}}
  - {at: 1h, who: una, expect: {hp: 8}}
  - {at: 1h, who: rat, expect: {hp: 10}}
  - {at: 1h, who: spy, expect: {hp: 10}}
---
title: The plan's chance comes first, then one roll each, and a miss still counts as a time
ruleset: hit-points
characters: {ivo: {}, una: {}}
dice: {party: {plan: [41, 40, 1, 1]}, ivo: {plan: [30, 31, 1]}, una: {plan: [31, 2, 1]}}
steps:
  - at: 0s
    do: plan
    in: 1h
    every: 1h
    times: 3
    chance: 40
    chance_each: 30
    steps: [{do: wound, who: everyone, points: 1}, {do: wound, who: ivo, points: 2}]
  - {at: 1h, who: ivo, expect: {hp: 10}}
  - {at: 2h, who: ivo, expect: {hp: 7}}
  - {at: 2h, who: una, expect: {hp: 10}}
  - {at: 9h, who: ivo, expect: {hp: 7}}
  - {at: 9h, who: una, expect: {hp: 9}}
---
title: A chance for each concerns the patient, not the healer or a step for nobody
ruleset: hit-points
characters: {ivo: {}, una: {}}
dice: {ivo: {plan: [1, 100]}, una: {plan: [100]}}
steps:
  - {at: 0s, do: wound, who: ivo, points: 10}
  - {at: 0s, do: plan, in: 1s, chance_each: 50, steps: [{do: stabilize, who: ivo, healer: una, success: true}]}
  - {at: 0s, do: plan, in: 2s, chance_each: 50, steps: [{do: magic, who: ivo, points: 1}, {do: begin_combat}]}
  - {at: 2s, who: ivo, expect: {stable: true}}
  - {at: 2s, do: short_rest, who: una, refused: true}
---
title: A step's id names its newest giving that was not avoided, even once that has ended
ruleset: hit-points
characters: {ivo: {}}
steps:
  - at: 0s
    do: plan
    in: 1h
    every: 1h
    times: 3
    steps: [{do: effect, who: ivo, id: daze, level: 1, save: 10, roll: 12}]
  - {at: 0s, do: set, who: ivo, save_con: -5}
  - {at: 2h, do: set, who: ivo, save_con: 20}
  - {at: 3h, who: ivo, expect: {exhaustion: 2, effects: {daze: 1}}}
  - {at: 3h, do: remove, who: ivo, target: daze}
  - {at: 3h, do: remove, who: ivo, target: daze, refused: true}
  - {at: 3h, who: ivo, expect: {exhaustion: 1, effects: {daze: null}}}
---
title: A refused step is passed over, and a plan that cancels itself finishes that time
ruleset: hit-points
characters: {ivo: {}}
steps:
  - at: 0s
    do: plan
    id: once
    in: 1h
    every: 1h
    steps: [{do: death_save, who: ivo}, {do: cancel, target: once}, {do: wound, who: ivo, points: 3}]
  - {at: 5h, who: ivo, expect: {hp: 7}}
---
title: A planned disease passes over one who carries it or is immune
ruleset: hit-points
characters: {ivo: {}}
steps:
  - {at: 0s, do: plan, in: 1h, every: 1h, steps: [{do: effect, who: ivo, id: ague, level: 1, lasts: 150m, immunity: true}]}
  - {at: 3h, who: ivo, expect: {exhaustion: 1}}
  - {at: 5h, who: ivo, expect: {exhaustion: 0}}
---
title: Those who split off take a copy of a plan, and at the join it is one again
ruleset: hit-points
characters: {ivo: {}, una: {}}
steps:
  - {at: 0s, do: plan, in: 1h, every: 1h, steps: [{do: wound, who: everyone, points: 1}, {do: begin_combat}]}
  - {at: 0s, do: split, party: scouts, members: [una]}
  - {at: 1h, do: short_rest, who: ivo, refused: true}
  - {at: 1h, do: short_rest, who: una}
  - {at: 90m, do: merge, party: scouts}
  - {at: 2h, who: ivo, expect: {hp: 8}}
  - {at: 2h, who: una, expect: {hp: 8}}
---
title: The newest layer wins field by field, and a standing value drops the layers on it
ruleset: hit-points
characters: {ivo: {}}
steps:
  - {at: 0s, do: set, who: ivo, max_hp: 20, hit_dice: 4, lasts: 3h}
  - {at: 0s, do: set, who: ivo, max_hp: 30, lasts: 1h}
  - {at: 0s, who: ivo, expect: {hp: 30, hit_dice: 4}}
  - {at: 1h, who: ivo, expect: {hp: 20}}
  - {at: 1h, do: set, who: ivo, hit_dice: 2}
  - {at: 1h, who: ivo, expect: {hp: 20, hit_dice: 2}}
  - {at: 3h, who: ivo, expect: {hp: 10, hit_dice: 2}}
---
title: A spell of weather has its last hour's roll, unless it is made standing or sheltered from
ruleset: hit-points
characters: {ivo: {save_con: -20}, una: {save_con: -20}, oda: {save_con: -20}}
steps:
  - {at: 0s, do: plan, in: 1h, steps: [{do: expose, who: everyone, type: cold, lasts: 2h}]}
  - {at: 90m, do: expose, who: una, type: cold}
  - {at: 2h, do: shelter, who: oda}
  - {at: 5h, who: ivo, expect: {exhaustion: 2}}
  - {at: 5h, who: una, expect: {exhaustion: 4}}
  - {at: 5h, who: oda, expect: {exhaustion: 1}}
---
title: A routine goes on beneath a layer and passes foes over, and a rest or a fall lowers every layer
ruleset: hit-points
characters:
  ivo: {save_con: -20}
  una: {save_con: -20}
  oda: {save_con: -20}
  rat: {save_con: -20, foe: true}
steps:
  - {at: 0s, do: set, who: ivo, exertion: rest, lasts: 2h}
  - {at: 0s, do: routine, blocks: [{length: 20h, exertion: moderate}, {length: 4h, exertion: rest}]}
  - {at: 0s, do: set, who: una, exertion: heavy, lasts: 10h}
  - {at: 0s, do: set, who: oda, exertion: heavy, lasts: 10h}
  - {at: 1h, do: short_rest, who: una}
  - {at: 1h, do: effect, who: oda, down: true, lasts: 1m}
  - {at: 10h 59m 59s, who: ivo, expect: {exhaustion: 0}}
  - {at: 11h, who: ivo, expect: {exhaustion: 1}}
  - {at: 19h, who: una, expect: {exhaustion: 0}}
  - {at: 19h, who: oda, expect: {exhaustion: 0}}
  - {at: 19h, who: rat, expect: {exhaustion: 0}}
---
title: Harm that they already have begins as it stands
ruleset: totte
characters: {ivo: {}, una: {healing: 9}}
steps:
  - {at: 0s, do: wound, who: ivo, id: gash, kind: open, tags: [foreign_body], pain: 3, mending: true}
  - {at: 0s, do: poison, who: ivo, id: bane, pain: 1, delay: 1d, buildup: 1h, healing: 20d, begun: true}
  - {at: 0s, do: treat, who: ivo, target: gash, healer: una, refused: true}
  - {at: 2d, who: ivo, expect: {pain: {gash: 3, bane: 1, infection: []}}}
  - {at: 2d, do: treat, who: ivo, target: bane, healer: una, success: true}
  - {at: 3d, who: ivo, expect: {pain: {bane: 0}}}
