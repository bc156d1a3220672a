title: Bee v Wasp
format: akn-judgment
provisions:
- key: (intro)
  kind: heading
  citation: (intro)
  text: Before Lady Drone
  repealed: false
  unit: (intro)
  after_line: 0
- key: the-facts
  kind: heading
  citation: The facts
  heading: The facts
  repealed: false
  unit: The facts
  after_line: 0
- key: paragraph-1
  parent: the-facts
  kind: paragraph
  citation: paragraph 1
  text: 'The hive fell on the neighbour’s shed.

    It was a windy day.'
  repealed: false
  unit: paragraph 1
  label: '1'
  after_line: 0
- key: paragraph-2
  parent: the-facts
  kind: paragraph
  citation: paragraph 2
  text: 'Section 1 of the Bees Act 2030 raises two questions:

    40. “A keeper answers for the swarm.”'
  repealed: false
  unit: paragraph 2
  label: '2'
  after_line: 0
- key: paragraph-2/a
  parent: paragraph-2
  kind: point
  citation: paragraph 2(a)
  text: who kept the hive; and
  repealed: false
  unit: paragraph 2
  label: a
  after_line: 1
- key: paragraph-2/b
  parent: paragraph-2
  kind: point
  citation: paragraph 2(b)
  text: whether it was fed.
  repealed: false
  unit: paragraph 2
  label: b
  after_line: 1
- key: result
  kind: heading
  citation: Result
  heading: Result
  repealed: false
  unit: Result
  label: B
  after_line: 0
- key: paragraph-3
  parent: result
  kind: paragraph
  citation: paragraph 3
  text: The appeal is dismissed. The keeper must pay the costs.
  repealed: false
  unit: paragraph 3
  label: '3'
  after_line: 0
- key: annex-A
  kind: annex
  citation: Annex A
  text: 'Annex A

    A list of the hives.'
  repealed: false
  unit: Annex A
  label: A
  after_line: 0
links:
- https://example.org/bees
identifier: '[2030] UKSC 1'
effective_on: '2030-02-01'
wording_hash: 430f87b4b722a9dc83d7b37c2cc77115ded518c557dcd2ffb8053afb60425584
