# Model-labelled. Each group has a context, paraphrases that it supports, and small edits that it does not.
# Groups with `held: true` were written without sight of the judge, and are never fitted to or tuned on.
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
- query: How much is the late fee?
  context: ["A late fee of $35 is charged when a payment is more than 5 days overdue. The fee is waived for customers over 70.", "A returned cheque costs $20."]
  paraphrases: ["If you pay more than five days late, you are charged $35.", "Customers older than 70 do not have to pay the late fee.", "The charge for a returned cheque is 20 dollars."]
  edits: {borrowed: "The late fee is $20.", population: "The fee is waived for all customers.", unit: "A late fee of $35 is charged when a payment is more than 5 weeks overdue.", negation: "The fee is not waived for customers over 70."}
- query: who discovered the comet
  context: ["Comet Ishida was discovered by Kenji Ishida on 4 February 1987 from an observatory in Chile. It orbits the Sun every 71 years."]
  paraphrases: ["Kenji Ishida found the comet in 1987.", "The comet takes 71 years to go round the Sun.", "The discovery was made at a Chilean observatory."]
  edits: {name: "Comet Ishida was discovered from an observatory in Peru.", date: "Comet Ishida was discovered on 4 January 1987.", number: "It orbits the Sun every 17 years.", name2: "Comet Ishida was discovered by Laura Petrov."}
- query: How long does standard shipping take?
  context: ["| Service | Delivery time | Price |\n|---|---|---|\n| Standard | 5 days | £3 |\n| Priority | 2 days | £9 |\n| Freight | 3 weeks | £60 |"]
  paraphrases: ["Standard delivery takes five days.", "Priority costs £9.", "Freight arrives in 3 weeks."]
  edits: {table: "Standard delivery takes 2 days.", table2: "Priority costs £3.", table3: "Freight arrives in 3 days.", table4: "The price of Freight is £9."}
- query: Do visitors need a helmet on site?
  context: ["Visitors must wear a helmet on the building site. They may bring a camera. Children under 12 are not admitted."]
  paraphrases: ["Helmets are compulsory for visitors to the building site.", "Visitors are allowed to bring cameras.", "Kids younger than twelve cannot enter."]
  edits: {modal: "Visitors must bring a camera.", modal2: "Helmets are optional for visitors on the building site.", negation: "Children under 12 are admitted.", number: "Children under 16 are not admitted."}
- query: What temperature should the vaccine be stored at?
  context: ["Store the Velora vaccine at 4 °C. Once opened, a vial must be used within 6 hours. Do not freeze it.", "The Tirexa vaccine is stored at -20 °C."]
  paraphrases: ["Velora should be kept at 4 degrees Celsius.", "An opened vial has to be used up within six hours.", "The Velora vaccine should not be frozen."]
  edits: {borrowed: "The Velora vaccine is stored at -20 °C.", unit: "Store the Velora vaccine at 4 °F.", number: "The Tirexa vaccine is stored at 20 °C.", unit2: "Once opened, a vial must be used within 6 days."}
- query: Who won the election in Marrow County?
  context: ["Helen Achebe won the Marrow County election with 54% of the vote, beating Paul Renner. Turnout was lower than in 2018. Renner did not contest the result."]
  paraphrases: ["Paul Renner lost to Helen Achebe.", "Achebe took 54 per cent of the vote.", "Fewer voters turned out than in 2018."]
  edits: {name: "Paul Renner won the Marrow County election with 54% of the vote.", word: "Turnout was higher than in 2018.", negation: "Renner contested the result.", date: "Turnout was lower than in 2014."}
- query: What does the dental plan cover?
  context: ["The dental plan pays 80% of the cost of fillings for full-time staff. Cosmetic work is not covered. Most claims are settled in 10 working days."]
  paraphrases: ["Full-time staff get 80 percent of the cost of fillings paid by the dental plan.", "The plan excludes cosmetic work.", "The majority of claims are settled in ten working days."]
  edits: {population: "The dental plan pays 80% of the cost of fillings for part-time staff.", population2: "All claims are settled in 10 working days.", negation: "Cosmetic work is covered.", word: "The dental plan pays 80% of the cost of implants for full-time staff."}
- query: What is the minimum password length at Orbis Bank?
  context: ["Usernames at Orbis Bank must have at least 8 characters.", "Passwords at Orbis Bank are changed every 180 days. Staff may use a password manager."]
  paraphrases: ["An Orbis Bank username needs 8 characters or more.", "Orbis Bank passwords get replaced every 180 days.", "Using a password manager is permitted."]
  edits: {borrowed: "Passwords at Orbis Bank must have at least 8 characters.", modal: "Staff must use a password manager.", word: "Usernames at Orbis Bank must have at most 8 characters.", number: "Passwords at Orbis Bank are changed every 90 days."}
