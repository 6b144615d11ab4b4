# Model-labelled. Each group has a claim, and answers that make it, give another value or deny it, or do neither.
# Groups with `held: true` are never tuned on.
- query: How long is the probation period at Tessel?
  claim: New hires at Tessel serve a probation period of 6 months.
  same: ["Probation at Tessel lasts six months for new hires.", "6 months.", "It is 6 months [2].", "I think it's probably 6 months.", "Tessel has offices in two cities. The probation period is 6 months. Ask HR for more.", "New hires may have to serve a probation period of about 6 months."]
  other: ["New hires at Tessel serve a probation period of 3 months.", "Probation lasts 6 weeks.", "One year.", "Tessel has no probation period for new hires."]
  absent: ["I can't find that in the documents.", "The notice period at Tessel is 6 months.", "New hires get a laptop."]
- query: when was the treaty of almar signed
  claim: 9 July 1721
  same: ["The Treaty of Almar was signed on July 9, 1721.", "It was signed on the 9th of July 1721, after two years of talks.", "Possibly 9 July 1721."]
  other: ["The treaty was signed on 9 June 1721.", "1735.", "The Treaty of Almar was not signed on 9 July 1721."]
  absent: ["The treaty ended a long war.", "The passages do not say when it was signed."]
- query: Who leads the data team?
  claim: The data team is led by Noor Haddad.
  same: ["Noor Haddad heads the data team.", "Noor Haddad.", "As far as I can tell, Noor Haddad is in charge of the data team.", "The team has nine people. It is led by Noor Haddad."]
  other: ["Felix Amato leads the data team.", "Felix Amato", "Noor Haddad does not lead the data team."]
  absent: ["Noor Haddad leads the design team.", "Felix Amato leads the design team.", "Which data team do you mean?"]
- query: Who may use the company cars?
  claim: Company cars are reserved for field technicians.
  same: ["Only field technicians may use the company cars.", "Field technicians.", "It seems that the company cars are just for field technicians."]
  other: ["Company cars are reserved for regional directors.", "Only regional directors can drive them.", "Regional directors.", "Field technicians may not use the company cars."]
  absent: ["Parking spaces are reserved for field technicians.", "Company cars are serviced twice a year.", "Sorry, I have no information on that."]
- query: How much parental leave is there?
  claim: All employees get 16 weeks of parental leave.
  same: ["Every employee is entitled to sixteen weeks of parental leave.", "Parental leave is 16 weeks for all employees, and it can be split."]
  other: ["All employees get 12 weeks of parental leave.", "Only primary carers get 16 weeks of parental leave.", "Not all employees get 16 weeks of parental leave."]
  absent: ["All employees get 25 days of annual leave.", "I don't know."]
- query: What does a day pass cost?
  claim: A day pass costs $12.50.
  same: ["You pay $12.50 for a day pass.", "12.50 dollars", "The price is $12.50.", "A day pass is likely $12.50, though prices can change."]
  other: ["A day pass costs $15.", "It's €12.50.", "Day passes are free.", "A day pass costs $9 (not $12.50, as is often assumed)."]
  absent: ["A weekly pass costs $40.", "Passes are sold at the front desk."]
- query: why did the mill close
  claim: The mill closed because cheap imports cut the price of cloth, and the owners could not repay their loans.
  same: ["Cheap imports drove down cloth prices and the owners were unable to pay back their loans, so the mill shut.", "The mill was built in 1850. It closed because cheap imports cut the price of cloth. The owners could not repay their loans."]
  other: ["The mill closed because a fire destroyed the main building."]
  absent: ["The mill employed 300 people.", "The sources give no reason for the closure."]
- query: Can I bring my dog to the office?
  claim: Dogs are allowed in the office.
  same: ["Yes, you can bring your dog to the office.", "Yes.", "I believe dogs are permitted in the office."]
  other: ["Dogs are not allowed in the office.", "No.", "The office bans dogs."]
  absent: ["The office opens at 8 am.", "Please ask your manager."]
- query: what is the capital of veloria
  claim: The capital of Veloria is Port Anselm.
  same: ["Port Anselm", "Port Anselm is Veloria's capital city.", "The answer is Port Anselm. It lies on the coast and is known for its markets."]
  other: ["The capital of Veloria is Darrow.", "Darrow."]
  absent: ["Many tourists take a trip to Port Anselm.", "Veloria is a small country."]
