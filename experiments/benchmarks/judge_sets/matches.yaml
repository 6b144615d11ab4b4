# Model-labelled. Each group has a claim, and answers that make it, give another value or deny it, or do neither.
# Groups with `held: true` were written without sight of the judge, and are never fitted to or tuned on.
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
- query: How many sick days does Brandt & Co give?
  claim: Brandt & Co gives permanent staff 10 days of paid sick leave a year.
  same: ["Permanent staff at Brandt & Co have ten paid sick days each year.", "10 days.", "Permanent staff probably get 10 days of paid sick leave a year.", "Tell your manager by 9 am. Permanent staff get 10 days of paid sick leave per year [1]."]
  other: ["Permanent staff at Brandt & Co get 15 days of paid sick leave a year.", "5 days.", "Brandt & Co does not give permanent staff any paid sick leave."]
  absent: ["Brandt & Co gives permanent staff 10 days of study leave a year.", "That isn't covered in what I was given."]
- query: When does the lease on the depot end?
  claim: The lease on the depot ends on 31 January 2029.
  same: ["The depot's lease runs out on January 31, 2029.", "On 31 January 2029.", "It appears the lease expires on 2029-01-31."]
  other: ["The depot lease expires on 31 March 2029.", "In 2031.", "The lease on the depot does not end on 31 January 2029."]
  absent: ["The insurance on the depot ends on 31 January 2029.", "The depot is near the ring road.", "I am unable to determine the end date."]
- query: who wrote the glass orchard
  claim: Miriam Oyelaran
  same: ["The Glass Orchard was written by Miriam Oyelaran.", "Miriam Oyelaran wrote it in 1994. It was her second novel.", "Perhaps Miriam Oyelaran."]
  other: ["The Glass Orchard was written by Colm Tierney.", "Colm Tierney", "Miriam Oyelaran did not write The Glass Orchard."]
  absent: ["The Glass Orchard is a novel about two sisters.", "No author is named in the context."]
- query: Who qualifies for the travel discount?
  claim: The travel discount is for retired teachers only.
  same: ["Only retired teachers qualify for the travel discount.", "Retired teachers.", "I'd say the travel discount is limited to retired teachers."]
  other: ["The travel discount is for hospital volunteers only.", "Only hospital volunteers qualify.", "Retired teachers do not qualify for the travel discount."]
  absent: ["The museum discount is for retired teachers only.", "The travel discount is applied at checkout.", "Let me pass you to a colleague."]
- query: What is the maximum daily dose of Zentrol?
  claim: Adults can take at most 1,200 mg of Zentrol a day.
  same: ["The daily limit of Zentrol for adults is 1200 mg.", "1.2 g.", "Adults should probably not exceed 1,200 mg of Zentrol per day."]
  other: ["Adults can take at most 2,400 mg of Zentrol a day.", "The maximum is 800 mg.", "Adults can take at most 1,200 mcg of Zentrol a day."]
  absent: ["Adults can take at most 1,200 mg of Calvex a day.", "Zentrol relieves joint pain."]
- query: What interest does the saver account pay?
  claim: The saver account pays 3.5% interest.
  same: ["Interest on the saver account is 3.5 percent.", "3.5%", "The rate might be 3.5%.", "There is no monthly fee. You earn 3.5% on the saver account."]
  other: ["The saver account pays 5.3% interest.", "It pays 2%.", "The saver account pays no interest."]
  absent: ["The current account pays 0.5% interest.", "The documents are silent on the interest rate."]
- query: how do bees tell each other where food is
  claim: Bees perform a waggle dance whose angle shows the direction of the food.
  same: ["They do a waggle dance, and the angle of the dance indicates which direction the food is in.", "Bees live in colonies. A returning bee performs a waggle dance. The angle of the dance shows the direction of the food."]
  other: ["Bees do not perform a waggle dance."]
  absent: ["Bees make honey from nectar.", "I couldn't find an explanation of that."]
- query: Is a deposit required for group bookings?
  claim: Group bookings require a deposit.
  same: ["Yes, groups have to pay a deposit when they book.", "Yes", "I think a deposit is needed for group bookings."]
  other: ["No deposit is needed for group bookings.", "No."]
  absent: ["Group bookings can be made by phone.", "How large is your group?"]
- query: Where are customer backups stored?
  claim: Customer backups are stored in Frankfurt.
  same: ["They are kept in Frankfurt.", "Frankfurt.", "Frankfurt is where the company holds customer backups, I believe."]
  other: ["Customer backups are stored in Dublin.", "In Dublin.", "Customer backups are not stored in Frankfurt."]
  absent: ["The sales office is in Frankfurt.", "Customer backups are encrypted."]
- query: "What is the referral bonus at Quillon Freight?"
  claim: "Quillon Freight pays a referral bonus of £1,500."
  same: ["If you refer someone who gets hired, Quillon Freight rewards you with £1,500.", "I believe the referral bonus is £1,500, though it is worth confirming with your recruiter.", "£1,500.", "Good question! Referrals are submitted through the careers portal. The bonus is **£1,500**, and it shows up in your regular payslip [1]."]
  other: ["Quillon Freight pays a referral bonus of £2,500.", "According to the handbook, bringing in a successful candidate earns you £750, which is added to your salary once they have started.", "£500.", "Quillon Freight does not pay a referral bonus."]
  absent: ["I'm sorry, but the documents I have don't mention how much the referral bonus is.", "Quillon Freight pays a relocation allowance of £1,500."]
- query: "how often do i take velmorin"
  claim: "Velmorin is taken twice a day."
  same: ["You should take Velmorin two times daily.", "From what I can see in the leaflet, it's probably twice a day.", "Twice daily.", "Velmorin comes as a coated tablet. Take it once in the morning and once in the evening, every day. Speak to your pharmacist if you miss a dose."]
  other: ["Velmorin is taken three times a day.", "One dose each morning is all you need, as the tablet releases the medicine slowly over the following twenty-four hours.", "Twice a week.", "Velmorin should not be taken twice a day."]
  absent: ["Velmorin should be stored in a dry place, out of direct sunlight.", "While you are on Velmorin, check your blood pressure twice a day."]
- query: "Who discovered the comet Ashby-7?"
  claim: "Ingrid Solheim"
  same: ["Comet Ashby-7 was first spotted by the astronomer Ingrid Solheim.", "If I'm reading the source correctly, the discoverer was Ingrid Solheim.", "Ingrid Solheim did.", "Ashby-7 is a faint, long-period comet. Ingrid Solheim found it while reviewing photographic plates. Its orbit was worked out the following winter."]
  other: ["Comet Ashby-7 was discovered by Tomas Brevik.", "Credit for the find goes to Helena Marsh, an amateur who noticed it from her back garden with a homemade telescope.", "Pavel Drozd.", "Ingrid Solheim did not discover Ashby-7."]
  absent: ["The excerpts describe the comet's orbit but don't name its discoverer.", "Ingrid Solheim wrote a popular textbook on lunar craters."]
- query: "Can tenants sublet a flat at Marlowe Court?"
  claim: "Tenants at Marlowe Court are not allowed to sublet their flats."
  same: ["The Marlowe Court lease prohibits tenants from subletting.", "As far as I can tell, subletting isn't permitted at Marlowe Court.", "No, they can't.", "I checked the tenancy agreement. Clause 14 forbids you from renting your flat out to anyone else. Breaking that clause can end the tenancy."]
  other: ["Tenants at Marlowe Court are allowed to sublet their flats.", "Yes, you're free to rent the flat out to someone else, and the landlord doesn't even need to be told about it in advance.", "Yes, they can.", "There is no ban on subletting at Marlowe Court."]
  absent: ["Tenants at Marlowe Court are not allowed to keep dogs in their flats.", "I don't have the part of the lease that covers subletting, so I can't say."]
- query: "whats the default port for brindledb"
  claim: "BrindleDB listens on port 7420 by default."
  same: ["Unless you configure something else, the BrindleDB server accepts connections on port 7420.", "I think the default is 7420.", "`7420`", "Start the server with `brindle up`. Out of the box it binds to port 7420. You can override that in `brindle.toml`."]
  other: ["BrindleDB listens on port 7240 by default.", "A fresh install accepts client connections on 9310, so that is the one you will need to open in your firewall rules.", "Port 6100.", "The default port for BrindleDB is not 7420."]
  absent: ["You can change the port with the `--listen` flag.", "The Larkspur mail relay listens on port 7420 by default."]
- query: "Where does the ferry to Skerrow Island leave from?"
  claim: "The ferry to Skerrow Island departs from Port Dunmere."
  same: ["You board the Skerrow Island boat at Port Dunmere.", "It appears to leave from Port Dunmere, based on the timetable provided.", "From Port Dunmere.", "The crossing takes about an hour. Sailings to Skerrow start at Port Dunmere, a short walk from the bus station. Booking ahead is wise in summer."]
  other: ["The ferry to Skerrow Island departs from Port Ellery.", "To reach the island, head for Gannet Quay, which is the only place where passengers can get on the Skerrow boat.", "Kilbrae Harbour.", "The Skerrow Island ferry doesn't sail from Port Dunmere."]
  absent: ["The ferry to Skerrow Island carries both cars and foot passengers.", "Unfortunately I couldn't find a departure point in the material you shared."]
- query: "What interest rate does the Fennick Easy Saver pay?"
  claim: "The Fennick Easy Saver account pays 3.4% interest a year."
  same: ["Money held in a Fennick Easy Saver earns an annual rate of 3.4 percent.", "The rate seems to be 3.4% a year, although rates can change.", "3.4% per year.", "The Easy Saver is Fennick's instant-access account. It currently yields 3.4% annually [2]. There is no minimum balance."]
  other: ["The Fennick Easy Saver account pays 4.3% interest a year.", "Savers earn an annual return of 2.1 percent on this account, calculated daily and credited on the last working day of each month.", "The Fennick Easy Saver account pays 3.4% interest a month.", "The Easy Saver doesn't pay any interest."]
  absent: ["The Fennick Fixed Bond pays 3.4% interest a year.", "I don't have rate information for that account. Please check with the bank directly."]
- query: "when did the siege of karsovin end"
  claim: "14 October 1643"
  same: ["The siege of Karsovin came to a close on October 14, 1643.", "I believe it ended on the 14th of October, 1643.", "On 14 Oct 1643.", "The town held out through the whole summer. The siege was finally lifted on 14 October 1643, when a relief army arrived. Much of the east wall was in ruins by then."]
  other: ["The siege of Karsovin ended on 14 October 1634.", "The besieging army packed up and withdrew on 2 December 1643, bringing the long blockade of the town to an end.", "In March 1645.", "The siege did not end on 14 October 1643."]
  absent: ["The Duke of Orlec was born on 14 October 1643.", "The sources explain why the siege began, but they give no end date."]
- query: "Who is eligible for the free shingles jab at Oakhollow Clinic?"
  claim: "The free shingles jab at Oakhollow Clinic is for patients aged 65 and over."
  same: ["Oakhollow Clinic vaccinates patients against shingles at no charge once they are 65 or older.", "My understanding is that it's for patients who are at least 65.", "Patients aged 65+.", "The clinic runs vaccination sessions on Fridays. Patients who are 65 or older qualify for the free shingles jab. You can book at reception."]
  other: ["The free shingles jab at Oakhollow Clinic is for patients aged 50 and over.", "Only members of the clinic's own nursing staff can get the shingles vaccine without paying; every patient is charged the full price.", "Children under 12.", "Patients aged 65 and over are not eligible for the free shingles jab."]
  absent: ["The free hearing test at Oakhollow Clinic is for patients aged 65 and over.", "The shingles jab is given in the upper arm and may leave it sore."]
- query: "who won the 2019 halvard cup"
  claim: "Redmoor Athletic won the 2019 Halvard Cup."
  same: ["The 2019 Halvard Cup went to Redmoor Athletic.", "I'm fairly sure Redmoor Athletic were the champions that year.", "Redmoor Athletic.", "The 2019 final was played in heavy rain. Redmoor Athletic beat Calder Rovers 2-1 to lift the trophy. It was their first title."]
  other: ["Calder Rovers won the 2019 Halvard Cup.", "The trophy was lifted that year by Eastwick Town, who came from behind to win the final in the last minute of extra time.", "Redmoor Athletic lost the 2019 Halvard Cup final to Calder Rovers.", "Redmoor Athletic didn't win the Halvard Cup in 2019."]
  absent: ["Redmoor Athletic won the 2019 Coastal Shield.", "The results I have only go up to 2016, so I can't tell you."]
- query: "What is the frame of the Corvane Trail bike made of?"
  claim: "The Corvane Trail has a frame made of recycled aluminium."
  same: ["Corvane builds the Trail's frame from recycled aluminium.", "It looks like the frame is recycled aluminum.", "Recycled aluminium.", "The Trail is Corvane's entry-level mountain bike. Its frame uses aluminium that has been recycled, which keeps the weight down. It comes in four sizes."]
  other: ["The Corvane Trail has a frame made of carbon fibre.", "Corvane welds each Trail frame out of steel tubing, which makes the bike a little heavier but much easier to repair.", "Titanium.", "There is no recycled aluminium in the Corvane Trail's frame."]
  absent: ["The pedals on the Corvane Trail are made of recycled aluminium.", "The product page doesn't list the frame material."]
- query: "do i have to wear goggles in the wexcombe lab"
  claim: "Everyone in the Wexcombe lab must wear safety goggles."
  same: ["Safety goggles are compulsory for anyone inside the Wexcombe lab.", "I believe so: the rules seem to require goggles for everybody in the lab.", "Yes, everyone has to.", "Yes. The lab manual says that all people in the room need to have safety goggles on. Spare pairs hang by the door."]
  other: ["Safety goggles are optional in the Wexcombe lab.", "Only the technicians are required to put goggles on; students and visitors can decide for themselves whether they want to wear them.", "No, you don't.", "Nobody in the Wexcombe lab is required to wear safety goggles."]
  absent: ["Everyone in the Wexcombe lab must sign the attendance sheet.", "I wasn't able to find the lab's rules on eye protection."]
- query: "How deep is Lake Orrin at its deepest point?"
  claim: "212 metres"
  same: ["Lake Orrin reaches a maximum depth of 212 metres.", "It's roughly 212 meters deep, if the survey is right.", "212 m.", "Lake Orrin was carved by a glacier. At its lowest point, the bed lies 212 metres below the surface. The water stays cold all year."]
  other: ["Lake Orrin is 212 feet deep at its deepest point.", "Sonar measurements taken near the northern shore put the very bottom of the lake 148 metres beneath the surface of the water.", "320 metres.", "Lake Orrin is nowhere near 212 metres deep."]
  absent: ["Lake Orrin lies 212 metres above sea level.", "I have no depth figures for Lake Orrin."]