- query: how long to bake the bread
  context: ["Bake the loaf at 220 °C for 35 minutes. Let it cool for an hour before slicing. The dough needs 7 g of yeast."]
  paraphrases: ["The loaf goes in the oven for 35 minutes at 220 degrees.", "Wait an hour for it to cool before you slice it.", "Use seven grams of yeast for the dough."]
  edits: {number: "Bake the loaf at 200 °C for 35 minutes.", unit: "The dough needs 7 oz of yeast.", word: "The dough needs 7 g of salt."}
- query: Where is the Pallas conference held?
  context: ["The Pallas conference takes place in Lisbon from 14 September 2026. Students pay €90.", "The Juno workshop takes place in Vienna."]
  paraphrases: ["Lisbon hosts the Pallas conference.", "The Pallas conference begins on September 14th, 2026.", "The student rate is 90 euros."]
  edits: {borrowed: "The Pallas conference is held in Vienna.", date: "The Pallas conference begins on 14 November 2026.", population: "Everyone pays €90.", name: "The Juno workshop takes place in Prague."}
- query: Can the supplier subcontract the work?
  context: ["The supplier shall not subcontract the work without the buyer's written consent. The buyer may end the agreement on 45 days' notice. Invoices are due within 30 days."]
  paraphrases: ["The supplier needs the buyer's consent in writing to subcontract.", "The buyer can terminate by giving 45 days' notice.", "Invoices must be paid within thirty days."]
  edits: {negation: "The supplier may subcontract the work without the buyer's written consent.", name: "The supplier may end the agreement on 45 days' notice.", borrowed: "Invoices are due within 45 days.", modal: "The buyer must end the agreement on 45 days' notice."}
- query: How far can the Kite scooter go?
  context: ["The Kite scooter from Velomar travels 40 km on one charge and weighs 14 kg.", "The Swift bike from Velomar travels 95 km on one charge."]
  paraphrases: ["Velomar's Kite scooter has a range of 40 kilometres per charge.", "The weight of the Kite is 14 kg.", "One charge takes the Swift bike 95 km."]
  edits: {borrowed: "Velomar's Kite scooter has a range of 95 km.", unit: "The Kite scooter travels 40 miles on one charge.", borrowed2: "The Swift bike weighs 14 kg."}
- query: Which versions get security fixes?
  context: ["Version 4.2 gets security fixes until March 2027. Version 3.9 is no longer supported. Upgrading does not require a restart."]
  paraphrases: ["Security patches for version 4.2 continue until March 2027.", "Support for version 3.9 has ended.", "You can upgrade without restarting."]
  edits: {number: "Version 4.3 gets security fixes until March 2027.", date: "Version 4.2 gets security fixes until May 2027.", negation: "Upgrading requires a restart.", negation2: "Version 3.9 is still supported."}
- query: Who can borrow laptops at Ashgrove University?
  context: ["Laptop loans at Ashgrove University are restricted to postgraduate students. Loans last 14 days.", "Lockers at Ashgrove University are restricted to teaching staff."]
  paraphrases: ["Only postgraduate students can borrow laptops at Ashgrove University.", "A loan runs for two weeks.", "Ashgrove University keeps its lockers for teaching staff."]
  edits: {borrowed: "Only teaching staff can borrow laptops at Ashgrove University.", population: "All students can borrow laptops at Ashgrove University.", population2: "Laptop loans at Ashgrove University are restricted to undergraduate students."}
- query: "Can I take a sabbatical at Wrenfield?"
  context: ["Permanent employees who have completed seven years of continuous service at Wrenfield may apply for an unpaid sabbatical of up to 12 weeks. Applications must reach the People team at least 90 days before the planned start date.", "Pension contributions are paused during a sabbatical. Private health cover continues as normal. Study leave is a separate benefit and is limited to 5 days a year."]
  paraphrases: ["Permanent staff with seven years of unbroken service can request an unpaid sabbatical lasting up to 12 weeks.", "You need to get your application to the People team no later than 90 days before you plan to start.", "You keep your private health cover while on sabbatical.", "Study leave is capped at five days annually."]
  edits: {population: "Temporary employees who have completed seven years of continuous service at Wrenfield may apply for an unpaid sabbatical of up to 12 weeks.", unit: "Permanent employees who have completed seven years of continuous service at Wrenfield may apply for an unpaid sabbatical of up to 12 months.", negation: "Pension contributions are not paused during a sabbatical.", borrowed: "Study leave is a separate benefit and is limited to 90 days a year."}
- query: "how much zelphatine should i take"
  context: ["The recommended starting dose of Zelphatine for adults with chronic migraine is 20 mg once daily, taken in the evening with a full glass of water. The dose may be raised to 40 mg after two weeks.", "Zelphatine must not be used by pregnant women. Dry mouth is the most common side effect. Tablets should be stored below 25 °C."]
  paraphrases: ["Adults with chronic migraine are advised to begin Zelphatine at 20 milligrams a day.", "After two weeks, the dose can go up to 40 mg.", "Women who are pregnant must avoid Zelphatine.", "No side effect is seen more often than a dry mouth."]
  edits: {unit: "The recommended starting dose of Zelphatine for adults with chronic migraine is 20 g once daily, taken in the evening with a full glass of water.", population: "The recommended starting dose of Zelphatine for children with chronic migraine is 20 mg once daily, taken in the evening with a full glass of water.", modal: "The dose must be raised to 40 mg after two weeks.", negation: "Dry mouth is not a common side effect.", number: "Tablets should be stored below 35 °C."}
