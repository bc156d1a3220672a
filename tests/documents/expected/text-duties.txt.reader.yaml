title: REGULATION (EU) 2032/9 on the sale of honey
format: text
provisions:
- key: recital-1
  kind: recital
  citation: Recital 1
  text: Dealers should be able to trace each jar, without prejudice to Regulation (EU) 2030/1 (the ‘Bees Regulation’).
  repealed: false
  unit: Recital 1
  label: '1'
  after_line: 0
- key: article-1
  kind: article
  citation: Article 1
  heading: Definitions
  text: 'For the purposes of this Regulation:'
  repealed: false
  unit: Article 1
  label: '1'
  after_line: 0
- key: article-1/a
  parent: article-1
  kind: point
  citation: Article 1(a)
  text: ‘dealer’ means any natural or legal person who sells honey, other than a keeper;
  repealed: false
  unit: Article 1
  label: a
  after_line: 1
- key: article-1/b
  parent: article-1
  kind: point
  citation: Article 1(b)
  text: ‘keeper’ means a keeper as defined in Article 2, point (1), of Regulation (EU) 2030/1;
  repealed: false
  unit: Article 1
  label: b
  after_line: 1
- key: article-1/c
  parent: article-1
  kind: point
  citation: Article 1(c)
  text: ‘competent authority’ or ‘authority’ means the body that is designated under Article 4(1);
  repealed: false
  unit: Article 1
  label: c
  after_line: 1
- key: article-1/d
  parent: article-1
  kind: point
  citation: Article 1(d)
  text: ‘honey’ includes honeycomb.
  repealed: false
  unit: Article 1
  label: d
  after_line: 1
- key: article-2
  kind: article
  citation: Article 2
  heading: Duties of dealers
  repealed: false
  unit: Article 2
  label: '2'
  after_line: 0
- key: article-2/1
  parent: article-2
  kind: paragraph
  citation: Article 2(1)
  text: 'Before placing honey on the market, dealers and keepers shall ensure that:'
  repealed: false
  unit: Article 2
  label: '1'
  after_line: 0
- key: article-2/1/a
  parent: article-2/1
  kind: point
  citation: Article 2(1)(a)
  text: each jar bears a label; and
  repealed: false
  unit: Article 2
  label: a
  after_line: 1
- key: article-2/1/b
  parent: article-2/1
  kind: point
  citation: Article 2(1)(b)
  text: where the honey is blended, the label names each country of origin.
  repealed: false
  unit: Article 2
  label: b
  after_line: 1
- key: article-2/2
  parent: article-2
  kind: paragraph
  citation: Article 2(2)
  text: A dealer who has reason to believe that honey is adulterated shall withdraw it without undue delay and shall inform the authority within 15 days. It shall keep a record for at least five years.
  repealed: false
  unit: Article 2
  label: '2'
  after_line: 0
- key: article-2/3
  parent: article-2
  kind: paragraph
  citation: Article 2(3)
  text: Records shall be kept up to date by the dealer, and shall be made available to the authority upon request.
  repealed: false
  unit: Article 2
  label: '3'
  after_line: 0
- key: article-2/4
  parent: article-2
  kind: paragraph
  citation: Article 2(4)
  text: The sale by a dealer of unlabelled honey shall be prohibited.
  repealed: false
  unit: Article 2
  label: '4'
  after_line: 0
- key: article-2/5
  parent: article-2
  kind: paragraph
  citation: Article 2(5)
  text: No keeper shall heat honey above 40 degrees, except where it has set.
  repealed: false
  unit: Article 2
  label: '5'
  after_line: 0
- key: article-2/6
  parent: article-2
  kind: paragraph
  citation: Article 2(6)
  text: Paragraphs 1 and 2 shall not apply to a keeper who sells fewer than 100 jars a year.
  repealed: false
  unit: Article 2
  label: '6'
  after_line: 0
- key: article-2/7
  parent: article-2
  kind: paragraph
  citation: Article 2(7)
  text: A dealer is not required to label a sample, provided that it is free of charge.
  repealed: false
  unit: Article 2
  label: '7'
  after_line: 0
- key: article-3
  kind: article
  citation: Article 3
  heading: Rights of buyers
  repealed: false
  unit: Article 3
  label: '3'
  after_line: 0
- key: article-3/1
  parent: article-3
  kind: paragraph
  citation: Article 3(1)
  text: The buyer shall have the right to obtain from the dealer a copy of the record referred to in Article 2(2).
  repealed: false
  unit: Article 3
  label: '1'
  after_line: 0
- key: article-3/2
  parent: article-3
  kind: paragraph
  citation: Article 3(2)
  text: Subject to point (b) of Article 2(1), a dealer may, if the buyer agrees, give the copy by electronic means.
  repealed: false
  unit: Article 3
  label: '2'
  after_line: 0
- key: article-3/3
  parent: article-3
  kind: paragraph
  citation: Article 3(3)
  text: It shall be the duty of the dealer to answer each complaint.
  repealed: false
  unit: Article 3
  label: '3'
  after_line: 0
- key: article-3/4
  parent: article-3
  kind: paragraph
  citation: Article 3(4)
  text: Honey that has set shall be deemed to be unheated.
  repealed: false
  unit: Article 3
  label: '4'
  after_line: 0
- key: article-4
  kind: article
  citation: Article 4
  heading: Supervision
  repealed: false
  unit: Article 4
  label: '4'
  after_line: 0
- key: article-4/1
  parent: article-4
  kind: paragraph
  citation: Article 4(1)
  text: By 1 May 2033, each Member State shall designate an authority and notify the Commission thereof.
  repealed: false
  unit: Article 4
  label: '1'
  after_line: 0
- key: article-4/2
  parent: article-4
  kind: paragraph
  citation: Article 4(2)
  text: Member States shall require dealers to register with the authority.
  repealed: false
  unit: Article 4
  label: '2'
  after_line: 0
- key: article-4/3
  parent: article-4
  kind: paragraph
  citation: Article 4(3)
  text: The Commission is empowered to adopt delegated acts in accordance with Articles 10 to 12 of the Bees Regulation to amend Article 2(1), (3) and (5).
  repealed: false
  unit: Article 4
  label: '3'
  after_line: 0
- key: article-4/4
  parent: article-4
  kind: paragraph
  citation: Article 4(4)
  text: Article 7 of Directive 2029/5/EU and Annex II thereto shall apply. Article 8 of that Directive shall not.
  repealed: false
  unit: Article 4
  label: '4'
  after_line: 0
- key: article-5
  kind: article
  citation: Article 5
  heading: Amendment
  text: 'In Article 2 of Regulation (EU) 2030/1, paragraph 2 is replaced by the following:

    ‘2. A keeper shall pay the fee in Article 9.’'
  repealed: false
  unit: Article 5
  label: '5'
  after_line: 0
wording_hash: 18727a9a38105409407a1bc783d5cd1011a7ed610e685bd5daf98906551186d9
