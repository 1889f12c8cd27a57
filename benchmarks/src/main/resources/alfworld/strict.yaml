# The ladder, where acting twice would be worse than failing: after a timeout, not even the agent
# may send the same write again.
extends: tiered.yaml
tools:
  clean: {effect: write}
  heat: {effect: write}
  cool: {effect: write}
  use: {effect: write}
