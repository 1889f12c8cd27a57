# For a first rollout, or when a person is waiting. A model may fix arguments but never chooses
# other calls, repairs are few and short, and a tool that keeps failing is left alone for a while.
# Remedies, which a person wrote, still run.
version: 1
extends: balanced
budget: {repair-calls: 2, repair-tokens: 6000, time: 30s}
defaults:
  keep: {attempts: 1, max-wait: 5s}
  full: {attempts: 0}
  breaker: {failures: 5, open-for: 30s}
