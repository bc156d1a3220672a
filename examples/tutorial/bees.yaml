# A rule pack for the tutorial's fictional act. Each pin is a fingerprint of the 2025 wording.
regime: BEES
act: Beekeeping Regulation (fictional)

facts:
  hives: {question: "How many hives does it keep?", type: number, whole: yes, minimum: 0}
  hives_registered: {question: "Is every hive registered?"}
  days_to_notify: {question: "Within how many days does it report disease?", type: number, minimum: 0}

rules:
  - id: bees-register
    title: Register each hive
    cites:
      - {citation: Article 2(1), pin: "1879e41d081bda43"}
    applies_when: hives > 0
    applies_from: 2025-01-01
    met_when: hives_registered
    severity: medium
    recommendation: Register every hive with the Inspector.

  - id: bees-notify
    title: Report disease in time
    cites:
      - {citation: Article 3(1), pin: "3ad854266d87f918"}
    applies_when: hives > 0
    applies_from: 2025-01-01
    met_when: days_to_notify <= 14
    severity: high
    recommendation: Shorten the time that it takes to report disease to the Inspector.
