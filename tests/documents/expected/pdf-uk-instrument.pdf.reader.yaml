title: The Hives Regulations 2031
format: pdf
provisions:
- key: regulation-1
  kind: regulation
  citation: regulation 1
  heading: Levy
  repealed: false
  unit: regulation 1
  label: '1'
  after_line: 0
- key: regulation-1/1
  parent: regulation-1
  kind: paragraph
  citation: regulation 1(1)
  text: A keeper must pay the levy.
  repealed: false
  unit: regulation 1
  label: '1'
  after_line: 0
- key: regulation-1/2
  parent: regulation-1
  kind: paragraph
  citation: regulation 1(2)
  text: 'In this regulation—

    “levy” means £5 for each hive.'
  repealed: false
  unit: regulation 1
  label: '2'
  after_line: 0
- key: regulation-2
  kind: regulation
  citation: regulation 2
  heading: Records
  text: A keeper must keep each receipt.
  repealed: false
  unit: regulation 2
  label: '2'
  after_line: 0
language: en
wording_hash: a6cfcc22bae202b96e08bb3e7e6b6b24fa8a630f56d51467cec9bd9e150a072f