- query: "why was the pellam kettle recalled"
  claim: "The Pellam kettle was recalled because its handle can come loose."
  same: ["Pellam pulled the kettle from the market over a handle that may work itself loose.", "Apparently the recall was due to the handle coming loose.", "Because the handle can loosen.", "Pellam announced the recall last spring. The problem is that the handle can become loose during use. Owners are being offered a replacement."]
  other: ["The Pellam kettle was recalled because its power cord can overheat.", "The sole reason for the recall was a faulty thermostat, which allowed the kettle to keep heating after it had boiled dry.", "Because the base leaks.", "The recall had nothing to do with the handle."]
  absent: ["Owners of the recalled Pellam kettle can request a prepaid shipping label online.", "The notice I was given doesn't state a reason for the recall."]
- query: "How long do I have to appeal a decision of the Varden Planning Tribunal?"
  claim: "An appeal against a Varden Planning Tribunal decision must be filed within 28 days."
  same: ["You have 28 days to lodge an appeal against the tribunal's ruling.", "I think the time limit is twenty-eight days, but please confirm this with a solicitor.", "Within 28 days.", "Appeals go to the district court. The deadline for filing is 28 days [3]. You'll need to attach a copy of the decision."]
  other: ["An appeal against a Varden Planning Tribunal decision must be filed within 14 days.", "Anyone unhappy with the ruling has a full six months in which to challenge it by sending a notice to the court.", "28 weeks.", "There is no deadline for appealing a decision of the Varden Planning Tribunal."]
  absent: ["The Varden Planning Tribunal publishes the transcript of each hearing within 28 days.", "Could you tell me which decision you'd like to appeal?"]
- query: "which day does the tolby market run"
  claim: "The Tolby market is held on Saturdays."
  same: ["Saturday is market day in Tolby.", "It's most likely on Saturdays, going by the visitor guide.", "Every Saturday.", "Tolby has had a market for centuries. These days the stalls go up each Saturday in the old square. Come early for the best bread."]
  other: ["The Tolby market is held on Wednesdays.", "Traders set up in the square just once a week, on Sunday morning, and most have packed away by early afternoon.", "Mondays.", "There's no market in Tolby on Saturdays."]
  absent: ["The Tolby museum offers guided tours on Saturdays.", "The Tolby market is known for its cheese and second-hand books."]
- query: "What is the mileage rate at Ostrander Consulting?"
  claim: "Ostrander Consulting reimburses business driving at 52 cents per mile."
  same: ["For each mile you drive on company business, Ostrander pays you back 52 cents.", "I believe it's 52 cents a mile, unless the policy has been updated.", "$0.52 per mile.", "You can claim for work trips in your own car. The rate is **52 cents per mile** [1]. Log each journey in the expenses app."]
  other: ["Ostrander Consulting reimburses business driving at 62 cents per mile.", "Staff who use their own vehicle for client visits get 40 cents back for every mile, paid with the following month's salary.", "52 cents per kilometre.", "Ostrander Consulting does not reimburse business driving."]
  absent: ["Mileage claims at Ostrander Consulting are submitted through the finance portal.", "I couldn't locate a mileage rate in the policy excerpts."]
- query: "how long do i need to fast before the lipatrex test"
  claim: "Patients need to fast for 10 hours before the Lipatrex test."
  same: ["Don't eat anything in the ten hours leading up to your Lipatrex test.", "It looks like you need a 10-hour fast, but check with your clinic.", "Ten hours.", "Lipatrex is a simple blood test. You'll have to go without food for 10 hours beforehand. Plain water is fine."]
  other: ["Patients need to fast for 4 hours before the Lipatrex test.", "You should stop eating a full 24 hours ahead of your appointment, since any food in your system could distort the results.", "Just 10 minutes.", "There is no need to fast before the Lipatrex test."]
  absent: ["Results of the Lipatrex test are usually ready in 10 hours.", "I don't have preparation instructions for that test. Your doctor's office can advise you."]
- query: "Who composed the opera The Salt Bride?"
  claim: "The Salt Bride was composed by Matteo Ferrandi."
  same: ["Matteo Ferrandi wrote the music for The Salt Bride.", "The composer was, I think, Matteo Ferrandi.", "Matteo Ferrandi.", "The Salt Bride is an opera in three acts. Its score is the work of Matteo Ferrandi, with a libretto by Clara Oswin. The first run sold out."]
  other: ["The Salt Bride was composed by Lucien Abara.", "The score is by Rosalind Teague, who finished it during a long winter spent in a rented cottage on the coast.", "Clara Oswin composed it; Matteo Ferrandi only conducted the premiere.", "Matteo Ferrandi was not the composer of The Salt Bride."]
  absent: ["The Glass Orchard was composed by Matteo Ferrandi.", "The programme notes I have don't credit a composer."]
- query: "can i bring my dog on the norvik sleeper train"
  claim: "Passengers may bring dogs on the Norvik sleeper train."
  same: ["Dogs are welcome aboard the Norvik sleeper.", "As far as I know, dogs are permitted on that train.", "Yes, you can.", "Good news! The Norvik sleeper lets you travel with your dog. Bring a water bowl, as it's a long night."]
  other: ["Passengers may not bring dogs on the Norvik sleeper train.", "Unfortunately the operator bans all animals from the overnight service, so you would have to leave your dog with someone at home.", "No, you can't.", "Dogs are prohibited on the Norvik sleeper."]
  absent: ["Passengers may bring bicycles on the Norvik sleeper train.", "The conditions of carriage I can see say nothing about pets, so I'm not sure."]
- query: "Which version of Tanglewire added async support?"
  claim: "version 3.2"
  same: ["Async support first shipped in Tanglewire 3.2.", "I believe it arrived in version 3.2.", "v3.2", "Early releases were purely synchronous. Version 3.2 introduced the async API, according to the changelog. Upgrading should not break existing code."]
  other: ["Tanglewire added async support in version 2.3.", "You couldn't use async calls until the 4.0 release, when the maintainers rewrote the whole networking layer from the ground up.", "3.7.", "Async support was not added in version 3.2."]
  absent: ["Tanglewire dropped its XML parser in version 3.2.", "The changelog excerpt doesn't show when async support was added."]
- query: "where is brightwater mutual headquartered"
  claim: "Brightwater Mutual has its headquarters in Aldersund."
  same: ["The head office of Brightwater Mutual is located in Aldersund.", "It seems to be headquartered in Aldersund.", "In Aldersund.", "Brightwater Mutual is a mid-sized insurer. The company is run from its main office in Aldersund. It also has a call centre in Pellworth."]
  other: ["Brightwater Mutual has its headquarters in Pellworth.", "The insurer's head office occupies a converted grain warehouse in Corriston, where it has been ever since the company was founded.", "Vessby.", "Brightwater Mutual isn't headquartered in Aldersund."]
  absent: ["Northgale Credit has its headquarters in Aldersund.", "Brightwater Mutual sells home and motor insurance."]
- query: "At what temperature does the alloy Ferrovane melt?"
  claim: "Ferrovane melts at 1,340 °C."
  same: ["The melting point of Ferrovane is 1340 degrees Celsius.", "It should melt at about 1,340 °C, going by the data sheet.", "1340°C.", "Ferrovane is a nickel-based alloy. It turns liquid at 1,340 °C [2]. That makes it a common choice for furnace parts."]
  other: ["Ferrovane melts at 1,430 °C.", "The alloy becomes liquid once it is heated to 980 degrees Celsius, which is low enough for a small workshop furnace to manage.", "1,340 °F.", "Ferrovane does not melt at 1,340 °C."]
  absent: ["The alloy Cobrite melts at 1,340 °C.", "Sorry, the data sheet you gave me has no melting point on it."]
- query: "Who can vote at the Hallowfield Co-op annual meeting?"
  claim: "Only full members can vote at the Hallowfield Co-op annual meeting."
  same: ["Voting at the co-op's annual meeting is restricted to full members.", "If I understand the bylaws correctly, just the full members have a vote.", "Full members only.", "Anyone is welcome to attend the annual meeting. However, you have to be a full member to cast a ballot. Votes are counted on the night."]
  other: ["Only board directors can vote at the Hallowfield Co-op annual meeting.", "Everybody who turns up gets a vote, whether they are a full member, an associate or simply a customer of the shop.", "Employees only.", "Full members cannot vote at the annual meeting."]
  absent: ["Only full members can borrow tools from the Hallowfield Co-op.", "The Hallowfield Co-op holds its annual meeting in the village hall."]
- query: "when is the deadline to enter the crestmoor marathon"
  claim: "Entries for the Crestmoor Marathon close on 18 February."
  same: ["The last day to sign up for the Crestmoor Marathon is February 18.", "I think registration closes on the 18th of February.", "Feb 18.", "You can register on the race website. Make sure you do so by 18 February, when entries close. Race packs are posted in April."]
  other: ["Entries for the Crestmoor Marathon close on 18 March.", "Runners have until the end of January to put their names down, and the organisers won't accept any applications after that.", "8 February.", "The entry deadline isn't 18 February."]
  absent: ["Volunteer training for the Crestmoor Marathon starts on 18 February.", "I can't see an entry deadline in the race information."]
- query: "How long is the warranty on the Dovetail sofa?"
  claim: "five years"
  same: ["The Dovetail sofa is guaranteed for 5 years.", "It most likely comes with a five-year warranty.", "5 years.", "The Dovetail is one of our most popular sofas. It's covered against defects for five years from delivery. Keep your receipt in case you need to claim."]
  other: ["The warranty on the Dovetail sofa lasts two years.", "You're protected against manufacturing faults for a whole decade, counted from the day the sofa is delivered to your home.", "Five months.", "The Dovetail sofa doesn't come with a warranty."]
  absent: ["The Dovetail sofa has been in our catalogue for five years.", "I don't have warranty details for that model."]
- query: "what does the marsh pipit of ulvane eat"
  claim: "The Ulvane marsh pipit feeds mainly on water beetles."
  same: ["Water beetles make up most of the Ulvane marsh pipit's diet.", "It's thought to eat mostly water beetles.", "Mainly water beetles.", "This small bird lives among the reeds. Its chief food is water beetles, which it picks from the shallows. It forages at dawn."]
  other: ["The Ulvane marsh pipit feeds mainly on grass seeds.", "The bird lives almost entirely on berries, which it gathers from the low shrubs growing along the drier edges of the marsh.", "Mostly snails.", "The Ulvane marsh pipit never eats water beetles."]
  absent: ["The Ulvane reed frog feeds mainly on water beetles.", "The Ulvane marsh pipit lays its eggs in a cup-shaped nest near the ground."]
- query: "Does a will have to be notarised in Estmark?"
  claim: "In Estmark, a will does not have to be notarised."
  same: ["Estmark law doesn't require notarisation for a will.", "I believe notarising a will is optional in Estmark, though I'm not a lawyer.", "No, it doesn't.", "No. You can make a valid will in Estmark without involving a notary. You do need to sign and date it."]
  other: ["In Estmark, a will has to be notarised.", "The courts in Estmark will treat a will as invalid unless a notary has witnessed the signing and added an official seal.", "Yes, it does.", "Notarisation of a will is not optional in Estmark."]
  absent: ["In Estmark, a rental contract does not have to be notarised.", "I'm unable to answer that from the statutes provided."]
- query: "what's the capital of the old kingdom of tarvessa"
  claim: "Mirendal"
  same: ["Mirendal served as the capital of the Kingdom of Tarvessa.", "The capital was probably Mirendal.", "It was Mirendal.", "Tarvessa was a small mountain kingdom. Its seat of government was the city of Mirendal. Little of the palace survives today."]
  other: ["The capital of Tarvessa was Oskarn.", "Throughout the kingdom's history, its rulers governed from Belhaven, a walled city at the mouth of the country's only navigable river.", "Dravenne.", "Mirendal was never the capital of Tarvessa."]
  absent: ["Mirendal was famous for its wool fairs.", "The text mentions Tarvessa only in passing and doesn't name a capital."]
- query: "What is the daily ATM limit on the Sorrel debit card?"
  claim: "Sorrel debit card holders can withdraw up to €600 a day from cash machines."
  same: ["ATM withdrawals with the Sorrel debit card are capped at 600 euros per day.", "The daily limit appears to be €600.", "€600 a day.", "There are a few limits on the card. At an ATM, you can take out no more than €600 each day. The counter resets at midnight."]
  other: ["Sorrel debit card holders can withdraw up to €300 a day from cash machines.", "The bank lets you take out as much as 1,000 euros in cash every day, at home or abroad, using any machine.", "The limit is €600 a week.", "There's no daily limit on ATM withdrawals with the Sorrel debit card."]
  absent: ["Sorrel debit card holders can send up to €600 a day by instant transfer.", "I can't find the withdrawal limit, but it should be shown in your banking app."]
- query: "who approves overtime at kestrel mills"
  claim: "Overtime at Kestrel Mills is approved by the shift supervisor."
  same: ["At Kestrel Mills, it's the shift supervisor who signs off on extra hours.", "I'd say the shift supervisor approves it, based on section 4.", "Your shift supervisor.", "Overtime has to be agreed in advance. Send the request to your shift supervisor, who gives the approval. The hours then appear on your timesheet."]
  other: ["Overtime at Kestrel Mills is approved by the payroll officer.", "Only the plant director has the authority to sign off on extra hours, so all requests should go straight to her office.", "The HR department.", "Shift supervisors don't approve overtime at Kestrel Mills."]
  absent: ["Locker changes at Kestrel Mills are approved by the shift supervisor.", "Overtime at Kestrel Mills is paid at time and a half."]
- query: "What happens when the Pixelloom render queue is full?"
  claim: "When the Pixelloom render queue is full, new jobs are rejected."
  same: ["Pixelloom refuses any further jobs once its render queue has reached capacity.", "I believe new jobs just get rejected at that point.", "New jobs are turned away.", "The queue has a fixed size. If it fills up, Pixelloom won't accept additional jobs and returns an error. Your client should retry later."]
  other: ["When the Pixelloom render queue is full, new jobs are accepted and stored on disk.", "Pixelloom makes room by dropping the oldest waiting job, so whatever you have just submitted is always taken into the queue.", "The queue grows automatically to take the new jobs.", "New jobs are not rejected when the queue is full."]
  absent: ["You can see the current length of the render queue on the Pixelloom dashboard.", "The docs I was given don't describe that situation."]
