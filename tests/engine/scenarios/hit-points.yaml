title: Damage is scaled, then goes through temporary points
ruleset: hit-points
characters: {ivo: {max_hp: 24}, una: {}}
steps:
  - {at: 0s, who: una, expect: {hp: 10, temporary: 0, hit_dice: 1, exhaustion: 0, penalty: 0}}
  - {at: 0s, do: temporary, who: ivo, points: 4}
  - {at: 0s, do: temporary, who: ivo, points: 6}
  - {at: 0s, do: temporary, who: ivo, points: 2}
  - {at: 0s, do: wound, who: ivo, points: 11, scale: half, combat: true}
  - {at: 0s, who: ivo, expect: {hp: 24, temporary: 1}}
  - {at: 0s, do: wound, who: ivo, points: 4, scale: double}
  - {at: 30d, who: ivo, expect: {hp: 17, temporary: 0}}
  - {at: 30d, do: magic, who: ivo, points: 5}
  - {at: 30d, who: ivo, expect: {hp: 22}}
  - {at: 30d, do: magic, who: ivo, points: 5}
  - {at: 30d, who: ivo, expect: {hp: 24}}
---
title: Only what is left past temporary points can kill outright
ruleset: hit-points
characters: {ivo: {max_hp: 8}, una: {max_hp: 8}, rat: {max_hp: 3, foe: true}, mule: {npc: true}}
steps:
  - {at: 0s, do: begin_combat}
  - {at: 0s, do: temporary, who: ivo, points: 3}
  - {at: 0s, do: wound, who: ivo, points: 18}
  - {at: 0s, do: wound, who: una, points: 16}
  - {at: 0s, do: wound, who: rat, points: 3}
  - {at: 0s, do: wound, who: mule, points: 10, critical: true}
  - {at: 0s, who: ivo, expect: {state: down, hp: 0, death_saves: [0, 0]}}
  - {at: 0s, who: una, expect: {state: dead}}
  - {at: 0s, who: rat, expect: {state: dead}}
  - {at: 0s, who: mule, expect: {state: down, death_saves: [0, 0]}}
  - {at: 6s, do: magic, who: una, points: 1, refused: true}
  - {at: 6s, do: temporary, who: ivo, points: 5}
  - {at: 6s, do: wound, who: ivo, points: 5, critical: true}
  - {at: 6s, do: magic, who: ivo, points: 0}
  - {at: 6s, who: ivo, expect: {state: down, temporary: 0, death_saves: [0, 0]}}
  - {at: 12s, do: wound, who: ivo, points: 7}
  - {at: 12s, who: ivo, expect: {death_saves: [0, 1]}}
  - {at: 18s, do: wound, who: ivo, points: 1, critical: true}
  - {at: 18s, do: wound, who: mule, points: 10}
  - {at: 18s, who: ivo, expect: {state: dead}}
  - {at: 18s, who: mule, expect: {state: dead}}
---
title: Exhaustion lowers a death save, but a 1 or a 20 goes by the die
ruleset: hit-points
characters: {ivo: {save_con: 9}, una: {}}
dice: {ivo: {death_save: [13, 14, 1]}}
steps:
  - {at: 0s, do: exhaust, who: ivo, levels: 2}
  - {at: 0s, do: exhaust, who: una, levels: 5}
  - {at: 0s, do: wound, who: ivo, points: 10}
  - {at: 0s, do: wound, who: una, points: 10}
  - {at: 0s, do: death_save, who: una, roll: 19}
  - {at: 0s, who: una, expect: {death_saves: [0, 1]}}
  - {at: 0s, do: death_save, who: una, roll: 20}
  - {at: 0s, who: una, expect: {state: up, hp: 1, death_saves: [0, 0]}}
  - {at: 0s, do: death_save, who: una, refused: true}
  - {at: 17s, who: ivo, expect: {death_saves: [1, 1]}}
  - {at: 18s, who: ivo, expect: {state: dead}}
