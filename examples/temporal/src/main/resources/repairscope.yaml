tools:
  charge: &write
    effect: write
    key: [orderId]
    timeout: 3s
    verify: {call: findCharge, arguments: {orderId: '${args.orderId}'}, done: found, not-done: none, settle: 1s}
  ship:
    <<: *write
    verify: {call: findShipment, arguments: {orderId: '${args.orderId}'}, done: found, not-done: none, settle: 1s}
  "find*": {effect: read}