- query: "At what temperature should Brenlow stoneware be glaze-fired?"
  claim: "Brenlow stoneware should be glaze-fired at 1,240 °C."
  same: ["For the glaze firing, take Brenlow stoneware up to 1240 degrees Celsius.", "If I'm reading the data sheet correctly, Brenlow stoneware should be glaze-fired at around 1,240 °C.", "**1,240 °C** [1]", "Brenlow stoneware goes through the kiln twice. Bisque it at 980 °C first, then run the glaze firing at 1,240 °C. Let everything cool overnight before you open the lid."]
  other: ["Brenlow stoneware should be glaze-fired at 1,180 °C.", "Once the pots are glazed, the right kiln setting for this clay is 1300 degrees Celsius.", "Brenlow stoneware should not be glaze-fired at 1,240 °C.", "Avoid 1,240 °C for the glaze firing, as that's too hot for this clay and it will slump."]
  absent: ["Brenlow stoneware is sold in sealed bags and turns a warm buff colour in the kiln.", "Ottavine porcelain should be glaze-fired at 1,240 °C.", "Brenlow stoneware should be bisque-fired at 980 °C."]
- query: "can i take my dog on the skerrow ferry"
  claim: "Dogs are allowed on the Skerrow ferry."
  same: ["You're welcome to bring your dog aboard the Skerrow ferry.", "From the passenger notes, it looks like dogs are allowed on the Skerrow ferry.", "Yes, you can.", "Good news! The Skerrow ferry accepts dogs on every sailing. I'd pack a water bowl, since the crossing can feel long in summer."]
  other: ["Dogs are prohibited on the Skerrow ferry.", "Unfortunately, your dog will have to stay ashore, because the operator bans all animals.", "Dogs are not allowed on the Skerrow ferry.", "No, you can't bring a dog on board."]
  absent: ["The Skerrow ferry leaves from the north quay and has a small café on board.", "Bicycles are allowed on the Skerrow ferry.", "Dogs are prohibited in the Maudlin Bay aquarium."]
- query: "Why was the Corvane footbridge closed?"
  claim: "The Corvane footbridge was closed because its cables had corroded."
  same: ["Corrosion in the cables led to the closure of the Corvane footbridge.", "The reason for the closure appears to have been corroded cables, although I only have a summary of the report.", "Because of cable corrosion.", "Engineers inspected the Corvane footbridge last spring. They found that rust had eaten into the cables, and the council shut it for that reason. Walkers are being sent along the towpath in the meantime."]
  other: ["The Corvane footbridge was closed because a barge had struck it.", "It was shut purely so that a film crew could use it for a shoot.", "The Corvane footbridge was not closed because of corroded cables.", "Cable corrosion had nothing to do with the closure, according to the council."]
  absent: ["The closure of the Corvane footbridge added about ten minutes to the walk into town.", "The Hollin Peak chairlift was closed because its cables had corroded.", "The Dunmarsh underpass was closed because it had flooded."]
- query: "how do i factory reset my Quillo thermostat"
  claim: "To factory reset the Quillo thermostat, hold down the dial for ten seconds."
  same: ["Pressing the dial and keeping it pressed for 10 seconds restores the Quillo to its factory settings.", "I believe you factory reset it by holding the dial down for about ten seconds.", "Hold the dial in for 10 seconds.", "Sure! First, make a note of your heating schedule, because it will be erased. Then press and hold the dial for ten seconds to trigger the factory reset. The welcome screen appears when it's done."]
  other: ["To factory reset the Quillo thermostat, hold down the dial for thirty seconds.", "The only way to restore the defaults is to push a paperclip into the pinhole on the back.", "Holding down the dial for ten seconds does not factory reset the Quillo thermostat.", "You can't do a factory reset with the dial, however long you hold it."]
  absent: ["A factory reset erases your saved schedules and Wi-Fi details from the Quillo thermostat.", "To factory reset the Parvo kitchen radio, hold down the dial for ten seconds.", "To turn on the Quillo thermostat's child lock, tap the leaf icon three times."]
- query: "Who composed the opera The Salt Widow?"
  claim: "Ilinca Dobrevan"
  same: ["The music for The Salt Widow was written by Ilinca Dobrevan.", "The composer was most likely Ilinca Dobrevan, going by the programme notes.", "Ilinca Dobrevan [3].", "The Salt Widow is a two-act opera set in a fishing village. Ilinca Dobrevan composed it over a single winter. It's rarely staged these days."]
  other: ["The Salt Widow was composed by Matthias Orlune.", "The whole score is the work of Perpetua Skane.", "Ilinca Dobrevan did not compose The Salt Widow.", "Although it's often credited to Ilinca Dobrevan, she wrote none of it."]
  absent: ["The Salt Widow is best known for the storm chorus that opens its second act.", "Ilinca Dobrevan composed the ballet Nine Lanterns.", "Matthias Orlune designed the sets for The Salt Widow."]
- query: "What is there to see at Vessary Castle?"
  claim: "The café at Vessary Castle is closed on Mondays."
  same: ["Vessary Castle's café doesn't open on Mondays.", "As far as I know, the castle café is shut on Mondays, so you may want to check ahead.", "Bring a packed lunch if you go on a Monday, as the café is closed on that day of the week.", "The highlights are the painted chapel, the armoury and the walled garden. Allow about three hours to see them all. Note that the café is closed every Monday."]
  other: ["The café at Vessary Castle is closed only on Thursdays.", "You can get lunch in the castle café seven days a week.", "The café at Vessary Castle is not closed on Mondays.", "Don't miss the painted chapel and the armoury. The café no longer shuts on Mondays, so you can eat there then too."]
  absent: ["At Vessary Castle you can see a painted chapel, an armoury and a walled garden.", "The armoury at Vessary Castle is closed on Mondays.", "The gift shop at Vessary Castle is closed on Wednesdays."]
- query: "What is the maximum daily dose of Velmoprax for adults?"
  claim: "The maximum daily dose of Velmoprax for adults is 60 mg."
  same: ["Adults should take no more than 60 milligrams of Velmoprax a day.", "The leaflet seems to put the adult limit at 60 mg a day, but please confirm with a pharmacist.", "60 mg per day.", "Velmoprax comes as 20 mg tablets. For adults, the daily total is capped at 60 mg. Talk to your doctor if your symptoms persist."]
  other: ["The maximum daily dose of Velmoprax for adults is 90 mg.", "An adult's intake is capped at forty milligrams in any 24 hours.", "The maximum daily dose of Velmoprax for adults is not 60 mg.", "The 60 mg figure you may have seen is a misprint and isn't the adult daily limit."]
  absent: ["Adults should swallow Velmoprax tablets whole with a glass of water.", "The maximum daily dose of Tarnizole for adults is 60 mg.", "The maximum daily dose of Velmoprax for children is 20 mg."]
- query: "does pellicandb encrypt backups by default??"
  claim: "PellicanDB does not encrypt backups by default."
  same: ["Out of the box, PellicanDB writes its backups unencrypted.", "I don't think PellicanDB encrypts backups by default, judging by the config reference.", "No, it doesn't.", "PellicanDB takes a snapshot every night. Those backups are stored without encryption unless you switch it on yourself. You can do that with the `backup.cipher` setting."]
  other: ["PellicanDB encrypts backups by default.", "Yes, every backup is protected with AES-256 automatically, with no setup needed.", "It isn't true that PellicanDB leaves backups unencrypted by default.", "You don't need to enable anything, since backup encryption is already on in a fresh install."]
  absent: ["PellicanDB backups can be written to a local disk or to object storage.", "PellicanDB does not compress backups by default.", "PellicanDB encrypts client connections by default."]
- query: "Where does the ashen reed warbler spend the winter?"
  claim: "The ashen reed warbler winters in the Tolomba Delta."
  same: ["The Tolomba Delta is where ashen reed warblers pass the winter months.", "Ringing records suggest that the species probably winters in the Tolomba Delta.", "In the Tolomba Delta.", "Ashen reed warblers breed around Lake Irvet. In autumn they fly south to the Tolomba Delta and stay there until spring. The journey takes roughly five weeks."]
  other: ["The ashen reed warbler winters in the Kessim Highlands.", "The entire population sits out the cold season on Orrabay Island.", "The ashen reed warbler does not winter in the Tolomba Delta.", "These birds are never found in the Tolomba Delta during the winter."]
  absent: ["The ashen reed warbler feeds mostly on spiders and midges in winter.", "The copper-billed stilt winters in the Tolomba Delta.", "The ashen reed warbler breeds around Lake Irvet."]
- query: "how do I make Nonna Elvira's torrelli dough"
  claim: "Torrelli dough keeps in the freezer for up to three months."
  same: ["You can store torrelli dough frozen for as long as 3 months.", "The dough should keep for up to three months or so in the freezer, I believe.", "Any leftover dough can be frozen, and it will stay good for up to three months.", "Mix the semolina, eggs and a pinch of salt, then knead until smooth. Rest it for 30 minutes before rolling. If you make extra, it lasts up to three months in the freezer."]
  other: ["Torrelli dough keeps in the freezer for up to three weeks.", "Knead the semolina and eggs together until smooth. Frozen, the dough is good for a full year.", "Torrelli dough does not keep in the freezer for three months.", "Don't freeze this dough at all, because even one night in the freezer ruins it."]
  absent: ["Make a well in the semolina, crack in the eggs and knead the torrelli dough until it's elastic.", "Nonna Elvira's walnut sauce keeps in the freezer for up to three months.", "Torrelli dough keeps in the fridge for up to two days."]
- query: "whats the deductible on the Harrowgate Plus home policy"
  claim: "$750"
  same: ["The Harrowgate Plus home policy carries a deductible of 750 dollars.", "It's probably $750, though your policy schedule has the final word.", "$750.00", "Harrowgate Plus covers both the building and its contents. You pay the first $750 of each claim yourself. The insurer covers the rest, up to your limit."]
  other: ["The deductible on the Harrowgate Plus home policy is $1,250.", "You're responsible for the first five hundred dollars of any claim.", "The deductible on the Harrowgate Plus home policy is not $750.", "There's no deductible at all on Harrowgate Plus."]
  absent: ["The Harrowgate Plus deductible is subtracted from your payout rather than billed separately.", "The annual premium for the Harrowgate Plus home policy is $750.", "The deductible on the Lindmere motor policy is $300."]
- query: "Who won the 2019 Arden Coast Cup final?"
  claim: "Port Selwick beat Drummoch Rovers in the 2019 Arden Coast Cup final."
  same: ["Drummoch Rovers lost the 2019 Arden Coast Cup final to Port Selwick.", "If the match report is right, Port Selwick defeated Drummoch Rovers in that final.", "Port Selwick, against Drummoch Rovers.", "The 2019 final was played in heavy rain. Drummoch Rovers led at half-time, but Port Selwick came back to beat them 3–2. It was the club's first trophy."]
  other: ["Drummoch Rovers beat Port Selwick in the 2019 Arden Coast Cup final.", "The 2019 trophy went to Ennisvale Athletic.", "Port Selwick did not beat Drummoch Rovers in the 2019 Arden Coast Cup final.", "Port Selwick reached the final that year but failed to win it."]
  absent: ["The 2019 Arden Coast Cup final drew a record crowd.", "Port Selwick beat Drummoch Rovers in the 2016 Lowland Shield final.", "Ennisvale Athletic beat Carrow Town in the 2022 Arden Coast Cup final."]
- query: "Is the Nimbrel X2 tent heavier than the Nimbrel X1?"
  claim: "The Nimbrel X2 is lighter than the Nimbrel X1."
  same: ["The X1 weighs more than the X2.", "Going by the spec sheets, the X2 seems to be the lighter of the two.", "No, it's lighter.", "Both tents sleep two people. Thanks to its carbon poles, the X2 weighs less than the X1. It does cost a bit more, though."]
  other: ["The Nimbrel X2 is heavier than the Nimbrel X1.", "The two tents weigh exactly the same.", "The Nimbrel X2 is not lighter than the Nimbrel X1.", "You won't save any weight by choosing the X2 over the X1."]
  absent: ["The Nimbrel X2 and the Nimbrel X1 both come with a repair kit and a stuff sack.", "The Fennock Solo is lighter than the Nimbrel X1.", "The Nimbrel X2 is heavier than the Corrie Bivvy."]
- query: "How do I apply for a resident parking permit in Ostwick?"
  claim: "Ostwick resident parking permits are issued by the Highways Office."
  same: ["In Ostwick, it's the Highways Office that issues parking permits to residents.", "I believe the permits are issued by Ostwick's Highways Office.", "Once you're approved, the Highways Office will issue your resident permit.", "Fill in the online form and upload proof of your address. You'll also need your vehicle's registration document. The permit itself is issued by the Highways Office and arrives by post."]
  other: ["Ostwick resident parking permits are issued by the Housing Office.", "Apply online with proof of address. The borough police are the sole issuer of these permits.", "Ostwick resident parking permits are not issued by the Highways Office.", "The Highways Office has no part in issuing residents' permits."]
  absent: ["To apply for an Ostwick resident parking permit, complete the online form and attach a recent utility bill.", "Ostwick scaffolding licences are issued by the Highways Office.", "Ostwick market stall permits are issued by the Trading Office."]
- query: "when shoud i prune a Marlowe Gold plum tree"
  claim: "Marlowe Gold plum trees should be pruned in midsummer."
  same: ["The middle of summer is the right time to cut back a Marlowe Gold.", "Midsummer is probably the best time to prune it, based on the nursery's guide.", "In midsummer.", "Marlowe Gold is prone to fungal infections through open cuts. For that reason, do your pruning in midsummer, when wounds heal fastest. Always use clean, sharp tools."]
  other: ["Marlowe Gold plum trees should be pruned in late winter.", "Wait until the leaves have dropped in autumn before you cut anything back.", "Marlowe Gold plum trees should not be pruned in midsummer.", "Whatever you do, never cut this variety back during the summer."]
  absent: ["When pruning a Marlowe Gold, remove dead and crossing branches first.", "Marlowe Gold plum trees should be fed in midsummer.", "Tindle Russet apple trees should be pruned in late winter."]
