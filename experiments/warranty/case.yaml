# A support chat over five help-centre passages. The answer is the one that this model gives, with greedy decoding.
id: warranty
history:
  - {role: user, content: "Hi, I bought a refurbished K2 drill from you last spring."}
  - {role: assistant, content: "Thanks for choosing Kestrel! How can I help with your K2?"}
query: The motor has died. How long is the warranty?
context:
  - id: batteries.md#3
    text: >-
      Batteries and chargers. Batteries wear with use, so the warranty is 90 days. Store them half charged, and keep
      them away from frost.
  - id: returns.md#1
    text: >-
      Returns. Unused tools can go back to any Kestrel store for a refund. Bring the original box and your receipt.
      Refunds go to the card that you paid with.
  - id: refurbished.md#2
    text: >-
      Refurbished tools. Every refurbished tool is stripped, cleaned and tested in our own workshop. We cover it
      against faults for 12 months from the day of delivery.
  - id: repairs.md#1
    text: >-
      Booking a repair. Open My Orders, choose the tool and select Request a repair. We email you a prepaid label, and
      tell you when the parcel arrives.
  - id: safety.md#4
    text: >-
      Safety. Stop using a tool that smells of burning or gives off sparks. Take the battery out before you pack it.
prompt:
  system: You are the support assistant of Kestrel Tools. Answer briefly, from the help articles.
  user: "Help articles:\n{context}\n\nQuestion: {query}"
model: {name: local/HuggingFaceTB/SmolLM2-360M-Instruct, temperature: 0, max_tokens: 120}
answer: The warranty for the K2 drill is 90 days.
feedback: nope, it's 12 months
