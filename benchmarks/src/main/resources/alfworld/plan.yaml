# What every workflow arm shares: ControlScope's ordinary recovery, five new plans at most.
# A failed step stops a workflow, so a refused walk, door, take or look is left for the plan to
# read: it mostly means that the thing is done already.
extends: tools.yaml
budget: {repair-tokens: 1000000000, time: 24h}
workflow: {replans: 5, max-time: 24h}
defaults:
  may-call: ["*"]
  full: {attempts: 5}
  failures:
    - &unreachable {exception: java.net.ConnectException, no-effect: true}
    - {result: "^Nothing happens", kind: state, no-effect: true}
tools:
  goTo: {failures: [*unreachable]}
  open: {failures: [*unreachable]}
  take: {failures: [*unreachable]}
  examine: {failures: [*unreachable]}
