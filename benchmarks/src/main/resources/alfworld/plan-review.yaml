# A review before every call, which sees the whole run and may replace all that is left.
extends: plan.yaml
budget: {repair-calls: 1000}
workflow: {review: every-call}
defaults:
  full: {selector: whole-graph, protect-calls: 0}
