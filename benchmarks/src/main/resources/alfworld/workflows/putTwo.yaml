name: putTwo
description: Find two objects of a kind and put them in a receptacle
inputs:
  object: {type: string, description: "A kind, as in mug"}
  receptacle: {type: string}
  places: {type: string, description: "All receptacles, likeliest first, with commas"}
steps:
  - set: {moved: 0, reply: "There is no ${input.receptacle}."}
  - for: at
    if: input.places.contains(input.receptacle)
    in: input.places.split(',').map(p, p.trim()).filter(p, p != input.receptacle)
    until: &over moved == 2 || reply.matches('complete|out of steps')
    do:
      - {call: goTo, args: {receptacle: "${at}"}, as: seen}
      - &again {call: examine, args: {object: "${at}"}, as: seen, if: "seen.startsWith('Nothing')"}
      - {call: open, args: {receptacle: "${at}"}, as: seen, if: "seen.contains('closed')"}
      - *again
      - set:
          reply: ${seen}
          found: "${seen.split(' a ').filter(s, s.startsWith(input.object + ' ')).map(s, s.find('.+?[0-9]+'))}"
      - for: it
        in: found
        until: *over
        do:
          - {call: goTo, args: {receptacle: "${at}"}, if: "it != found[0]"}
          - {call: take, args: {object: "${it}", receptacle: "${at}"}}
          - {call: goTo, args: {receptacle: "${input.receptacle}"}, as: there}
          - {call: open, args: {receptacle: "${input.receptacle}"}, if: "!there.contains('you see')"}
          - {call: put, args: {object: "${it}", receptacle: "${input.receptacle}"}, as: reply}
          - set: {moved: "${moved + 1}"}
answer: ${reply}
