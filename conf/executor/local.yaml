# Cases run in this process.
kind: local
