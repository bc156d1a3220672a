format: fields
reading:
  schema:
    fields:
      keeper:
        probe:
          select: td:nth-child(1)
          type: text
        rule: any
      penalty:
        probe:
          select: td:nth-child(2)
          type: number
          pattern: £[^^]+
        rule: any
      date:
        probe:
          select: td:nth-child(3)
          type: date
        rule: any
      paid:
        probe:
          select: td:nth-child(4)
          type: boolean
        rule: any
      notice:
        probe:
          select: a
          type: text
          attribute: href
        rule: any
      number:
        probe:
          select: a
          type: number
          pattern: Notice (\d+)
        rule: any
      notable_signals:
        probe:
          type: list
        rule: any
    rows: tr
    identity:
    - keeper
  schema_version: 1
  records:
    Example Honey Ltd:
      keeper: Example Honey Ltd
      penalty: 5000
      date: '2031-03-03'
      paid: true
      notice: /1.pdf
      number: 17
    Wax & Co:
      keeper: Wax & Co
      penalty: 1200000
      date: '2031-04-01'
      paid: false
      notice: /2.pdf
      number: 18
    notable_signals:
      notable_signals:
      - Appeals are heard in May.
wording_hash: 7e8adf981381ad214d5c88ec0f43c1db94c540771b43db8c769ee82d6dd145b2
