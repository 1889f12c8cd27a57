# The ladder: a retry for an outage, then a remedy for a refusal, then a model's rewrite.
# Refusals of goTo and take are left to the agent: most have no repair, as the player is there
# already, or the object is not.
extends: tools.yaml
defaults:
  may-call: [goTo, open]
  failures:
    - &unreachable {exception: java.net.ConnectException, no-effect: true}
    - result: "^Nothing happens"
      kind: state
      no-effect: true
      remedy: [{call: goTo, arguments: {receptacle: "${args.receptacle}"}}]
tools:
  open: {full: {attempts: 0}} # if walking there did not help, it has no door or is open
  close: {full: {attempts: 0}}
  use: {failures: [*unreachable, {result: "^Nothing happens", kind: state, no-effect: true}]}
  goTo: {failures: [*unreachable]}
  take: {failures: [*unreachable]}
  examine: {failures: [*unreachable]}
