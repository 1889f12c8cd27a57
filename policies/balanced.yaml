# The default, and the base of every policy that extends nothing else.
# It sets no max-tier, so each tool's effect decides how far a repair may go.
version: 1
mode: enforce
budget: {repair-calls: 5, repair-tokens: 20000, time: 2m}
on-exhausted: report
defaults:
  once-per: conversation
  atomic: false
  trust-hints: false
  normalize: true
  check: true
  grounded: true
  approval: false
  keep: {attempts: 2, backoff: 200ms, max-wait: 10s}
  arg: {attempts: 1}
  full: {attempts: 1, max-nodes: 20, max-tokens: 2000, protect-calls: 5, selector: wm-sar}
  timeout: none
  abandon: false
  breaker: off
  fallback: none
