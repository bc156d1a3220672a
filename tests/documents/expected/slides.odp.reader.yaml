title: One
format: odp
provisions:
- key: one
  kind: heading
  citation: One
  heading: One
  text: 'Hive policy

    Keepers must feed each colony.'
  repealed: false
  unit: One
  after_line: 0
wording_hash: 782e8479e3f0d6916a7eb19502a058b5c3c4021f7a47c387ad744d7718c0f2fb
