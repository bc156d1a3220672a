obligations:
- actor: dealer and keeper
  modality: must
  action: 'ensure that: (a) each jar bears a label; and (b) where the honey is blended, the label names each country of origin'
  conditions:
  - Before placing honey on the market
  exceptions:
  - Paragraphs 1 and 2 shall not apply to a keeper who sells fewer than 100 jars a year
  quote: 'Before placing honey on the market, dealers and keepers shall ensure that:'
  provision: article-2/1
  citation: Article 2(1)
  actor_terms:
  - dealer
  - keeper
  actor_is_inferred: false
- actor: dealer
  modality: must
  action: withdraw it without undue delay
  conditions:
  - who has reason to believe that honey is adulterated
  exceptions:
  - Paragraphs 1 and 2 shall not apply to a keeper who sells fewer than 100 jars a year
  deadline: without undue delay
  quote: A dealer who has reason to believe that honey is adulterated shall withdraw it without undue delay
  provision: article-2/2
  citation: Article 2(2)
  actor_terms:
  - dealer
  actor_is_inferred: false
- actor: dealer
  modality: must
  action: inform the authority within 15 days
  conditions:
  - who has reason to believe that honey is adulterated
  exceptions:
  - Paragraphs 1 and 2 shall not apply to a keeper who sells fewer than 100 jars a year
  deadline: within 15 days
  quote: A dealer who has reason to believe that honey is adulterated shall withdraw it without undue delay and shall inform the authority within 15 days.
  provision: article-2/2
  citation: Article 2(2)
  actor_terms:
  - dealer
  actor_is_inferred: false
- actor: dealer
  modality: must
  action: keep a record for at least five years
  exceptions:
  - Paragraphs 1 and 2 shall not apply to a keeper who sells fewer than 100 jars a year
  quote: It shall keep a record for at least five years.
  provision: article-2/2
  citation: Article 2(2)
  actor_terms:
  - dealer
  actor_is_inferred: false
- actor: dealer
  modality: must
  action: Records shall be kept up to date by the dealer
  quote: Records shall be kept up to date by the dealer
  provision: article-2/3
  citation: Article 2(3)
  actor_terms:
  - dealer
  actor_is_inferred: false
- actor: dealer
  modality: must
  action: Records shall be made available to the authority
  conditions:
  - upon request
  quote: Records shall be kept up to date by the dealer, and shall be made available to the authority upon request.
  provision: article-2/3
  citation: Article 2(3)
  actor_terms:
  - dealer
  actor_is_inferred: true
  actor_basis: context
  actor_source: Article 2(2)
- actor: dealer
  modality: must not
  action: The sale by a dealer of unlabelled honey shall be prohibited
  quote: The sale by a dealer of unlabelled honey shall be prohibited.
  provision: article-2/4
  citation: Article 2(4)
  actor_terms:
  - dealer
  actor_is_inferred: true
  actor_basis: wording
- actor: keeper
  modality: must not
  action: heat honey above 40 degrees
  exceptions:
  - except where it has set
  quote: No keeper shall heat honey above 40 degrees, except where it has set.
  provision: article-2/5
  citation: Article 2(5)
  actor_terms:
  - keeper
  actor_is_inferred: false
- actor: dealer
  modality: may
  action: choose not to label a sample
  conditions:
  - provided that it is free of charge
  quote: A dealer is not required to label a sample, provided that it is free of charge.
  provision: article-2/7
  citation: Article 2(7)
  actor_terms:
  - dealer
  actor_is_inferred: false
- actor: buyer
  modality: may
  action: obtain from the dealer a copy of the record referred to in Article 2(2)
  quote: The buyer shall have the right to obtain from the dealer a copy of the record referred to in Article 2(2).
  provision: article-3/1
  citation: Article 3(1)
  actor_terms:
  - buyer
  actor_is_inferred: false
- actor: dealer
  modality: must
  action: honour the right of the buyer to obtain from the dealer a copy of the record referred to in Article 2(2)
  quote: The buyer shall have the right to obtain from the dealer a copy of the record referred to in Article 2(2).
  provision: article-3/1
  citation: Article 3(1)
  actor_terms:
  - dealer
  actor_is_inferred: true
  actor_basis: right
  actor_source: Article 3(1)
- actor: dealer
  modality: may
  action: give the copy by electronic means
  conditions:
  - Subject to point (b) of Article 2(1)
  - if the buyer agrees
  quote: Subject to point (b) of Article 2(1), a dealer may, if the buyer agrees, give the copy by electronic means.
  provision: article-3/2
  citation: Article 3(2)
  actor_terms:
  - dealer
  actor_is_inferred: false
- actor: dealer
  modality: must
  action: It shall be the duty of the dealer to answer each complaint
  quote: It shall be the duty of the dealer to answer each complaint.
  provision: article-3/3
  citation: Article 3(3)
  actor_terms:
  - dealer
  actor_is_inferred: false
