# No case has a context or an answer: app.py retrieves the one, and the model gives the other.
- id: luggage
  query: How much luggage can I bring on board, in kg?
  reference: A piece of luggage may weigh up to 23 kg.
- id: check-in
  query: How many minutes early must I check in at the terminal with my ticket and car?
  reference: Check-in closes 25 minutes before departure.
- id: bicycle
  query: What is the price to take a bicycle on the ferry?
  reference: It costs 4 euros each way.
- id: kennel
  query: What does a kennel cost for each crossing?
  rewrites: [ferry ticket to Holm]
  reference: A kennel costs 9 euros for each crossing.
- id: refund
  query: Within how many days does a refund reach my card?
  filters: {section: travel}
  reference: A refund reaches your card within 6 working days.
- id: parking
  query: What does a day of parking cost at the terminal?
  reference: Parking costs 7 euros a day.
- id: crossing
  query: How long does the crossing to Holm take?
  reference: The crossing to Holm takes 55 minutes.
- id: first-ferry
  query: When does the first ferry to Holm leave?
  reference: The first ferry to Holm leaves at 06:40.
- id: fare
  query: What does an adult single ticket to Holm cost?
  reference: An adult single ticket to Holm costs 14 euros.
