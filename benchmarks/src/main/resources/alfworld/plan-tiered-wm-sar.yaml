# The ladder: a retry, then the step-by-step arms' one remedy, then a patch of the WM-SAR region,
# and a new plan last. Patches and plans share the five model calls that plan-keep has.
extends: plan.yaml
defaults:
  failures:
    - &unreachable {exception: java.net.ConnectException, no-effect: true}
    - result: "^Nothing happens"
      kind: state
      no-effect: true
      remedy: [{call: goTo, arguments: {receptacle: "${args.receptacle}"}}]
tools:
  use: {failures: [*unreachable, {result: "^Nothing happens", kind: state, no-effect: true}]}