- actor: Member State
  modality: must
  action: designate an authority and notify the Commission thereof
  deadline: By 1 May 2033
  quote: By 1 May 2033, each Member State shall designate an authority and notify the Commission thereof.
  provision: article-4/1
  citation: Article 4(1)
  actor_terms:
  - member state
  actor_is_inferred: false
- actor: Member States
  modality: must
  action: require dealers to register with the authority
  quote: Member States shall require dealers to register with the authority.
  provision: article-4/2
  citation: Article 4(2)
  actor_terms:
  - member state
  actor_is_inferred: false
- actor: Commission
  modality: may
  action: adopt delegated acts in accordance with Articles 10 to 12 of the Bees Regulation to amend Article 2(1), (3) and (5)
  quote: The Commission is empowered to adopt delegated acts in accordance with Articles 10 to 12 of the Bees Regulation to amend Article 2(1), (3) and (5).
  provision: article-4/3
  citation: Article 4(3)
  actor_terms:
  - commission
  actor_is_inferred: false
definitions:
- term: dealer
  citation: Article 1(a)
  text: ‘dealer’ means any natural or legal person who sells honey, other than a keeper
  provision: article-1/a
- term: keeper
  citation: Article 1(b)
  text: ‘keeper’ means a keeper as defined in Article 2, point (1), of Regulation (EU) 2030/1
  provision: article-1/b
- term: competent authority
  citation: Article 1(c)
  text: ‘competent authority’ or ‘authority’ means the body that is designated under Article 4(1)
  provision: article-1/c
- term: authority
  citation: Article 1(c)
  text: ‘competent authority’ or ‘authority’ means the body that is designated under Article 4(1)
  provision: article-1/c
- term: honey
  citation: Article 1(d)
  text: ‘honey’ includes honeycomb.
  provision: article-1/d
references:
- provision: article-1/b
  citation: Article 1(b)
  text: Article 2, point (1), of Regulation (EU) 2030/1
  target_citation: Article 2(1)
  act: Regulation (EU) 2030/1
  act_identifier: 32030R0001
- provision: article-1/c
  citation: Article 1(c)
  text: Article 4(1)
  target_citation: Article 4(1)
  target: article-4/1
- provision: article-2/6
  citation: Article 2(6)
  text: Paragraphs 1 and 2
  target_citation: Article 2(1)
  target: article-2/1
- provision: article-2/6
  citation: Article 2(6)
  text: Paragraphs 1 and 2
  target_citation: Article 2(2)
  target: article-2/2
- provision: article-3/1
  citation: Article 3(1)
  text: Article 2(2)
  target_citation: Article 2(2)
  target: article-2/2
- provision: article-3/2
  citation: Article 3(2)
  text: point (b) of Article 2(1)
  target_citation: Article 2(1)(b)
  target: article-2/1/b
- provision: article-4/3
  citation: Article 4(3)
  text: Articles 10 to 12 of the Bees Regulation
  target_citation: Article 10
  act: Bees Regulation
- provision: article-4/3
  citation: Article 4(3)
  text: Articles 10 to 12 of the Bees Regulation
  target_citation: Article 11
  act: Bees Regulation
- provision: article-4/3
  citation: Article 4(3)
  text: Articles 10 to 12 of the Bees Regulation
  target_citation: Article 12
  act: Bees Regulation
  range_from: Article 10
- provision: article-4/3
  citation: Article 4(3)
  text: Article 2(1), (3) and (5)
  target_citation: Article 2(1)
  target: article-2/1
- provision: article-4/3
  citation: Article 4(3)
  text: Article 2(1), (3) and (5)
  target_citation: Article 2(3)
  target: article-2/3
- provision: article-4/3
  citation: Article 4(3)
  text: Article 2(1), (3) and (5)
  target_citation: Article 2(5)
  target: article-2/5
- provision: article-4/4
  citation: Article 4(4)
  text: Article 7 of Directive 2029/5/EU
  target_citation: Article 7
  act: Directive 2029/5/EU
  act_identifier: 32029L0005
- provision: article-4/4
  citation: Article 4(4)
  text: Annex II thereto
  target_citation: Annex II
  act: Directive 2029/5/EU
  act_identifier: 32029L0005
- provision: article-4/4
  citation: Article 4(4)
  text: Article 8 of that Directive
  target_citation: Article 8
  act: Directive 2029/5/EU
  act_identifier: 32029L0005
- provision: article-5
  citation: Article 5
  text: Article 2 of Regulation (EU) 2030/1
  target_citation: Article 2
  act: Regulation (EU) 2030/1
  act_identifier: 32030R0001
- provision: article-5
  citation: Article 5
  text: paragraph 2
  target_citation: Article 2(2)
  act: Regulation (EU) 2030/1
  act_identifier: 32030R0001
