title: Penalty notice
format: doc
provisions:
- key: penalty-notice
  kind: heading
  citation: Penalty notice
  heading: Penalty notice
  repealed: false
  unit: Penalty notice
  after_line: 0
- key: paragraph-1
  parent: penalty-notice
  kind: paragraph
  citation: paragraph 1
  text: The bees swarmed.
  repealed: false
  unit: paragraph 1
  label: '1'
  after_line: 0
- key: paragraph-2
  parent: penalty-notice
  kind: paragraph
  citation: paragraph 2
  text: The keeper must pay £5.
  repealed: false
  unit: paragraph 2
  label: '2'
  after_line: 0
wording_hash: 9df9a0f7428ebf0f32598eccb194931440e134faf0ae7821fa0f5af435e3edbb