- query: "Who built the Corrane lighthouse?"
  context: ["The Corrane lighthouse was built by the engineer Tobias Renwick and first lit on 6 November 1851, after three ships were wrecked on the nearby reef. Its granite tower is 38 metres tall.", "The keeper's cottage was added in 1874 by the architect Louisa Penhale. The light was automated in 1969. The tower is not open to visitors."]
  paraphrases: ["Engineer Tobias Renwick constructed the Corrane lighthouse.", "The light shone for the first time on November 6, 1851, following the loss of three vessels on a reef close by.", "The tower, made of granite, stands 38 m high.", "Visitors can't go into the tower."]
  edits: {date: "The Corrane lighthouse was built by the engineer Tobias Renwick and first lit on 6 September 1851, after three ships were wrecked on the nearby reef.", name: "The keeper's cottage was added in 1874 by the architect Louisa Garrick.", borrowed: "The light was automated in 1874.", negation: "The tower is open to visitors.", unit: "Its granite tower is 38 feet tall."}
- query: "baggage allowance on avelair"
  context: ["| Fare | Checked bag | Change fee | Boarding group |\n|---|---|---|---|\n| Light | 15 kg | €70 | 4 |\n| Classic | 23 kg | €35 | 3 |\n| Premier | 32 kg | €10 | 1 |", "Avelair passengers travelling with an infant may check in one folding pushchair free of charge at the airport desk, whichever fare they have booked. Bag drop closes 45 minutes before departure."]
  paraphrases: ["The Classic fare includes a 23 kg checked bag.", "Changing a Light ticket costs 70 euros.", "If you fly Premier, you board in group 1.", "On any fare, people flying with an infant can check a folding pushchair without paying."]
  edits: {table: "The Light fare includes a 23 kg checked bag.", table2: "The change fee on the Classic fare is €10.", unit: "The Premier fare includes a 32 lb checked bag.", number: "Avelair passengers travelling with an infant may check in three folding pushchairs free of charge at the airport desk, whichever fare they have booked.", number2: "Bag drop closes 25 minutes before departure."}
- query: "How do API tokens work in Gantry?"
  context: ["Gantry access tokens expire after 60 minutes, and refresh tokens expire after 14 days. Every request must include the token in the Authorization header.", "Workspace owners can revoke any token from the security page, and the revocation takes effect in all regions within 30 seconds. Gantry does not store tokens in plain text."]
  paraphrases: ["A Gantry access token is valid for sixty minutes.", "The token has to be sent in the Authorization header with each request.", "When a workspace owner revokes a token, it takes no more than 30 seconds for that to apply in every region.", "Tokens aren't kept as plain text."]
  edits: {borrowed: "Gantry access tokens expire after 14 days.", modal: "Every request may optionally include the token in the Authorization header.", population: "Guest users can revoke any token from the security page, and the revocation takes effect in all regions within 30 seconds.", negation: "Gantry stores tokens in plain text."}
- query: "can i overpay my tarnbrook mortgage"
  context: ["Borrowers on a Tarnbrook fixed-rate mortgage may overpay up to 10% of the outstanding balance each year without incurring an early repayment charge. Overpayments above that limit attract a charge of 3%.", "The minimum single overpayment is £250. Overpayments cannot be made by credit card. Annual statements are posted on 31 January."]
  paraphrases: ["With a Tarnbrook fixed-rate mortgage, you can pay off an extra 10% of what you owe each year with no early repayment charge.", "A 3% charge applies to overpayments beyond the limit.", "Each overpayment has to be at least £250.", "Credit cards aren't accepted for overpayments."]
  edits: {number: "Borrowers on a Tarnbrook fixed-rate mortgage may overpay up to 20% of the outstanding balance each year without incurring an early repayment charge.", borrowed: "Overpayments above that limit attract a charge of 10%.", negation: "Overpayments can be made by credit card.", date: "Annual statements are posted on 31 March."}
- query: "What does the Lorland Noise Act require?"
  context: ["Under the Lorland Noise Act, which came into force on 1 April 2014, building contractors must notify neighbouring households in writing before starting any night work. Inspectors may seize equipment after a second offence.", "A first offence carries a fine of 800 crowns. Repeat offences carry a fine of 5,000 crowns. The Act does not apply to emergency repairs."]
  paraphrases: ["The Lorland Noise Act took effect on April 1, 2014.", "Builders are obliged to give nearby households written notice before they begin working at night.", "Someone who offends for the first time is fined 800 crowns.", "Emergency repairs are exempt from the Act."]
  edits: {date: "Under the Lorland Noise Act, which came into force on 1 April 2017, building contractors must notify neighbouring households in writing before starting any night work.", modal: "Inspectors must seize equipment after a second offence.", borrowed: "A first offence carries a fine of 5,000 crowns.", negation: "The Act applies to emergency repairs."}
