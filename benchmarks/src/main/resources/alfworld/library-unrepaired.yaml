# The workflows alone: the first outage stops one, and the agent goes on step by step.
extends: library.yaml
defaults:
  keep: {attempts: 0}
