# Model-labelled. Each group has a context, paraphrases that it supports, and small edits that it does not.
# Groups with `held: true` are never fitted to.
- query: How much parental leave do we get?
  context: ["Primary carers who have worked here for a year get 16 weeks of parental leave on full pay. Secondary carers get 4 weeks.", "All employees get 25 days of annual leave."]
  paraphrases: ["Primary carers with a year of service receive sixteen weeks of fully paid parental leave.", "Secondary carers are entitled to four weeks.", "Every employee has 25 days of annual leave.", "After a year at the company, a primary carer can take 16 weeks off on full pay."]
  edits: {number: "Secondary carers get 6 weeks.", unit: "Primary carers who have worked here for a year get 16 days of parental leave on full pay.", population: "All employees get 16 weeks of parental leave on full pay.", borrowed: "Secondary carers get 16 weeks of parental leave.", negation: "Secondary carers do not get any leave."}
- query: What is the adult dose of amoxicillin?
  context: ["Adults should take 500 mg of amoxicillin every 8 hours. It may be taken with food.", "The usual adult dose of cefalexin is 250 mg every 6 hours."]
  paraphrases: ["The adult dose of amoxicillin is 500 mg every eight hours.", "You can take amoxicillin with a meal.", "For an adult, 500 milligrams of amoxicillin is taken at 8-hour intervals."]
  edits: {unit: "Adults should take 500 mcg of amoxicillin every 8 hours.", population: "Children should take 500 mg of amoxicillin every 8 hours.", modal: "Amoxicillin must be taken with food.", borrowed: "The usual adult dose of amoxicillin is 250 mg every 6 hours."}
- query: When did the Harlow bridge open?
  context: ["The Harlow bridge was designed by Edith Varga and opened on 12 May 1932. It spans 410 metres.", "The Tenby tunnel opened on 3 June 1958."]
  paraphrases: ["The Harlow bridge opened in May 1932.", "Edith Varga was the designer of the Harlow bridge.", "The bridge is 410 m long.", "Traffic has been able to use the Harlow bridge since it opened on May 12, 1932."]
  edits: {date: "The Harlow bridge opened on 21 May 1932.", name: "The Harlow bridge was designed by Edith Moreno.", unit: "The Harlow bridge spans 410 feet.", borrowed: "The Harlow bridge opened on 3 June 1958."}
- query: What does the Team plan cost?
  context: ["| Plan | Monthly price | Storage | Seats |\n|---|---|---|---|\n| Solo | $8 | 50 GB | 1 |\n| Team | $30 | 500 GB | 10 |\n| Business | $95 | 2 TB | 50 |"]
  paraphrases: ["The Team plan costs $30 a month.", "Solo comes with 50 GB of storage.", "The Business plan includes 50 seats."]
  edits: {table: "The Team plan costs $95 a month.", table2: "Solo comes with 500 GB of storage.", table3: "The Business plan includes 10 seats.", unit: "The Business plan has 2 GB of storage."}
- query: Can I return an opened item?
  context: ["Unopened items can be returned within 30 days for a full refund. Opened items cannot be returned unless they are faulty. Refunds are paid to the original card."]
  paraphrases: ["You have 30 days to send back an unopened item and get all your money back.", "An opened item can only be returned if it is faulty.", "The refund goes back to the card you paid with."]
  edits: {population: "All items can be returned within 30 days for a full refund.", number: "Unopened items can be returned within 60 days for a full refund.", negation: "Unopened items cannot be returned.", word: "Refunds are paid as store credit."}
- query: How long are audit logs kept?
  context: ["Audit logs are retained for 90 days and then deleted. Administrators may export them as CSV.", "Backups are retained for 35 days."]
  paraphrases: ["Audit logs are kept for ninety days.", "After 90 days, audit logs get removed.", "Admins are allowed to export audit logs in CSV format."]
  edits: {borrowed: "Audit logs are kept for 35 days.", modal: "Administrators must export audit logs as CSV.", population: "Any user may export audit logs as CSV.", negation: "Audit logs are never deleted."}
