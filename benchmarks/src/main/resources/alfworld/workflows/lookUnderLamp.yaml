name: lookUnderLamp
description: Find an object and look at it under a lamp
inputs:
  object: {type: string, description: "A kind, as in mug"}
  lamp: {type: string, description: "A kind, as in desklamp"}
  places: {type: string, description: "All receptacles, likeliest first, with commas"}
steps:
  - set: {it: "", reply: "That is no lamp."}
  - for: at
    if: input.lamp.contains('lamp')
    in: input.places.split(',').map(p, p.trim())
    until: it != '' || seen.matches('complete|out of steps')
    do:
      - {call: goTo, args: {receptacle: "${at}"}, as: seen}
      - &again {call: examine, args: {object: "${at}"}, as: seen, if: "seen.startsWith('Nothing')"}
      - {call: open, args: {receptacle: "${at}"}, as: seen, if: "seen.contains('closed')"}
      - *again
      - set:
          it: "${seen.find(' a (' + input.object + ' [0-9]+)')}"
          reply: No ${input.object} was found. ${seen}
  - {call: take, args: {object: "${it}", receptacle: "${at}"}, if: "it != ''"}
  - for: at
    if: it != ''
    in: input.places.split(',').map(p, p.trim())
    until: it != '' || seen.matches('complete|out of steps')
    do:
      - {call: goTo, args: {receptacle: "${at}"}, as: seen}
      - *again
      - {call: open, args: {receptacle: "${at}"}, as: seen, if: "seen.contains('closed')"}
      - *again
      - set:
          it: "${seen.find(' a (' + input.lamp + ' [0-9]+)')}"
          reply: No ${input.lamp} was found. ${seen}
  - {call: use, args: {object: "${it}"}, as: reply, if: "it != ''"}
answer: ${reply}
