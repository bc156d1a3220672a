obligations:
- actor: keeper
  modality: must
  action: pay each year the levy under the Bees Act 2030, which is
  quote: A keeper shall pay each year the levy under the Bees Act 2030, which is—
  provision: regulation-1
  citation: regulation 1
  actor_terms:
  - keeper
  actor_is_inferred: false
references:
- provision: schedule-1
  citation: Schedule 1
  text: Regulation 1
  target_citation: regulation 1
  target: regulation-1
