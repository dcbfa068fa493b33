# An invented machine in Skyline's form, unfinished in each way that real files are.
id: stiltWalker
title: Stilt Walker
plural: Stilt Walkers
overrideSource: RHO
role: Transport
size: Medium
habitat: { marsh: true, seen: 2031-04-05, 7: seven }
variant:
  base: { challengeLevel: 9, hp: 300 }
  apex: { challengeLevel: 0, hp: 450 }
strong: { fire: true, corruption: false }
weak: { freeze: true }
action:
  - id: stamp
    title: Stamp
    description: TODO
    attack: true
    sound: thud
  - id: wade
    title: Wade
    description: [Water never slows it., Nor does mud.]
    effect: true
  - id: spit
    title: Spit
    description: TODO
    effect: false
  - id: stamp
    title: Stamp Again
    description: TODO
component:
  body:
    title: Body
    remove: false
    damagePercent: 100
    targetDifficulty: TODO
  fuelSac:
    title: Fuel Sac
    remove: true
    damagePercent: 25
    colour: green
    damage: { shock: 3, all: 0.5 }
    explode: { element: fire, rangeFeet: 30 }
    loot:
      - { id: oil, title: Oil, percent: 40, quantity: { min: 2, max: 5 }, weight: 3 }
      - { id: hose, title: Hose, percent: 100, quantity: 1 }
adapter:
  cypher: { level: 4, target: 12, armor: 0, damage: 4, movement: Short, health: 18 }
  dnd5e:
    armor: { num: 0, type: TODO }
    attr:
      STR: { score: 0, bonus: TODO }
      DEX: { score: 14, bonus: "+2" }
      CON: { score: 12, bonus: "+3" }
    speedFeet: 0
    hitDie: 10
    hp: { average: 60, roll: TODO }
    challenge: { rating: .nan, xp: -1 }
    action:
      stamp:
        melee: true
        toHit: TODO
        reachFeet: 10
        onHit:
          - { type: TODO, roll: 2d6 + 1, average: 8 }
          - { type: cold, roll: 1d4, average: 2, note: splash }
      spit:
        ranged: true
        toHit: "+3"
        reachFeet: 60
        target: all
        save: { attribute: Dexterity, difficulty: 12, half: true }
        onHit: []
      forgotten: { toHit: "+1" }