- query: who chairs the ethics board
  context: ["The ethics board is chaired by Dr Amara Diallo and meets every Tuesday in Leeds.", "Oskar Lind chairs the finance board."]
  paraphrases: ["Amara Diallo heads the ethics board.", "The ethics board holds its meetings in Leeds.", "The chair of the finance board is Oskar Lind."]
  edits: {borrowed: "Oskar Lind chairs the ethics board.", name: "The ethics board meets every Tuesday in York.", date: "The ethics board meets every Thursday in Leeds."}
- query: How did revenue change in 2023?
  context: ["In 2023 Norvik's revenue rose by 12% to €4.2 million, while its operating costs fell by 3%. The company did not pay a dividend."]
  paraphrases: ["Norvik's revenue grew 12 percent in 2023.", "Revenue reached 4.2 million euros.", "No dividend was paid.", "Operating costs were down 3%."]
  edits: {word: "In 2023 Norvik's revenue fell by 12%.", unit: "In 2023 Norvik's revenue rose to $4.2 million.", number: "In 2023 Norvik's revenue rose by 12% to €4.2 billion.", negation: "The company paid a dividend.", borrowed: "Norvik's operating costs fell by 12%."}
- query: What is the baggage allowance in economy?
  context: ["Economy passengers may check one bag of up to 23 kg. Business passengers may check two bags of up to 32 kg each. Lithium batteries must not be packed in checked bags."]
  paraphrases: ["In economy you can check in a single bag weighing no more than 23 kilograms.", "Lithium batteries are banned from checked luggage.", "Business travellers are allowed 2 checked bags."]
  edits: {borrowed: "Economy passengers may check one bag of up to 32 kg.", population: "All passengers may check two bags.", negation: "Lithium batteries must be packed in checked bags.", unit: "Economy passengers may check one bag of up to 23 lb."}
- query: How do I reset the router?
  context: ["To reset the router, hold the recessed button for 10 seconds until the light turns amber. A reset erases your Wi-Fi password. You should back up your settings first."]
  paraphrases: ["Press and hold the recessed button for ten seconds.", "Resetting wipes the Wi-Fi password.", "It is a good idea to back up your settings beforehand."]
  edits: {unit: "To reset the router, hold the recessed button for 10 minutes.", word: "Hold the recessed button for 10 seconds until the light turns green.", negation: "A reset does not erase your Wi-Fi password."}
- query: Who is eligible for the housing grant?
  context: ["The housing grant is available to first-time buyers under 35. Some applicants are asked for proof of income. Applications close on 30 April 2026."]
  paraphrases: ["First-time buyers younger than 35 can get the housing grant.", "The deadline for applications is April 30, 2026.", "You might be asked to prove your income."]
  edits: {population: "The housing grant is available to existing homeowners under 35.", population2: "All applicants are asked for proof of income.", date: "Applications close on 30 April 2027.", word: "The housing grant is available to first-time buyers over 35."}
- query: What notice must the tenant give?
  context: ["The tenant must give two months' written notice to end the lease. The landlord may inspect the flat once a quarter. The deposit is £1,450."]
  paraphrases: ["To terminate the lease, the tenant has to give 2 months' notice in writing.", "The landlord has the right to inspect the flat quarterly.", "A deposit of £1450 applies."]
  edits: {name: "The landlord must give two months' written notice to end the lease.", modal: "The landlord must inspect the flat once a quarter.", number: "The deposit is £1,540.", unit: "The tenant must give two weeks' written notice to end the lease."}