---
title: The clock's death saves count from the fall, the last entry or the end of the fight
ruleset: hit-points
characters: {ivo: {}}
dice: {ivo: {death_save: [12, 12, 3], stable: [2]}}
steps:
  - {at: 1s, do: wound, who: ivo, points: 10}
  - {at: 5s, do: death_save, who: ivo, roll: 10}
  - {at: 8s, do: wound, who: ivo, points: 1}
  - {at: 9s, do: end_combat}
  - {at: 10s, who: ivo, expect: {death_saves: [1, 1]}}
  - {at: 11s, who: ivo, expect: {death_saves: [2, 1]}}
  - {at: 16s, do: begin_combat}
  - {at: 1m, do: end_combat}
  - {at: 1m 5s, who: ivo, expect: {death_saves: [2, 1]}}
  - {at: 1m 6s, who: ivo, expect: {death_saves: [0, 0], stable: true, state: down}}
  - {at: 2h, do: wound, who: ivo, points: 2}
  - {at: 2h 5s, who: ivo, expect: {death_saves: [0, 1], stable: false}}
  - {at: 2h 6s, who: ivo, expect: {death_saves: [0, 2]}}
  - {at: 2h 6s, do: magic, who: ivo, points: 3}
  - {at: 3h, who: ivo, expect: {state: up, hp: 3, death_saves: [0, 0]}}
---
title: A death save entered without a roll leaves the clock's dice alone
ruleset: hit-points
seed: 1
characters: {ivo: {}}
dice: {ivo: {death_save: [20]}}
steps:
  - {at: 0s, do: wound, who: ivo, points: 10}
  - {at: 0s, do: death_save, who: ivo}
  - {at: 5s, who: ivo, expect: {state: down}}
  - {at: 6s, who: ivo, expect: {state: up, hp: 1}}
---
title: First aid takes a healer who is up, and their exhaustion counts
ruleset: hit-points
characters: {ivo: {}, una: {healing: -1}, oda: {}}
dice: {ivo: {stable: [1]}, oda: {stable: [4]}}
steps:
  - {at: 0s, do: begin_combat}
  - {at: 0s, do: stabilize, who: ivo, healer: una, success: true, refused: true}
  - {at: 0s, do: wound, who: ivo, points: 10}
  - {at: 0s, do: wound, who: oda, points: 10}
  - {at: 0s, do: exhaust, who: una, levels: 1}
  - {at: 0s, do: stabilize, who: ivo, healer: oda, success: true, refused: true}
  - {at: 0s, do: stabilize, who: ivo, healer: una, roll: 12}
  - {at: 0s, do: stabilize, who: ivo, healer: una, roll: 20, success: false}
  - {at: 0s, who: ivo, expect: {stable: false}}
  - {at: 6s, do: stabilize, who: ivo, healer: una, roll: 13}
  - {at: 6s, do: stabilize, who: oda, healer: una, success: true}
  - {at: 6s, do: stabilize, who: oda, healer: una, success: true, refused: true}
  - {at: 1h 5s, who: ivo, expect: {stable: true, hp: 0}}
  - {at: 1h 6s, who: ivo, expect: {stable: false, hp: 1, state: up}}
  - {at: 2h, do: magic, who: oda, points: 4}
  - {at: 5h, who: oda, expect: {hp: 4, stable: false}}
---
title: A new maximum keeps what is missing and what is spent, as far as they fit
ruleset: hit-points
characters: {ivo: {max_hp: 20, hit_dice: 3}, una: {}}
dice: {ivo: {hit_die: [1, 1]}}
steps:
  - {at: 0s, do: wound, who: ivo, points: 11}
  - {at: 0s, do: short_rest, who: ivo, dice: 2}
  - {at: 1h, do: set, who: ivo, max_hp: 25, hit_dice: 5}
  - {at: 1h, who: ivo, expect: {hp: 16, hit_dice: 3}}
  - {at: 1h, do: set, who: ivo, max_hp: 5, hit_dice: 1, lasts: 1h}
  - {at: 1h, who: ivo, expect: {hp: 1, hit_dice: 0, state: up}}
  - {at: 2h, who: ivo, expect: {hp: 21, hit_dice: 4}}
  - {at: 2h, do: wound, who: una, points: 10}
  - {at: 2h, do: set, who: una, max_hp: 30}
  - {at: 2h, who: una, expect: {hp: 0, state: down}}
  - {at: 2h, do: set, who: una, max_hp: 4}
  - {at: 2h, who: una, expect: {hp: 0, state: down}}
---
title: A fall deals a die for each full three metres, and twenty at most
ruleset: hit-points
characters: {ivo: {max_hp: 1}, una: {max_hp: 1}, oda: {max_hp: 121}, rat: {max_hp: 40, foe: true}}
steps:
  - {at: 0s, do: fall, who: ivo, metres: 2.99}
  - {at: 0s, do: fall, who: una, metres: 3, scale: double}
  - {at: 0s, do: fall, who: oda, metres: 9000}
  - {at: 0s, do: fall, who: rat, metres: 60, scale: double}
  - {at: 0s, who: ivo, expect: {hp: 1}}
  - {at: 0s, who: una, expect: {state: dead}}
  - {at: 0s, who: oda, expect: {state: up}}
  - {at: 0s, who: rat, expect: {state: dead}}
