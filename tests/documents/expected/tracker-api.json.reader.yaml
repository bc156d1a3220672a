format: fields
reading:
  schema:
    fields:
      fee:
        probe:
          select: $.fee
          type: number
          decimal_comma: true
        rule: any
      regions:
        probe:
          select: $.regions
          type: list
        rule: any
      surcharge:
        probe:
          select: $.surcharge
          type: number
          optional: true
        rule: any
      notable_signals:
        probe:
          type: list
        rule: any
  schema_version: 1
  records:
    page:
      fee: 12.5
      regions:
      - North
      - South
      notable_signals:
      - 'office.open: true'
wording_hash: 51566424b72d6c28acf44c19f06bde92f6dfa94f0acd40caaf0153d6d0ca2177
