title: A stack cannot be treated before shelter
ruleset: totte
house_rules: {temperature: stacking}
characters: {ada: {}, bo: {healing: 18}}
dice: {ada: {exposure: [4, 4]}}
steps:
  - {at: 0s, do: expose, who: ada, type: frostbite, strength: 4}
  - {at: 2h, do: treat, who: ada, target: frostbite, healer: bo, refused: true}
  - {at: 2h, do: shelter, who: ada}
  - {at: 2h, do: treat, who: ada, target: frostbite, healer: bo}
  - {at: 2h 20m, who: ada, expect: {pain: {frostbite: [1]}}}
---
title: An antidote ends a treatment under way, and a second is refused
ruleset: totte
characters: {ada: {}, bo: {healing: 18}}
steps:
  - {at: 0s, do: poison, who: ada, id: venom, pain: 3, progression: 1h}
  - {at: 0s, do: treat, who: ada, target: venom, healer: bo}
  - {at: 10m, do: antidote, who: ada, target: venom}
  - {at: 10m, do: antidote, who: ada, target: venom, refused: true}
  - {at: 1h 50m 47s, who: ada, expect: {pain: {venom: 3}}}
  - {at: 1h 50m 48s, who: ada, expect: {pain: {venom: 2}}}
---
title: A repeated suffocate changes only the cause
ruleset: totte
characters: {ada: {}}
steps:
  - {at: 0s, do: suffocate, who: ada}
  - {at: 2m, do: suffocate, who: ada, cause: drowning}
  - {at: 2m 44s, who: ada, expect: {state: down, pain: {suffocation: 0}}}
  - {at: 2m 45s, who: ada, expect: {pain: {suffocation: 1}}}
---
title: Extraction does not cancel the check, and magic's points come on whole seconds
ruleset: damage-points
characters: {ada: {}}
dice: {ada: {infection_check: [20], infection_level: [41]}}
steps:
  - {at: 0s, do: wound, who: ada, id: arrow, points: 3, tags: [foreign_body]}
  - {at: 0s, do: extract, who: ada, target: arrow}
  - {at: 0s, do: magic, who: ada, points: 3, over: 10s}
  - {at: 3s, who: ada, expect: {dp: 17}}
  - {at: 4s, who: ada, expect: {dp: 18}}
  - {at: 1d, who: ada, expect: {dp: 20, infection: moderate, endurance: 10, scars: []}}
---
title: Names mean what they say, even those that YAML or the rules use
ruleset: totte
house_rules: {infection: off, crippling: on}
characters: {no: {}}
steps:
  - {at: 0s, do: wound, who: no, id: burn, kind: closed, pain: 0}
  - {at: 0s, who: no, expect: {pain: {burn: 0}}}
  - {at: 5d, who: no, expect: {pain: {burn: null}}}
---
title: One who is excused is passed over by the routine
ruleset: totte
characters: {ada: {excused: true}, bo: {}}
steps:
  - {at: 0s, do: routine, blocks: [{length: 12h, exertion: moderate}, {length: 12h, exertion: sleep}]}
  - {at: 10h, who: ada, expect: {pain: {fatigue: 0}}}
  - {at: 10h, who: bo, expect: {pain: {fatigue: 2}}}
---
title: Marching scouts rest when they join a party with no routine
ruleset: totte
characters: {ada: {}, bo: {}}
steps:
  - {at: 0s, do: routine, blocks: [{length: 12h, exertion: moderate}, {length: 12h, exertion: sleep}]}
  - {at: 0s, do: split, party: scouts, members: [bo]}
  - {at: 0s, do: routine}
  - {at: 1h, do: merge, party: scouts}
  - {at: 2d, who: bo, expect: {state: up, pain: {fatigue: 0}}}
---
title: A drink from the stock takes half a day's need, and needs it to be there
ruleset: totte
characters: {ada: {water: 0}}
steps:
  - {at: 0s, do: drink, who: ada, from_stock: true, refused: true}
  - {at: 0s, do: supply, water: 1.5}
  - {at: 14h, do: drink, who: ada, from_stock: true}
  - {at: 15h, who: ada, expect: {pain: {thirst: 0}}}
  - {at: 16h, do: drink, who: ada, from_stock: true, refused: true}
---
title: The last drink leaves everyone without water
ruleset: totte
characters: {ada: {}, bo: {}}
steps:
  - {at: 0s, do: supply, water: 1}
  - {at: 0s, do: drink, who: ada, from_stock: true}
  - {at: 14h, who: bo, expect: {pain: {thirst: 1}}}
---
title: A treatment that is called off frees the healer, and the bleeding goes on
ruleset: totte
characters: {ada: {}, bo: {healing: 14}, goblin: {npc: true}}
steps:
  - {at: 0s, do: wound, who: goblin, id: gash, kind: open, pain: 3}
  - {at: 0s, do: wound, who: ada, id: cut, kind: open, pain: 2}
  - {at: 0s, do: break_off, who: goblin, target: gash, refused: true}
  - {at: 0s, do: treat, who: goblin, target: gash, healer: bo}
  - {at: 10m, do: break_off, who: goblin, target: gash}
  - {at: 10m, do: treat, who: ada, target: cut, healer: bo}
  - {at: 70m, who: goblin, expect: {pain: {gash: 4}}}
  - {at: 70m, who: ada, expect: {pain: {cut: 2}}}
---
title: An order to wash extracts, cleans and dresses
ruleset: damage-points
characters: {ada: {}, bo: {}}
dice: {ada: {infection_check: [6]}}
steps:
  - {at: 0s, do: order, who: bo, tends: wounds, washes: true}
  - {at: 0s, do: wound, who: ada, points: 3, tags: [foreign_body]}
  - {at: 1d, who: ada, expect: {infection: null}}
---
title: Damage Points can be played without infection
ruleset: damage-points
house_rules: {infection: off}
characters: {ada: {}}
steps:
  - {at: 0s, do: wound, who: ada, points: 3, tags: [foreign_body]}
  - {at: 1d, who: ada, expect: {infection: null}}
---
title: Magic heals every condition of a sort
ruleset: totte
characters: {ada: {}}
dice: {ada: {exposure: [8, 4, 4]}}
steps:
  - {at: 0s, do: expose, who: ada, type: frostbite, strength: 4}
  - {at: 3h, do: heal, who: ada, target: frostbite, points: 1d1+1}
  - {at: 3h, who: ada, expect: {pain: {frostbite: [0]}}}