---
title: Hit dice heal at least a point each, and no more are spent than are asked, had or needed
ruleset: hit-points
house_rules: {short_rest: 20m}
characters:
  ivo: {max_hp: 30, hit_dice: 2, con: -3, exertion: heavy}
  una: {max_hp: 30, hit_dice: 5, hit_die: 12, con: 1}
dice: {ivo: {hit_die: [2, 7]}, una: {hit_die: [4, 12]}}
steps:
  - {at: 0s, do: wound, who: ivo, points: 20}
  - {at: 0s, do: wound, who: una, points: 15}
  - {at: 0s, do: short_rest, who: ivo, dice: 9}
  - {at: 0s, do: short_rest, who: una}
  - {at: 19m 59s, do: short_rest, who: una, dice: 1, refused: true}
  - {at: 20m, who: ivo, expect: {hp: 15, hit_dice: 0}}
  - {at: 20m, who: una, expect: {hp: 15, hit_dice: 5}}
  - {at: 20m, do: short_rest, who: una, dice: 1}
  - {at: 40m, who: una, expect: {hp: 20, hit_dice: 4}}
  - {at: 40m, do: short_rest, who: una, dice: 4}
  - {at: 1h, who: una, expect: {hp: 30, hit_dice: 3}}
---
title: What breaks off a short rest, and what does not
ruleset: hit-points
characters: {ivo: {}, una: {}, oda: {}}
dice: {oda: {hit_die: [2]}}
steps:
  - {at: 0s, do: plan, in: 1s, steps: [{do: wound, who: everyone, points: 6}, {do: short_rest, who: everyone, dice: 1}]}
  - {at: 1m, do: temporary, who: ivo, points: 5}
  - {at: 1m, do: wound, who: ivo, points: 1}
  - {at: 1m, do: set, who: una, exertion: light, lasts: 1s}
  - {at: 1m, do: wound, who: oda, points: 1, scale: half}
  - {at: 1m, do: set, who: oda, exertion: sleep}
  - {at: 2h, who: ivo, expect: {hp: 4, hit_dice: 1}}
  - {at: 2h, who: una, expect: {hp: 4, hit_dice: 1}}
  - {at: 2h, who: oda, expect: {hp: 6, hit_dice: 0}}
  - {at: 2h, do: short_rest, who: una, dice: 1}
  - {at: 2h 1m, do: begin_combat}
  - {at: 2h 1m, do: short_rest, who: ivo, refused: true}
  - {at: 2h 2m, do: end_combat}
  - {at: 4h, who: una, expect: {hp: 4, hit_dice: 1}}
  - {at: 4h, do: wound, who: una, points: 4}
  - {at: 4h, do: short_rest, who: una, refused: true}
---
title: A long rest runs on through rest, restores all, and cannot come again before the gap
ruleset: hit-points
house_rules: {long_rest: 5h, rest_gap: 10h}
characters: {ivo: {max_hp: 20, hit_dice: 2}, una: {}}
dice: {ivo: {hit_die: [1, 1]}}
steps:
  - {at: 0s, do: wound, who: ivo, points: 12}
  - {at: 0s, do: temporary, who: ivo, points: 3}
  - {at: 0s, do: exhaust, who: ivo, levels: 3}
  - {at: 0s, do: short_rest, who: ivo, dice: 2}
  - {at: 0s, do: exhaust, who: una, levels: 1}
  - {at: 1h, do: set, who: ivo, exertion: sleep, lasts: 1m}
  - {at: 1h, do: set, who: una, exertion: sleep}
  - {at: 5h, do: set, who: una, exertion: light, lasts: 1h}
  - {at: 5h 59m 59s, who: ivo, expect: {hp: 10, temporary: 3, hit_dice: 0, exhaustion: 3}}
  - {at: 6h, who: ivo, expect: {hp: 20, temporary: 0, hit_dice: 2, exhaustion: 2}}
  - {at: 6h, do: set, who: ivo, exertion: sleep}
  - {at: 10h 59m 59s, who: una, expect: {exhaustion: 1}}
  - {at: 11h, who: una, expect: {exhaustion: 0}}
  - {at: 20h 59m 59s, who: ivo, expect: {exhaustion: 2}}
  - {at: 21h, who: ivo, expect: {exhaustion: 1}}