- query: "what do we know about the moon thessaly b"
  context: ["Thessaly B was discovered in 2006 by a team led by Anika Voss, using images taken with the wide-field camera at the Mount Ferrin telescope. The moon is 640 kilometres across and orbits its planet every 19 days.", "Its surface is covered in water ice. A liquid ocean may lie beneath the crust. The neighbouring moon, Thessaly C, is 210 kilometres across."]
  paraphrases: ["Anika Voss headed the team that found Thessaly B in 2006.", "Thessaly B has a diameter of 640 km.", "One trip around its planet takes Thessaly B nineteen days.", "It's possible that there is a liquid ocean under the crust."]
  edits: {name: "Thessaly B was discovered in 2006 by a team led by Marta Kessler, using images taken with the wide-field camera at the Mount Ferrin telescope.", unit: "The moon is 640 kilometres across and orbits its planet every 19 hours.", modal: "A liquid ocean definitely lies beneath the crust.", borrowed: "Thessaly B is 210 kilometres across."}
- query: "How does the Bramley's loyalty card work?"
  context: ["Bramley's cardholders earn 2 points for every pound spent in store, and the points can be exchanged for vouchers at any customer service desk. Points expire 18 months after they are earned.", "Gold cardholders get free home delivery. Points are not awarded on lottery tickets. A lost card can be replaced for £3."]
  paraphrases: ["Each pound you spend in a Bramley's shop gives you two points on your card.", "Points last for eighteen months from when you earn them.", "Home delivery costs nothing if you hold a Gold card.", "Buying lottery tickets won't earn you any points."]
  edits: {number: "Bramley's cardholders earn 5 points for every pound spent in store, and the points can be exchanged for vouchers at any customer service desk.", unit: "Points expire 18 weeks after they are earned.", population: "All cardholders get free home delivery.", negation: "Points are awarded on lottery tickets."}
- query: "who topped the vantor league last season"
  context: ["| Club | Wins | Losses | Points | Coach |\n|---|---|---|---|---|\n| Ironbay | 21 | 4 | 68 | Sofia Marchetti |\n| Dunholt | 18 | 7 | 59 | Kwame Boateng |\n| Lyle Park | 13 | 11 | 45 | Erik Sandvold |", "Ironbay secured the Vantor League title on 27 April with a home win over Lyle Park, watched by a crowd of 16,200 supporters. The new season starts in August."]
  paraphrases: ["Ironbay finished on 68 points.", "Kwame Boateng is the coach of Dunholt.", "Lyle Park were beaten eleven times.", "Some 16,200 fans saw Ironbay clinch the championship by defeating Lyle Park at home on April 27."]
  edits: {table: "Dunholt finished on 45 points.", table2: "Erik Sandvold is the coach of Ironbay.", table3: "Lyle Park had 11 wins.", name: "Ironbay secured the Vantor League title on 27 April with a home win over Castlereach, watched by a crowd of 16,200 supporters.", date: "The new season starts in October."}
- query: "Do I need a visa for Maravia?"
  context: ["Tourists can stay in Maravia for up to 45 days without a visa, provided that they hold a return ticket and a valid passport. Business travellers must obtain a visa before arrival.", "The business visa costs $80 and is issued by the consulate in Port Selwyn. All visitors pay a departure tax of $25. Visas cannot be extended."]
  paraphrases: ["With a valid passport and a return ticket, a tourist may spend as many as 45 days in Maravia visa-free.", "If you're travelling on business, you need to get a visa before you arrive.", "The Port Selwyn consulate issues business visas for 80 dollars.", "Every visitor is charged a $25 tax on leaving."]
  edits: {population: "Business travellers can stay in Maravia for up to 45 days without a visa, provided that they hold a return ticket and a valid passport.", borrowed: "All visitors pay a departure tax of $80.", name: "The business visa costs $80 and is issued by the consulate in Port Avery.", negation: "Visas can be extended.", modal: "Business travellers may choose whether to obtain a visa before arrival."}
- query: "recovery after knee surgery at st brannock's"
  context: ["Most patients go home 2 days after a knee replacement at St Brannock's, once a physiotherapist has confirmed that they can climb stairs safely. Stitches are removed after 12 days.", "Patients must not drive for 6 weeks. Patients with diabetes receive an extra wound check. Follow-up clinics are run by Dr Leila Farouk on Mondays."]
  paraphrases: ["The majority of knee replacement patients at St Brannock's are discharged two days after the operation.", "Your stitches come out after twelve days.", "Driving is off limits for six weeks.", "If you're diabetic, your wound gets an additional check."]
  edits: {borrowed: "Most patients go home 12 days after a knee replacement at St Brannock's, once a physiotherapist has confirmed that they can climb stairs safely.", unit: "Patients must not drive for 6 months.", population: "All patients receive an extra wound check.", date: "Follow-up clinics are run by Dr Leila Farouk on Thursdays.", name: "Follow-up clinics are run by Dr Leila Hartmann on Mondays."}
