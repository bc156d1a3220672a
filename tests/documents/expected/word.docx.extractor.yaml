obligations:
- actor: keeper
  modality: must
  action: 'count: (a) the bees, namely: (i) queens; (ii) drones; (b) the hives'
  quote: 'A keeper shall count:'
  provision: article-1/1
  citation: Article 1(1)
  actor_terms:
  - keeper
  actor_is_inferred: false
- actor: keeper
  modality: must
  action: 'feed: (a) each colony'
  quote: 'A keeper shall feed:'
  provision: article-2/1
  citation: Article 2(1)
  actor_terms:
  - keeper
  actor_is_inferred: false
