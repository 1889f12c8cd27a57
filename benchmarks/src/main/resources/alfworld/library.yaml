# An ordinary agent with one saved workflow for each type of task. The workflows read the game's
# refusals themselves, so repair is left with the outages.
extends: keep.yaml
workflow: {library: workflows, max-tier: keep}
