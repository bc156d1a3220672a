obligations:
- actor: owner
  modality: must
  action: 'fly the kite: (i) below 1 000 feet; (ii) away from cables'
  conditions:
  - Where the wind exceeds 20 knots
  quote: 'fly the kite:'
  provision: article-2/1/a
  citation: Article 2(1)(a)
  actor_terms:
  - owner
  actor_is_inferred: false
- actor: owner
  modality: must
  action: land it before dusk
  conditions:
  - Where the wind exceeds 20 knots
  quote: land it before dusk.
  provision: article-2/1/b
  citation: Article 2(1)(b)
  actor_terms:
  - owner
  actor_is_inferred: false
- actor: owner
  modality: must
  action: report a lost kite to the authority within 72 hours
  exceptions:
  - unless it is found sooner
  deadline: within 72 hours
  quote: An owner shall report a lost kite to the authority within 72 hours, unless it is found sooner.
  provision: article-2/2
  citation: Article 2(2)
  actor_terms:
  - owner
  actor_is_inferred: false
- actor: owner
  modality: must not
  action: use a fabric that is not listed in Annex I
  quote: Owners shall not use a fabric that is not listed in Annex I.
  provision: article-2/3
  citation: Article 2(3)
  actor_terms:
  - owner
  actor_is_inferred: false
- actor: authority
  modality: may
  action: waive paragraph 1 in accordance with Article 4(2) of Directive 2029/5/EU
  quote: The authority may waive paragraph 1 in accordance with Article 4(2) of Directive 2029/5/EU.
  provision: article-2/3
  citation: Article 2(3)
  actor_terms:
  - authority
  actor_is_inferred: false
definitions:
- term: kite
  citation: Article 1(1)
  text: ‘kite’ means a tethered craft that is held up by the wind
  provision: article-1/1
- term: owner
  citation: Article 1(2)
  text: ‘owner’ means a person who keeps a kite.
  provision: article-1/2
references:
- provision: article-2/3
  citation: Article 2(3)
  text: Annex I
  target_citation: Annex I
  target: annex-I
- provision: article-2/3
  citation: Article 2(3)
  text: paragraph 1
  target_citation: Article 2(1)
  target: article-2/1
- provision: article-2/3
  citation: Article 2(3)
  text: Article 4(2) of Directive 2029/5/EU
  target_citation: Article 4(2)
  act: Directive 2029/5/EU
  act_identifier: 32029L0005
- provision: article-3
  citation: Article 3
  text: Article 7 of Directive 2029/5/EU
  target_citation: Article 7
  act: Directive 2029/5/EU
  act_identifier: 32029L0005
- provision: article-4
  citation: Article 4
  text: Articles 1 to 3
  target_citation: Article 1
  target: article-1
- provision: article-4
  citation: Article 4
  text: Articles 1 to 3
  target_citation: Article 1(1)
  target: article-1/1
- provision: article-4
  citation: Article 4
  text: Articles 1 to 3
  target_citation: Article 2
  target: article-2
- provision: article-4
  citation: Article 4
  text: Articles 1 to 3
  target_citation: Article 2(2)
  target: article-2/2
- provision: article-4
  citation: Article 4
  text: Articles 1 to 3
  target_citation: Article 3
  target: article-3
