rows: tr
identity: [keeper]
fields:
  keeper: {select: "td:nth-child(1)", type: text}
  penalty: {select: "td:nth-child(2)", type: number, pattern: '£[^^]+'}
  date: {select: "td:nth-child(3)", type: date}
  paid: {select: "td:nth-child(4)", type: boolean}
  notice: {select: a, type: text, attribute: href}
  number: {select: a, type: number, pattern: 'Notice (\d+)'}
  notable_signals: {select: null, type: list}