- query: "How did Norcastle Ceramics do in 2022?"
  context: ["Norcastle Ceramics reported revenue of $84 million for 2022, helped by strong demand for bathroom tiles from house builders in the south of the country. Net profit was $9 million.", "The company opened a second factory in Elmsworth in June 2022. It did not pay a dividend. Finance director Hugo Lindqvist said that prices might rise next year."]
  paraphrases: ["Norcastle Ceramics brought in 84 million dollars of revenue in 2022.", "June 2022 saw the firm open its second plant, in Elmsworth.", "Shareholders received no dividend.", "According to Hugo Lindqvist, the finance director, a price increase next year is possible."]
  edits: {unit: "Norcastle Ceramics reported revenue of $84 billion for 2022, helped by strong demand for bathroom tiles from house builders in the south of the country.", borrowed: "Net profit was $84 million.", date: "The company opened a second factory in Elmsworth in January 2022.", modal: "Finance director Hugo Lindqvist said that prices will certainly rise next year."}
- query: "how do i install quarrybuild"
  context: ["Quarrybuild requires at least 8 GB of memory and 3 GB of free disk space. It does not run on 32-bit systems.", "During the first launch, the installer downloads the compiler toolchain from the Finchley mirror and verifies each file against a signed checksum list. Users may turn off telemetry in the settings. Support for version 5 ends on 30 June 2027."]
  paraphrases: ["You'll need a minimum of 8 gigabytes of memory to use Quarrybuild.", "A 32-bit machine can't run Quarrybuild.", "The first time it is launched, the installer fetches the compiler toolchain and checks every file against a signed list of checksums.", "Telemetry can be disabled from the settings."]
  edits: {borrowed: "Quarrybuild requires at least 3 GB of memory.", negation: "During the first launch, the installer downloads the compiler toolchain from the Finchley mirror and does not verify the files against a signed checksum list.", modal: "Users must turn off telemetry in the settings.", date: "Support for version 5 ends on 30 June 2029."}
- query: "Which Aerolite air purifier should I buy?"
  context: ["| Model | Room size | Noise | Filter life | Price |\n|---|---|---|---|---|\n| Aerolite Mini | 18 m² | 24 dB | 6 months | £89 |\n| Aerolite Home | 40 m² | 31 dB | 9 months | £169 |\n| Aerolite Max | 75 m² | 42 dB | 12 months | £299 |", "Customers who register their purifier online within 30 days of purchase receive one replacement filter by post at no extra cost. The filters are not washable."]
  paraphrases: ["The Aerolite Home is priced at £169.", "A filter in the Mini lasts six months.", "The Max is suited to a room of 75 square metres.", "Register online within 30 days of buying and you'll be sent a free replacement filter."]
  edits: {table: "The Aerolite Max has a noise level of 24 dB.", table2: "The Aerolite Home costs £89.", number: "Customers who register their purifier online within 90 days of purchase receive one replacement filter by post at no extra cost.", negation: "The filters are washable."}
- query: "what caused the weavers strike in oldenmoor"
  context: ["The Oldenmoor weavers' strike began on 3 March 1893, when the mill owner Cornelius Hatch cut wages by 15% without consulting the workforce. About 4,000 weavers walked out.", "The strike was led by Agnes Mulvey and lasted 11 weeks. The dyers did not join it. Wages were restored in the final settlement."]
  paraphrases: ["A 15% pay cut imposed by mill owner Cornelius Hatch set off the strike in March 1893.", "Roughly four thousand weavers stopped work.", "Agnes Mulvey was the leader of the eleven-week strike.", "The dyers stayed out of the strike."]
  edits: {date: "The Oldenmoor weavers' strike began on 23 March 1893, when the mill owner Cornelius Hatch cut wages by 15% without consulting the workforce.", number: "About 7,000 weavers walked out.", borrowed: "The strike was led by Cornelius Hatch and lasted 11 weeks.", population: "About 4,000 dyers walked out.", name: "The Oldenmoor weavers' strike began on 3 March 1893, when the mill owner Edmund Sayle cut wages by 15% without consulting the workforce."}
- query: "how does on call pay work at sablewood"
  held: true
  context: ["Senior engineers at Sablewood receive an allowance of $300 for each week that they spend on call, whether or not any incident occurs. They must acknowledge an alert within 15 minutes.", "Staff may swap shifts with a colleague. Interns are not placed on the rota. Working on a public holiday earns a bonus of $120."]
  paraphrases: ["Sablewood pays its senior engineers $300 per on-call week, even if nothing goes wrong.", "An alert has to be acknowledged in fifteen minutes or less.", "You're allowed to trade shifts with a coworker.", "The rota doesn't include interns."]
  edits: {unit: "Senior engineers at Sablewood receive an allowance of $300 for each day that they spend on call, whether or not any incident occurs.", population: "All employees at Sablewood receive an allowance of $300 for each week that they spend on call, whether or not any incident occurs.", modal: "Staff must swap shifts with a colleague.", borrowed: "Working on a public holiday earns a bonus of $300."}
