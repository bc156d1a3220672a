title: Regulation (EU) 2031/42 on kites
format: clml
provisions:
- key: recital-1
  kind: recital
  citation: Recital 1
  text: Kites are flown widely.
  repealed: false
  unit: Recital 1
  label: '1'
  after_line: 0
- key: chapter-I
  kind: chapter
  citation: Chapter I
  heading: Flying
  repealed: false
  label: I
  after_line: 0
- key: article-1
  parent: chapter-I
  kind: article
  citation: Article 1
  heading: Height
  repealed: false
  unit: Article 1
  label: '1'
  after_line: 0
- key: article-1/1
  parent: article-1
  kind: paragraph
  citation: Article 1(1)
  text: Owners shall fly kites below 60 metres.
  repealed: false
  unit: Article 1
  label: '1'
  after_line: 0
- key: annex-I
  kind: annex
  citation: Annex I
  repealed: false
  unit: Annex I
  label: I
  after_line: 0
- key: annex-I/1
  parent: annex-I
  kind: paragraph
  citation: Annex I point 1
  text: Silk.
  repealed: false
  unit: Annex I
  label: '1'
  after_line: 0
- key: annex-I/1/1.1
  parent: annex-I/1
  kind: point
  citation: Annex I point 1.1
  text: Raw silk.
  repealed: false
  unit: Annex I
  label: '1.1'
  after_line: 1
identifier: eur/2031/42
wording_hash: 780ee406f7c6d9d1132c4fa3475734ec6b7db2f8a15f99040cd4ea16d8338f19
