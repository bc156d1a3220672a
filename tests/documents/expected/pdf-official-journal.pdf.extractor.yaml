obligations:
- actor: keeper
  modality: must
  action: 'apply for the registration of each hive with the competent authority: (a) feed the colony whenever the competent authority finds that there is too little forage; (b) keep a record of: (i) each queen; (ii) each swarm'
  quote: 'The keeper shall apply for the registration of each hive with the competent authority, and:'
  provision: article-2/1
  citation: Article 2(1)
  actor_terms:
  - keeper
  actor_is_inferred: false
- actor: keeper
  modality: must
  action: renew the registration in paragraph 1
  conditions:
  - who moves a hive
  quote: A keeper who moves a hive shall renew the registration in paragraph 1.
  provision: article-2/2
  citation: Article 2(2)
  actor_terms:
  - keeper
  actor_is_inferred: false
references:
- provision: article-2/2
  citation: Article 2(2)
  text: paragraph 1
  target_citation: Article 2(1)
  target: article-2/1
