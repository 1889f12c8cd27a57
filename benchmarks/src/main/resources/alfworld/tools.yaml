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
  # These would take effect again, so after a timeout a read comes first, as the system prompt asks
  # of the agent. The game never says whether a mug or a bowl was treated. Treating one again does
  # no harm, so that counts as not done here; strict.yaml leaves it unknown.
  clean:
    effect: write
    verify:
      call: examine
      arguments: {object: "${args.object}"}
      done: '^This is a (\w+ and )?clean'
      not-done: '^(?!This is a (\w+ and )?clean)'
      settle: 0s
  heat:
    effect: write
    verify:
      call: examine
      arguments: {object: "${args.object}"}
      done: '^This is a hot'
      not-done: '^(?!This is a hot)'
      settle: 0s
  cool:
    effect: write
    verify:
      call: examine
      arguments: {object: "${args.object}"}
      done: '^This is a co(ld|ol)'
      not-done: '^(?!This is a co(ld|ol))'
      settle: 0s
  use:
    effect: write
    verify: {call: inventory, done: task is complete, not-done: ^You are, settle: 0s}