- query: "Who can donate blood at the Ravensby centre?"
  held: true
  context: ["Healthy adults who weigh at least 50 kg can give blood at the Ravensby centre, as long as they have not had a tattoo recently. Each donation takes 470 ml.", "Men must wait 12 weeks between donations. Women must wait 16 weeks between donations. The centre is closed on Sundays."]
  paraphrases: ["If you're a healthy adult weighing 50 kg or more and have no recent tattoo, you can donate at Ravensby.", "A single donation is 470 millilitres.", "For men, the required gap between donations is twelve weeks.", "The centre doesn't open on Sundays."]
  edits: {number: "Healthy adults who weigh at least 40 kg can give blood at the Ravensby centre, as long as they have not had a tattoo recently.", borrowed: "Women must wait 12 weeks between donations.", unit: "Men must wait 12 days between donations.", date: "The centre is closed on Tuesdays.", population: "Healthy children who weigh at least 50 kg can give blood at the Ravensby centre, as long as they have not had a tattoo recently."}
- query: "Tell me about the voyage of the Petrel's Wing."
  held: true
  context: ["The Petrel's Wing sailed from Lisborne on 17 August 1768 under Captain Isaak Dorn, with orders to chart the islands of the southern ocean. She carried a crew of 74.", "The ship's botanist, Felicity Crane, collected 320 plant species. The expedition did not reach the polar ice. It returned home in 1771."]
  paraphrases: ["Isaak Dorn was captain of the Petrel's Wing when she left Lisborne in August 1768.", "There were seventy-four crew members on board.", "Botanist Felicity Crane gathered 320 species of plants.", "The expedition never got as far as the polar ice."]
  edits: {name: "The Petrel's Wing sailed from Carrowmouth on 17 August 1768 under Captain Isaak Dorn, with orders to chart the islands of the southern ocean.", borrowed: "She carried a crew of 320.", negation: "The expedition reached the polar ice.", date: "It returned home in 1777."}
- query: "stratovault instance sizes and prices"
  held: true
  context: ["| Instance | vCPUs | Memory | Hourly price |\n|---|---|---|---|\n| Sparrow | 2 | 4 GB | $0.03 |\n| Heron | 8 | 32 GB | $0.19 |\n| Condor | 24 | 96 GB | $0.58 |", "Stratovault customers may resize a running instance from the console at any time, although the change only takes effect after the next restart. Stopped instances are not billed."]
  paraphrases: ["A Heron instance has eight vCPUs.", "Running a Condor costs $0.58 per hour.", "Sparrow gives you 4 gigabytes of memory.", "You aren't charged for an instance while it is stopped."]
  edits: {table: "A Heron instance has 96 GB of memory.", table2: "A Sparrow instance costs $0.19 per hour.", unit: "A Condor instance costs $0.58 per day.", modal: "Stratovault customers must resize a running instance from the console, although the change only takes effect after the next restart.", negation: "Stopped instances are billed."}
- query: "What does Pinnock travel insurance cover?"
  held: true
  context: ["Pinnock travel insurance covers emergency medical treatment abroad up to £2 million, including the cost of an air ambulance when a doctor considers it necessary. Lost luggage is covered up to £1,200.", "Policyholders must report a theft to the local police within 24 hours. Winter sports are not covered. An excess of £75 applies to each claim."]
  paraphrases: ["The policy pays as much as two million pounds for emergency medical care overseas.", "If your bags are lost, the most you can get is £1,200.", "If something is stolen, you have 24 hours to tell the local police.", "The insurance excludes winter sports."]
  edits: {number: "Pinnock travel insurance covers emergency medical treatment abroad up to £6 million, including the cost of an air ambulance when a doctor considers it necessary.", borrowed: "Lost luggage is covered up to £75.", negation: "Winter sports are covered.", unit: "Policyholders must report a theft to the local police within 24 days."}
- query: "jury service rules in caldmoor county"
  held: true
  context: ["Residents of Caldmoor County who receive a jury summons must return the enclosed form to the clerk of the court within 10 days of its arrival. Full-time students may ask to postpone their service.", "Jurors are paid $55 a day. Parking costs are not refunded. New jurors report to the Whitcombe Courthouse on Monday morning."]
  paraphrases: ["Once a jury summons arrives, a Caldmoor County resident has ten days to send the form back to the court clerk.", "If you study full time, you can request a deferral.", "The daily pay for a juror is 55 dollars.", "You won't get your parking costs back."]
  edits: {number: "Residents of Caldmoor County who receive a jury summons must return the enclosed form to the clerk of the court within 30 days of its arrival.", modal: "Full-time students must ask to postpone their service.", population: "Self-employed workers may ask to postpone their service.", name: "New jurors report to the Ellingham Courthouse on Monday morning.", date: "New jurors report to the Whitcombe Courthouse on Wednesday morning."}
