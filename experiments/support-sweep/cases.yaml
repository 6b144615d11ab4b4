# Questions to the help desk of a made-up bicycle shop. No case has an answer: each arm gives its own.
- id: returns
  query: How many days do I have to return a helmet?
  context:
    - {id: returns, text: Helmets can be returned within 30 days.}
    - {id: hours, text: The shop opens at 9 am.}
  required: [Helmets can be returned within 30 days.]
  tags: {topic: orders, kind: lookup}

- id: delivery
  query: How much does express delivery cost?
  context:
    - {id: standard, text: Standard delivery costs $4.}
    - {id: express, text: Express delivery costs $12.}
  required: [Express delivery costs $12.]
  tags: {topic: orders, kind: similar}

- id: refund
  query: How long does a refund take?
  context:
    - {id: gift, text: Gift cards never expire.}
    - {id: refund, text: A refund takes 5 days.}
  reference: A refund takes 5 days.
  tags: {topic: orders, kind: lookup}

- id: battery
  query: How long is the warranty on a battery?
  context:
    - {id: battery, text: Batteries have a warranty of 2 years.}
    - {id: frame, text: Frames have a warranty of 10 years.}
  required: [Batteries have a warranty of 2 years.]
  tags: {topic: warranty, kind: similar}

- id: tune-up
  query: How much does a tune-up cost?
  context:
    - {id: tune-up, text: A tune-up costs $45.}
    - {id: parking, text: Parking is behind the shop.}
  reference: A tune-up costs $45.
  tags: {topic: workshop, kind: lookup}

- id: load
  query: How much weight can the rear rack carry?
  context:
    - {id: basket, text: The front basket can carry 5 kg.}
    - {id: rack, text: The rear rack can carry 25 kg.}
  required: [The rear rack can carry 25 kg.]
  tags: {topic: products, kind: similar}

- id: rental
  query: How much does it cost to rent a tandem?
  context:
    - {id: hours, text: The shop opens at 9 am.}
    - {id: gift, text: Gift cards never expire.}
  gold: []
  tags: {topic: products, kind: unanswerable}

- id: tyres
  query: How long is the warranty on tyres?
  context:
    - {id: frame, text: Frames have a warranty of 10 years.}
    - {id: parking, text: Parking is behind the shop.}
  gold: []
  tags: {topic: warranty, kind: unanswerable}
