version: 1
tools:
  placeOrder:
    effect: write
    failures:
      # Spring has rolled the transaction back, so the order can be placed again.
      - {exception: CannotAcquireLockException, kind: transient, no-effect: true}