- query: "By how much did Oberlane Foods' revenue change last year?"
  claim: "Oberlane Foods' revenue rose by 14% last year."
  same: ["Last year, Oberlane Foods grew its revenue by fourteen percent.", "Revenue appears to have gone up by roughly 14% last year.", "Up 14%.", "Oberlane Foods had a strong year. Revenue climbed 14%, helped by its frozen range, while costs rose 6% [2]. The board expects slower growth ahead."]
  other: ["Oberlane Foods' revenue fell by 14% last year.", "The company brought in just 4 percent more revenue than the year before.", "Oberlane Foods' revenue did not rise by 14% last year.", "There was no revenue growth whatsoever at Oberlane last year."]
  absent: ["Oberlane Foods reports last year's revenue by region in its annual filing.", "Oberlane Foods' headcount rose by 14% last year.", "Pashby Drinks' revenue fell by 3% last year."]
- query: "Why does my Dravik espresso machine blink orange?"
  claim: "A blinking orange light on the Dravik espresso machine means that it needs descaling."
  same: ["When the Dravik flashes orange, it's telling you that it's time to descale.", "That blinking orange light most likely means the machine is due for descaling.", "It needs descaling.", "Don't worry, nothing is broken. The flashing orange light is the descaling reminder. Run a cleaning cycle with descaler and it should go out."]
  other: ["A blinking orange light on the Dravik espresso machine means that the water tank is empty.", "It flashes that colour for one reason only: the drip tray is full.", "A blinking orange light on the Dravik espresso machine does not mean that it needs descaling.", "The orange flashing is unrelated to limescale or descaling."]
  absent: ["The orange light on the Dravik espresso machine sits just above the steam knob.", "A blinking orange light on the Solvane steam iron means that it needs descaling.", "A steady blue light on the Dravik espresso machine means that it is ready to brew."]
- query: "tell me about the plot of The Ninth Orchard"
  claim: "The Ninth Orchard was originally written in Portuguese."
  same: ["Portuguese is the original language of The Ninth Orchard.", "The novel was, I think, first written in Portuguese.", "The English edition of The Ninth Orchard is a translation from the Portuguese original.", "The Ninth Orchard follows two sisters who inherit a failing farm. Originally written in Portuguese, it moves between their childhood and the present. The ending reveals why their father left."]
  other: ["The Ninth Orchard was originally written in Hungarian.", "It's about two sisters and a failing farm. The author wrote it in Dutch, and every other edition is a translation.", "The Ninth Orchard was not originally written in Portuguese.", "The Portuguese text of the novel isn't the original, only a later translation."]
  absent: ["In The Ninth Orchard, two estranged sisters return home to save the family farm.", "A House of Small Tides was originally written in Portuguese.", "The Glassblower's Debt was originally written in Czech."]
- query: "Which gas makes up most of the atmosphere of the planet Ythera?"
  claim: "nitrogen"
  same: ["Ythera's atmosphere consists mainly of nitrogen.", "Most likely nitrogen, although the spectra are still being analysed.", "Nitrogen (N₂).", "Ythera is a rocky planet with a thick atmosphere. Most of that is nitrogen, with small amounts of methane and argon. Clouds cover about half of the surface."]
  other: ["Most of Ythera's atmosphere is made up of carbon dioxide.", "Hydrogen is by far the dominant gas around the planet.", "Nitrogen does not make up most of Ythera's atmosphere.", "The observations found no nitrogen in its atmosphere at all."]
  absent: ["Ythera's atmosphere was first detected as the planet passed in front of its star.", "Nitrogen makes up most of the atmosphere of the moon Calder.", "The atmosphere of the neighbouring planet Obrax is mostly helium."]
- query: "Do I need to take the statistics course before Econometrics II at Wendlow College?"
  claim: "The statistics course is a prerequisite for Econometrics II at Wendlow College."
  same: ["Wendlow students must complete the statistics course before they can enrol in Econometrics II.", "According to the catalogue, statistics does seem to be required before Econometrics II.", "Yes, you do.", "Econometrics II runs in the spring term. You can only register once you've passed the statistics course. Your adviser can help you fit both in."]
  other: ["The statistics course is optional preparation for Econometrics II at Wendlow College.", "The only thing you have to take beforehand is linear algebra.", "The statistics course is not a prerequisite for Econometrics II at Wendlow College.", "No, you can go straight into Econometrics II without it."]
  absent: ["Econometrics II at Wendlow College is assessed by a project and a written exam.", "The statistics course is a prerequisite for Survey Methods at Wendlow College.", "Organic chemistry is a prerequisite for Pharmacology I at Wendlow College."]
- query: "How do I change a flat tyre on the Kestrow Urban e-bike?"
  claim: "The Kestrow Urban's motor is in the rear wheel hub."
  same: ["The Kestrow Urban is driven by a motor built into the hub of its back wheel.", "If I have the right model, the motor sits in the rear hub.", "Take care with the back wheel, since its hub houses the motor.", "Switch the bike off and turn it upside down. The motor is in the rear hub, so unplug its cable if that's the wheel you're removing. Then lever off the tyre, swap the tube and reinflate."]
  other: ["The Kestrow Urban's motor is in the front wheel hub.", "Both wheels come off easily, because the bike's motor is mounted between the pedals.", "The Kestrow Urban's motor is not in the rear wheel hub.", "There's no motor in the back wheel on this bike, so just undo the nuts and lift it out."]
  absent: ["Remove the wheel, prise the tyre off with levers, fit a new tube and pump it up.", "The Halden Cargo's motor is in the rear wheel hub.", "The Kestrow Urban's battery is in the seat tube."]
- query: "what time does the last tram leave Pellam Square on saturdays"
  claim: "On Saturdays the last tram leaves Pellam Square at 11:45 pm."
  same: ["The final Saturday departure from Pellam Square is at 23:45.", "It should be 11:45 pm on Saturdays, unless the timetable has changed.", "A quarter to midnight.", "Trams run every 15 minutes on Saturday evenings. The last one pulls out of Pellam Square at 11:45 p.m. After that, you'd need the night bus."]
  other: ["On Saturdays the last tram leaves Pellam Square at 10:45 pm.", "Saturday service from the square ends with the 00:30 departure.", "On Saturdays the last tram does not leave Pellam Square at 11:45 pm.", "There isn't an 11:45 pm tram from Pellam Square on Saturdays, as service has finished by then."]
  absent: ["The last tram from Pellam Square is often crowded on Saturdays.", "On Saturdays the last bus leaves Garrick Cross at 11:45 pm.", "On Sundays the last tram leaves Pellam Square at 9:20 pm."]
- query: "how many days a week can i work from home at lumenfold"
  claim: "Lumenfold staff can work from home up to three days a week."
  same: ["Lumenfold allows a maximum of 3 remote days each week.", "I believe you can do up to three days from home, but check with your manager.", "Up to three.", "Lumenfold has a hybrid policy. You may work remotely for as many as three days per week [1]. Just mark them in the team calendar."]
  other: ["Lumenfold staff can work from home up to two days a week.", "The policy permits only a single remote day each week, and you are expected at your desk for the rest of the time.", "Three days a month.", "Lumenfold staff are not allowed to work from home."]
  absent: ["The Lumenfold canteen serves hot meals three days a week.", "I don't see a remote work policy among the documents."]
- query: "How is Dorvaxin administered?"
  claim: "Dorvaxin is given as an injection under the skin."
  same: ["Dorvaxin is injected just beneath the skin.", "From the leaflet, it seems to be given by an injection under the skin.", "By subcutaneous injection.", "Dorvaxin comes in a prefilled pen. You inject it under the skin, usually in the thigh. A nurse will show you how the first time."]
  other: ["Dorvaxin is given as an injection into a vein.", "You simply swallow Dorvaxin as a capsule with a glass of water, so there are no needles involved at any stage of treatment.", "As a nasal spray.", "Dorvaxin is not injected under the skin."]
  absent: ["Dorvaxin is prescribed for severe eczema.", "I can't tell from these passages how the medicine is given."]
- query: "When was the Quenby Observatory founded?"
  claim: "1887"
  same: ["The Quenby Observatory was established in 1887.", "If memory serves, its founding dates to 1887.", "In 1887.", "The observatory stands on a hill above the town. A group of local merchants founded it in 1887. A second dome was added in 1924."]
  other: ["The Quenby Observatory was founded in 1878.", "It came into being in 1902, after a wealthy shipowner left the town enough money to buy a large refracting telescope.", "1911.", "The observatory wasn't founded in 1887."]
  absent: ["The Quenby railway station was built in 1887.", "No founding date is given in the material I have."]
- query: "who was the judge in pryor v halden shipping"
  claim: "Justice Miriam Okonjo presided over Pryor v Halden Shipping."
  same: ["Pryor v Halden Shipping was heard by Justice Miriam Okonjo.", "I think the judge was Miriam Okonjo.", "Justice Okonjo.", "The case concerned a cargo of spoiled fruit. Miriam Okonjo sat as the judge, and she found for the claimant. Neither side appealed."]
  other: ["Justice Alan Whitlock presided over Pryor v Halden Shipping.", "The dispute came before a single judge, Priya Raman, who delivered her ruling after a hearing that lasted almost three weeks.", "Justice Delacourt.", "Justice Miriam Okonjo did not preside over that case."]
  absent: ["Justice Miriam Okonjo presided over Stroud v Amberley Farms.", "The case summary doesn't identify the judge."]
- query: "What is the maximum upload size in Cloudnook?"
  claim: "Cloudnook accepts uploads of up to 250 MB per file."
  same: ["A single file sent to Cloudnook can be no larger than 250 megabytes.", "The cap is probably 250 MB a file, according to the help centre.", "250MB.", "You can upload by dragging files into the browser. Each one is limited to **250 MB**. For anything bigger, split the file first."]
  other: ["Cloudnook accepts uploads of up to 250 GB per file.", "Anything larger than 100 megabytes will be refused by the server, so you may need to compress long videos before sending them.", "2 GB.", "Cloudnook doesn't limit the size of uploads."]
  absent: ["The Cloudnook desktop app takes up 250 MB of disk space.", "Cloudnook can resume an upload if your connection drops."]
- query: "do i need a permit to hike the aurel ridge trail"
  claim: "Hikers must have a permit to walk the Aurel Ridge trail."
  same: ["A permit is required for hiking the Aurel Ridge trail.", "I'm fairly certain you do need a permit for that trail.", "Yes, you need one.", "Aurel Ridge runs through a protected area. You can't hike it without a permit. They're issued at the ranger station."]
  other: ["Hikers do not need a permit to walk the Aurel Ridge trail.", "The trail is open to anyone who turns up, with no permit or paperwork of any kind, so you can set off whenever you like.", "No, you don't.", "A permit is optional for the Aurel Ridge trail."]
  absent: ["Anglers must have a permit to fish in Aurel Lake.", "The guide I have doesn't cover permits. The park office should be able to tell you."]
- query: "What is the annual fee of the Merrow Global Fund?"
  claim: "The Merrow Global Fund charges an annual fee of 0.65%."
  same: ["Investors in the Merrow Global Fund pay 0.65 percent a year in fees.", "It looks as though the yearly charge is 0.65%.", "0.65%.", "Merrow Global is an actively managed equity fund. Holding it costs 0.65% per year [4]. The charge is deducted automatically."]
  other: ["The Merrow Global Fund charges an annual fee of 0.56%.", "Each year the manager takes 1.2 percent of the value of your holding to cover the cost of running the fund.", "6.5%.", "The Merrow Global Fund has no annual fee."]
  absent: ["The Merrow Global Fund rose by 0.65% last month.", "I'm afraid the fact sheet excerpt leaves out the fees."]
- query: "where were the ketterin scrolls found"
  claim: "The Ketterin scrolls were found in a cave near Sabrath."
  same: ["The scrolls were discovered inside a cave close to Sabrath.", "They reportedly turned up in a cave near Sabrath.", "In a cave near Sabrath.", "The find was pure luck. A goatherd came across the scrolls in a cave just outside Sabrath. They are now kept in the national library."]
  other: ["The Ketterin scrolls were found in a cave near Tel Oren.", "Workmen uncovered the scrolls beneath the floor of a monastery in Halmira while they were repairing the building after an earthquake.", "In a shipwreck off Cape Lorn.", "The Ketterin scrolls weren't found anywhere near Sabrath."]
  absent: ["The Ketterin scrolls are written on goatskin in a dark brown ink.", "A hoard of bronze coins was found in a cave near Sabrath."]
- query: "Who gets the 15% discount at Thimble & Oak?"
  claim: "university students"
  same: ["Thimble & Oak takes 15% off for students at university.", "I believe the discount is meant for university students.", "University students do.", "The shop runs one standing offer. If you're a university student, you get 15% off. Just show your card at the till."]
  other: ["The 15% discount at Thimble & Oak is for pensioners.", "That offer is reserved for serving members of the armed forces, who need to show their military ID when they pay.", "Only store employees.", "University students don't qualify for the 15% discount."]
  absent: ["Thimble & Oak hires university students over the summer.", "I couldn't find who qualifies for that discount."]
- query: "how many players on a korfel team"
  claim: "A korfel team has nine players."
  same: ["Korfel is played with 9 people on each side.", "I think it's nine a side.", "Nine.", "Korfel is a fast indoor ball game. Each team is made up of nine players. A match has two halves."]
  other: ["A korfel team has seven players.", "Under the official rules, each side consists of twelve people, who spread out across the three zones marked on the court.", "Five.", "Korfel teams don't have nine players."]
  absent: ["The national korfel league has nine referees.", "The rulebook section I have doesn't give the team size."]
- query: "What colour does Brenner's reagent turn when copper is present?"
  claim: "Brenner's reagent turns violet in the presence of copper."
  same: ["Copper makes Brenner's reagent go violet.", "It should turn violet, if I've read the protocol correctly.", "Violet.", "The reagent starts out colourless. If the sample contains copper, the solution changes to violet within seconds. Always run a blank for comparison."]
  other: ["Brenner's reagent turns yellow in the presence of copper.", "When even a trace of copper is in the sample, the liquid takes on a bright green colour that lasts for several hours.", "Orange.", "Brenner's reagent does not change colour when copper is present."]
  absent: ["Brenner's reagent is sold in bottles with violet caps.", "The protocol doesn't say what colour to expect."]
- query: "what time is checkout at the hotel belmarais"
  claim: "Checkout at the Hotel Belmarais is at 11 a.m."
  same: ["Guests at the Belmarais need to vacate their rooms by eleven in the morning.", "I believe checkout is 11am, though the front desk can confirm.", "11:00 AM.", "Check-in opens at 3 p.m. On your last day, checkout is at 11 a.m. The hotel will happily store your bags afterwards."]
  other: ["Checkout at the Hotel Belmarais is at 10 a.m.", "You can keep your room until two in the afternoon on the day you leave, which is the hotel's standard checkout time.", "Noon.", "Checkout at the Belmarais is not at 11 a.m."]
  absent: ["The spa at the Hotel Belmarais opens at 11 a.m.", "Your booking confirmation should list the checkout time, but I don't have it here."]
