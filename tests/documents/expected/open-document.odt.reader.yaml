title: Hive policy
format: odt
provisions:
- key: hive-policy
  kind: heading
  citation: Hive policy
  heading: Hive policy
  text: Keepers must do these things.
  repealed: false
  unit: Hive policy
  after_line: 0
- key: paragraph-1
  parent: hive-policy
  kind: paragraph
  citation: paragraph 1
  text: Feed each colony.
  repealed: false
  unit: paragraph 1
  label: '1'
  after_line: 1
- key: paragraph-2
  parent: hive-policy
  kind: paragraph
  citation: paragraph 2
  text: Mark the queen.
  repealed: false
  unit: paragraph 2
  label: '2'
  after_line: 1
warnings:
- 'Its automatic lists were counted from 1, so citations may differ from the numbers shown: save it as .docx.'
wording_hash: d94079c6e9fe57c847b573e428dd1ce4a104e13ae270d8ac8a38ad5a341060d4
