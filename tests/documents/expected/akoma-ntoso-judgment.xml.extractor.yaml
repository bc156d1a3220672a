obligations:
- actor: keeper
  modality: must
  action: pay the costs
  quote: The keeper must pay the costs.
  provision: paragraph-3
  citation: paragraph 3
  actor_terms:
  - keeper
  actor_is_inferred: false
references:
- provision: paragraph-2
  citation: paragraph 2
  text: Section 1 of the Bees Act 2030
  target_citation: section 1
  act: Bees Act 2030
- provision: annex-A
  citation: Annex A
  text: Annex A
  target_citation: Annex A
  target: annex-A
