# ControlScope's cheap baseline: retries, and a new plan after each failure.
extends: plan.yaml
workflow: {max-tier: keep}