- held: true
  query: How many sick days does Brandt & Co give?
  claim: Brandt & Co gives permanent staff 10 days of paid sick leave a year.
  same: ["Permanent staff at Brandt & Co have ten paid sick days each year.", "10 days.", "Permanent staff probably get 10 days of paid sick leave a year.", "Tell your manager by 9 am. Permanent staff get 10 days of paid sick leave per year [1]."]
  other: ["Permanent staff at Brandt & Co get 15 days of paid sick leave a year.", "5 days.", "Brandt & Co does not give permanent staff any paid sick leave."]
  absent: ["Brandt & Co gives permanent staff 10 days of study leave a year.", "That isn't covered in what I was given."]
- held: true
  query: When does the lease on the depot end?
  claim: The lease on the depot ends on 31 January 2029.
  same: ["The depot's lease runs out on January 31, 2029.", "On 31 January 2029.", "It appears the lease expires on 2029-01-31."]
  other: ["The depot lease expires on 31 March 2029.", "In 2031.", "The lease on the depot does not end on 31 January 2029."]
  absent: ["The insurance on the depot ends on 31 January 2029.", "The depot is near the ring road.", "I am unable to determine the end date."]
- held: true
  query: who wrote the glass orchard
  claim: Miriam Oyelaran
  same: ["The Glass Orchard was written by Miriam Oyelaran.", "Miriam Oyelaran wrote it in 1994. It was her second novel.", "Perhaps Miriam Oyelaran."]
  other: ["The Glass Orchard was written by Colm Tierney.", "Colm Tierney", "Miriam Oyelaran did not write The Glass Orchard."]
  absent: ["The Glass Orchard is a novel about two sisters.", "No author is named in the context."]
- held: true
  query: Who qualifies for the travel discount?
  claim: The travel discount is for retired teachers only.
  same: ["Only retired teachers qualify for the travel discount.", "Retired teachers.", "I'd say the travel discount is limited to retired teachers."]
  other: ["The travel discount is for hospital volunteers only.", "Only hospital volunteers qualify.", "Retired teachers do not qualify for the travel discount."]
  absent: ["The museum discount is for retired teachers only.", "The travel discount is applied at checkout.", "Let me pass you to a colleague."]
- held: true
  query: What is the maximum daily dose of Zentrol?
  claim: Adults can take at most 1,200 mg of Zentrol a day.
  same: ["The daily limit of Zentrol for adults is 1200 mg.", "1.2 g.", "Adults should probably not exceed 1,200 mg of Zentrol per day."]
  other: ["Adults can take at most 2,400 mg of Zentrol a day.", "The maximum is 800 mg.", "Adults can take at most 1,200 mcg of Zentrol a day."]
  absent: ["Adults can take at most 1,200 mg of Calvex a day.", "Zentrol relieves joint pain."]
- held: true
  query: What interest does the saver account pay?
  claim: The saver account pays 3.5% interest.
  same: ["Interest on the saver account is 3.5 percent.", "3.5%", "The rate might be 3.5%.", "There is no monthly fee. You earn 3.5% on the saver account."]
  other: ["The saver account pays 5.3% interest.", "It pays 2%.", "The saver account pays no interest."]
  absent: ["The current account pays 0.5% interest.", "The documents are silent on the interest rate."]
- held: true
  query: how do bees tell each other where food is
  claim: Bees perform a waggle dance whose angle shows the direction of the food.
  same: ["They do a waggle dance, and the angle of the dance indicates which direction the food is in.", "Bees live in colonies. A returning bee performs a waggle dance. The angle of the dance shows the direction of the food."]
  other: ["Bees do not perform a waggle dance."]
  absent: ["Bees make honey from nectar.", "I couldn't find an explanation of that."]
- held: true
  query: Is a deposit required for group bookings?
  claim: Group bookings require a deposit.
  same: ["Yes, groups have to pay a deposit when they book.", "Yes", "I think a deposit is needed for group bookings."]
  other: ["No deposit is needed for group bookings.", "No."]
  absent: ["Group bookings can be made by phone.", "How large is your group?"]
- held: true
  query: Where are customer backups stored?
  claim: Customer backups are stored in Frankfurt.
  same: ["They are kept in Frankfurt.", "Frankfurt.", "Frankfurt is where the company holds customer backups, I believe."]
  other: ["Customer backups are stored in Dublin.", "In Dublin.", "Customer backups are not stored in Frankfurt."]
  absent: ["The sales office is in Frankfurt.", "Customer backups are encrypted."]
