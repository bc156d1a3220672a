title: Penalty notice
format: rtf
provisions:
- key: penalty-notice
  kind: heading
  citation: Penalty notice
  heading: Penalty notice
  repealed: false
  unit: Penalty notice
  after_line: 0
- key: paragraph-7
  parent: penalty-notice
  kind: paragraph
  citation: paragraph 7
  text: The bees swarmed.
  repealed: false
  unit: paragraph 7
  label: '7'
  after_line: 0
- key: paragraph-8
  parent: penalty-notice
  kind: paragraph
  citation: paragraph 8
  text: The keeper must pay £5.
  repealed: false
  unit: paragraph 8
  label: '8'
  after_line: 0
wording_hash: 07fc1dfd962af1a21b4ea34bf3ef857528efe06d91ac50282d5bc084487a6bae