- query: "Can contractors access the production database at Veridane?"
  claim: "Contractors at Veridane are barred from accessing the production database."
  same: ["Veridane doesn't let contractors into the production database.", "It appears that the production database is off limits to contractors.", "No, they cannot.", "The security policy is strict on this point. Contractors may not access the production database. They can use the staging copy instead."]
  other: ["Contractors at Veridane are permitted to access the production database.", "Yes, every contractor is given a login for the production database on their first day, with the same rights as permanent staff.", "Yes, they can.", "Contractors at Veridane are not barred from the production database."]
  absent: ["Contractors at Veridane are barred from using the staff gym.", "Veridane's production database is backed up every night."]
- query: "who is the new ceo of halcyon foods"
  claim: "Desmond Achterberg"
  same: ["Halcyon Foods has appointed Desmond Achterberg as its chief executive.", "According to the press release, it seems to be Desmond Achterberg.", "It's Desmond Achterberg.", "The company changed leaders this spring. Desmond Achterberg took over as CEO from Yuki Tanabe. He previously ran its frozen goods division."]
  other: ["The new CEO of Halcyon Foods is Yuki Tanabe.", "After a search lasting several months, the board handed the top job to Carmen Ibarra, who joins from a rival supermarket supplier.", "Owen Fairbrass.", "Desmond Achterberg is not the new CEO of Halcyon Foods."]
  absent: ["Desmond Achterberg gave a talk on packaging at last year's trade fair.", "I don't have any information about a change of leadership there."]
- query: "How many patients took part in the CALDERA trial?"
  claim: "The CALDERA trial enrolled 2,480 patients."
  same: ["A total of 2480 patients participated in CALDERA.", "I believe there were 2,480 participants.", "2,480.", "CALDERA was a randomised trial run at 31 hospitals. The investigators recruited 2,480 patients in all. Follow-up lasted two years."]
  other: ["The CALDERA trial enrolled 2,840 patients.", "The study was fairly small, with just 615 people signing up across all of the hospitals that agreed to take part.", "About twelve thousand.", "The CALDERA trial did not enrol 2,480 patients."]
  absent: ["The MERIDIAN trial enrolled 2,480 patients.", "The abstract reports the outcomes, but not the number of participants."]
- query: "when do i get paid at ashgrove council"
  claim: "Ashgrove Council pays salaries on the 25th of each month."
  same: ["Payday at Ashgrove Council falls on the twenty-fifth of every month.", "You should get paid on the 25th each month, as far as I can tell.", "On the 25th.", "Council staff are paid monthly by bank transfer. The money reaches your account on the 25th. Payslips are available online."]
  other: ["Ashgrove Council pays salaries on the 15th of each month.", "Your wages arrive on the first working day of the month and cover all the hours you worked during the previous one.", "Every Friday.", "Ashgrove Council doesn't pay salaries on the 25th."]
  absent: ["Ashgrove Council collects garden waste on the 25th of each month.", "I'm not able to find the pay date. The payroll team would know."]
- query: "How deep is Lake Morrowen at its deepest point?"
  claim: "Lake Morrowen has a maximum depth of 312 metres."
  same: ["At its deepest, the bed of Lake Morrowen lies 312 m below the surface.", "The survey suggests that Lake Morrowen's maximum depth is about 312 metres.", "**312 m** [2]", "Lake Morrowen was carved out by a glacier. It averages 95 metres deep and bottoms out at 312 metres near the eastern shore. The water stays cold all year."]
  other: ["Lake Morrowen has a maximum depth of 213 metres.", "The lowest spot on the lake bed is 312 feet down.", "The maximum depth of Lake Morrowen is not 312 metres.", "No part of the lake comes anywhere near 312 metres in depth."]
  absent: ["The deepest point of Lake Morrowen was mapped by sonar from a research boat.", "Lake Issandre has a maximum depth of 312 metres.", "Lake Morrowen has a maximum width of 1,800 metres."]
- query: "is the Tavolo skillet ok to put in the dishwasher"
  claim: "The Tavolo skillet is dishwasher safe."
  same: ["You can wash the Tavolo skillet in the dishwasher without harming it.", "From what the care card says, the skillet should be fine in the dishwasher.", "Yep, that's fine.", "The Tavolo skillet is made of stainless steel throughout. It can go straight into the dishwasher after use. For burnt-on food, a quick soak beforehand helps."]
  other: ["The Tavolo skillet is hand-wash only.", "Machine washing will ruin the coating, so stick to a sponge and warm water.", "The Tavolo skillet is not dishwasher safe.", "No, keep it out of the dishwasher."]
  absent: ["The Tavolo skillet works on gas, electric and induction hobs.", "The Tavolo mixing bowl is dishwasher safe.", "The Tavolo chef's knife is hand-wash only."]
- query: "Why did the people of Karsovel abandon the city?"
  claim: "Karsovel was abandoned because its wells ran dry."
  same: ["The inhabitants left Karsovel because there was no more water in its wells.", "Archaeologists think the city was probably deserted because the wells dried up.", "Its wells dried up.", "Karsovel prospered for three centuries as a caravan stop. Then the wells ran dry, which forced the population to move away. Sand has since buried most of the streets."]
  other: ["Karsovel was abandoned because a plague broke out.", "An earthquake, and nothing else, drove the residents away.", "Karsovel was not abandoned because its wells ran dry.", "The wells never failed, so that can't be why people left."]
  absent: ["After Karsovel was abandoned, its stones were carted off to build nearby farms.", "The monastery of Ulm Tarrek was abandoned because its wells ran dry.", "The port of Veshmar was abandoned because its harbour silted up."]
- query: "how to export my notes as pdf in Inkhollow"
  claim: "To export notes as a PDF in Inkhollow, use the Share menu."
  same: ["Inkhollow's PDF export is found under the Share menu.", "I think you do it from the Share menu, which should have a PDF option.", "Go to **Share** > **PDF**.", "Happy to help! Select the notes you want, open the Share menu and pick PDF. The file will be saved to your downloads folder."]
  other: ["To export notes as a PDF in Inkhollow, use the Tools menu.", "The only way to get a PDF is to run the command-line converter.", "You can't export notes as a PDF from the Share menu in Inkhollow.", "Unfortunately, Inkhollow doesn't offer any way to turn notes into a PDF."]
  absent: ["PDFs exported from Inkhollow keep your headings and images.", "To invite a collaborator in Inkhollow, use the Share menu.", "To import notes into Inkhollow, use the File menu."]
- query: "Who founded the Brightwater Seed Library?"
  claim: "Temperance Oyelaran"
  same: ["The Brightwater Seed Library was started by Temperance Oyelaran.", "The founder seems to have been Temperance Oyelaran, though the records are thin.", "It was Temperance Oyelaran.", "The library began as a shelf of jars in a church hall. Temperance Oyelaran, a retired teacher, set it up to preserve local bean varieties. Today it is run by Casimir Voll."]
  other: ["The Brightwater Seed Library was founded by Casimir Voll.", "It was set up single-handedly by a beekeeper named Ansel Rukavina.", "Temperance Oyelaran did not found the Brightwater Seed Library.", "Temperance Oyelaran wasn't the founder; she only joined years after it opened."]
  absent: ["The Brightwater Seed Library was founded to keep rare vegetable varieties in circulation.", "Temperance Oyelaran founded the Eastfold Community Choir.", "Casimir Voll founded the Marrable Tool Exchange."]
- query: "What are the rooms like at the Hotel Amberquay?"
  claim: "The Hotel Amberquay's swimming pool is on the roof."
  same: ["The Hotel Amberquay has a rooftop pool.", "I believe the hotel's pool is up on the roof.", "Guests who fancy a swim can take the lift to the roof, where the pool is.", "The rooms are compact but bright, with oak floors and walk-in showers. Most of them overlook the marina. There's also a swimming pool on the roof."]
  other: ["The Hotel Amberquay's swimming pool is in the basement.", "Rooms are small and modern. The hotel's one pool is at ground level, in the courtyard.", "The Hotel Amberquay's swimming pool is not on the roof.", "The rooms are comfortable, but be aware that the hotel has no pool of any kind."]
  absent: ["Rooms at the Hotel Amberquay have king-size beds, blackout curtains and marina views.", "The Hotel Amberquay's cocktail bar is on the roof.", "The Hotel Amberquay's gym is in the basement."]
- query: "How often does the oil need changing in a Verrant 40 tractor?"
  claim: "The Verrant 40's engine oil should be changed every 250 hours."
  same: ["Give the Verrant 40 fresh engine oil after each 250 hours of running.", "The oil change interval is, as best I can tell, roughly 250 hours.", "Every 250 hours.", "Check the dipstick each morning before you start work. Drain and replace the engine oil at 250-hour intervals. The air filter can go 600 hours between changes."]
  other: ["The Verrant 40's engine oil should be changed every 400 hours.", "The manual calls for new oil after each hundred hours of operation.", "The Verrant 40's engine oil should not be changed every 250 hours.", "The 250-hour oil interval is wrong for this tractor, so don't follow it."]
  absent: ["The Verrant 40's engine oil drains more easily when the engine is warm.", "The Verrant 40's fan belt should be inspected every 250 hours.", "The Verrant 40's coolant should be changed every 1,000 hours."]
- query: "can i get a refund on Glimmerfest tickets if i cant go"
  claim: "Glimmerfest tickets are non-refundable."
  same: ["Once you've bought a Glimmerfest ticket, you can't get your money back.", "It doesn't look like Glimmerfest tickets can be refunded, based on the terms I found.", "No, I'm afraid not.", "Sorry to hear you can't make it. All Glimmerfest ticket sales are final, and no refunds are given. You could pass yours on to a friend instead."]
  other: ["Glimmerfest tickets are fully refundable.", "Yes, just cancel through your account and the money goes back to your card.", "It's not true that Glimmerfest tickets are non-refundable.", "You won't lose your money, because the organisers repay anyone who returns a ticket."]
  absent: ["Glimmerfest tickets are sent by email as QR codes.", "Glimmerfest locker rentals are non-refundable.", "Tickets for the Harlow Vale Book Fair are fully refundable."]
- query: "What wood is the top of the Sorrel D-12 guitar made from?"
  claim: "The top of the Sorrel D-12 is made from red cedar."
  same: ["Sorrel uses red cedar for the D-12's top.", "It's probably a red cedar top, if the catalogue is up to date.", "Red cedar.", "The D-12 is Sorrel's mid-range acoustic. It pairs a red cedar top with walnut back and sides. Players tend to describe the sound as warm."]
  other: ["The top of the Sorrel D-12 is made from spruce.", "Its soundboard is cut from solid mahogany.", "The top of the Sorrel D-12 is not made from red cedar.", "There's no cedar anywhere in this guitar."]
  absent: ["The top of the Sorrel D-12 has a thin satin finish.", "The top of the Lathom parlour guitar is made from red cedar.", "The neck of the Sorrel D-12 is made from maple."]
- query: "how do you play Caravans of Ondor"
  claim: "Caravans of Ondor was designed by Pieter Halloway."
  same: ["Pieter Halloway is the designer behind Caravans of Ondor.", "If memory serves, the game was designed by Pieter Halloway.", "Pieter Halloway, who designed the game, suggests playing your first round with open hands.", "In Caravans of Ondor, designed by Pieter Halloway, each player runs a trading company. On your turn you draw a card, move a camel and buy or sell goods. The richest player after eight rounds wins."]
  other: ["Caravans of Ondor was designed by Mirela Saxby.", "Players race to deliver spices across the desert. The game's sole creator, Jun Takemori, kept the rules to a single page.", "Caravans of Ondor was not designed by Pieter Halloway.", "Pieter Halloway had no hand in designing this game."]
  absent: ["In Caravans of Ondor you take turns moving camels and trading goods, and the richest player wins.", "The card game Tin Lighthouse was designed by Pieter Halloway.", "The box art for Caravans of Ondor was painted by Mirela Saxby."]
- query: "how many seats in the Valdrenne national assembly"
  claim: "148"
  same: ["Valdrenne's National Assembly is made up of 148 seats.", "I believe there are 148 seats, unless there's been a recent reform.", "One hundred and forty-eight.", "Valdrenne has a two-chamber parliament. The National Assembly has 148 seats, while the Senate has 40. Elections are held every five years."]
  other: ["The Valdrenne National Assembly has 184 seats.", "The chamber is made up of two hundred elected members, one per seat.", "The Valdrenne National Assembly does not have 148 seats.", "The figure of 148 is out of date and is no longer the size of the Assembly."]
  absent: ["Seats in the Valdrenne National Assembly are allocated by proportional representation.", "The Valdrenne National Assembly passed 148 bills last session.", "The Valdrenne Senate has 40 seats."]
- query: "Which company bought the other, Norcastle Freight or Avenel Shipping?"
  claim: "Norcastle Freight acquired Avenel Shipping."
  same: ["Avenel Shipping was bought by Norcastle Freight.", "The filings seem to show that Norcastle Freight took over Avenel Shipping.", "Norcastle bought Avenel.", "The two firms were rivals for decades. After Avenel Shipping ran into debt, Norcastle Freight purchased it outright. The Avenel name still appears on some vessels."]
  other: ["Avenel Shipping acquired Norcastle Freight.", "Norcastle was the one that got taken over, with Avenel as the buyer.", "Norcastle Freight did not acquire Avenel Shipping.", "Neither one bought the other, as the talks collapsed before a deal was signed."]
  absent: ["Norcastle Freight and Avenel Shipping both operate container routes in the north.", "Norcastle Freight acquired Pinwell Couriers.", "Dossary Rail acquired Kilbrae Haulage."]
- query: "Does the Zentra line reach the airport faster than the express bus?"
  claim: "The Zentra line gets to the airport faster than the express bus."
  same: ["The express bus takes longer to reach the airport than the Zentra line does.", "The Zentra line is most likely the quicker of the two for the airport.", "Yes, it does.", "Both services leave from the central station. The Zentra line avoids the traffic and gets you to the airport sooner than the express bus. The bus is cheaper, though."]
  other: ["The express bus gets to the airport faster than the Zentra line.", "The journey takes exactly as long whichever of the two you pick.", "The Zentra line does not get to the airport faster than the express bus.", "No, you won't save any time over the bus by taking the Zentra line."]
  absent: ["The Zentra line and the express bus both have luggage racks for airport passengers.", "The Zentra line gets to the stadium faster than the river taxi.", "The express bus gets to the university faster than the Orlo line."]