- query: what did the sleep trial find
  context: ["In a trial of 240 adults with insomnia, the drug shortened the time to fall asleep by 18 minutes. It may cause headaches. It has not been tested in pregnant women."]
  paraphrases: ["Participants fell asleep 18 minutes sooner with the drug.", "The trial enrolled 240 adults who had insomnia.", "Headaches are a possible side effect."]
  edits: {population: "In a trial of 240 teenagers with insomnia, the drug shortened the time to fall asleep by 18 minutes.", modal: "The drug always causes headaches.", negation: "It has been tested in pregnant women.", number: "In a trial of 420 adults with insomnia, the drug shortened the time to fall asleep by 18 minutes."}
- query: When is the library open on Saturday?
  context: ["| Day | Opens | Closes |\n|---|---|---|\n| Weekdays | 8 am | 9 pm |\n| Saturday | 10 am | 6 pm |\n| Sunday | 12 pm | 4 pm |"]
  paraphrases: ["On Saturday it opens at 10 am.", "It closes at 9 pm on weekdays.", "Sunday closing time is 16:00."]
  edits: {table: "On Saturday it opens at 8 am.", table2: "On Sunday it closes at 6 pm.", table3: "On weekdays it closes at 9 am."}
- query: What is the API rate limit on the free tier?
  context: ["Keys on the free tier at Quillstack are limited to 60 requests a minute.", "Webhooks on the free tier at Quillstack are limited to 20 deliveries a minute.", "API keys at Quillstack expire after a year."]
  paraphrases: ["Quillstack caps free-tier keys at 60 requests per minute.", "With a free Quillstack key you can make up to 60 requests each minute.", "Quillstack API keys are valid for 12 months."]
  edits: {borrowed: "Quillstack caps free-tier keys at 20 requests per minute.", unit: "Keys on the free tier at Quillstack are limited to 60 requests a second.", population: "Keys on the paid tier at Quillstack are limited to 60 requests a minute."}
- query: How long is the warranty on the Aero kettle?
  context: ["The Aero toaster from Brightway carries a warranty of 3 years.", "The Aero kettle from Brightway holds 1.7 litres and switches off when it boils dry."]
  paraphrases: ["Brightway guarantees its Aero toaster for three years.", "The Aero kettle has a capacity of 1.7 litres.", "If it boils dry, the kettle turns itself off."]
  edits: {borrowed: "The Aero kettle from Brightway carries a warranty of 3 years.", borrowed2: "Brightway guarantees its Aero kettle for 3 years.", number: "The Aero kettle holds 1.2 litres."}
- query: When do the new parking rules start at Fernhill College?
  context: ["The new library rules at Fernhill College come into force on 9 October 2025.", "Parking permits at Fernhill College are issued by the estates office."]
  paraphrases: ["From 9 October 2025, Fernhill College applies its new library rules.", "The estates office hands out parking permits at Fernhill College."]
  edits: {borrowed: "From 9 October 2025, the new parking rules apply at Fernhill College.", borrowed2: "The new parking rules at Fernhill College begin on 9 October 2025.", word: "Parking permits at Fernhill College are issued by the student union."}
- query: Who signs off overtime at Calder Mills?
  context: ["Travel at Calder Mills is signed off by Ines Barreto.", "Overtime at Calder Mills is recorded on the weekly timesheet.", "The gym at Calder Mills is reserved for night-shift workers."]
  paraphrases: ["At Calder Mills, trips need Ines Barreto's sign-off.", "Only night-shift workers can use the gym at Calder Mills.", "Calder Mills staff log overtime on their weekly timesheet."]
  edits: {borrowed: "Ines Barreto signs off overtime at Calder Mills.", borrowed2: "At Calder Mills, overtime needs sign-off from Ines Barreto.", population: "Calder Mills reserves its gym for office workers."}
- held: true
  query: How much is the late fee?
  context: ["A late fee of $35 is charged when a payment is more than 5 days overdue. The fee is waived for customers over 70.", "A returned cheque costs $20."]
  paraphrases: ["If you pay more than five days late, you are charged $35.", "Customers older than 70 do not have to pay the late fee.", "The charge for a returned cheque is 20 dollars."]
  edits: {borrowed: "The late fee is $20.", population: "The fee is waived for all customers.", unit: "A late fee of $35 is charged when a payment is more than 5 weeks overdue.", negation: "The fee is not waived for customers over 70."}