---
title: Each fight and each hour's damage lengthens a long rest, and none begins in a fight
ruleset: hit-points
characters: {ivo: {max_hp: 20, exertion: sleep}, una: {}}
steps:
  - {at: 0s, do: temporary, who: ivo, points: 1}
  - {at: 1h, do: wound, who: ivo, points: 1}
  - {at: 1h 59m 59s, do: wound, who: ivo, points: 1}
  - {at: 2h, do: wound, who: ivo, points: 1}
  - {at: 4h, do: begin_combat}
  - {at: 4h, do: begin_combat}
  - {at: 4h, do: wound, who: ivo, points: 1}
  - {at: 4h, do: end_combat}
  - {at: 4h, do: begin_combat}
  - {at: 4h, do: wound, who: una, points: 2}
  - {at: 4h, do: set, who: una, exertion: sleep}
  - {at: 5h, do: end_combat}
  - {at: 11h 59m 59s, who: ivo, expect: {hp: 17}}
  - {at: 12h, who: ivo, expect: {hp: 20}}
  - {at: 12h 59m 59s, who: una, expect: {hp: 8}}
  - {at: 13h, who: una, expect: {hp: 10}}
---
title: A drop to 0 abandons a long rest, and waking begins another
ruleset: hit-points
characters: {ivo: {exertion: sleep}, una: {}}
dice: {ivo: {stable: [2]}}
steps:
  - {at: 7h, do: wound, who: ivo, points: 10}
  - {at: 7h, do: stabilize, who: ivo, healer: una, success: true}
  - {at: 16h 59m 59s, who: ivo, expect: {hp: 1}}
  - {at: 17h, who: ivo, expect: {hp: 10}}
---
title: A rest that could begin as the routine wakes them does not
ruleset: hit-points
house_rules: {long_rest: 2h, rest_gap: 6h}
characters: {ivo: {}}
steps:
  - {at: 0s, do: exhaust, who: ivo, levels: 3}
  - {at: 0s, do: routine, blocks: [{length: 8h, exertion: sleep}, {length: 16h, exertion: rest}]}
  - {at: 1d 1h, who: ivo, expect: {exhaustion: 2}}
  - {at: 1d 2h, who: ivo, expect: {exhaustion: 1}}
---
title: Old-school rules kill at 0 and heal slowly
ruleset: hit-points
house_rules: {dying: dead, long_rest_heals: 2d1+1}
characters: {ivo: {}, una: {}}
steps:
  - {at: 0s, do: wound, who: ivo, points: 9}
  - {at: 0s, do: set, who: ivo, exertion: sleep}
  - {at: 0s, do: wound, who: una, points: 10}
  - {at: 0s, who: una, expect: {state: dead}}
  - {at: 1d 8h, who: ivo, expect: {hp: 7}}
---
title: Thirst goes by the mean of the day, and binds its levels until a full day's water
ruleset: hit-points
characters: {ivo: {water: 0}, una: {}}
steps:
  - {at: 12h, do: set, who: una, water: 0}
  - {at: 13h, do: arrive, who: oda, scores: {water: 0}}
  - {at: 1d, who: ivo, expect: {exhaustion: 1, penalty: -2}}
  - {at: 1d, who: una, expect: {exhaustion: 0}}
  - {at: 1d, who: oda, expect: {exhaustion: 0}}
  - {at: 1d, do: set, who: ivo, exertion: sleep}
  - {at: 1d, do: drink, who: ivo}
  - {at: 1d 12h 1s, do: set, who: una, water: 1}
  - {at: 2d, who: una, expect: {exhaustion: 1}}
  - {at: 2d, do: drink, who: ivo}
  - {at: 2d, do: drink, who: ivo}
  - {at: 3d 7h, who: ivo, expect: {exhaustion: 1}}
  - {at: 3d 8h, who: ivo, expect: {exhaustion: 0}}
  - {at: 4d, who: ivo, expect: {exhaustion: 1}}
