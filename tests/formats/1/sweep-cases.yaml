- id: delivery
  query: How much does express delivery cost?
  context:
  - id: standard
    text: Standard delivery costs $4.
  - id: express
    text: Express delivery costs $12.
  required:
  - Express delivery costs $12.
  tags:
    topic: orders
    kind: similar
- id: refund
  query: How long does a refund take?
  context:
  - id: gift
    text: Gift cards never expire.
  - id: refund
    text: A refund takes 5 days.
  reference: A refund takes 5 days.
  tags:
    topic: orders
    kind: lookup
