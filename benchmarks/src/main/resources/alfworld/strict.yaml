# The ladder, where acting twice would be worse than failing. If the game does not say whether an
# object was treated, not even the agent may treat it again.
extends: tiered.yaml
tools:
  clean: &untouched {verify: {call: examine, not-done: nothing special, settle: 0s}}
  heat: *untouched
  cool: *untouched