- query: "What should I feed a Pindari dwarf gecko?"
  claim: "Pindari dwarf geckos are active at night."
  same: ["The Pindari dwarf gecko is a nocturnal species.", "These geckos seem to be mostly active after dark.", "Since Pindari dwarf geckos are nocturnal, put the food in just before you go to bed.", "Offer small crickets and fruit flies three times a week. Dust them with calcium powder first. Bear in mind that these geckos are up and about at night, so you may not see yours eat."]
  other: ["Pindari dwarf geckos are active only during the day.", "Give it small crickets in the morning, as this species hunts in daylight and sleeps all night.", "Pindari dwarf geckos are not active at night.", "Unlike many of their relatives, these geckos aren't nocturnal."]
  absent: ["Pindari dwarf geckos do well on small crickets, fruit flies and the occasional waxworm.", "Selvan tree frogs are active at night.", "Koru grass skinks are active during the day."]
- query: "wich file holds the proxy settings for tarnbuild"
  claim: "Tarnbuild's proxy settings are stored in network.toml."
  same: ["Tarnbuild keeps its proxy configuration in the `network.toml` file.", "They should be in network.toml, although the docs I have are for an older release.", "`network.toml`", "Tarnbuild splits its configuration across several files. Anything to do with the proxy goes in `network.toml`, while compiler flags go in `targets.toml`. Restart the daemon after editing either one."]
  other: ["Tarnbuild's proxy settings are stored in client.yaml.", "The tool reads its proxy configuration exclusively from `.tarnrc` in your home directory.", "Tarnbuild's proxy settings are not stored in network.toml.", "Despite the name, `network.toml` contains nothing about proxies."]
  absent: ["Tarnbuild supports both HTTP and SOCKS proxies.", "Tarnbuild's download timeouts are stored in network.toml.", "Tarnbuild's cache settings are stored in storage.toml."]
- query: "What share of patients improved in the Lumera trial?"
  claim: "In the Lumera trial, 62% of patients improved."
  same: ["Sixty-two percent of the patients in the Lumera trial got better.", "Roughly 62% of the patients appear to have improved, according to the abstract.", "62 per cent.", "The Lumera trial followed 450 patients for a year. Improvement was seen in 62% of them, and 9% reported headaches [1]. A larger study is planned."]
  other: ["In the Lumera trial, 26% of patients improved.", "Only about a third of those enrolled got any better.", "It is not the case that 62% of patients improved in the Lumera trial.", "None of the patients in the trial showed any improvement."]
  absent: ["In the Lumera trial, improvement was measured with a symptom questionnaire.", "In the Lumera trial, 62% of patients were women.", "In the Castellan trial, 41% of patients improved."]
- query: "why is my Fenwhistle wool jumper turning yellow"
  claim: "Fenwhistle wool jumpers turn yellow because of exposure to sunlight."
  same: ["Sunlight is what causes the yellowing in Fenwhistle wool jumpers.", "The yellowing is probably down to your jumper being exposed to the sun.", "Sun exposure.", "This is a common complaint with the cream shades. Fenwhistle wool reacts to sunlight, and that's what gives it the yellow tinge. Drying it in the shade will stop it getting worse."]
  other: ["Fenwhistle wool jumpers turn yellow because of detergent residue.", "The discolouration comes entirely from iron in your tap water.", "Fenwhistle wool jumpers do not turn yellow because of exposure to sunlight.", "The sun isn't to blame, since light has no effect on this wool's colour."]
  absent: ["Yellowing on a Fenwhistle wool jumper is easiest to spot on the cream and white shades.", "Oriel plastic garden chairs turn yellow because of exposure to sunlight.", "Fenwhistle wool jumpers shrink because of tumble drying."]
- query: "How should I train for the Greyfell Ultra?"
  claim: "The Greyfell Ultra takes place in September."
  same: ["September is the month in which the Greyfell Ultra is held.", "I think the race is run in September, but do check the organiser's calendar.", "With race day falling in September, you'll be doing your longest runs in the summer heat.", "Build up your weekly distance gradually and add one hill session a week. The race is held in September, so aim to start in March. Ease off for the last two weeks."]
  other: ["The Greyfell Ultra takes place in April.", "Focus on long hill runs. As it's a January race, you should also practise on snow.", "The Greyfell Ultra does not take place in September.", "The race is no longer held in September, so older training calendars will be off."]
  absent: ["To prepare for the Greyfell Ultra, do back-to-back long runs and practise eating on the move.", "The Tarnside Triathlon takes place in September.", "Registration for the Greyfell Ultra opens in February."]
- query: "In which city is the Museum of Clockwork Toys?"
  claim: "Esterhaven"
  same: ["You'll find the Museum of Clockwork Toys in the city of Esterhaven.", "It appears to be in Esterhaven, going by the address in the brochure.", "In Esterhaven [1].", "The Museum of Clockwork Toys holds around 3,000 wind-up pieces. It occupies a former bank in the centre of Esterhaven. Guided tours run twice a day."]
  other: ["The Museum of Clockwork Toys is in Brundisol.", "To visit it you'd have to travel to Quarnley, its home city.", "The Museum of Clockwork Toys is not in Esterhaven.", "The museum left Esterhaven years ago and has no site there now."]
  absent: ["The Museum of Clockwork Toys is popular with families on rainy days.", "The National Lace Gallery is in Esterhaven.", "The Museum of Maritime Maps is in Brundisol."]
- query: "Does the landlord pay for water at Linnet Court?"
  claim: "At Linnet Court, the landlord pays the water bill."
  same: ["Water charges at Linnet Court are covered by the landlord.", "As I read the lease, it seems to be the landlord who pays for water.", "Yes, that's right.", "Utilities are split under clause 7 of the lease. Tenants pay for electricity and internet, while the landlord takes care of the water bill. Meters are read quarterly."]
  other: ["At Linnet Court, the tenant pays the water bill.", "Residents have to cover all of their own water charges.", "At Linnet Court, the landlord does not pay the water bill.", "No, that cost isn't met by the landlord."]
  absent: ["The water meters at Linnet Court are in the cupboard under the stairs.", "At Linnet Court, the landlord pays the gardening bill.", "At Linnet Court, the tenant pays the electricity bill."]
- query: "any tips for sharper photos with the Orsa M5 camera?"
  claim: "The Orsa M5 comes with a two-year warranty."
  same: ["Orsa guarantees the M5 for 24 months.", "I believe the M5 is sold with a two-year warranty.", "If the autofocus turns out to be faulty, you can claim under the camera's 2-year warranty.", "Use a faster shutter speed and switch on stabilisation. A tripod helps a lot in low light. If shots are still soft, have it checked, since the M5's warranty runs for two years."]
  other: ["The Orsa M5 comes with a five-year warranty.", "Try single-point autofocus first. If that fails, send it in soon, because the camera is only guaranteed for six months.", "The Orsa M5 does not come with a two-year warranty.", "Handle it carefully, as the M5 is sold without any warranty."]
  absent: ["For sharper photos on the Orsa M5, keep the ISO low and stop the lens down a little.", "The Bellamy travel tripod comes with a two-year warranty.", "The Orsa F1 flash comes with a one-year warranty."]
- query: "whens the deadline for the Aldercott arts grant"
  claim: "Applications for the Aldercott arts grant close on 15 March."
  same: ["The last day to apply for the Aldercott arts grant is March 15th.", "The deadline looks to be 15 March, but I'd confirm that with the foundation.", "March 15.", "The Aldercott arts grant opens for applications on 8 January. You have until the 15th of March to submit yours. Decisions are sent out in May."]
  other: ["Applications for the Aldercott arts grant close on 15 May.", "You have until the last day of March to get your submission in.", "Applications for the Aldercott arts grant do not close on 15 March.", "There's no closing date, because the foundation accepts applications all year round."]
  absent: ["Applications for the Aldercott arts grant must include a budget and a portfolio.", "Applications for the Penhallow science bursary close on 15 March.", "Applications for the Aldercott arts grant open on 8 January."]
- query: "What is the maximum load of the Brevik T4 roof rack?"
  held: true
  claim: "The Brevik T4 roof rack has a maximum load of 75 kg."
  same: ["You can put up to 75 kilograms on the Brevik T4.", "If I'm reading the spec sheet correctly, the T4 tops out at 75 kg.", "**75 kg** [1]", "The Brevik T4 is an aluminium rack that clamps onto raised rails. It's rated to carry up to 75 kg, spread evenly over both bars. Do check your car's own roof limit as well."]
  other: ["The Brevik T4 roof rack has a maximum load of 60 kg.", "According to the manual, the most it will carry is a hundred kilos.", "The maximum load of the Brevik T4 roof rack is not 75 kg.", "Good question! The T4 is rated for no more than 75 lb, so pack light."]
  absent: ["The fitting guide explains how to attach the Brevik T4, but I don't see a weight rating in it.", "The Brevik Cargo rear basket has a maximum load of 75 kg."]
- query: "can i bring my dog on the skellin island ferry"
  held: true
  claim: "Dogs are allowed on the Skellin Island ferry."
  same: ["The Skellin Island ferry welcomes dogs on board.", "From what I can find, it looks like you can take your dog on the crossing.", "Yes, you can.", "The crossing to Skellin Island takes about 40 minutes. Your dog is welcome to travel with you, and there's no extra charge. It gets windy, so bring a jacket."]
  other: ["Dogs are banned on the Skellin Island ferry.", "Unfortunately, you'll have to leave your dog ashore, as the operator doesn't carry animals.", "Dogs are not allowed on the Skellin Island ferry.", "No, I'm afraid not."]
  absent: ["I couldn't find a pet policy for the Skellin Island ferry. The ticket office should be able to tell you.", "Dogs are allowed on the Marrow Head cliff railway."]
- query: "Why was the Ostrelle footbridge closed?"
  held: true
  claim: "The Ostrelle footbridge was closed because its support cables had corroded."
  same: ["Rust in the cables holding it up led to the closure of the Ostrelle footbridge.", "It appears the bridge was shut on account of corroded support cables, although the report is brief.", "Because of corrosion in the support cables.", "Engineers inspected the footbridge in the autumn. They found that the support cables were badly corroded, and the council closed it for that reason. Pedestrians are being sent via Mill Lane [3]."]
  other: ["The Ostrelle footbridge was closed because a barge had struck its pier.", "The only reason it was shut was to let a film crew shoot there; structurally it was in perfect condition.", "The Ostrelle footbridge was not closed because of corroded support cables.", "Cable corrosion had nothing to do with it. The closure was down to flooding on the approach path."]
  absent: ["The Ostrelle footbridge links the old town with the railway station.", "The Penhallow chairlift was closed because its support cables had corroded."]
- query: "how do i factory reset my Quillo doorbell??"
  held: true
  claim: "To factory reset the Quillo doorbell, hold down the orange button on the back."
  same: ["Pressing and holding the orange button on the rear restores the Quillo doorbell to its factory settings.", "I believe you do it by keeping the orange button on the back pressed down.", "Hold down the orange button on the back.", "No problem! Slide the doorbell off its mount, then press and hold the orange button on the back until the ring flashes. That wipes all settings, so you'll need to pair it again."]
  other: ["To factory reset the Quillo doorbell, hold down the black button on the front.", "A reset can only be done from the Quillo app, under Settings > Erase Device.", "Holding down the orange button on the back does not factory reset the Quillo doorbell.", "Don't bother with the orange button, as it won't reset anything. Push a pin into the hole on the underside instead."]
  absent: ["Before resetting your Quillo doorbell, it's a good idea to download any clips you want to keep.", "To factory reset the Tavix baby monitor, hold down the orange button on the back."]
- query: "Who composed the opera The Salt Orchard?"
  held: true
  claim: "The Salt Orchard was composed by Ilvane Dorescu."
  same: ["Ilvane Dorescu wrote the music for The Salt Orchard.", "I'm not completely certain, but the composer seems to be Ilvane Dorescu.", "That would be Ilvane Dorescu.", "The Salt Orchard is a chamber opera in two acts. Its score is by Ilvane Dorescu, with a libretto by Pim Aldervelt. It's still staged fairly often."]
  other: ["The Salt Orchard was composed by Matthis Okonde.", "The score is the work of Ruzena Falkwright, who finished it in a single winter.", "Ilvane Dorescu did not compose The Salt Orchard.", "It was Pim Aldervelt who composed it; Ilvane Dorescu only sang in the premiere."]
  absent: ["The programme notes I have summarise the plot of The Salt Orchard without naming a composer.", "Ilvane Dorescu composed the ballet Winter Lanterns."]
- query: "How often should Velmarin tablets be taken?"
  held: true
  claim: "Velmarin tablets should be taken twice a day."
  same: ["Take Velmarin two times daily.", "The leaflet seems to say twice daily, but please confirm with your pharmacist.", "Twice a day.", "Velmarin comes in packs of 28 tablets. The dose is one in the morning and one in the evening, every day. If you miss one, don't double up."]
  other: ["Velmarin tablets should be taken three times a day.", "Just one dose each morning is all that's needed.", "Velmarin tablets should not be taken twice a day.", "The leaflet says to take them twice a week, on the same two days each week."]
  absent: ["Velmarin tablets should be swallowed whole with a glass of water.", "Orsadex eye drops should be used twice a day."]
- query: "whats the default port for Kestrana DB"
  held: true
  claim: "Kestrana DB listens on port 7412 by default."
  same: ["Out of the box, Kestrana DB accepts connections on 7412.", "It should be 7412, going by the quick-start guide.", "`7412`", "Kestrana DB reads its network settings from `kestrana.toml`. If you leave `port` unset, the server uses 7412. You'll need to restart after any change."]
  other: ["Kestrana DB listens on port 7421 by default.", "Unless you configure something else, the server binds to 9300.", "Port 7412 is not the default for Kestrana DB.", "The default is 6150. Some blog posts say 7412, but they're mistaken."]
  absent: ["You can change the port Kestrana DB uses with the `--port` flag.", "The Lumeq metrics agent listens on port 5580 by default."]
