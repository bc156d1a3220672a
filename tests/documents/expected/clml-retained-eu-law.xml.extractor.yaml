obligations:
- actor: Owners
  modality: must
  action: fly kites below 60 metres
  quote: Owners shall fly kites below 60 metres.
  provision: article-1/1
  citation: Article 1(1)
  actor_terms:
  - owner
  actor_is_inferred: false
