name: heatAndPut
description: Find an object, heat it and put it in a receptacle
inputs:
  object: {type: string, description: "A kind, as in mug"}
  receptacle: {type: string}
  places: {type: string, description: "All receptacles, likeliest first, with commas"}
steps:
  - set: {it: "", reply: "There is no ${input.receptacle} or no microwave 1."}
  - for: at
    if: input.places.contains(input.receptacle) && input.places.contains('microwave 1')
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
  - if: it != ''
    then:
      - {call: take, args: {object: "${it}", receptacle: "${at}"}}
      - {call: goTo, args: {receptacle: microwave 1}}
      - {call: heat, args: {object: "${it}", receptacle: microwave 1}}
      - {call: goTo, args: {receptacle: "${input.receptacle}"}, as: there}
      - {call: open, args: {receptacle: "${input.receptacle}"}, if: "!there.contains('you see')"}
      - {call: put, args: {object: "${it}", receptacle: "${input.receptacle}"}, as: reply}
answer: ${reply}
