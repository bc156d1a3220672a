# This pack is model-written and is not legal advice. No lawyer has checked it.
#
# It draws on two documents from the Information Commissioner's Office, and is no survey of its guidance: the Opinion of
# 13 June 2022 on the DVLA's lawful basis, and the penalty notice of 4 August 2020 to Koypo Laboratories Limited for
# email marketing. They show the regulator's reasoning in particular cases and are not law. Each rule starts on its
# document's date, though the law behind it is older, and later changes to that law are not reflected.
#
# Neither document has an identifier, so each is named by its title as read from the PDF. The penalty notice's title is
# its first heading, "DATA PROTECTION ACT 1998": those citations are to the notice, not to that Act.
regime: ICO-GUIDANCE
act: The lawful basis for the processing of vehicle keeper data by the Driver and Vehicle Licensing Agency (DVLA)
act_names:
  The lawful basis for the processing of vehicle keeper data by the Driver and Vehicle Licensing Agency (DVLA):
    ICO opinion on the DVLA
  DATA PROTECTION ACT 1998: ICO penalty notice to Koypo Laboratories
title: Lessons from an ICO opinion on lawful bases and an ICO penalty for email marketing
suggest_when:
  - when: ico_controller
    reason: You are a controller under UK data protection law, which the ICO enforces.

facts:
  uk_data_roles:
    question: Which roles, if any, do you have under UK data protection law?
    type: choices
    options: [controller, processor, law_enforcement_controller, intelligence_controller]
    help: >-
      A controller decides why and how personal data is used, and a processor handles it for a controller. Count these
      if you are established in the UK, or offer goods or services to people there, or monitor them. The last two
      options are for competent authorities under Part 3 of the Data Protection Act 2018 and intelligence services under
      Part 4.
  lawful_bases:
    question: Which lawful bases do you rely on under the UK GDPR?
    type: choices
    options:
      - consent
      - contract
      - legal_obligation
      - vital_interests
      - public_task
      - recognised_legitimate_interest
      - legitimate_interests
  uk_email_marketing:
    question: In which ways, if any, do you market by email or text to individuals in the UK?
    type: choices
    options: [own_consents, own_customers, third_party_lists, affiliates]
    help: >-
      own_consents is to people who signed up with you. own_customers is to customers who did not opt in.
      third_party_lists is to contacts that someone else collected. affiliates is having others send your marketing to
      their own lists.
  legal_duties_identified:
    question: Wherever you rely on legal obligation, can you point to a law that leaves you no choice?
  discloses_under_statutory_power:
    question: >-
      Do you disclose personal data under a statutory power, exercised in the public interest, that leaves you a
      discretion?
  statutory_disclosures_use_public_task:
    question: Do your records and notices give public task as the basis for those disclosures?
  obtains_vehicle_keeper_data:
    question: Do you get vehicle keepers' details from the DVLA to recover parking charges?
  keeper_requests_justified:
    question: Can you show reasonable cause for each request?
  marketing_consent_obtained:
    question: >-
      Has everyone on those lists freely given specific, informed consent to your marketing, including what others send
      for you?
  soft_opt_in_conditions_met:
    question: >-
      Did you collect those customers' details yourself in a sale or negotiation, and do you market only your own
      similar products?
  marketing_opt_out_offered:
    question: Could they easily opt out when you took their details, and can they in every message?
  named_in_third_party_consents:
    question: Were you named, or closely described, when those people gave their consent to someone else?
  marketing_partners_checked:
    question: Do you check for yourself, and record, that list suppliers and affiliates hold valid and recent consent?
  marketing_contracts_cover_data:
    question: Do your contracts with them set terms for the use of personal data?
  marketing_consent_records:
    question: Can you show what each recipient agreed to, when and how?

conditions:
  ico_controller: "'controller' in uk_data_roles"
  ico_indirect_marketing: "'third_party_lists' in uk_email_marketing or 'affiliates' in uk_email_marketing"
  ico_consent_marketing: "'own_consents' in uk_email_marketing or ico_indirect_marketing"

