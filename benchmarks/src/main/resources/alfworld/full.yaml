# No ladder: every refusal and every outage goes straight to a model's rewrite.
extends: tools.yaml
defaults:
  may-call: [goTo, open]
  keep: {attempts: 0}
  arg: {attempts: 0}
  failures:
    - &unreachable {exception: java.net.ConnectException, kind: state, no-effect: true}
    - &timeout {exception: java.net.SocketTimeoutException, kind: state}
    - {result: "^Nothing happens", kind: state, no-effect: true}
tools:
  # A refused walk means that the player is there already.
  goTo: {failures: [*unreachable, *timeout]}
