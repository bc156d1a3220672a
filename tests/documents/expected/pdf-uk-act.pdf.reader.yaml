title: Bees Act 2030
format: pdf
provisions:
- key: part-1
  kind: part
  citation: Part 1
  heading: Keeping
  repealed: false
  label: '1'
  after_line: 0
- key: section-1
  parent: part-1
  kind: section
  citation: section 1
  heading: Duties
  repealed: false
  unit: section 1
  label: '1'
  after_line: 0
- key: section-1/1
  parent: section-1
  kind: paragraph
  citation: section 1(1)
  text: A keeper must—
  repealed: false
  unit: section 1
  label: '1'
  after_line: 0
- key: section-1/1/a
  parent: section-1/1
  kind: point
  citation: section 1(1)(a)
  text: feed each colony whenever there is too little forage within reach of the hive, and
  repealed: false
  unit: section 1
  label: a
  after_line: 1
- key: section-1/1/b
  parent: section-1/1
  kind: point
  citation: section 1(1)(b)
  text: count—
  repealed: false
  unit: section 1
  label: b
  after_line: 1
- key: section-1/1/b/i
  parent: section-1/1/b
  kind: point
  citation: section 1(1)(b)(i)
  text: the queens, and
  repealed: false
  unit: section 1
  label: i
  after_line: 1
- key: section-1/1/b/ii
  parent: section-1/1/b
  kind: point
  citation: section 1(1)(b)(ii)
  text: the drones.
  repealed: false
  unit: section 1
  label: ii
  after_line: 1
- key: section-1/2
  parent: section-1
  kind: paragraph
  citation: section 1(2)
  text: Schedule 1 sets the fees.
  repealed: false
  unit: section 1
  label: '2'
  after_line: 0
- key: section-1A
  parent: part-1
  kind: section
  citation: section 1A
  heading: Amendment
  text: 'After section 8 of the Hives Act 2020 insert—

    “9 Roofs

    (1) A roof must be painted.”'
  repealed: false
  unit: section 1A
  label: 1A
  after_line: 0
- key: section-2
  parent: part-1
  kind: section
  citation: section 2
  heading: Extent
  text: This Act extends to England and Wales.
  repealed: false
  unit: section 2
  label: '2'
  after_line: 0
- key: schedule-1
  kind: schedule
  citation: Schedule 1
  heading: Fees
  repealed: false
  unit: Schedule 1
  label: '1'
  after_line: 0
- key: schedule-1/1
  parent: schedule-1
  kind: paragraph
  citation: Schedule 1 paragraph 1
  repealed: false
  unit: Schedule 1 paragraph 1
  label: '1'
  after_line: 0
- key: schedule-1/1/1
  parent: schedule-1/1
  kind: paragraph
  citation: Schedule 1 paragraph 1(1)
  text: The fee for a hive is £5.
  repealed: false
  unit: Schedule 1 paragraph 1
  label: '1'
  after_line: 0
- key: schedule-1/1/2
  parent: schedule-1/1
  kind: paragraph
  citation: Schedule 1 paragraph 1(2)
  text: No fee is due for a swarm.
  repealed: false
  unit: Schedule 1 paragraph 1
  label: '2'
  after_line: 0
language: en
wording_hash: 95834882adb842cfc4099137227bf0eecdb1ab35490c64536c3a7f978ddcdde0
