fields:
  fee: {select: $.fee, type: number, decimal_comma: true}
  regions: {select: $.regions, type: list}
  surcharge: {select: $.surcharge, type: number, optional: true}
  notable_signals: {select: null, type: list}
