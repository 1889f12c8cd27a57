# yaml-language-server: $schema=policy.schema.json
#
# Every key of a policy. All are optional, and an unknown one is an error.
# The values above `tools` are the defaults; the tools below it are examples.

version: 1
extends: balanced           # a preset, a path or classpath:PATH; in a list, later entries win
mode: enforce               # observe: record what would be done, change nothing

budget:                     # for all the repairs of one run
  repair-calls: 5           # model calls
  repair-tokens: 20000
  time: 2m                  # time spent repairing, not the whole run

# prices: {input: 2, cached: 0.2, output: 8}  # for a million tokens; a model then repairs only where that pays
# repair-prices: {input: 0.1, output: 0.4}    # the same for a separate repair model
on-exhausted: report        # tell the agent; fail: throw
mask: []                    # patterns of secrets, beside the built-in ones: ['ACME-\d{8}']
protect: []                 # where no repair or remedy writes: ['**/.env', '**/prod/**']

defaults:                   # any key of a tool may stand here, and any of these under a tool
  once-per: conversation    # where a key holds: run, conversation or application
  atomic: false             # true: the tool makes one request or one transaction
  trust-hints: false        # let an MCP server's hints declare effects
  max-tier: auto            # none, keep, arg or full; auto: the effect decides
  normalize: true           # rewrite malformed arguments that can have only one meaning
  check: true               # hold arguments to the schema before the tool runs
  grounded: true            # a model's values need a source in the run
  approval: false           # ask the application before any repair call but a plain retry
  keep:
    attempts: 2             # after the first call
    backoff: 200ms
    max-wait: 10s           # the longest single wait, Retry-After included
  arg:
    attempts: 1
  full:
    attempts: 1
    max-nodes: 20           # of the calling tree, shown to the repair model
    max-tokens: 2000
    protect-calls: 5        # calls after a rewrite that are safe from another
    selector: wm-sar
  timeout: none             # the tool stays on its thread, and is interrupted
  abandon: false            # true: it runs on another thread, and is left behind if it hangs
  breaker: off
  fallback: none

tools:                      # a name or a glob; the more specific wins, key by key
  "get*":
    effect: read            # read, idempotent or write
    timeout: 5s

  getWeather:               # also a read with a timeout, from "get*"
    breaker: {failures: 5, open-for: 30s}
    fallback: getCachedWeather

  getJobStatus:
    repeat-limit: unlimited # or how often the same call may have the same outcome

  pay:
    effect: write
    key: [orderId]          # calls that agree on these arguments are the same effect
    atomic: true
    approval: always        # the agent's own calls too
    verify:                 # a read that tells whether an unknown outcome took effect
      call: getPayment
      arguments: {orderId: '${args.orderId}'}
      done: '"state":"paid"'
      not-done: 'No payment'
      settle: 5s            # how long a lost request may still arrive

  moveFile:
    resource: [source, destination]   # the arguments that name what a call touches
    may-touch: ['**/src/**']          # where else a model's repair of this tool may write

  startEngine:
    effect: write
    max-tier: full
    frozen: [vehicleId]     # names or dotted paths that no repair may change
    may-call: [lockDoors, pressBrake]
    failures:               # the first match wins
      - result: '^Brake not pressed'
        kind: state         # fatal, arguments, transient or state
        no-effect: true     # the tool refused before it did anything
        remedy:
          - {call: pressBrake, arguments: {position: 1}}
      - message: 'The (?<door>\w+) door is open'
        no-effect: true
        remedy:
          - call: lockDoors
            arguments: {vehicleId: '${args.vehicleId}', door: '${match.door}'}
      - {status: [409, 423], kind: transient, no-effect: true}    # an HTTP status, or a list
      - {exception: com.acme.UnknownMode, kind: arguments, no-effect: true}

peers:                      # for repairscope-peers; these are the defaults
  method: adaptive          # paper follows MeshHeal and ignores the adaptive keys
  reviews: 3                # how often the first reviewer scores an output
  fail-at: 0.4              # the score at or below which an output fails
  unsure-at: 0.55           # the deviation of first scores that calls a committee
  review-share: 0.5         # the share of the budget's time that one review may take
  correct-writes: false     # whether peers with side effects are corrected and probed
  window: 8                 # how many of a peer's latest scores count
  min-scores: 3             # the fewest scores that can change a peer's state
  min-spread: 0.1           # the least spread against which a shortfall is measured
  watch-at: 1.2             # the shortfall, in spreads, at which a peer is watched
  isolate-at: 2.0           # the shortfall, twice in a row, that isolates a peer
  fixed-threshold: none     # isolates below this mean score, whatever others score
  probe-every: 10           # tasks between the probes of an isolated peer
  max-hops: 4               # how far a task is relayed to reach an ability
  trust-after: 3            # adaptive: passes in a row that make a peer trusted
  audit-every: 1            # adaptive: a trusted peer is reviewed once in so many
  isolation-odds: 1000      # adaptive: the odds against chance that isolation needs
  reprobe-every: 3          # adaptive: tasks until the next probe after one passed
  breaker: {failures: 5, open-for: 30s}
  groups:                   # an example: any key above, for one group
    translators: {method: paper}

workflow:                   # for repairscope-workflow; these are the defaults
  # library: workflows      # a folder beside this file; each workflow in it becomes a tool
  review: on-failure        # or also before the first call (once), or before every-call
  max-tier: full            # a ceiling on every tool's own max-tier
  widen: true               # a region that proves too small may grow
  replans: 0                # how often a model may plan its own workflow anew, with every tool
  drafts: 3                 # replies that a model gets to write one valid plan or patch
  max-steps: 100000
  max-asks: 20
  max-time: 10m

world-model: none           # for repairscope-world-model: a trained model, from this file's folder
