format: fields
reading:
  schema:
    fields:
      title:
        probe:
          select: title
          type: text
        rule: any
      updated:
        probe:
          select: updated
          type: date
        rule: any
    rows: entry
    identity:
    - title
  schema_version: 1
  records:
    Swarm notice:
      title: Swarm notice
      updated: '2031-03-03'
    Fees & levies:
      title: Fees & levies
      updated: '2031-02-01'
wording_hash: 5ff0f9530197a01feca2f30aca665d9370072892f6760d0367f33f6d43de58e4
