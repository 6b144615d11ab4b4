# The option that each group starts from. Default values live with the settings, in harness/config/.
defaults:
  - generator: case
  - judge: default
  - prompt: case
  - variants: standard
  - gates: standard
  - executor: local