rules:
  # The DVLA Opinion

  - id: ico-legal-obligation-needs-a-duty
    title: Rely on legal obligation only where the law imposes a duty
    cites:
      - {citation: "What is the Commissioner’s finding?", pin: "4a1cd3da8b4e67dc"}
    applies_when: ico_controller and 'legal_obligation' in lawful_bases
    applies_from: &opinion_date
      date: 2022-06-13
      inferred: >-
        It is the date of the regulator's opinion. The law behind the rule is older.
    met_when: legal_duties_identified
    severity: medium
    recommendation: >-
      Reread each law that you rely on. If it lets you refuse, even rarely, it gives a power and not a duty, and you
      need another basis.

  - id: ico-statutory-power-is-public-task
    title: Use public task for disclosures under a statutory power
    cites:
      - {citation: "What is the Commissioner’s finding?", pin: "4a1cd3da8b4e67dc"}
    applies_when: ico_controller and discloses_under_statutory_power
    applies_from: *opinion_date
    met_when: "'public_task' in lawful_bases and statutory_disclosures_use_public_task"
    severity: medium
    recommendation: >-
      Name the power and the public interest that it serves, and correct your records. The regulator treated the wrong
      label as an infringement, though a technical one.

  - id: ico-keeper-data-reasonable-cause
    title: Have reasonable cause to ask for a vehicle keeper's details
    cites:
      - {citation: "What is the background to this issue?", pin: "8853401048d17c0b"}
      - {citation: "What is the Commissioner’s finding?", pin: "4a1cd3da8b4e67dc"}
    applies_when: ico_controller and obtains_vehicle_keeper_data
    applies_from: *opinion_date
    met_when: keeper_requests_justified
    severity: medium
    recommendation: >-
      Keep the evidence of the unpaid charge with each request. The DVLA may still refuse in an exceptional case.

  # The Koypo penalty notice

  - id: ico-marketing-consent
    title: Get consent for email marketing, whoever sends it
    cites:
      - {citation: "paragraph 17", act: "DATA PROTECTION ACT 1998", pin: "ee2b07f5aed3c2ba"}
      - {citation: "paragraph 27", act: "DATA PROTECTION ACT 1998", pin: "9c725bdc301ca066"}
      - {citation: "paragraph 28", act: "DATA PROTECTION ACT 1998", pin: "e08d4d6fcf4b484d"}
      - {citation: "paragraph 44", act: "DATA PROTECTION ACT 1998", pin: "0c6c50f424b31f71"}
    applies_when: ico_consent_marketing
    applies_from: &notice_date
      date: 2020-08-04
      inferred: >-
        It is the date of the regulator's penalty notice. The law behind the rule is older.
    met_when: marketing_consent_obtained
    severity: high
    recommendation: >-
      Stop messages to anyone whose consent you cannot stand behind. Having an affiliate press send does not move the
      responsibility from you.

  - id: ico-marketing-soft-opt-in
    title: Keep within the soft opt-in for existing customers
    cites:
      - {citation: "paragraph 4", act: "DATA PROTECTION ACT 1998", pin: "8be417fb000530d4"}
      - {citation: "paragraph 8", act: "DATA PROTECTION ACT 1998", pin: "1ce693b2bbb44b88"}
    applies_when: "'own_customers' in uk_email_marketing"
    applies_from: *notice_date
    met_when: soft_opt_in_conditions_met and marketing_opt_out_offered
    severity: high
    recommendation: >-
      Put a free opt-out at checkout and in each message, and keep to products like those bought. The exception does not
      pass to anyone else with the list.

  - id: ico-marketing-indirect-consent
    title: Be identified in consent that others collect
    cites:
      - {citation: "paragraph 20", act: "DATA PROTECTION ACT 1998", pin: "2641ea040b0ee388"}
      - {citation: "paragraph 42", act: "DATA PROTECTION ACT 1998", pin: "2adbb493facde53e"}
      - {citation: "paragraph 43", act: "DATA PROTECTION ACT 1998", pin: "5c7083bfcf261e12"}
    applies_when: ico_indirect_marketing
    applies_from: *notice_date
    met_when: named_in_third_party_consents
    severity: high
    recommendation: >-
      Read the sign-up wording that each source used, and drop lists where it speaks only of partners or third parties
      in general.

  - id: ico-marketing-due-diligence
    title: Check marketing partners and bind them by contract
    cites:
      - {citation: "paragraph 42", act: "DATA PROTECTION ACT 1998", pin: "2adbb493facde53e"}
      - {citation: "paragraph 45", act: "DATA PROTECTION ACT 1998", pin: "b6344331c5f834ba"}
    applies_when: ico_indirect_marketing
    applies_from: *notice_date
    met_when: marketing_partners_checked and marketing_contracts_cover_data
    severity: high
    recommendation: >-
      Examine a partner's consents before a campaign and write down what you found. Assurances, occasional spot checks
      and contracts that were silent on data did not satisfy the regulator.

  - id: ico-marketing-consent-records
    title: Keep proof of each marketing consent
    cites:
      - {citation: "paragraph 22", act: "DATA PROTECTION ACT 1998", pin: "5ffbb7a5f3eca74c"}
      - {citation: "paragraph 46", act: "DATA PROTECTION ACT 1998", pin: "210ee4ca53d8399d"}
    applies_when: ico_consent_marketing
    applies_from: *notice_date
    met_when: marketing_consent_records
    severity: medium
    recommendation: >-
      Store the wording, time and method of each consent, and make sure that you can find it from the address alone when
      someone complains.
