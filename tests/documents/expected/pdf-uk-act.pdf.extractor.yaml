obligations:
- actor: keeper
  modality: must
  action: feed each colony
  conditions:
  - whenever there is too little forage within reach of the hive
  quote: feed each colony whenever there is too little forage within reach of the hive, and
  provision: section-1/1/a
  citation: section 1(1)(a)
  actor_terms:
  - keeper
  actor_is_inferred: false
- actor: keeper
  modality: must
  action: 'count: (i) the queens, and (ii) the drones'
  quote: count—
  provision: section-1/1/b
  citation: section 1(1)(b)
  actor_terms:
  - keeper
  actor_is_inferred: false
references:
- provision: section-1/2
  citation: section 1(2)
  text: Schedule 1
  target_citation: Schedule 1
  target: schedule-1
- provision: section-1A
  citation: section 1A
  text: section 8 of the Hives Act 2020
  target_citation: section 8
  act: Hives Act 2020