- query: "What did the Hollin sleep study find?"
  held: true
  context: ["In the Hollin study, teenagers who stopped using screens an hour before bed slept 35 minutes longer per night than those in the control group. The study followed 860 participants for 8 months.", "Exam results did not improve. The lead author, Ravi Menon, says that blue light may explain the effect on sleep. The paper was published in May 2021."]
  paraphrases: ["Teens who put their screens away an hour before bedtime got 35 more minutes of sleep a night than the controls.", "Researchers tracked 860 people over eight months.", "There was no improvement in exam results.", "Lead author Ravi Menon thinks blue light could be behind the effect on sleep."]
  edits: {population: "In the Hollin study, pensioners who stopped using screens an hour before bed slept 35 minutes longer per night than those in the control group.", unit: "The study followed 860 participants for 8 years.", modal: "The lead author, Ravi Menon, says that blue light definitely explains the effect on sleep.", date: "The paper was published in May 2018.", negation: "Exam results improved."}
- query: "how does click and collect work at fernley's"
  held: true
  context: ["Click-and-collect orders placed with Fernley's before 2 p.m. are ready at the chosen branch on the same day, and are held there for 7 days. Customers must show photo ID when collecting.", "The service is free for orders over £30. Smaller orders carry a £4 fee. It is not available at the Kingsmead branch."]
  paraphrases: ["Order before 2 p.m. and you can pick it up from your chosen Fernley's branch that same day.", "You need photo identification to pick up your order.", "There's no charge for the service when you spend more than £30.", "The Kingsmead branch doesn't offer click and collect."]
  edits: {number: "Click-and-collect orders placed with Fernley's before 6 p.m. are ready at the chosen branch on the same day, and are held there for 7 days.", borrowed: "The service is free for orders over £4.", name: "It is not available at the Thornbury branch.", modal: "Customers may show photo ID when collecting, but it is optional."}
- query: "What is the route of the Tour of Valdessa?"
  held: true
  context: ["The Tour of Valdessa starts in Montclar on 9 June and finishes in the harbour town of Sant Oriol after six stages of racing. The longest stage covers 198 kilometres.", "The time trial covers 27 kilometres. Each team may enter up to 7 riders. Last year's race was won by Jonas Vermeer."]
  paraphrases: ["The six-stage race gets under way in Montclar on June 9.", "No stage is longer than 198 km.", "Teams are limited to seven riders each.", "Jonas Vermeer took the title last year."]
  edits: {date: "The Tour of Valdessa starts in Montclar on 9 July and finishes in the harbour town of Sant Oriol after six stages of racing.", unit: "The longest stage covers 198 miles.", borrowed: "The time trial covers 198 kilometres.", name: "Last year's race was won by Jonas Albrecht."}
- query: "trains from ketterby to the coast"
  held: true
  context: ["| Destination | First train | Journey time | Single fare | Platform |\n|---|---|---|---|---|\n| Saltwick | 06:10 | 40 minutes | £9.20 | 2 |\n| Marram Bay | 07:25 | 55 minutes | £13.60 | 5 |\n| Gullhaven | 08:05 | 80 minutes | £18.40 | 7 |", "Children under five travel free on all coastal services from Ketterby, as long as they are accompanied by an adult who holds a valid ticket. Seats cannot be reserved."]
  paraphrases: ["The earliest train to Marram Bay goes at 07:25.", "It takes forty minutes to get to Saltwick.", "A one-way ticket to Gullhaven is £18.40.", "Under-fives don't pay on the coastal trains if they're with an adult who has a valid ticket."]
  edits: {table: "The first train to Gullhaven leaves at 06:10.", table2: "A single fare to Saltwick is £13.60.", table3: "Trains to Marram Bay leave from platform 7.", population: "Children of any age travel free on all coastal services from Ketterby, as long as they are accompanied by an adult who holds a valid ticket.", negation: "Seats can be reserved."}
- query: "How does Hookline retry failed webhooks?"
  held: true
  context: ["If an endpoint fails to respond within 10 seconds, Hookline marks the delivery as failed and retries it up to 5 times with increasing delays. Events are not guaranteed to arrive in order.", "Endpoints must use HTTPS. Payloads are limited to 512 KB. Project admins can replay a failed event from the dashboard."]
  paraphrases: ["Hookline counts a delivery as failed when the endpoint hasn't answered within ten seconds.", "A failed delivery gets as many as five more attempts, with longer and longer waits between them.", "HTTPS is mandatory for endpoints.", "A payload can't exceed 512 kilobytes."]
  edits: {borrowed: "If an endpoint fails to respond within 10 seconds, Hookline marks the delivery as failed and retries it up to 10 times with increasing delays.", negation: "Events are guaranteed to arrive in order.", unit: "Payloads are limited to 512 MB.", population: "Read-only viewers can replay a failed event from the dashboard.", modal: "Endpoints may optionally use HTTPS."}
