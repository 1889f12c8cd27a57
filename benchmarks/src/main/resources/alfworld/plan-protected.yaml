# The same as plan-review, but no review is offered for five calls after a replacement.
extends: plan-review.yaml
defaults:
  full: {protect-calls: 5}
