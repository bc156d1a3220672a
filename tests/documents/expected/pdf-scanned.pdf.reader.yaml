title: 1. Keepers must feed their bees.
format: pdf-scanned
provisions:
- key: paragraph-1
  kind: paragraph
  citation: paragraph 1
  text: Keepers must feed their bees.
  repealed: false
  unit: paragraph 1
  label: '1'
  after_line: 0
- key: paragraph-2
  kind: paragraph
  citation: paragraph 2
  text: The Inspector may visit any hive.
  repealed: false
  unit: paragraph 2
  label: '2'
  after_line: 0
warnings:
- 'It was read by OCR, which can misread words and numbers: check any change against the page.'
wording_hash: eb87b1924580761725143f43dd437e551bf6186fa0cb0443ef3883252b36eeb1