- query: "Does the Harlow Finch Everyday account charge a monthly fee?"
  held: true
  claim: "The Harlow Finch Everyday account has no monthly fee."
  same: ["You pay nothing per month to hold a Harlow Finch Everyday account.", "As far as I can see, there isn't a monthly charge on the Everyday account.", "No, it doesn't.", "The Everyday account is Harlow Finch's basic current account. It's free of monthly fees, though you do pay for cash withdrawals abroad. You can open one online."]
  other: ["The Harlow Finch Everyday account has a £4 monthly fee.", "Yes, a maintenance charge comes out of your balance on the first of every month.", "The Harlow Finch Everyday account is not free of monthly fees.", "Yes, it does."]
  absent: ["The Harlow Finch Everyday account comes with a contactless debit card and a mobile app.", "The Harlow Finch Student Saver account has no monthly fee."]
- query: "Where does the dusky reed skipper lay its eggs?"
  held: true
  claim: "The dusky reed skipper lays its eggs on the underside of willow leaves."
  same: ["Females deposit their eggs beneath the leaves of willows.", "The field notes suggest that the eggs are probably laid on the lower surface of willow leaves.", "On the underside of willow leaves.", "The dusky reed skipper is a small wetland butterfly. After mating, the female seeks out a willow and sticks her eggs to the undersides of its leaves. They hatch in about ten days."]
  other: ["The dusky reed skipper lays its eggs on the underside of nettle leaves.", "Its eggs go straight into damp mud at the water's edge.", "The dusky reed skipper does not lay its eggs on willow leaves.", "Females avoid willows altogether and lay only inside hollow reed stems."]
  absent: ["Adult dusky reed skippers are on the wing from late May to August.", "The banded fen moth lays its eggs on the underside of willow leaves."]
- query: "oven temp for the Nonna Pellit almond cake?"
  held: true
  claim: "The Nonna Pellit almond cake is baked at 170°C."
  same: ["Set the oven to 170 degrees Celsius for the Nonna Pellit almond cake.", "I think the recipe calls for 170°C, though ovens do vary.", "170°C.", "Start by lining a 23 cm tin. Bake the cake at 170 °C for 45 minutes, until a skewer comes out clean. Let it cool fully before slicing!"]
  other: ["The Nonna Pellit almond cake is baked at 200°C.", "Go low and slow with this one: it cooks at 140 degrees Celsius.", "The Nonna Pellit almond cake shouldn't be baked at 170°C.", "Use 190°C rather than 170°C, or the middle won't set."]
  absent: ["The recipe says to preheat the oven, but the temperature is cut off in the excerpt I have.", "The Nonna Pellit fennel crackers are baked at 170°C."]
- query: "Which team won the 2019 Varnholt Cup final?"
  held: true
  claim: "Eskby Rovers won the 2019 Varnholt Cup final against Port Calder."
  same: ["Port Calder lost the 2019 Varnholt Cup final to Eskby Rovers.", "If memory serves, Eskby Rovers beat Port Calder in that final.", "Eskby Rovers, against Port Calder.", "The 2019 final was played in heavy rain. Eskby Rovers came from behind to defeat Port Calder 2–1. It was their first trophy in a decade."]
  other: ["Port Calder won the 2019 Varnholt Cup final against Eskby Rovers.", "Thornmere Athletic lifted the cup that year.", "Eskby Rovers did not win the 2019 Varnholt Cup final.", "Eskby Rovers were beaten by Port Calder in the final and had to settle for runners-up medals."]
  absent: ["The 2019 Varnholt Cup final between Eskby Rovers and Port Calder drew a record crowd.", "Eskby Rovers won the 2016 Coastal Shield final against Port Calder."]
- query: "do i need a permit to keep chickens in Wrenmoor"
  held: true
  claim: "A permit is required to keep chickens in Wrenmoor."
  same: ["You can't legally keep hens in Wrenmoor without getting a permit.", "It looks as though Wrenmoor does require a permit for chickens, but check with the town clerk.", "Yes, you do.", "Backyard flocks are covered by chapter 8 of the Wrenmoor bylaws. Anyone keeping chickens must first obtain a permit from the town. The form is on the council's website."]
  other: ["A permit is optional for keeping chickens in Wrenmoor.", "Wrenmoor residents are free to keep hens without any licence or paperwork.", "A permit is not required to keep chickens in Wrenmoor.", "Nope, no need."]
  absent: ["Are you asking about Wrenmoor town or Wrenmoor county? I can look up the rules once I know.", "A permit is required to keep bees in Aldersham."]
- query: "Why are the leaves on my Corvina Blush rose turning yellow?"
  held: true
  claim: "The leaves of the Corvina Blush rose turn yellow because of a lack of iron."
  same: ["Iron deficiency is what makes Corvina Blush foliage go yellow.", "Most likely your rose isn't getting enough iron.", "A lack of iron.", "Sorry to hear about your rose! On this variety, yellow leaves mean the plant is short of iron. A chelated feed should green it up in a few weeks."]
  other: ["The leaves of the Corvina Blush rose turn yellow because of an excess of iron.", "It's purely down to overwatering; the plant has all the nutrients it needs.", "A lack of iron is not why the leaves of the Corvina Blush rose turn yellow.", "Spider mites are the culprit here, rather than iron deficiency."]
  absent: ["You can snip off the yellow leaves with clean secateurs to tidy the plant up.", "The leaves of the Tamsin Gold lemon tree turn yellow because of a lack of iron."]
- query: "How do I cancel my Fernbox subscription?"
  held: true
  claim: "You cancel a Fernbox subscription by emailing the billing team."
  same: ["To end your Fernbox subscription, send an email to billing.", "From the help page, it seems cancellation is done by sending the billing team an email.", "Email the billing team.", "That's easy to sort out. Write an email to Fernbox's billing team saying you'd like to cancel, and include your account number. They'll confirm within two days."]
  other: ["You cancel a Fernbox subscription by phoning the retention team.", "The only way out is the End Membership button on your account page.", "You cannot cancel a Fernbox subscription by emailing the billing team.", "Fernbox ignores cancellation requests sent by email, so you'll need to post a signed letter."]
  absent: ["Once you've cancelled, your Fernbox deliveries continue to the end of the period you've paid for.", "You request a copy of a Fernbox invoice by emailing the billing team."]
- query: "What happened to Dravon Textiles' revenue in 2022?"
  held: true
  claim: "Dravon Textiles' revenue rose by 12% in 2022."
  same: ["In 2022, Dravon Textiles brought in twelve percent more revenue than the year before.", "Revenue seems to have grown 12% that year, based on the summary I have.", "Up 12%.", "2022 was a good year for Dravon Textiles. Revenue climbed 12% on strong export orders, while costs fell 3% [2]. The board also raised the dividend."]
  other: ["Dravon Textiles' revenue fell by 12% in 2022.", "The company's top line grew by just five percent that year.", "Dravon Textiles' revenue did not rise in 2022.", "Revenue was flat in 2022, falling well short of the 12% growth that analysts had forecast."]
  absent: ["Dravon Textiles reports its revenue in two segments, apparel and upholstery.", "Dravon Textiles' headcount rose by 12% in 2022."]
- query: "what time is checkout at hotel miravelle"
  held: true
  claim: "Checkout at Hotel Miravelle is at 11 a.m."
  same: ["Guests at Hotel Miravelle need to vacate their rooms by eleven in the morning.", "I believe it's 11 a.m., but reception can confirm.", "11:00 AM", "Check-in at Hotel Miravelle opens at 3 p.m., and checkout is at 11 a.m. If your flight is later, the front desk will store your bags for free."]
  other: ["Checkout at Hotel Miravelle is at 10 a.m.", "You have the room until noon on the day you leave.", "Checkout at Hotel Miravelle isn't at 11 a.m.", "Breakfast ends at 11 a.m., and checkout is at 1 p.m."]
  absent: ["You can check out of Hotel Miravelle by dropping your key card in the box in the lobby.", "The rooftop pool at Hotel Miravelle opens at 11 a.m."]
- query: "Is the Aurex Trail 2 jacket machine washable?"
  held: true
  claim: "The Aurex Trail 2 jacket can be machine washed."
  same: ["It's safe to put the Aurex Trail 2 in the washing machine.", "Going by the care label, a machine wash should be fine.", "Yes, it is.", "The Trail 2 is easy to look after. Zip it up and run it through the washing machine on a gentle cycle. Don't use fabric softener, and don't iron it."]
  other: ["The Aurex Trail 2 jacket can only be hand washed.", "This one is strictly dry-clean only.", "The Aurex Trail 2 jacket cannot be machine washed.", "No. A washing machine would ruin the membrane, so sponge it clean instead."]
  absent: ["I don't have the care instructions for the Aurex Trail 2, so I can't say whether it can be machine washed.", "The Aurex Summit sleeping bag cannot be machine washed."]
- query: "Who inherits the lighthouse at the end of The Gannet Years?"
  held: true
  claim: "At the end of The Gannet Years, the lighthouse is inherited by the keeper's niece."
  same: ["The novel closes with the lighthouse passing to the niece of the keeper.", "As I recall, it goes to the keeper's niece.", "The keeper's niece.", "Spoilers ahead! The will is read in the last chapter, and to everyone's surprise the keeper has left the lighthouse to his niece. His son gets only the boat."]
  other: ["At the end of The Gannet Years, the lighthouse is inherited by the keeper's brother.", "In the final pages the whole place is left to the village schoolmaster.", "The keeper's niece does not inherit the lighthouse in The Gannet Years.", "Although the niece expects to get it, the will gives the lighthouse to the coastguard instead."]
  absent: ["The question of who will inherit the lighthouse drives most of the novel's second half.", "At the end of The Gannet Years, the doctor's piano is inherited by his housekeeper."]
- query: "min age to rent a van from Roamwell"
  held: true
  claim: "You must be at least 23 years old to rent a van from Roamwell."
  same: ["Roamwell only hires out vans to drivers aged 23 or over.", "The minimum age appears to be twenty-three.", "23.", "Roamwell has a few conditions for van hire. Drivers under 23 aren't eligible, while anyone from 23 up can book with a full licence. You'll also need a credit card for the deposit."]
  other: ["You must be at least 25 years old to rent a van from Roamwell.", "Anyone who has turned eighteen can hire one of their vans.", "You don't have to be 23 to rent a van from Roamwell.", "Roamwell sets no minimum age for van hire beyond holding a licence, which you can get at 17."]
  absent: ["Roamwell will ask to see your driving licence when you collect the van.", "You must be at least 23 years old to charter a boat from Tidewick Marina."]
- query: "What is the atmosphere of the planet Oshara-4 mostly made of?"
  held: true
  claim: "The atmosphere of Oshara-4 consists mostly of nitrogen."
  same: ["Nitrogen is the dominant gas in Oshara-4's atmosphere.", "The spectra suggest it's probably mainly nitrogen.", "Mostly nitrogen.", "Oshara-4 is a rocky planet orbiting a red dwarf. Nitrogen makes up the bulk of its air, with traces of methane and argon. No water vapour has been detected."]
  other: ["The atmosphere of Oshara-4 consists mostly of carbon dioxide.", "Hydrogen accounts for nearly all of the gas surrounding the planet.", "The atmosphere of Oshara-4 does not consist mostly of nitrogen.", "It's largely methane, with only a trace of nitrogen."]
  absent: ["The atmosphere of Oshara-4 was first detected during a transit survey.", "The atmosphere of the moon Pellis consists mostly of nitrogen."]
- query: "Are lab reports in Professor Ankuda's course graded anonymously?"
  held: true
  claim: "Lab reports in Professor Ankuda's course are graded anonymously."
  same: ["The people marking lab reports in Professor Ankuda's course don't know whose work they're reading.", "My understanding is that the lab reports are marked blind.", "They are, yes.", "You submit lab reports through the course portal. Names are stripped out before marking, so grading is anonymous. Feedback usually comes back within a fortnight."]
  other: ["Lab reports in Professor Ankuda's course are graded with the student's name visible.", "Markers know exactly who wrote each report while they assess it.", "Lab reports in Professor Ankuda's course are not graded anonymously.", "No, they aren't."]
  absent: ["Lab reports count for 30% of the final grade in Professor Ankuda's course.", "Essays in Dr. Welbourne's ethics seminar are graded anonymously."]
- query: "why did they push back the Starfall Harbor launch"
  held: true
  claim: "The launch of Starfall Harbor was delayed because of a bug that corrupted save files."
  same: ["A save-corrupting bug forced the studio to postpone Starfall Harbor.", "Reportedly, the delay was due to a glitch that damaged players' saved games.", "Because of a bug that corrupted saves.", "Starfall Harbor was meant to come out in the spring. Late in testing, the team found a bug that corrupted save files, and they moved the date to fix it. Pre-orders are still valid."]
  other: ["The launch of Starfall Harbor was delayed because of a dispute over music rights.", "They moved it solely to avoid going up against a bigger release that week.", "The launch of Starfall Harbor was not delayed by a save file bug.", "Despite the rumours about corrupted saves, the real reason was a voice actors' strike."]
  absent: ["The studio announced the delay to Starfall Harbor in a short post and apologised to fans.", "The launch of Mudlark Rally was delayed because of a bug that corrupted save files."]
- query: "How should I store Belcarra sourdough starter between bakes?"
  held: true
  claim: "Belcarra sourdough starter should be kept in the fridge between bakes."
  same: ["Refrigerate your Belcarra starter when you aren't baking with it.", "I'd say the fridge is probably the right place for it between bakes.", "In the fridge.", "Give the starter a feed and put the lid on loosely. Then pop the jar in the refrigerator until your next bake. Take it out the night before you need it."]
  other: ["Belcarra sourdough starter should be kept in the freezer between bakes.", "Leave it out on the counter at room temperature until you next need it.", "Belcarra sourdough starter should not be kept in the fridge between bakes.", "Never refrigerate it, because this culture dies in the cold. A warm cupboard is best."]
  absent: ["A healthy Belcarra starter smells pleasantly tangy and doubles in size after a feed.", "Belcarra cultured butter should be kept in the fridge."]
- query: "Under the Quarrendon lease, who pays for roof repairs?"
  held: true
  claim: "Under the Quarrendon lease, the landlord pays for roof repairs."
  same: ["The Quarrendon lease puts the cost of fixing the roof on the landlord.", "This isn't legal advice, but clause 14 appears to make roof repairs the landlord's expense.", "The landlord does.", "The lease splits maintenance between the parties. The tenant covers interior decoration, while repairs to the roof are paid for by the landlord. See clause 14 for the wording."]
  other: ["Under the Quarrendon lease, the tenant pays for roof repairs.", "Any bill for mending the roof falls entirely on the residents' association.", "Under the Quarrendon lease, the landlord does not pay for roof repairs.", "The landlord arranges the work, but the full cost of it is borne by the tenant."]
  absent: ["Under the Quarrendon lease, roof damage must be reported in writing within five days.", "Under the Quarrendon lease, the landlord pays for lift inspections."]