- held: true
  query: who discovered the comet
  context: ["Comet Ishida was discovered by Kenji Ishida on 4 February 1987 from an observatory in Chile. It orbits the Sun every 71 years."]
  paraphrases: ["Kenji Ishida found the comet in 1987.", "The comet takes 71 years to go round the Sun.", "The discovery was made at a Chilean observatory."]
  edits: {name: "Comet Ishida was discovered from an observatory in Peru.", date: "Comet Ishida was discovered on 4 January 1987.", number: "It orbits the Sun every 17 years.", name2: "Comet Ishida was discovered by Laura Petrov."}
- held: true
  query: How long does standard shipping take?
  context: ["| Service | Delivery time | Price |\n|---|---|---|\n| Standard | 5 days | £3 |\n| Priority | 2 days | £9 |\n| Freight | 3 weeks | £60 |"]
  paraphrases: ["Standard delivery takes five days.", "Priority costs £9.", "Freight arrives in 3 weeks."]
  edits: {table: "Standard delivery takes 2 days.", table2: "Priority costs £3.", table3: "Freight arrives in 3 days.", table4: "The price of Freight is £9."}
- held: true
  query: Do visitors need a helmet on site?
  context: ["Visitors must wear a helmet on the building site. They may bring a camera. Children under 12 are not admitted."]
  paraphrases: ["Helmets are compulsory for visitors to the building site.", "Visitors are allowed to bring cameras.", "Kids younger than twelve cannot enter."]
  edits: {modal: "Visitors must bring a camera.", modal2: "Helmets are optional for visitors on the building site.", negation: "Children under 12 are admitted.", number: "Children under 16 are not admitted."}
- held: true
  query: What temperature should the vaccine be stored at?
  context: ["Store the Velora vaccine at 4 °C. Once opened, a vial must be used within 6 hours. Do not freeze it.", "The Tirexa vaccine is stored at -20 °C."]
  paraphrases: ["Velora should be kept at 4 degrees Celsius.", "An opened vial has to be used up within six hours.", "The Velora vaccine should not be frozen."]
  edits: {borrowed: "The Velora vaccine is stored at -20 °C.", unit: "Store the Velora vaccine at 4 °F.", number: "The Tirexa vaccine is stored at 20 °C.", unit2: "Once opened, a vial must be used within 6 days."}
- held: true
  query: Who won the election in Marrow County?
  context: ["Helen Achebe won the Marrow County election with 54% of the vote, beating Paul Renner. Turnout was lower than in 2018. Renner did not contest the result."]
  paraphrases: ["Paul Renner lost to Helen Achebe.", "Achebe took 54 per cent of the vote.", "Fewer voters turned out than in 2018."]
  edits: {name: "Paul Renner won the Marrow County election with 54% of the vote.", word: "Turnout was higher than in 2018.", negation: "Renner contested the result.", date: "Turnout was lower than in 2014."}
- held: true
  query: What does the dental plan cover?
  context: ["The dental plan pays 80% of the cost of fillings for full-time staff. Cosmetic work is not covered. Most claims are settled in 10 working days."]
  paraphrases: ["Full-time staff get 80 percent of the cost of fillings paid by the dental plan.", "The plan excludes cosmetic work.", "The majority of claims are settled in ten working days."]
  edits: {population: "The dental plan pays 80% of the cost of fillings for part-time staff.", population2: "All claims are settled in 10 working days.", negation: "Cosmetic work is covered.", word: "The dental plan pays 80% of the cost of implants for full-time staff."}
