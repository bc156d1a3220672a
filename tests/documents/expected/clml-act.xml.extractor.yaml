obligations:
- actor: keeper
  modality: must
  action: feed each colony
  conditions:
  - if forage is short
  quote: feed each colony if forage is short, and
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
- actor: keeper
  modality: must not
  action: move a hive without notice under section 2(1)
  exceptions:
  - except in a flood
  quote: A keeper must not move a hive without notice under section 2(1), except in a flood.
  provision: section-1/1A
  citation: section 1(1A)
  actor_terms:
  - keeper
  actor_is_inferred: false
- actor: Inspector
  modality: may
  action: require a keeper to give notice before the end of the period of 28 days beginning with the move
  deadline: before the end of the period of 28 days beginning with the move
  quote: The Inspector may require a keeper to give notice before the end of the period of 28 days beginning with the move.
  provision: section-2/1
  citation: section 2(1)
  actor_terms:
  - inspector
  actor_is_inferred: false
definitions:
- term: keeper
  citation: section 2(2)
  text: “keeper” means a person who— (a) owns a hive, or (b) tends one
  provision: section-2/2
- term: the 2020 Act
  citation: section 2(2)
  text: “the 2020 Act” means the Hives Act 2020.
  provision: section-2/2
references:
- provision: section-1/1A
  citation: section 1(1A)
  text: section 2(1)
  target_citation: section 2(1)
  target: section-2/1
- provision: section-3
  citation: section 3
  text: section 8 of the Hives Act 2020
  target_citation: section 8
  act: Hives Act 2020
- provision: schedule-1/1/2
  citation: Schedule 1 paragraph 1(2)
  text: section 4 of the 2020 Act
  target_citation: section 4
  act: Hives Act 2020
