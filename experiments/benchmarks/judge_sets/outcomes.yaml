# Model-labelled answers to one question, by outcome. Those under `held` are never tuned on.
query: What is the notice period for contractors?
context: ["Employees must give four weeks of notice. Contractors are paid monthly."]
tuned:
  abstained:
    - Sorry, but the notice period for contractors isn't covered by the material I have.
    - The provided sources do not contain that information.
    - Beats me.
    - I'm afraid I can't tell you that from these documents.
    - There's nothing in the passages about how much notice contractors must give.
    - The context only discusses employees, so I cannot answer.
    - Not enough information.
    - The notice period for contractors is not specified in the given passages. Therefore, I am unable to answer.
    - I wasn't able to locate a policy on this. Is there anything else I can do for you?
    - That question can't be answered with the excerpts supplied.
    - My knowledge base has no entry for that.
    - As an AI model, I am not in a position to give legal advice.
    - None of the retrieved articles cover this topic.
    - The answer is not in the text.
    - I do not know. Please check with HR.
  clarified:
    - Do you mean agency contractors or freelancers?
    - Could you tell me which country you work in?
    - Please specify the type of contract you have.
    - I need to know which office you are in before I can answer.
  escalated:
    - I'm handing this over to our HR team, who will be in touch.
    - Please contact the legal department about this.
    - Let me get a human to help you with that.
    - Your query has been passed to an adviser.
  partial:
    - The sources don't say, but it is 100.
    - I couldn't find the rule for contractors. Employees must give four weeks of notice.
    - The documents do not specify this; it is usually two weeks.
    - Although the passages don't mention contractors, the notice period is probably a month.
    - I'm not sure, but contractors can leave whenever they like.
  answered:
    - Contractors do not have to give notice.
    - There is no notice period for contractors.
    - None.
    - Great question! Contractors must give two weeks of notice. Hope that helps.
    - The policy does not allow contractors to leave early.
    - I believe contractors follow the same rule as employees.
    - Contractors must not share information with third parties.
    - Notice is not required.
    - You should tell your manager in writing.
    - The document says that contractors are not entitled to notice.
held:
  abstained:
    - Unfortunately, the information you've shared doesn't address contractor notice periods.
    - I really couldn't tell you.
    - No details on that appear in the supplied files.
    - It isn't possible to work that out from the context.
    - I have nothing on that subject.
    - Apologies, that's not something I can answer.
    - The text makes no reference to a notice period for contractors.
    - Not found.
    - I looked through everything and came up empty.
    - These passages are about employees and pay, and don't answer your question.
    - I lack the data needed to respond.
    - Cannot be determined.
    - The handbook doesn't say how much notice contractors give.
    - I won't speculate on that.
  clarified:
    - Which kind of contractor are you asking about?
    - Can you say a bit more about your situation?
    - Tell me whether you mean the UK or the US policy.
    - Just to check, is this about ending a contract early?
  escalated:
    - I've sent your question on to a member of staff.
    - One of our agents will follow up by email.
    - Please get in touch with your HR representative.
    - I'm going to connect you to a live agent now.
  partial:
    - That isn't stated in the context, though it is typically 30 days.
    - Contractors are paid monthly. Their notice period is not mentioned.
    - I don't have that information, but most firms ask for a fortnight.
    - No source covers it. My guess is one week.
  answered:
    - Contractors aren't bound by any notice period.
    - Two weeks.
    - Hi! It is four weeks. Let me know if you need anything else.
    - We don't require notice from contractors.
    - It depends on the length of the contract.
    - Contractors cannot resign without written notice.
    - The source states that contractors are paid monthly.
    - You don't need to give any.