---
title: Short rations call for a save, and a crumb starts the count of a fast again
ruleset: hit-points
characters: {ivo: {food: 0.4, save_con: 1, con: 5}, una: {food: 0}, oda: {food: 0.5}}
dice: {ivo: {hunger_save: [9, 8, 10]}, una: {hunger_save: [20]}, oda: {hunger_save: [1]}}
steps:
  - {at: 1d, who: ivo, expect: {exhaustion: 0}}
  - {at: 3d, who: ivo, expect: {exhaustion: 2}}
  - {at: 3d, do: set, who: ivo, food: 0.9, exertion: sleep}
  - {at: 4d, do: set, who: una, food: 1, lasts: 1m}
  - {at: 6d, who: ivo, expect: {exhaustion: 2}}
  - {at: 6d, do: set, who: ivo, food: 1}
  - {at: 7d 8h, who: ivo, expect: {exhaustion: 1}}
  - {at: 9d, who: una, expect: {exhaustion: 0}}
  - {at: 11d, who: una, expect: {exhaustion: 2}}
  - {at: 11d, who: oda, expect: {exhaustion: 0}}
---
title: An empty stock is no water, except to a foe
ruleset: hit-points
characters: {ivo: {}, rat: {foe: true}}
steps:
  - {at: 0s, do: supply, water: 2.5}
  - {at: 1d, who: ivo, expect: {exhaustion: 0}}
  - {at: 2d, who: ivo, expect: {exhaustion: 1}}
  - {at: 2d, who: rat, expect: {exhaustion: 0}}
---
title: Levels are taken off free ones first, then hunger's, then thirst's, and never air's
ruleset: hit-points
characters: {ivo: {food: 0.1, water: 0}}
dice: {ivo: {hunger_save: [11]}}
steps:
  - {at: 1d, do: exhaust, who: ivo, levels: 1}
  - {at: 1d, who: ivo, expect: {exhaustion: 3}}
  - {at: 1d, do: exhaust, who: ivo, levels: -2}
  - {at: 1d, do: remove, who: ivo, target: hunger, refused: true}
  - {at: 1d, do: suffocate, who: ivo}
  - {at: 1d 1m 6s, who: ivo, expect: {exhaustion: 2}}
  - {at: 1d 1m 6s, do: exhaust, who: ivo, levels: -5}
  - {at: 1d 1m 6s, who: ivo, expect: {exhaustion: 1}}
  - {at: 1d 1m 6s, do: exhaust, who: ivo, levels: 5}
  - {at: 1d 1m 6s, who: ivo, expect: {state: dead}}
---
title: Cold calls for a save each full hour, unless they are protected or in shelter
ruleset: hit-points
characters: {ivo: {protection: -1}, una: {protection: 1}}
dice: {ivo: {weather_save: [9, 11, 14, 1]}, una: {weather_save: [1]}}
steps:
  - {at: 0s, do: expose, who: ivo, type: cold}
  - {at: 0s, do: expose, who: una, type: cold}
  - {at: 40m, do: expose, who: ivo, type: cold}
  - {at: 1h, who: ivo, expect: {exhaustion: 1}}
  - {at: 3h, who: ivo, expect: {exhaustion: 2}}
  - {at: 3h 59m, do: shelter, who: ivo}
  - {at: 9h, who: ivo, expect: {exhaustion: 2}}
  - {at: 9h, who: una, expect: {exhaustion: 0}}
---
title: Heat gets harder with each save, and a drink spares that hour's
ruleset: hit-points
characters: {ivo: {water: 0}, una: {water: 0.1}}
dice: {ivo: {weather_save: [5, 6, 6, 7]}, una: {weather_save: [1]}}
steps:
  - {at: 0s, do: expose, who: ivo, type: heat}
  - {at: 0s, do: expose, who: una, type: heat}
  - {at: 1h, do: drink, who: ivo}
  - {at: 2h 30m, do: expose, who: ivo, type: heat}
  - {at: 3h 59m, who: ivo, expect: {exhaustion: 0}}
  - {at: 4h, who: ivo, expect: {exhaustion: 1}}
  - {at: 4h, do: shelter, who: ivo}
  - {at: 4h, do: expose, who: ivo, type: heat, lasts: 1h}
  - {at: 9h, who: ivo, expect: {exhaustion: 1}}
  - {at: 9h, who: una, expect: {exhaustion: 0}}
