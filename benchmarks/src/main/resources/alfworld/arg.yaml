# Retries, and a model's edit of the arguments of every refused action on an object.
extends: tools.yaml
defaults:
  max-tier: arg
  failures:
    - &unreachable {exception: java.net.ConnectException, no-effect: true}
    - {result: "^Nothing happens", kind: arguments, no-effect: true}
tools:
  goTo: {failures: [*unreachable]}
  open: {failures: [*unreachable]}
