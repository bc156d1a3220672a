rows: entry
identity: [title]
fields:
  title: {select: title, type: text}
  updated: {select: updated, type: date}
