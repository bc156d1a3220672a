"""A small pack for the Bees Act of tests/publisher.py."""

PACK = """
regime: BEES
act: Bees Act
facts:
  hives: {question: How many hives does it keep?, type: number}
  registered: {question: Is each hive registered?}
  sells: {question: What does it sell?, type: choices, options: [honey, wax, queens]}
  labelled: {question: Are its jars labelled?}
  fines_budgeted: {question: Has it set money aside for fines?}
conditions:
  keeper: hives > 0
rules:
  - id: register
    title: Register each hive | colony %7C
    cites: section 2
    applies_when: keeper
    applies_from: 2020-01-01
    met_when: registered
    severity: high
    recommendation: Register them.
  - id: label
    title: Label honey
    cites: section 1
    applies_when: keeper and 'honey' in sells
    applies_from: 2090-06-01
    met_when: labelled
    severity: low
    recommendation: Label the jars.
  - id: fines
    title: Be ready for a fine
    cites: section 3
    applies_when: keeper and not registered
    applies_from: 2020-01-01
    met_when: fines_budgeted
    severity: medium
    recommendation: Set money aside.
"""


def write_pack(home, text=PACK, name="bees"):
    home.rules_folder.mkdir(exist_ok=True)
    (home.rules_folder / f"{name}.yaml").write_text(text, encoding="utf-8")