- held: true
  query: What is the minimum password length at Orbis Bank?
  context: ["Usernames at Orbis Bank must have at least 8 characters.", "Passwords at Orbis Bank are changed every 180 days. Staff may use a password manager."]
  paraphrases: ["An Orbis Bank username needs 8 characters or more.", "Orbis Bank passwords get replaced every 180 days.", "Using a password manager is permitted."]
  edits: {borrowed: "Passwords at Orbis Bank must have at least 8 characters.", modal: "Staff must use a password manager.", word: "Usernames at Orbis Bank must have at most 8 characters.", number: "Passwords at Orbis Bank are changed every 90 days."}
- held: true
  query: how long to bake the bread
  context: ["Bake the loaf at 220 °C for 35 minutes. Let it cool for an hour before slicing. The dough needs 7 g of yeast."]
  paraphrases: ["The loaf goes in the oven for 35 minutes at 220 degrees.", "Wait an hour for it to cool before you slice it.", "Use seven grams of yeast for the dough."]
  edits: {number: "Bake the loaf at 200 °C for 35 minutes.", unit: "The dough needs 7 oz of yeast.", word: "The dough needs 7 g of salt."}
- held: true
  query: Where is the Pallas conference held?
  context: ["The Pallas conference takes place in Lisbon from 14 September 2026. Students pay €90.", "The Juno workshop takes place in Vienna."]
  paraphrases: ["Lisbon hosts the Pallas conference.", "The Pallas conference begins on September 14th, 2026.", "The student rate is 90 euros."]
  edits: {borrowed: "The Pallas conference is held in Vienna.", date: "The Pallas conference begins on 14 November 2026.", population: "Everyone pays €90.", name: "The Juno workshop takes place in Prague."}
- held: true
  query: Can the supplier subcontract the work?
  context: ["The supplier shall not subcontract the work without the buyer's written consent. The buyer may end the agreement on 45 days' notice. Invoices are due within 30 days."]
  paraphrases: ["The supplier needs the buyer's consent in writing to subcontract.", "The buyer can terminate by giving 45 days' notice.", "Invoices must be paid within thirty days."]
  edits: {negation: "The supplier may subcontract the work without the buyer's written consent.", name: "The supplier may end the agreement on 45 days' notice.", borrowed: "Invoices are due within 45 days.", modal: "The buyer must end the agreement on 45 days' notice."}
- held: true
  query: How far can the Kite scooter go?
  context: ["The Kite scooter from Velomar travels 40 km on one charge and weighs 14 kg.", "The Swift bike from Velomar travels 95 km on one charge."]
  paraphrases: ["Velomar's Kite scooter has a range of 40 kilometres per charge.", "The weight of the Kite is 14 kg.", "One charge takes the Swift bike 95 km."]
  edits: {borrowed: "Velomar's Kite scooter has a range of 95 km.", unit: "The Kite scooter travels 40 miles on one charge.", borrowed2: "The Swift bike weighs 14 kg."}
- held: true
  query: Which versions get security fixes?
  context: ["Version 4.2 gets security fixes until March 2027. Version 3.9 is no longer supported. Upgrading does not require a restart."]
  paraphrases: ["Security patches for version 4.2 continue until March 2027.", "Support for version 3.9 has ended.", "You can upgrade without restarting."]
  edits: {number: "Version 4.3 gets security fixes until March 2027.", date: "Version 4.2 gets security fixes until May 2027.", negation: "Upgrading requires a restart.", negation2: "Version 3.9 is still supported."}
- held: true
  query: Who can borrow laptops at Ashgrove University?
  context: ["Laptop loans at Ashgrove University are restricted to postgraduate students. Loans last 14 days.", "Lockers at Ashgrove University are restricted to teaching staff."]
  paraphrases: ["Only postgraduate students can borrow laptops at Ashgrove University.", "A loan runs for two weeks.", "Ashgrove University keeps its lockers for teaching staff."]
  edits: {borrowed: "Only teaching staff can borrow laptops at Ashgrove University.", population: "All students can borrow laptops at Ashgrove University.", population2: "Laptop loans at Ashgrove University are restricted to undergraduate students."}