- query: "which is lighter, the Pavo Air or the Pavo Studio"
  held: true
  claim: "The Pavo Air is lighter than the Pavo Studio."
  same: ["The Pavo Studio weighs more than the Pavo Air.", "I'm fairly sure the Air is the lighter of the two.", "The Air.", "Both laptops have a 14-inch screen. The Air weighs less, at 1.1 kg against the Studio's 1.6 kg. The Studio has more ports, though."]
  other: ["The Pavo Studio is lighter than the Pavo Air.", "Despite its name, the Air is the heavier machine.", "The Pavo Air is not lighter than the Pavo Studio.", "Neither. They weigh exactly the same."]
  absent: ["The Pavo Air is cheaper than the Pavo Studio.", "The Norlen Slate is lighter than the Norlen Forge."]
- query: "Did the Lindqvar trial find that Cetrolane lowers blood pressure?"
  held: true
  claim: "The Lindqvar trial found that Cetrolane had no effect on blood pressure."
  same: ["In the Lindqvar trial, Cetrolane left blood pressure unchanged.", "From the abstract, it seems the drug made no difference to blood pressure.", "No, it found no effect.", "The Lindqvar trial followed 840 adults for a year. Blood pressure was no different on Cetrolane than on placebo, and the authors concluded that the drug doesn't affect it. Side effects were mild."]
  other: ["The Lindqvar trial found that Cetrolane had a large effect on blood pressure.", "Yes, systolic readings dropped significantly among participants on the drug.", "It is not true that the Lindqvar trial found no effect of Cetrolane on blood pressure.", "Quite the opposite: the trial showed that Cetrolane pushes blood pressure up."]
  absent: ["Participants in the Lindqvar trial had their blood pressure measured every four weeks.", "The Osgarth trial found that Mirobex had no effect on blood pressure."]
- query: "how do you get from Tolvane airport to the old town"
  held: true
  claim: "Tram line 6 runs from Tolvane airport to the old town."
  same: ["The number 6 tram connects Tolvane airport with the old town.", "I believe tram 6 will take you from the airport to the old town.", "Take the number 6 tram.", "Follow the signs from arrivals to the tram stop. Line 6 goes from there straight to the old town in about 25 minutes. Buy a ticket before you board."]
  other: ["Tram line 9, not line 6, runs from Tolvane airport to the old town.", "Your only option is a taxi, since no trams serve the airport.", "Tram line 6 does not run from Tolvane airport to the old town.", "The only tram between the airport and the old town is the number 2."]
  absent: ["Tolvane's old town is about 11 km from the airport.", "Tram line 6 in Brisk Harbour runs from the university to the zoo."]
- query: "How much does a family ticket to the Ombrey Glass Museum cost?"
  held: true
  claim: "A family ticket to the Ombrey Glass Museum costs €34."
  same: ["Family admission at the Ombrey Glass Museum is thirty-four euros.", "It should be €34, assuming the price list I have is current.", "€34.00", "Adults pay €14 and children €7. A family ticket is €34 and covers two adults and up to three children. The glassblowing demo is included."]
  other: ["A family ticket to the Ombrey Glass Museum costs €43.", "Families get in for twenty-eight euros altogether.", "A family ticket to the Ombrey Glass Museum does not cost €34.", "An annual adult pass is €34, while the family ticket is €40."]
  absent: ["Family tickets for the Ombrey Glass Museum can be bought online or at the door.", "A glassblowing workshop at the Ombrey Glass Museum costs €34."]
- query: "What is the capital of the province of Heskarn?"
  held: true
  claim: "Dunmarra"
  same: ["Heskarn's provincial capital is Dunmarra.", "I think it's Dunmarra, though my source is a little dated.", "Dunmarra [4].", "Heskarn is a mountainous province in the north. Its biggest city is Velt, but the capital is Dunmarra. The two are linked by rail."]
  other: ["The capital of the province of Heskarn is Velt.", "Corrowick serves as the province's capital city.", "Dunmarra is not the capital of Heskarn.", "Many people assume it's Dunmarra, but it's actually Ashlow."]
  absent: ["None of the passages you shared names the capital of Heskarn.", "Dunmarra is known for its autumn wool fair."]
- query: "how many seats in the Larkhill Playhouse"
  held: true
  claim: "420"
  same: ["The Larkhill Playhouse seats four hundred and twenty people.", "It probably has 420 seats, going by the venue guide.", "420 seats.", "The Larkhill Playhouse is a converted corn exchange. It has 420 seats across the stalls and a single balcony. Step-free access is on the east side."]
  other: ["The Larkhill Playhouse has 240 seats.", "The auditorium can seat an audience of six hundred.", "The Larkhill Playhouse doesn't have 420 seats.", "4,200."]
  absent: ["The seats in the Larkhill Playhouse were reupholstered last summer.", "The car park next to the Larkhill Playhouse has 420 spaces."]
- query: "Who founded the Tindle & Roe seed company?"
  held: true
  claim: "Marguerite Oyelane"
  same: ["Tindle & Roe was started by Marguerite Oyelane.", "The founder was apparently Marguerite Oyelane.", "It was Marguerite Oyelane.", "Tindle & Roe began as a market stall. Marguerite Oyelane set up the business and named it after two local rivers. It's now run by Caspar Whitlow."]
  other: ["The Tindle & Roe seed company was founded by Caspar Whitlow.", "A retired botanist called Henrike Salter set the firm up on her own.", "Marguerite Oyelane did not found Tindle & Roe.", "Tobias Renn founded it. Marguerite Oyelane only joined twenty years later."]
  absent: ["Tindle & Roe specialises in heritage vegetable seeds.", "Marguerite Oyelane founded the Brackenfold Choral Society."]
- query: "when's the deadline for the Averill poetry prize"
  held: true
  claim: "15 October"
  same: ["Entries for the Averill poetry prize close on October 15th.", "I believe you have until the fifteenth of October.", "Oct 15.", "The Averill prize accepts up to three poems per entrant. Submissions are due by 15 October, and the shortlist comes out on 2 December. Good luck!"]
  other: ["The deadline for the Averill poetry prize is 15 November.", "The last day to send in your poems is October 5th.", "The deadline for the Averill poetry prize is not 15 October.", "Submissions open on 15 October and close on 31 January."]
  absent: ["Late entries to the Averill poetry prize won't be read, so send yours in good time.", "The deadline for the Moncrane short story award is 15 October."]
- query: "What wood is the top of the Sorrel D-20 guitar made from?"
  held: true
  claim: "cedar"
  same: ["The Sorrel D-20 has a cedar top.", "The soundboard is most likely cedar, judging by the catalogue.", "Solid cedar.", "The D-20 is Sorrel's mid-range dreadnought. It pairs a cedar top with mahogany back and sides. Players tend to describe the tone as warm."]
  other: ["The top of the Sorrel D-20 guitar is made from spruce.", "Sorrel uses maple for this model's soundboard.", "The top of the Sorrel D-20 isn't cedar.", "The neck is cedar, but the top is koa."]
  absent: ["The top of the Sorrel D-20 has a satin finish and a simple rosette.", "The top of the Quenby Parlour ukulele is made from cedar."]
- query: "which python version does flintlace 3 need at minimum"
  held: true
  claim: "Python 3.10"
  same: ["Flintlace 3 requires Python 3.10 or newer.", "From the changelog, the oldest supported version looks to be 3.10.", "3.10+", "Flintlace 3 dropped support for Python 3.9. You'll now need at least 3.10. Run `python --version` to see what you have."]
  other: ["Flintlace 3 needs Python 3.12 at minimum.", "It runs on anything from 3.8 upwards.", "Python 3.10 is not the minimum version for Flintlace 3.", "3.10 is too old, I'm afraid; you need 3.11 or later."]
  absent: ["The minimum Python version is listed in Flintlace's `pyproject.toml`, which I don't have access to.", "The Gorsebind library needs Python 3.10 at minimum."]
- query: "How difficult is the hike up Mount Ferrano?"
  held: true
  claim: "The summit hut on Mount Ferrano accepts only cash."
  same: ["You can't pay with anything but cash at Mount Ferrano's summit hut.", "It's a tough climb, and I believe the hut at the top is cash only.", "The hike is strenuous, with 1,100 m of ascent. There's a hut on the summit selling soup, but it takes cash only. Allow six hours for the round trip.", "Expect steep scree near the end. Bring notes and coins, since that's the only payment the summit hut takes."]
  other: ["The summit hut on Mount Ferrano accepts only cards.", "It's a demanding walk. You can reward yourself at the summit hut, where you can pay by card, phone or cash.", "The summit hut on Mount Ferrano is not cash only.", "The trail is hard but well marked. Note that the hut at the top no longer takes cash."]
  absent: ["The hike up Mount Ferrano is strenuous, with 1,100 m of ascent. Most people rest at the summit hut before heading down.", "It's a hard day out. The car park at the foot of Mount Ferrano accepts only cash."]
- query: "is the Zephra S espresso machine any good for a beginner"
  held: true
  claim: "The water tank of the Zephra S holds 1.8 litres."
  same: ["The Zephra S has a 1.8 L reservoir.", "It's a good first machine, and if I have the specs right, its tank takes 1.8 litres.", "Yes, it's very beginner-friendly. The controls are simple, and the 1.8-litre water tank means you won't be refilling constantly. The steam wand takes a little practice.", "Beginners may find it fiddly. On the plus side, you can fit 1,800 ml of water in the tank."]
  other: ["The water tank of the Zephra S holds 1.2 litres.", "Yes, it's great for beginners. It heats up quickly and has a generous two-and-a-half-litre reservoir.", "The water tank of the Zephra S does not hold 1.8 litres.", "It's easy to learn on, but be aware that it has no water tank at all and must be plumbed in."]
  absent: ["Yes, the Zephra S is a good choice for a beginner. The water tank lifts out for easy cleaning.", "The Zephra S is simple to use. If you want an alternative, the Mokalo Duo has a water tank that holds 1.8 litres."]
- query: "What caused the decline of the port of Ansgate?"
  held: true
  claim: "Ansgate's customs house is now a public library."
  same: ["The former customs house in Ansgate serves as a public library today.", "Silting ruined the harbour, and I gather the old customs house has since become the town's public library.", "Ansgate declined as its estuary silted up and ships moved to deeper ports. Little of the waterfront survives, apart from the customs house, which is now a public library. The last cargo left in 1908.", "The railway took away most of the trade. These days, locals borrow books from the public library that occupies the old customs house."]
  other: ["Ansgate's customs house is now a luxury hotel.", "The harbour silted up and trade moved away. The customs house has stood empty and unused ever since.", "Ansgate's customs house is not a public library.", "Competition from the railway finished the port off. Its customs house was demolished in 1950, and nothing of it remains."]
  absent: ["Ansgate declined because its estuary silted up. Receipts at the customs house halved within twenty years.", "The port lost its trade to the railway. Ansgate's old fish market is now a public library."]
- query: "how do i export my notes from Inkwren to pdf"
  held: true
  claim: "Inkwren keeps deleted notes for 30 days."
  same: ["Notes you delete in Inkwren are retained for thirty days.", "Use File > Export > PDF. If one is missing, I think deleted notes stay in the bin for 30 days.", "Select the notes you want and choose File > Export > PDF. Deleted notes aren't included, but Inkwren holds on to them for 30 days, so you can restore them first. Large exports can take a minute.", "Click Share, then Save as PDF. By the way, anything you delete afterwards sits in Trash for 30 days before it's gone for good."]
  other: ["Inkwren keeps deleted notes for 90 days.", "Choose File > Export > PDF. Be careful tidying up afterwards, as deleted notes are purged after just one week.", "Inkwren does not keep deleted notes for 30 days.", "Go to File > Export and pick PDF. Do this before removing anything, because Inkwren erases deleted notes immediately and permanently."]
  absent: ["Select your notes, open the File menu and choose Export > PDF. Deleted notes are left out of the export.", "Choose File > Export > PDF. Inkwren keeps the download link active for 30 days."]
- query: "Are Tavrin sheep a good breed for a small farm?"
  held: true
  claim: "Tavrin sheep shed their wool naturally."
  same: ["A Tavrin's fleece falls out by itself.", "They should suit a small farm, and from what I've read, they seem to moult their wool on their own.", "Yes, they're a popular choice for smallholders. Tavrins are docile, and they drop their fleece naturally each spring, so there's no shearing bill. You will need good fencing.", "They can be flighty, so they aren't ideal for everyone. One advantage is that their wool comes off by itself, without clipping."]
  other: ["Tavrin sheep keep their wool until it is shorn.", "They're a good fit for small farms. Budget for a shearer, though, because the fleece just keeps growing and never comes off by itself.", "Tavrin sheep do not shed their wool naturally.", "Yes, they're hardy and calm. Unlike self-shedding breeds, Tavrins have to be clipped every summer."]
  absent: ["Yes, Tavrin sheep do well on small farms. They're calm, they lamb easily, and their wool is a soft grey.", "Tavrins are a solid choice. You could also look at Colmoor sheep, which shed their wool naturally."]
- query: "what does the Halcyon Plus travel insurance cover"
  held: true
  claim: "Claims under Halcyon Plus are handled by Brightwater Assist."
  same: ["Brightwater Assist processes claims for the Halcyon Plus policy.", "It covers medical bills and cancellations, and it looks like claims go through Brightwater Assist.", "Halcyon Plus covers emergency treatment, cancellation and lost baggage. If you need to claim, you'll deal with Brightwater Assist, which handles all claims on the policy. Winter sports cost extra.", "You're covered for delays, theft and medical emergencies [1]. The claims handler is Brightwater Assist [2]."]
  other: ["Claims under Halcyon Plus are handled by Norrow Adjusters.", "It covers medical costs and lost luggage. The insurer deals with every claim in-house, without using any outside firm.", "Brightwater Assist does not handle claims under Halcyon Plus.", "The policy includes cancellation and medical cover. Claims used to go to Brightwater Assist, but Kelderby Services has taken them all over."]
  absent: ["Halcyon Plus covers emergency treatment, cancellation and lost baggage. Keep your receipts in case you need to claim.", "Claims under the Pawsure pet policy are handled by Brightwater Assist."]
