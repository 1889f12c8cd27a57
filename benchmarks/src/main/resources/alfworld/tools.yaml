# What every arm's policy knows of the household tools.
version: 1
defaults:
  max-tier: full
  repeat-limit: unlimited # the game's own step limit ends a loop
  failures:
    - {exception: java.net.ConnectException, no-effect: true}
tools:
  # The game refuses each of these when it has just been done.
  goTo: {effect: idempotent}
  open: {effect: idempotent}
  close: {effect: idempotent}
  take: {effect: idempotent}
  put: {effect: idempotent}
  examine: {effect: read}
  inventory: {effect: read}
  # clean, heat, cool and use would take effect again. Undeclared, they count as writes that no
  # repair repeats, and the agent may still try again after a timeout. strict.yaml forbids that.