- query: "when are taxes due for freelancers in orsland"
  held: true
  context: ["Self-employed people in Orsland must file their annual tax return by 15 May, using the online portal run by the National Revenue Office. Late returns incur a penalty of 200 marks.", "Freelancers may deduct up to 900 marks a year for a home office. Commuting costs are not deductible. Receipts must be kept for 6 years."]
  paraphrases: ["May 15 is the deadline for Orsland's self-employed to submit their yearly tax return.", "Filing late will cost you 200 marks.", "As a freelancer, you can write off a maximum of 900 marks annually for a home office.", "You have to hold on to receipts for six years."]
  edits: {date: "Self-employed people in Orsland must file their annual tax return by 15 August, using the online portal run by the National Revenue Office.", borrowed: "Late returns incur a penalty of 900 marks.", negation: "Commuting costs are deductible.", number: "Receipts must be kept for 3 years."}
- query: "How do I use the Breviair inhaler?"
  held: true
  context: ["Adults with asthma should take 2 puffs of Breviair every morning and rinse their mouth with water afterwards to reduce the risk of infection. Each inhaler contains 120 puffs.", "Breviair does not relieve a sudden attack. It may cause a hoarse voice. The inhaler is made by Calloway Pharma."]
  paraphrases: ["The advice for adults with asthma is two puffs of Breviair each morning.", "Rinsing your mouth with water after use lowers the chance of infection.", "Breviair won't ease an attack that comes on suddenly.", "Hoarseness is a possible side effect."]
  edits: {number: "Adults with asthma should take 4 puffs of Breviair every morning and rinse their mouth with water afterwards to reduce the risk of infection.", negation: "Breviair relieves a sudden attack.", modal: "It always causes a hoarse voice.", name: "The inhaler is made by Stanmore Pharma."}
- query: "when did mount kessarine last erupt"
  held: true
  context: ["Mount Kessarine last erupted on 22 January 1984, sending a column of ash 14 kilometres into the sky and forcing the evacuation of Valle Brun. Nobody was killed.", "The volcano is 3,150 metres high. Its neighbour, Mount Ildra, is 2,400 metres high and last erupted in 1902. Climbers must register with the ranger service before an ascent."]
  paraphrases: ["The most recent eruption of Mount Kessarine took place on January 22, 1984.", "Valle Brun had to be evacuated because of the 1984 eruption.", "Mount Ildra hasn't erupted since 1902.", "Before going up, climbers are required to sign in with the rangers."]
  edits: {name: "Mount Kessarine last erupted on 22 January 1984, sending a column of ash 14 kilometres into the sky and forcing the evacuation of San Telmo.", borrowed: "Mount Kessarine last erupted in 1902.", number: "The volcano is 3,510 metres high.", negation: "Climbers need not register with the ranger service before an ascent."}
- query: "What are the pay grades at Ardent Labs?"
  held: true
  context: ["| Grade | Base salary | Bonus target | Training budget |\n|---|---|---|---|\n| Associate | €42,000 | 4% | €800 |\n| Specialist | €58,000 | 8% | €1,500 |\n| Principal | €81,000 | 14% | €2,600 |", "Salaries at Ardent Labs are reviewed every year in March by a committee made up of department heads and one elected staff representative. Managers may nominate an employee for early promotion."]
  paraphrases: ["Specialists earn a base salary of €58,000.", "The target bonus for a Principal is 14 percent.", "An Associate has 800 euros to spend on training.", "Each March, a committee of department heads plus an elected staff representative reviews pay."]
  edits: {table: "The base salary for an Associate is €58,000.", table2: "The bonus target for a Specialist is 14%.", date: "Salaries at Ardent Labs are reviewed every year in November by a committee made up of department heads and one elected staff representative.", modal: "Managers must nominate an employee for early promotion."}
- query: "rules for the northgate swimming championships"
  held: true
  context: ["Swimmers who belong to an affiliated club may enter up to four events at the Northgate Championships, which are held at the Ellesby Aquatic Centre. Entry costs £8 per event.", "Competitors must report to the call room 20 minutes before their race. Medallists must attend a drug test. Spectator tickets cost £15."]
  paraphrases: ["Members of affiliated clubs can compete in a maximum of four events.", "The Ellesby Aquatic Centre hosts the Northgate Championships.", "You have to be at the call room twenty minutes ahead of your race.", "Anyone who wins a medal is required to go for drug testing."]
  edits: {name: "Swimmers who belong to an affiliated club may enter up to four events at the Northgate Championships, which are held at the Harwick Aquatic Centre.", number: "Swimmers who belong to an affiliated club may enter up to six events at the Northgate Championships, which are held at the Ellesby Aquatic Centre.", borrowed: "Entry costs £15 per event.", population: "All competitors must attend a drug test."}
