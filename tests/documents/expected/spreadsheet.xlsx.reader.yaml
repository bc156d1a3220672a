title: Fees
format: xlsx
provisions:
- key: fees
  kind: heading
  citation: Fees
  heading: Fees
  text: 'Hives | Fee

    Up to 5 | £5'
  repealed: false
  unit: Fees
  after_line: 0
wording_hash: 1a75eecf3f462cf3d3cf5ceb3e2f63d8b1be3986c4e585dd50afec51c15cb06d
