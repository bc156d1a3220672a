# Rules for the demo's fictional act, pinned to its first edition.
regime: ROBOT-LAW
act: Courier Robots Act 2025 (fictional)
title: Courier robots

facts:
  robots:
    question: How many courier robots does it send onto footways?
    type: number
    whole: yes
    minimum: 0
  robots_registered:
    question: Is every one of them registered?
  hours_to_report_injury:
    question: Within how many hours does it tell the Registrar of an injury?
    type: number
    minimum: 0
  gives_injured_a_copy:
    question: Does it give an injured person a copy of that notice?

conditions:
  robot_operator: robots > 0

roles:
  operator: robot_operator

rules:
  - id: robots-register
    title: Register each robot
    cites:
      - {citation: section 2(1), pin: "ef55a84f2a2e2f69"}
      - {citation: section 4(2), pin: "203ed8d29c776582"}
    applies_when: robots >= 5
    applies_from: 2025-07-01
    met_when: robots_registered
    severity: high
    recommendation: Apply to the Registrar for each robot, and keep it off the footway until it is registered.

  - id: robots-report-injuries
    title: Report injuries in time
    cites:
      - {citation: section 3(1), pin: "38f6db2aa86bf1da"}
    applies_when: robot_operator
    applies_from: 2025-07-01
    met_when: hours_to_report_injury <= 72
    severity: critical
    recommendation: Name someone who is on call to send the notice.

  - id: robots-copy-notice
    title: Give the injured person the notice
    cites:
      - {citation: section 3(2), pin: "cec8e5ac035f89d5"}
    applies_when: robot_operator
    applies_from: 2025-07-01
    met_when: gives_injured_a_copy
    severity: low
    recommendation: Send a copy whenever a notice goes to the Registrar.
