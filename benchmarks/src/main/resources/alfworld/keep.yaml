# Retries and nothing else.
extends: tools.yaml
defaults:
  max-tier: keep
