# A review before every call, which may edit only that call's arguments.
extends: plan-review.yaml
workflow: {max-tier: arg}
