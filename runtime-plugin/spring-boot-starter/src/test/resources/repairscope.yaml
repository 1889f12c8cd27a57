version: 1
defaults:
  keep: {backoff: 1ms}
tools:
  deposit:
    failures:
      - {exception: CannotAcquireLockException, kind: transient, no-effect: true}
