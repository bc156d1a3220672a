title: Article 1
format: docx
provisions:
- key: article-1
  kind: article
  citation: Article 1
  repealed: false
  unit: Article 1
  label: '1'
  after_line: 0
- key: article-1/1
  parent: article-1
  kind: paragraph
  citation: Article 1(1)
  text: 'A keeper shall count:'
  repealed: false
  unit: Article 1
  label: '1'
  after_line: 0
- key: article-1/1/a
  parent: article-1/1
  kind: point
  citation: Article 1(1)(a)
  text: 'the bees, namely:'
  repealed: false
  unit: Article 1
  label: a
  after_line: 1
- key: article-1/1/a/i
  parent: article-1/1/a
  kind: point
  citation: Article 1(1)(a)(i)
  text: queens;
  repealed: false
  unit: Article 1
  label: i
  after_line: 1
- key: article-1/1/a/ii
  parent: article-1/1/a
  kind: point
  citation: Article 1(1)(a)(ii)
  text: drones;
  repealed: false
  unit: Article 1
  label: ii
  after_line: 1
- key: article-1/1/b
  parent: article-1/1
  kind: point
  citation: Article 1(1)(b)
  text: the hives.
  repealed: false
  unit: Article 1
  label: b
  after_line: 1
- key: article-2
  kind: article
  citation: Article 2
  repealed: false
  unit: Article 2
  label: '2'
  after_line: 0
- key: article-2/1
  parent: article-2
  kind: paragraph
  citation: Article 2(1)
  text: 'A keeper shall feed:'
  repealed: false
  unit: Article 2
  label: '1'
  after_line: 0
- key: article-2/1/a
  parent: article-2/1
  kind: point
  citation: Article 2(1)(a)
  text: each colony.
  repealed: false
  unit: Article 2
  label: a
  after_line: 1
- key: article-2/2
  parent: article-2
  kind: paragraph
  citation: Article 2(2)
  text: 'The fees are these.

    Hives | Fee

    Up to 5 | £5'
  repealed: false
  unit: Article 2
  label: '2'
  after_line: 0
wording_hash: 678cd543fa733d4479fbb23a86433f447d89c028210b7f60ffb060a33f08a275
