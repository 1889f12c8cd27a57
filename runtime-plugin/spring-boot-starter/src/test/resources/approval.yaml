extends: repairscope.yaml
tools:
  deposit: {approval: true, max-tier: arg}
