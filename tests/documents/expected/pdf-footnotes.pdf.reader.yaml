title: 1. Keepers must feed their bees. A hive holds 10^4 of them.
format: pdf
provisions:
- key: paragraph-1
  kind: paragraph
  citation: paragraph 1
  text: Keepers must feed their bees. A hive holds 10^4 of them.
  repealed: false
  unit: paragraph 1
  label: '1'
  after_line: 0
- key: paragraph-2
  kind: paragraph
  citation: paragraph 2
  text: The Inspector may visit any hive at a reasonable hour.
  repealed: false
  unit: paragraph 2
  label: '2'
  after_line: 0
wording_hash: 706be6ad8834dae784d3317e78cceac5b0e80680045cb92ee33fea36d4a6bda0