---
title: A march adds up until eight hours' rest in a row, or the end of a long rest
ruleset: hit-points
house_rules: {long_rest: 2h}
characters: {ivo: {exertion: moderate}, una: {exertion: heavy}, oda: {exertion: heavy}}
dice: {ivo: {march_save: [11, 11]}, una: {march_save: [1]}, oda: {march_save: [1]}}
steps:
  - {at: 8h 30m, do: set, who: ivo, exertion: rest, lasts: 9h}
  - {at: 8h 30m, do: set, who: una, exertion: rest, lasts: 8h}
  - {at: 8h 30m, do: set, who: oda, exertion: sleep, lasts: 2h}
  - {at: 12h, do: set, who: ivo, exertion: light, lasts: 1m}
  - {at: 18h 59m 59s, who: ivo, expect: {exhaustion: 0}}
  - {at: 19h, who: ivo, expect: {exhaustion: 1}}
  - {at: 19h, do: set, who: ivo, exertion: light}
  - {at: 19h 29m 59s, who: oda, expect: {exhaustion: 0}}
  - {at: 19h 30m, who: oda, expect: {exhaustion: 1}}
  - {at: 25h 29m 59s, who: una, expect: {exhaustion: 0}}
  - {at: 25h 30m, who: una, expect: {exhaustion: 1}}
---
title: One who goes down stops marching, though healed within the second
ruleset: hit-points
characters: {ivo: {exertion: moderate}}
dice: {ivo: {march_save: [1]}}
steps:
  - {at: 0s, do: effect, who: ivo, delay: 1h, damage: 10}
  - {at: 0s, do: effect, who: ivo, every: 1h, lasts: 1h, repeat_healing: 4}
  - {at: 12h, who: ivo, expect: {hp: 4, exhaustion: 0}}
---
title: Breath is fixed at the start, and air takes off only its own levels
ruleset: hit-points
characters: {ivo: {con: 2}, una: {con: -1}}
steps:
  - {at: 0s, do: exhaust, who: ivo, levels: 1}
  - {at: 0s, do: suffocate, who: ivo, cause: drowning}
  - {at: 0s, do: suffocate, who: una}
  - {at: 10s, do: set, who: ivo, con: 9}
  - {at: 10s, do: suffocate, who: ivo}
  - {at: 35s, who: una, expect: {exhaustion: 0}}
  - {at: 1m 5s, who: una, expect: {exhaustion: 5, state: up}}
  - {at: 1m 6s, who: una, expect: {state: dead}}
  - {at: 3m 12s, who: ivo, expect: {exhaustion: 3}}
  - {at: 3m 12s, do: breathe, who: ivo}
  - {at: 1h, who: ivo, expect: {exhaustion: 1}}
---
title: Within a second rest comes before harm, and the dead get none of the rest
ruleset: hit-points
characters: {ivo: {water: 0}, una: {water: 0}, oda: {}}
dice: {oda: {death_save: [1]}}
steps:
  - {at: 0s, do: exhaust, who: ivo, levels: 5}
  - {at: 0s, do: effect, who: una, level: 5, lasts: 1d}
  - {at: 16h, do: set, who: ivo, exertion: sleep}
  - {at: 1d, who: ivo, expect: {state: up, exhaustion: 5}}
  - {at: 1d, who: una, expect: {state: dead}}
  - {at: 1d, do: wound, who: oda, points: 10}
  - {at: 1d, do: wound, who: oda, points: 1}
  - {at: 1d, do: effect, who: oda, every: 6s, lasts: 6s, repeat_healing: 2}
  - {at: 1d 6s, who: oda, expect: {state: up, hp: 2}}
---
title: The GM sets hit points, strikes out exhaustion and raises the dead
ruleset: hit-points
characters: {ivo: {}}
dice: {ivo: {death_save: [1, 1]}}
steps:
  - {at: 0s, do: temporary, who: ivo, points: 2}
  - {at: 0s, do: exhaust, who: ivo, levels: 2}
  - {at: 0s, do: set_points, who: ivo, points: 11, refused: true}
  - {at: 0s, do: set_points, who: ivo, points: 0}
  - {at: 6s, who: ivo, expect: {state: down, temporary: 2, death_saves: [0, 2]}}
  - {at: 6s, do: set_points, who: ivo, points: 3}
  - {at: 6s, do: remove, who: ivo, target: exhaustion}
  - {at: 1m, who: ivo, expect: {state: up, hp: 3, death_saves: [0, 0], exhaustion: 0}}
  - {at: 1m, do: wound, who: ivo, points: 40}
  - {at: 2m, do: revive, who: ivo}
  - {at: 2m, who: ivo, expect: {state: up, hp: 10}}
---
title: Exertion set for one who is down never takes effect, so their rest runs on
ruleset: hit-points
characters: {ivo: {exertion: sleep}}
steps:
  - {at: 0s, do: effect, who: ivo, damage: 4, down: true, lasts: 2h}
  - {at: 1h, do: set, who: ivo, exertion: heavy}
  - {at: 9h, who: ivo, expect: {hp: 10}}
