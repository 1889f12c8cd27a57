# For long, unattended runs, where finishing is worth more than tokens or time. It tries more often,
# waits out longer rate limits and shows the repair model more. It permits nothing that balanced
# does not.
version: 1
extends: balanced
budget: {repair-calls: 15, repair-tokens: 80000, time: 10m}
defaults:
  keep: {attempts: 4, backoff: 500ms, max-wait: 1m}
  arg: {attempts: 2}
  full: {attempts: 2, max-nodes: 40, max-tokens: 6000}
