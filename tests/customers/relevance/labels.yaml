# Model-labelled from the changed text, and not checked by a lawyer. `must`: the changed units that a customer has to be
# shown. `must_not`: those that plainly concern only others. A bare number is an article or a section, and "Schedule 1/4"
# is paragraph 4 of Schedule 1.
- before: uk/dpa-2018_2023-01-01.xml.gz
  after: uk/dpa-2018_2026-04-07.xml.gz
  regime: UK-GDPR
  customers:
    police:
      facts:
        uk_data_roles: [law_enforcement_controller]
        uk_public_authority: true
      must: 35, 36, 44, 45, 45A, 48, 50A, 50B, 50C, 52, 53, 54, 73, 75, 76, 77, 78, 78A, 79, 82A, 164A, 180A, 146,
        146A, 148A, 148C, 149, 155, 157, Schedule 8/8
      must_not: 114A, 120, 120A, 120B, 120C, 120D, 124B, 124C, 125, 126, 139, 139A, 161, 161A, 182, 192, Schedule
        12A, Schedule 12A/1, Schedule 12A/2, Schedule 12A/3, Schedule 12A/4, Schedule 12A/5, Schedule 12A/6, Schedule
        12A/7, Schedule 12A/8, Schedule 12A/9, Schedule 12A/10, Schedule 12A/11, Schedule 12A/12, Schedule 12A/13,
        Schedule 12A/14, Schedule 12A/15, Schedule 12A/16, Schedule 12A/17, Schedule 12A/18, Schedule 12A/19, Schedule
        12A/20, Schedule 12A/21, Schedule 12A/22, Schedule 12A/23, Schedule 12A/24, Schedule 12A/25, Schedule 12A/26,
        86, 87, 91A, 94, 96, 97, 104, 110, Schedule 11/2, Schedule 2/4, Schedule 2/4A, Schedule 2/4B, Schedule 2/26,
        Schedule 2/27, Schedule 2/28, Schedule 1/4, Schedule 1/13, Schedule 1/23, Schedule 1/24
    intelligence:
      facts:
        uk_data_roles: [intelligence_controller]
        uk_public_authority: true
      must: 82, 82A, 83, 86, 87, 94, 96, 97, 104, 149, 155, 180A, Schedule 11/2
      must_not: 114A, 120, 120A, 120B, 120C, 120D, 124B, 124C, 125, 126, 139, 139A, 161, 161A, 182, 192, Schedule
        12A, Schedule 12A/1, Schedule 12A/2, Schedule 12A/3, Schedule 12A/4, Schedule 12A/5, Schedule 12A/6, Schedule
        12A/7, Schedule 12A/8, Schedule 12A/9, Schedule 12A/10, Schedule 12A/11, Schedule 12A/12, Schedule 12A/13,
        Schedule 12A/14, Schedule 12A/15, Schedule 12A/16, Schedule 12A/17, Schedule 12A/18, Schedule 12A/19, Schedule
        12A/20, Schedule 12A/21, Schedule 12A/22, Schedule 12A/23, Schedule 12A/24, Schedule 12A/25, Schedule 12A/26,
        33, 35, 36, 41, 42A, 43, 44, 45, 45A, 48, 49, 50, 50A, 50B, 50C, 50D, 51, 52, 53, 54, 55, 56, 59, 66, 68,
        71A, 72, 73, 74A, 74AA, 74AB, 74B, 75, 76, 77, 78, 78A, 79, Schedule 8/8, Schedule 21/10, Schedule 21/12,
        Schedule 7/57, Schedule 2/4, Schedule 2/4A, Schedule 2/4B, Schedule 2/26, Schedule 2/27, Schedule 2/28, Schedule
        1/4, Schedule 1/13, Schedule 1/23, Schedule 1/24
    council:
      facts:
        uk_data_roles: [controller]
        uk_public_authority: true
      must: 8, 14, 24, 119A, 164A, 164B, 180A, 146, 146A, 148A, 148C, 149, 155, 157, Schedule 1/10, Schedule 2/2,
        Schedule 2/3
      must_not: 114A, 120, 120A, 120B, 120C, 120D, 124B, 124C, 125, 126, 139, 139A, 161, 161A, 182, 192, Schedule
        12A, Schedule 12A/1, Schedule 12A/2, Schedule 12A/3, Schedule 12A/4, Schedule 12A/5, Schedule 12A/6, Schedule
        12A/7, Schedule 12A/8, Schedule 12A/9, Schedule 12A/10, Schedule 12A/11, Schedule 12A/12, Schedule 12A/13,
        Schedule 12A/14, Schedule 12A/15, Schedule 12A/16, Schedule 12A/17, Schedule 12A/18, Schedule 12A/19, Schedule
        12A/20, Schedule 12A/21, Schedule 12A/22, Schedule 12A/23, Schedule 12A/24, Schedule 12A/25, Schedule 12A/26,
        33, 35, 36, 41, 42A, 43, 44, 45, 45A, 48, 49, 50, 50A, 50B, 50C, 50D, 51, 52, 53, 54, 55, 56, 59, 66, 68,
        71A, 72, 73, 74A, 74AA, 74AB, 74B, 75, 76, 77, 78, 78A, 79, Schedule 8/8, Schedule 21/10, Schedule 21/12,
        86, 87, 91A, 94, 96, 97, 104, 110, Schedule 11/2, 82, 82A, 82B, 82C, 82D, 82E, 83, 84
    uk-processor:
      facts:
        uk_data_roles: [processor]
        uk_public_authority: false
      must: 119A, 146, 146A, 148A, 148C, 149, 155, 157
      must_not: 114A, 120, 120A, 120B, 120C, 120D, 124B, 124C, 125, 126, 139, 139A, 161, 161A, 182, 192, Schedule
        12A, Schedule 12A/1, Schedule 12A/2, Schedule 12A/3, Schedule 12A/4, Schedule 12A/5, Schedule 12A/6, Schedule
        12A/7, Schedule 12A/8, Schedule 12A/9, Schedule 12A/10, Schedule 12A/11, Schedule 12A/12, Schedule 12A/13,
        Schedule 12A/14, Schedule 12A/15, Schedule 12A/16, Schedule 12A/17, Schedule 12A/18, Schedule 12A/19, Schedule
        12A/20, Schedule 12A/21, Schedule 12A/22, Schedule 12A/23, Schedule 12A/24, Schedule 12A/25, Schedule 12A/26,
        33, 35, 36, 41, 42A, 43, 44, 45, 45A, 48, 49, 50, 50A, 50B, 50C, 50D, 51, 52, 53, 54, 55, 56, 59, 66, 68,
        71A, 72, 73, 74A, 74AA, 74AB, 74B, 75, 76, 77, 78, 78A, 79, Schedule 8/8, Schedule 21/10, Schedule 21/12,
        86, 87, 91A, 94, 96, 97, 104, 110, Schedule 11/2, 82, 82A, 82B, 82C, 82D, 82E, 83, 84, 7, 21, 24
    credit-agency:
      facts:
        acts_as: [Credit reference agencies, controller]
      must: 14, 119A, 164A, 164B, 180A, 146, 146A, 148A, 148C, 149, 155, 157, Schedule 1/14
      must_not: 114A, 120, 120A, 120B, 120C, 120D, 124B, 124C, 125, 126, 139, 139A, 161, 161A, 182, 192, Schedule
        12A, Schedule 12A/1, Schedule 12A/2, Schedule 12A/3, Schedule 12A/4, Schedule 12A/5, Schedule 12A/6, Schedule
        12A/7, Schedule 12A/8, Schedule 12A/9, Schedule 12A/10, Schedule 12A/11, Schedule 12A/12, Schedule 12A/13,
        Schedule 12A/14, Schedule 12A/15, Schedule 12A/16, Schedule 12A/17, Schedule 12A/18, Schedule 12A/19, Schedule
        12A/20, Schedule 12A/21, Schedule 12A/22, Schedule 12A/23, Schedule 12A/24, Schedule 12A/25, Schedule 12A/26,
        33, 35, 36, 41, 42A, 43, 44, 45, 45A, 48, 49, 50, 50A, 50B, 50C, 50D, 51, 52, 53, 54, 55, 56, 59, 66, 68,
        71A, 72, 73, 74A, 74AA, 74AB, 74B, 75, 76, 77, 78, 78A, 79, Schedule 8/8, Schedule 21/10, Schedule 21/12,
        86, 87, 91A, 94, 96, 97, 104, 110, Schedule 11/2, 82, 82A, 82B, 82C, 82D, 82E, 83, 84
    declared-authority:
      facts:
        acts_as: [Competent Authority]
      must: 35, 36, 44, 45, 45A, 50B, 50C, 53, 73, 75, 78, 78A, 82A, 146, 148A, 149, 155, 157, 164A, 180A
      must_not: 114A, 120, 120A, 120B, 120C, 120D, 124B, 124C, 125, 126, 139, 139A, 161, 161A, 182, 192, Schedule
        12A, Schedule 12A/1, Schedule 12A/2, Schedule 12A/3, Schedule 12A/4, Schedule 12A/5, Schedule 12A/6, Schedule
        12A/7, Schedule 12A/8, Schedule 12A/9, Schedule 12A/10, Schedule 12A/11, Schedule 12A/12, Schedule 12A/13,
        Schedule 12A/14, Schedule 12A/15, Schedule 12A/16, Schedule 12A/17, Schedule 12A/18, Schedule 12A/19, Schedule
        12A/20, Schedule 12A/21, Schedule 12A/22, Schedule 12A/23, Schedule 12A/24, Schedule 12A/25, Schedule 12A/26,
        86, 87, 91A, 94, 96, 97, 104, 110, Schedule 11/2
    declared-intelligence:
      facts:
        acts_as: [intelligence services]
      must: 82, 83, 87, 94, 96, 97, 104, 149, 155, Schedule 11/2
      must_not: 114A, 120, 120A, 120B, 120C, 120D, 124B, 124C, 125, 126, 139, 139A, 161, 161A, 182, 192, Schedule
        12A, Schedule 12A/1, Schedule 12A/2, Schedule 12A/3, Schedule 12A/4, Schedule 12A/5, Schedule 12A/6, Schedule
        12A/7, Schedule 12A/8, Schedule 12A/9, Schedule 12A/10, Schedule 12A/11, Schedule 12A/12, Schedule 12A/13,
        Schedule 12A/14, Schedule 12A/15, Schedule 12A/16, Schedule 12A/17, Schedule 12A/18, Schedule 12A/19, Schedule
        12A/20, Schedule 12A/21, Schedule 12A/22, Schedule 12A/23, Schedule 12A/24, Schedule 12A/25, Schedule 12A/26,
        33, 35, 36, 41, 42A, 43, 44, 45, 45A, 48, 49, 50, 50A, 50B, 50C, 50D, 51, 52, 53, 54, 55, 56, 59, 66, 68,
        71A, 72, 73, 74A, 74AA, 74AB, 74B, 75, 76, 77, 78, 78A, 79, Schedule 8/8, Schedule 21/10, Schedule 21/12
    commissioner:
      facts:
        acts_as: [Information Commissioner]
      must: 2, 51, 71A, 82D, 119A, 120A, 120B, 120C, 120D, 124A, 124B, 124C, 135, 139, 139A, 146, 148A, 160, 161A
      must_not: 33, 35, 36, 41, 49, 50A, 50B, 56, 59, 66, 86, 87, 96, 97, 104, 204, Schedule 8/8, Schedule 11/2
    police-and-staff:
      facts:
        uk_data_roles: [controller, law_enforcement_controller]
      must: 14, 19, 36, 45, 50C, 73, 119A, 146A, 164A, Schedule 1/10, Schedule 2/2
      must_not: 114A, 120, 120A, 120B, 120C, 120D, 124B, 124C, 125, 126, 139, 139A, 161, 161A, 182, 192, Schedule
        12A, Schedule 12A/1, Schedule 12A/2, Schedule 12A/3, Schedule 12A/4, Schedule 12A/5, Schedule 12A/6, Schedule
        12A/7, Schedule 12A/8, Schedule 12A/9, Schedule 12A/10, Schedule 12A/11, Schedule 12A/12, Schedule 12A/13,
        Schedule 12A/14, Schedule 12A/15, Schedule 12A/16, Schedule 12A/17, Schedule 12A/18, Schedule 12A/19, Schedule
        12A/20, Schedule 12A/21, Schedule 12A/22, Schedule 12A/23, Schedule 12A/24, Schedule 12A/25, Schedule 12A/26,
        86, 87, 91A, 94, 96, 97, 104, 110, Schedule 11/2
    constabulary:
      facts:
        uk_data_roles: [law_enforcement_controller]
        established_in_uk: true
        uk_public_authority: true
        automated_decisions: true
        law_enforcement_transfers: true
      must: >-
        36, 44, 45, 45A, 48, 49, 50, 50A, 50B, 50C, 52, 53, 54, 56, 68, 73, 75, 76, 77, 78, 78A, 79, 82, 82A, 82C,
        164A, 180A, 146, 146A, 148A, 148C, 149, 155, 157, 51, 71A, 74AA, 35, Schedule 8/8, 119A
      must_not: >-
        114A, 120, 120A, 120B, 120C, 120D, 124B, 124C, 125, 126, 139, 139A, 161, 161A, 182, 192, Schedule 12A,
        Schedule 12A/1, Schedule 12A/2, Schedule 12A/3, Schedule 12A/4, Schedule 12A/5, Schedule 12A/6,
        Schedule 12A/7, Schedule 12A/8, Schedule 12A/9, Schedule 12A/10, Schedule 12A/11, Schedule 12A/12,
        Schedule 12A/13, Schedule 12A/14, Schedule 12A/15, Schedule 12A/16, Schedule 12A/17, Schedule 12A/18,
        Schedule 12A/19, Schedule 12A/20, Schedule 12A/21, Schedule 12A/22, Schedule 12A/23, Schedule 12A/24,
        Schedule 12A/25, Schedule 12A/26, 14, 17A, 17B, 17C, 18, 19, 24, 26, Schedule 1/4, Schedule 1/10,
        Schedule 1/13, Schedule 1/14, Schedule 1/23, Schedule 1/24, Schedule 2/1, Schedule 2/4, Schedule 2/4A,
        Schedule 2/4B, Schedule 2/26, Schedule 2/27, Schedule 2/28
    prosecutor:
      facts:
        uk_data_roles: [law_enforcement_controller, controller]
        established_in_uk: true
        uk_public_authority: true
      must: >-
        36, 44, 45, 45A, 48, 49, 50, 50A, 50B, 50C, 52, 53, 54, 56, 68, 73, 75, 76, 77, 78, 78A, 79, 82, 82A, 82C,
        164A, 180A, 146, 146A, 148A, 148C, 149, 155, 157, 14, 19, Schedule 2/2, Schedule 1/10, 119A
      must_not: >-
        114A, 120, 120A, 120B, 120C, 120D, 124B, 124C, 125, 126, 139, 139A, 161, 161A, 182, 192, Schedule 12A,
        Schedule 12A/1, Schedule 12A/2, Schedule 12A/3, Schedule 12A/4, Schedule 12A/5, Schedule 12A/6,
        Schedule 12A/7, Schedule 12A/8, Schedule 12A/9, Schedule 12A/10, Schedule 12A/11, Schedule 12A/12,
        Schedule 12A/13, Schedule 12A/14, Schedule 12A/15, Schedule 12A/16, Schedule 12A/17, Schedule 12A/18,
        Schedule 12A/19, Schedule 12A/20, Schedule 12A/21, Schedule 12A/22, Schedule 12A/23, Schedule 12A/24,
        Schedule 12A/25, Schedule 12A/26
    borough:
      facts:
        uk_data_roles: [controller]
        established_in_uk: true
        uk_public_authority: true
        sensitive_data: [special_category, criminal_offence]
        lawful_bases: [public_task]
        transfers_data_abroad: false
      must: >-
        7, 8, 14, 21, 24, 164A, 164B, 180A, 183A, Schedule 1/10, Schedule 2/2, Schedule 2/3, 146, 146A, 148A, 148C,
        149, 155, 157
      must_not: >-
        29, 33, 35, 36, 41, 42A, 43, 44, 45, 45A, 48, 49, 50, 50A, 50B, 50C, 50D, 51, 52, 53, 54, 55, 56, 59, 66, 68,
        71A, 72, 73, 74A, 74AA, 74AB, 74B, 75, 76, 77, 78, 78A, 79, Schedule 7/57, Schedule 8/8, 83, 84, 86, 87, 91A,
        94, 96, 97, 104, 110, Schedule 11/2, 82, 82A, 82B, 82C, 82D, 82E, 114A, 120, 120A, 120B, 120C, 120D, 124B,
        124C, 125, 126, 139, 139A, 161, 161A, 182, 192, Schedule 12A, Schedule 12A/1, Schedule 12A/2, Schedule 12A/3,
        Schedule 12A/4, Schedule 12A/5, Schedule 12A/6, Schedule 12A/7, Schedule 12A/8, Schedule 12A/9,
        Schedule 12A/10, Schedule 12A/11, Schedule 12A/12, Schedule 12A/13, Schedule 12A/14, Schedule 12A/15,
        Schedule 12A/16, Schedule 12A/17, Schedule 12A/18, Schedule 12A/19, Schedule 12A/20, Schedule 12A/21,
        Schedule 12A/22, Schedule 12A/23, Schedule 12A/24, Schedule 12A/25, Schedule 12A/26
    nhs-trust:
      facts:
        uk_data_roles: [controller]
        established_in_uk: true
        uk_public_authority: true
        sensitive_data: [special_category]
        research_processing: true
      must: >-
        19, 24, 204, 164A, 180A, Schedule 1/4, Schedule 2/27, 146, 146A, 148A, 148C, 149, 155, 157
      must_not: >-
        29, 33, 35, 36, 41, 42A, 43, 44, 45, 45A, 48, 49, 50, 50A, 50B, 50C, 50D, 51, 52, 53, 54, 55, 56, 59, 66, 68,
        71A, 72, 73, 74A, 74AA, 74AB, 74B, 75, 76, 77, 78, 78A, 79, Schedule 7/57, Schedule 8/8, 83, 84, 86, 87, 91A,
        94, 96, 97, 104, 110, Schedule 11/2, 82, 82A, 82B, 82C, 82D, 82E, 114A, 120, 120A, 120B, 120C, 120D, 124B,
        124C, 125, 126, 139, 139A, 161, 161A, 182, 192, Schedule 12A, Schedule 12A/1, Schedule 12A/2, Schedule 12A/3,
        Schedule 12A/4, Schedule 12A/5, Schedule 12A/6, Schedule 12A/7, Schedule 12A/8, Schedule 12A/9,
        Schedule 12A/10, Schedule 12A/11, Schedule 12A/12, Schedule 12A/13, Schedule 12A/14, Schedule 12A/15,
        Schedule 12A/16, Schedule 12A/17, Schedule 12A/18, Schedule 12A/19, Schedule 12A/20, Schedule 12A/21,
        Schedule 12A/22, Schedule 12A/23, Schedule 12A/24, Schedule 12A/25, Schedule 12A/26
    security-service:
      facts:
        uk_data_roles: [intelligence_controller]
        established_in_uk: true
        uk_public_authority: true
      must: >-
        82, 82A, 83, 86, 87, 91A, 94, 96, 97, 104, Schedule 11/2, 180A
      must_not: >-
        33, 35, 36, 41, 42A, 43, 44, 45, 45A, 48, 49, 50, 50A, 50B, 50C, 50D, 51, 52, 53, 54, 55, 56, 59, 66, 68, 71A,
        72, 73, 74A, 74AA, 74AB, 74B, 75, 76, 77, 78, 78A, 79, Schedule 7/57, Schedule 8/8, 114A, 120, 120A, 120B,
        120C, 120D, 124B, 124C, 125, 126, 139, 139A, 161, 161A, 182, 192, Schedule 12A, Schedule 12A/1,
        Schedule 12A/2, Schedule 12A/3, Schedule 12A/4, Schedule 12A/5, Schedule 12A/6, Schedule 12A/7,
        Schedule 12A/8, Schedule 12A/9, Schedule 12A/10, Schedule 12A/11, Schedule 12A/12, Schedule 12A/13,
        Schedule 12A/14, Schedule 12A/15, Schedule 12A/16, Schedule 12A/17, Schedule 12A/18, Schedule 12A/19,
        Schedule 12A/20, Schedule 12A/21, Schedule 12A/22, Schedule 12A/23, Schedule 12A/24, Schedule 12A/25,
        Schedule 12A/26, 14, 17A, 17B, 17C, 18, 19, 24, Schedule 1/4, Schedule 1/10, Schedule 1/13, Schedule 1/14,
        Schedule 1/23, Schedule 1/24, Schedule 2/1, Schedule 2/4, Schedule 2/4A, Schedule 2/4B, Schedule 2/26,
        Schedule 2/27, Schedule 2/28
    police-cloud:
      facts:
        uk_data_roles: [processor]
        established_in_uk: true
        uk_public_authority: false
        processes_for_law_enforcement: true
      must: >-
        59, 66, 73, 146, 146A, 148A, 148C, 149, 155, 157
      must_not: >-
        83, 84, 86, 87, 91A, 94, 96, 97, 104, 110, Schedule 11/2, 82A, 82B, 82C, 82D, 82E, 114A, 120, 120A, 120B,
        120C, 120D, 124B, 124C, 125, 126, 139, 139A, 161, 161A, 182, 192, Schedule 12A, Schedule 12A/1,
        Schedule 12A/2, Schedule 12A/3, Schedule 12A/4, Schedule 12A/5, Schedule 12A/6, Schedule 12A/7,
        Schedule 12A/8, Schedule 12A/9, Schedule 12A/10, Schedule 12A/11, Schedule 12A/12, Schedule 12A/13,
        Schedule 12A/14, Schedule 12A/15, Schedule 12A/16, Schedule 12A/17, Schedule 12A/18, Schedule 12A/19,
        Schedule 12A/20, Schedule 12A/21, Schedule 12A/22, Schedule 12A/23, Schedule 12A/24, Schedule 12A/25,
        Schedule 12A/26
    newspaper:
      facts:
        uk_data_roles: [controller]
        established_in_uk: true
        uk_public_authority: false
        sensitive_data: [special_category, criminal_offence]
      must: >-
        124, Schedule 1/13, Schedule 2/26, 164A, 180A, 170, 146, 146A, 148A, 148C, 149, 155, 157
      must_not: >-
        29, 33, 35, 36, 41, 42A, 43, 44, 45, 45A, 48, 49, 50, 50A, 50B, 50C, 50D, 51, 52, 53, 54, 55, 56, 59, 66, 68,
        71A, 72, 73, 74A, 74AA, 74AB, 74B, 75, 76, 77, 78, 78A, 79, Schedule 7/57, Schedule 8/8, 83, 84, 86, 87, 91A,
        94, 96, 97, 104, 110, Schedule 11/2, 82, 82A, 82B, 82C, 82D, 82E, 114A, 120, 120A, 120B, 120C, 120D, 124B,
        124C, 125, 126, 139, 139A, 161, 161A, 182, 192, Schedule 12A, Schedule 12A/1, Schedule 12A/2, Schedule 12A/3,
        Schedule 12A/4, Schedule 12A/5, Schedule 12A/6, Schedule 12A/7, Schedule 12A/8, Schedule 12A/9,
        Schedule 12A/10, Schedule 12A/11, Schedule 12A/12, Schedule 12A/13, Schedule 12A/14, Schedule 12A/15,
        Schedule 12A/16, Schedule 12A/17, Schedule 12A/18, Schedule 12A/19, Schedule 12A/20, Schedule 12A/21,
        Schedule 12A/22, Schedule 12A/23, Schedule 12A/24, Schedule 12A/25, Schedule 12A/26
    university:
      facts:
        uk_data_roles: [controller]
        established_in_uk: true
        uk_public_authority: true
        research_processing: true
        transfers_data_abroad: true
      must: >-
        19, Schedule 1/4, Schedule 2/27, Schedule 2/28, 119A, 17A, 17C, 164A, Schedule 21/4, Schedule 21/7, 146, 146A,
        148A, 148C, 149, 155, 157
      must_not: >-
        29, 33, 35, 36, 41, 42A, 43, 44, 45, 45A, 48, 49, 50, 50A, 50B, 50C, 50D, 51, 52, 53, 54, 55, 56, 59, 66, 68,
        71A, 72, 73, 74A, 74AA, 74AB, 74B, 75, 76, 77, 78, 78A, 79, Schedule 7/57, Schedule 8/8, 83, 84, 86, 87, 91A,
        94, 96, 97, 104, 110, Schedule 11/2, 82, 82A, 82B, 82C, 82D, 82E, 114A, 120, 120A, 120B, 120C, 120D, 124B,
        124C, 125, 126, 139, 139A, 161, 161A, 182, 192, Schedule 12A, Schedule 12A/1, Schedule 12A/2, Schedule 12A/3,
        Schedule 12A/4, Schedule 12A/5, Schedule 12A/6, Schedule 12A/7, Schedule 12A/8, Schedule 12A/9,
        Schedule 12A/10, Schedule 12A/11, Schedule 12A/12, Schedule 12A/13, Schedule 12A/14, Schedule 12A/15,
        Schedule 12A/16, Schedule 12A/17, Schedule 12A/18, Schedule 12A/19, Schedule 12A/20, Schedule 12A/21,
        Schedule 12A/22, Schedule 12A/23, Schedule 12A/24, Schedule 12A/25, Schedule 12A/26
    credit-bureau:
      facts:
        uk_data_roles: [controller, processor]
        established_in_uk: true
        uk_public_authority: false
        automated_decisions: true
      must: >-
        14, Schedule 1/14, 164A, 180A, 146, 146A, 148A, 148C, 149, 155, 157
      must_not: >-
        29, 33, 35, 36, 41, 42A, 43, 44, 45, 45A, 48, 49, 50, 50A, 50B, 50C, 50D, 51, 52, 53, 54, 55, 56, 59, 66, 68,
        71A, 72, 73, 74A, 74AA, 74AB, 74B, 75, 76, 77, 78, 78A, 79, Schedule 7/57, Schedule 8/8, 83, 84, 86, 87, 91A,
        94, 96, 97, 104, 110, Schedule 11/2, 82, 82A, 82B, 82C, 82D, 82E, 114A, 120, 120A, 120B, 120C, 120D, 124B,
        124C, 125, 126, 139, 139A, 161, 161A, 182, 192, Schedule 12A, Schedule 12A/1, Schedule 12A/2, Schedule 12A/3,
        Schedule 12A/4, Schedule 12A/5, Schedule 12A/6, Schedule 12A/7, Schedule 12A/8, Schedule 12A/9,
        Schedule 12A/10, Schedule 12A/11, Schedule 12A/12, Schedule 12A/13, Schedule 12A/14, Schedule 12A/15,
        Schedule 12A/16, Schedule 12A/17, Schedule 12A/18, Schedule 12A/19, Schedule 12A/20, Schedule 12A/21,
        Schedule 12A/22, Schedule 12A/23, Schedule 12A/24, Schedule 12A/25, Schedule 12A/26
    political-party:
      facts:
        uk_data_roles: [controller]
        established_in_uk: true
        uk_public_authority: false
        sensitive_data: [special_category]
      must: >-
        Schedule 1/23, 164A, 180A, 146, 146A, 148A, 148C, 149, 155, 157
      must_not: >-
        29, 33, 35, 36, 41, 42A, 43, 44, 45, 45A, 48, 49, 50, 50A, 50B, 50C, 50D, 51, 52, 53, 54, 55, 56, 59, 66, 68,
        71A, 72, 73, 74A, 74AA, 74AB, 74B, 75, 76, 77, 78, 78A, 79, Schedule 7/57, Schedule 8/8, 83, 84, 86, 87, 91A,
        94, 96, 97, 104, 110, Schedule 11/2, 82, 82A, 82B, 82C, 82D, 82E, 114A, 120, 120A, 120B, 120C, 120D, 124B,
        124C, 125, 126, 139, 139A, 161, 161A, 182, 192, Schedule 12A, Schedule 12A/1, Schedule 12A/2, Schedule 12A/3,
        Schedule 12A/4, Schedule 12A/5, Schedule 12A/6, Schedule 12A/7, Schedule 12A/8, Schedule 12A/9,
        Schedule 12A/10, Schedule 12A/11, Schedule 12A/12, Schedule 12A/13, Schedule 12A/14, Schedule 12A/15,
        Schedule 12A/16, Schedule 12A/17, Schedule 12A/18, Schedule 12A/19, Schedule 12A/20, Schedule 12A/21,
        Schedule 12A/22, Schedule 12A/23, Schedule 12A/24, Schedule 12A/25, Schedule 12A/26
    said-police:
      facts:
        acts_as: [competent authority, controller]
      must: >-
        36, 44, 45, 45A, 48, 49, 50, 50A, 50B, 50C, 52, 53, 54, 56, 68, 73, 75, 76, 77, 78, 78A, 79, 82, 82A, 82C,
        164A, 180A, 146, 146A, 148A, 148C, 149, 155, 157
      must_not: >-
        114A, 120, 120A, 120B, 120C, 120D, 124B, 124C, 125, 126, 139, 139A, 161, 161A, 182, 192, Schedule 12A,
        Schedule 12A/1, Schedule 12A/2, Schedule 12A/3, Schedule 12A/4, Schedule 12A/5, Schedule 12A/6,
        Schedule 12A/7, Schedule 12A/8, Schedule 12A/9, Schedule 12A/10, Schedule 12A/11, Schedule 12A/12,
        Schedule 12A/13, Schedule 12A/14, Schedule 12A/15, Schedule 12A/16, Schedule 12A/17, Schedule 12A/18,
        Schedule 12A/19, Schedule 12A/20, Schedule 12A/21, Schedule 12A/22, Schedule 12A/23, Schedule 12A/24,
        Schedule 12A/25, Schedule 12A/26
    said-processor:
      facts:
        acts_as: [data processor]
      must: >-
        146, 146A, 148A, 148C, 149, 155, 157
      must_not: >-
        114A, 120, 120A, 120B, 120C, 120D, 124B, 124C, 125, 126, 139, 139A, 161, 161A, 182, 192, Schedule 12A,
        Schedule 12A/1, Schedule 12A/2, Schedule 12A/3, Schedule 12A/4, Schedule 12A/5, Schedule 12A/6,
        Schedule 12A/7, Schedule 12A/8, Schedule 12A/9, Schedule 12A/10, Schedule 12A/11, Schedule 12A/12,
        Schedule 12A/13, Schedule 12A/14, Schedule 12A/15, Schedule 12A/16, Schedule 12A/17, Schedule 12A/18,
        Schedule 12A/19, Schedule 12A/20, Schedule 12A/21, Schedule 12A/22, Schedule 12A/23, Schedule 12A/24,
        Schedule 12A/25, Schedule 12A/26, 83, 84, 86, 87, 91A, 94, 96, 97, 104, 110, Schedule 11/2
    said-council:
      facts:
        acts_as: [data controller, public authority]
      must: >-
        7, 14, 24, 164A, 180A, 146, 146A, 148A, 148C, 149, 155, 157
      must_not: >-
        29, 33, 35, 36, 41, 42A, 43, 44, 45, 45A, 48, 49, 50, 50A, 50B, 50C, 50D, 51, 52, 53, 54, 55, 56, 59, 66, 68,
        71A, 72, 73, 74A, 74AA, 74AB, 74B, 75, 76, 77, 78, 78A, 79, Schedule 7/57, Schedule 8/8, 83, 84, 86, 87, 91A,
        94, 96, 97, 104, 110, Schedule 11/2, 82, 82A, 82B, 82C, 82D, 82E, 114A, 120, 120A, 120B, 120C, 120D, 124B,
        124C, 125, 126, 139, 139A, 161, 161A, 182, 192, Schedule 12A, Schedule 12A/1, Schedule 12A/2, Schedule 12A/3,
        Schedule 12A/4, Schedule 12A/5, Schedule 12A/6, Schedule 12A/7, Schedule 12A/8, Schedule 12A/9,
        Schedule 12A/10, Schedule 12A/11, Schedule 12A/12, Schedule 12A/13, Schedule 12A/14, Schedule 12A/15,
        Schedule 12A/16, Schedule 12A/17, Schedule 12A/18, Schedule 12A/19, Schedule 12A/20, Schedule 12A/21,
        Schedule 12A/22, Schedule 12A/23, Schedule 12A/24, Schedule 12A/25, Schedule 12A/26
    fraud-office:
      facts:
        acts_as: [police force, controller]
      must: >-
        45, 50C, 73, 78A, 164A, 146
      must_not: >-
        114A, 120, 120A, 120B, 120C, 120D, 124B, 124C, 125, 126, 139, 139A, 161, 161A, 182, 192, Schedule 12A,
        Schedule 12A/1, Schedule 12A/2, Schedule 12A/3, Schedule 12A/4, Schedule 12A/5, Schedule 12A/6,
        Schedule 12A/7, Schedule 12A/8, Schedule 12A/9, Schedule 12A/10, Schedule 12A/11, Schedule 12A/12,
        Schedule 12A/13, Schedule 12A/14, Schedule 12A/15, Schedule 12A/16, Schedule 12A/17, Schedule 12A/18,
        Schedule 12A/19, Schedule 12A/20, Schedule 12A/21, Schedule 12A/22, Schedule 12A/23, Schedule 12A/24,
        Schedule 12A/25, Schedule 12A/26
    home-office:
      facts:
        uk_data_roles: [controller, law_enforcement_controller]
        established_in_uk: true
        uk_public_authority: true
        sensitive_data: [special_category]
        acts_as: [Secretary of State]
      must: >-
        Schedule 2/4, Schedule 2/4A, Schedule 2/4B, 45, 73, 82A, 164A, 146, 146A, 148A, 148C, 149, 155, 157
      must_not: >-
        120, 120A, 120B, 120C, 120D, 139A, 161A
    charity:
      facts:
        uk_data_roles: [controller]
        established_in_uk: true
        uk_public_authority: false
        sensitive_data: []
        transfers_data_abroad: false
      must: >-
        164A, 164B, 180A, 146, 146A, 148A, 148C, 149, 155, 157
      must_not: >-
        29, 33, 35, 36, 41, 42A, 43, 44, 45, 45A, 48, 49, 50, 50A, 50B, 50C, 50D, 51, 52, 53, 54, 55, 56, 59, 66, 68,
        71A, 72, 73, 74A, 74AA, 74AB, 74B, 75, 76, 77, 78, 78A, 79, Schedule 7/57, Schedule 8/8, 83, 84, 86, 87, 91A,
        94, 96, 97, 104, 110, Schedule 11/2, 82, 82A, 82B, 82C, 82D, 82E, 114A, 120, 120A, 120B, 120C, 120D, 124B,
        124C, 125, 126, 139, 139A, 161, 161A, 182, 192, Schedule 12A, Schedule 12A/1, Schedule 12A/2, Schedule 12A/3,
        Schedule 12A/4, Schedule 12A/5, Schedule 12A/6, Schedule 12A/7, Schedule 12A/8, Schedule 12A/9,
        Schedule 12A/10, Schedule 12A/11, Schedule 12A/12, Schedule 12A/13, Schedule 12A/14, Schedule 12A/15,
        Schedule 12A/16, Schedule 12A/17, Schedule 12A/18, Schedule 12A/19, Schedule 12A/20, Schedule 12A/21,
        Schedule 12A/22, Schedule 12A/23, Schedule 12A/24, Schedule 12A/25, Schedule 12A/26
    payroll-bureau:
      facts:
        uk_data_roles: [processor]
        established_in_uk: true
        uk_public_authority: false
        processes_for_law_enforcement: false
      must: >-
        146, 146A, 148A, 148C, 149, 155, 157
      must_not: >-
        29, 33, 35, 36, 41, 42A, 43, 44, 45, 45A, 48, 49, 50, 50A, 50B, 50C, 50D, 51, 52, 53, 54, 55, 56, 59, 66, 68,
        71A, 72, 73, 74A, 74AA, 74AB, 74B, 75, 76, 77, 78, 78A, 79, Schedule 7/57, Schedule 8/8, 83, 84, 86, 87, 91A,
        94, 96, 97, 104, 110, Schedule 11/2, 82, 82A, 82B, 82C, 82D, 82E, 114A, 120, 120A, 120B, 120C, 120D, 124B,
        124C, 125, 126, 139, 139A, 161, 161A, 182, 192, Schedule 12A, Schedule 12A/1, Schedule 12A/2, Schedule 12A/3,
        Schedule 12A/4, Schedule 12A/5, Schedule 12A/6, Schedule 12A/7, Schedule 12A/8, Schedule 12A/9,
        Schedule 12A/10, Schedule 12A/11, Schedule 12A/12, Schedule 12A/13, Schedule 12A/14, Schedule 12A/15,
        Schedule 12A/16, Schedule 12A/17, Schedule 12A/18, Schedule 12A/19, Schedule 12A/20, Schedule 12A/21,
        Schedule 12A/22, Schedule 12A/23, Schedule 12A/24, Schedule 12A/25, Schedule 12A/26
    research-agency:
      facts:
        name: Advanced Research and Invention Agency
        uk_data_roles: [controller]
        established_in_uk: true
        uk_public_authority: true
        research_processing: true
        sensitive_data: [special_category]
        transfers_data_abroad: true
      must: >-
        7, 8, 19, 21, 24, 119A, Schedule 1/4, Schedule 2/27, Schedule 2/28, Schedule 21/7, 164A, 164B, 180A, 146,
        146A, 148A, 148C, 149, 155, 157, 162, Schedule 16/4
      must_not: >-
        33, 35, 36, 41, 42A, 44, 45, 45A, 48, 50A, 50B, 50C, 52, 53, 54, 56, 66, 68, 73, 75, 76, 77, 78, 78A, Schedule
        8/8, 86, 87, 91A, 94, 96, 97, 104, 110, Schedule 11/2, 114A, 120, 120A, 120B, 120C, 120D, 139, 139A, 161,
        161A, 192, Schedule 12A
    border-command:
      facts:
        name: Border Security Commander
        uk_data_roles: [law_enforcement_controller, controller]
        established_in_uk: true
        uk_public_authority: true
        sensitive_data: [special_category, criminal_offence]
        transfers_data_abroad: true
      must: >-
        Schedule 7/57, 29, 35, 36, 44, 45, 45A, 48, 50B, 50C, 52, 53, 54, 56, 68, 71A, 73, 74AA, 75, 76, 77, 78, 78A,
        79, 82A, Schedule 8/8, Schedule 2/2, Schedule 1/10, 164A, 164B, 180A, 146, 146A, 148A, 148C, 149, 155, 157,
        162, Schedule 16/4
      must_not: >-
        114A, 120, 120A, 120B, 120C, 120D, 139, 139A, 161, 161A, 192, Schedule 12A
    vetting-firm:
      facts:
        uk_data_roles: [controller, processor]
        established_in_uk: true
        uk_public_authority: false
        sensitive_data: [criminal_offence]
        automated_decisions: true
        transfers_data_abroad: true
      must: >-
        14, 17A, 119A, 170, 171, 184, Schedule 1/10, Schedule 1/14, Schedule 2/2, Schedule 18/4, Schedule 21/4,
        Schedule 21/7, 164A, 164B, 180A, 146, 146A, 148A, 148C, 149, 155, 157, 162, Schedule 16/4
      must_not: >-
        33, 35, 36, 41, 42A, 44, 45, 45A, 48, 50A, 50B, 50C, 52, 53, 54, 56, 68, 75, 76, 77, 78, 78A, Schedule 8/8,
        86, 87, 91A, 94, 96, 97, 104, 110, Schedule 11/2, 114A, 120, 120A, 120B, 120C, 120D, 139, 139A, 161, 161A,
        192, Schedule 12A
- before: eu/ai-act.oj.xhtml.gz
  after: eu/ai-act.cons-2026-07-27.xhtml.gz
  regime: EU-AI-ACT
  customers:
    public-deployer:
      facts:
        ai_in_eu: true
        ai_exempt: false
        regulated_product: not_regulated
        ai_minor_task_only: false
        high_risk_legacy_only: false
        rebrands_or_modifies_high_risk_ai: false
        ai_roles: [deployer]
        high_risk_roles: [deployer]
        high_risk_areas: [public_benefits]
        public_status: public_authority
      must: 4, 4a, 5, 27, 99, 111, 113
      must_not: 28, 29, 30, 64, 69, 70, 97, Annex XIV, 11, 17, 43, 56, 60a, 63, 72, Annex I, Annex VIII
    plain-deployer:
      facts:
        ai_in_eu: true
        ai_exempt: false
        regulated_product: not_regulated
        ai_minor_task_only: false
        high_risk_legacy_only: false
        rebrands_or_modifies_high_risk_ai: false
        ai_roles: [deployer]
        high_risk_roles: []
        high_risk_areas: []
        public_status: private
        deployed_ai_uses: [deep_fakes]
      must: 4, 5, 50, 99, 113
      must_not: 28, 29, 30, 64, 69, 70, 97, Annex XIV, 10, 11, 17, 27, 42, 43, 56, 60, 60a, 63, 72, 76, Annex I, Annex
        VIII
    model-provider:
      facts:
        ai_in_eu: true
        ai_exempt: false
        regulated_product: not_regulated
        ai_minor_task_only: false
        high_risk_legacy_only: false
        rebrands_or_modifies_high_risk_ai: false
        ai_roles: [model_provider]
        high_risk_roles: []
        high_risk_areas: []
      must: 25, 56, 75, 113
      must_not: 28, 29, 30, 64, 69, 70, 97, Annex XIV, 10, 11, 17, 27, 43, 60, 60a, 72, 76, Annex I, Annex VIII
    importer:
      facts:
        ai_in_eu: true
        ai_exempt: false
        regulated_product: section_a
        ai_minor_task_only: false
        high_risk_legacy_only: false
        rebrands_or_modifies_high_risk_ai: false
        ai_roles: [importer]
        high_risk_roles: [importer]
        high_risk_areas: []
        third_party_safety_assessment: true
      must: 2, 3, 5, 6, 99, 111, 113, Annex I
      must_not: 28, 29, 30, 64, 69, 70, 97, Annex XIV, 27, 56, 58, 60a, 76, Annex VIII
    notified-body:
      facts:
        acts_as: [notified body]
      must: 28, 29, 30, 43, Annex XIV
      must_not: 4, 4a, 27, 50, 56, 58, 60, 60a, 64, 69, 72, 76, 77, 95, 97, Annex VIII
    surveillance-authority:
      facts:
        acts_as: [market surveillance authority]
      must: 57, 70, 75, 75a, 76, 77, 99
      must_not: 4a, 10, 11, 17, 29, 30, 56, 64, 97, Annex XIV
    declared-gpai:
      facts:
        acts_as: [provider of general-purpose AI models]
      must: 56, 75, 113
      must_not: 28, 29, 30, 64, 69, 70, 97, Annex XIV, 10, 11, 17, 27, 43, 72, 76, Annex VIII
    declared-deployer:
      facts:
        acts_as: [deployer]
      must: 4, 4a, 5, 27, 99, 111, 113
      must_not: 28, 29, 30, 64, 69, 70, 97, Annex XIV, 11, 17, 43, 56, 63, 72, Annex VIII
    distributor:
      facts:
        ai_in_eu: true
        ai_exempt: false
        regulated_product: not_regulated
        ai_minor_task_only: false
        high_risk_legacy_only: false
        rebrands_or_modifies_high_risk_ai: false
        ai_roles: [distributor]
        high_risk_roles: [distributor]
        high_risk_areas: [education]
        public_status: private
      must: 5, 99, 111, 113
      must_not: 28, 29, 30, 64, 69, 70, 97, Annex XIV, 27, 56, 57, 58, 60a, 63, 76, Annex I
    device-maker:
      facts:
        ai_in_eu: true
        ai_exempt: false
        regulated_product: section_a
        ai_minor_task_only: false
        high_risk_legacy_only: false
        rebrands_or_modifies_high_risk_ai: false
        ai_roles: [provider]
        high_risk_roles: [provider]
        high_risk_areas: []
        third_party_safety_assessment: true
        public_status: private
      must: 2, 3, 4, 4a, 6, 10, 11, 17, 25, 42, 43, 60, 63, 72, 99, 111, 113, Annex I
      must_not: 28, 29, 30, 64, 69, 70, 97, Annex XIV, 27, 56
    vehicle-maker:
      facts:
        ai_in_eu: true
        ai_exempt: false
        regulated_product: section_b
        ai_minor_task_only: false
        high_risk_legacy_only: false
        rebrands_or_modifies_high_risk_ai: false
        ai_roles: [provider]
        high_risk_roles: [provider]
        high_risk_areas: []
        public_status: private
      must: 2, 4, 6, 60a, 113, Annex I
      must_not: 28, 29, 30, 64, 69, 70, 97, Annex XIV, 27, 56
    chatbot-maker:
      facts:
        ai_in_eu: true
        ai_exempt: false
        regulated_product: not_regulated
        ai_minor_task_only: false
        high_risk_legacy_only: false
        rebrands_or_modifies_high_risk_ai: false
        ai_roles: [provider]
        high_risk_roles: []
        high_risk_areas: []
        public_status: private
      must: 4, 4a, 5, 50, 99, 111, 113
      must_not: 28, 29, 30, 64, 69, 70, 97, Annex XIV, 10, 11, 17, 43, 72, 27, 42, 56, 60, 60a, 63, 76, Annex I
    notifying-authority:
      facts:
        acts_as: [notifying authority]
      must: 28, 29, 30, 70, Annex XIV
      must_not: 4a, 10, 17, 25, 27, 50, 56, 63, 64, 72, 97
    benefits-agency:
      facts:
        ai_in_eu: true
        ai_exempt: false
        ai_roles: [deployer]
        established_in_eu: true
        prohibited_practices: []
        rebrands_or_modifies_high_risk_ai: false
        high_risk_legacy_only: false
        ai_minor_task_only: false
        high_risk_areas: [public_benefits]
        high_risk_roles: [deployer]
        regulated_product: not_regulated
        public_status: public_authority
        high_risk_for_public_authorities: true
        deployed_ai_uses: []
      must: >-
        4, 4a, 5, 27, 99, 111, 113
      must_not: >-
        28, 29, 30, 64, 69, 70, 97, Annex XIV, 11, 17, 43, 63, 72, 60a, Annex I, 56
    bank:
      facts:
        ai_in_eu: true
        ai_exempt: false
        ai_roles: [deployer, provider]
        established_in_eu: true
        prohibited_practices: []
        rebrands_or_modifies_high_risk_ai: false
        high_risk_legacy_only: false
        ai_minor_task_only: false
        high_risk_areas: [credit_scoring]
        high_risk_roles: [deployer, provider]
        regulated_product: not_regulated
        public_status: private
        ai_profiles_people: true
      must: >-
        4, 4a, 10, 25, 27, 72, 99, 111, 113
      must_not: >-
        28, 29, 30, 64, 69, 70, 97, Annex XIV, 60a, Annex I, 76
    foundation-lab:
      facts:
        ai_in_eu: true
        ai_exempt: false
        ai_roles: [model_provider]
        established_in_eu: true
        prohibited_practices: []
        rebrands_or_modifies_high_risk_ai: false
        high_risk_legacy_only: false
        ai_minor_task_only: false
        high_risk_areas: []
        regulated_product: not_regulated
        training_flops: 3.0e+25
      must: >-
        56, 25, 4a, 75
      must_not: >-
        28, 29, 30, 64, 69, 70, 97, Annex XIV, 11, 17, 27, 43, 63, 72, 60a, Annex I, Annex VIII, 10, 42
    machinery-maker:
      facts:
        ai_in_eu: true
        ai_exempt: false
        ai_roles: [provider]
        established_in_eu: true
        prohibited_practices: []
        rebrands_or_modifies_high_risk_ai: false
        high_risk_legacy_only: false
        ai_minor_task_only: false
        high_risk_areas: []
        regulated_product: section_a
        third_party_safety_assessment: true
        high_risk_roles: [provider]
        public_status: private
      must: >-
        2, 3, 4, 6, Annex I, 43, 60, 60a, 113, 11, 17, 25, 72, 42, 99
      must_not: >-
        28, 29, 30, 64, 69, 97, Annex XIV, 27
    scanner-importer:
      facts:
        ai_in_eu: true
        ai_exempt: false
        ai_roles: [importer]
        established_in_eu: true
        prohibited_practices: []
        rebrands_or_modifies_high_risk_ai: false
        high_risk_legacy_only: false
        ai_minor_task_only: false
        high_risk_areas: []
        regulated_product: section_a
        third_party_safety_assessment: true
        high_risk_roles: [importer]
      must: >-
        6, 99, 113, 111, Annex I
      must_not: >-
        28, 29, 30, 64, 69, 70, 97, Annex XIV, 27, 17, 11, 63, 72, 56, 10
    said-notified:
      facts:
        acts_as: [notified body, conformity assessment body]
      must: >-
        28, 29, 43, Annex XIV, 30
      must_not: >-
        4, 4a, 27, 50, 56, 64, 69, 72, 97, 60a, 10, 95
    said-msa:
      facts:
        acts_as: [national market surveillance authority]
      must: >-
        75, 76, 77, 57, 70, 75a
      must_not: >-
        4a, 10, 11, 17, 25, 29, 97, Annex XIV, 56, 64, 63
    said-gpai:
      facts:
        acts_as: [GPAI model provider]
      must: >-
        56, 25, 75
      must_not: >-
        28, 29, 30, 64, 69, 70, 97, Annex XIV, 11, 17, 27, 43, 63, 72, 60a, Annex VIII, 10
    said-public-deployer:
      facts:
        acts_as: [deployer of high-risk AI systems, public authority]
      must: >-
        4, 5, 27, 99, 111, 113
      must_not: >-
        28, 29, 30, 64, 69, 70, 97, Annex XIV, 11, 17, 43, 63, 72, 56
    said-rights-body:
      facts:
        acts_as: [national public authority protecting fundamental rights]
      must: >-
        77
      must_not: >-
        10, 11, 17, 25, 28, 29, 30, 43, 63, 64, 69, 72, 97, Annex XIV
    border-force:
      facts:
        ai_in_eu: true
        ai_exempt: false
        ai_roles: [deployer]
        established_in_eu: true
        prohibited_practices: []
        rebrands_or_modifies_high_risk_ai: false
        high_risk_legacy_only: false
        ai_minor_task_only: false
        high_risk_areas: [migration, biometrics]
        high_risk_roles: [deployer]
        regulated_product: not_regulated
        public_status: public_authority
        high_risk_for_public_authorities: true
      must: >-
        4, 4a, 5, 27, 111, 113, 99
      must_not: >-
        28, 29, 30, 64, 69, 70, 97, Annex XIV, 11, 17, 43, 63, 72, 56, 60a, Annex I
    image-app:
      facts:
        ai_in_eu: true
        ai_exempt: false
        ai_roles: [provider]
        established_in_eu: true
        prohibited_practices: []
        rebrands_or_modifies_high_risk_ai: false
        high_risk_legacy_only: false
        ai_minor_task_only: false
        high_risk_areas: []
        regulated_product: not_regulated
        provided_ai_features: [media_generation]
      must: >-
        4, 4a, 5, 50, 111, 113, 99
      must_not: >-
        28, 29, 30, 64, 69, 70, 97, Annex XIV, 10, 11, 17, 27, 43, 72, 60a, Annex I, 42
    eu-agent:
      facts:
        ai_in_eu: true
        ai_exempt: false
        ai_roles: [authorised_representative]
        established_in_eu: true
        prohibited_practices: []
        rebrands_or_modifies_high_risk_ai: false
        high_risk_legacy_only: false
        ai_minor_task_only: false
        high_risk_areas: [education]
        high_risk_roles: [authorised_representative]
        regulated_product: not_regulated
      must: >-
        99, 113, 111
      must_not: >-
        28, 29, 30, 64, 69, 70, 97, Annex XIV, 27, 56, 60a, Annex I
    said-manufacturer:
      facts:
        acts_as: [product manufacturer, provider of high-risk AI systems]
      must: >-
        2, 6, 11, 17, 25, 43, 60, Annex I, 113, 72, 99
      must_not: >-
        28, 29, 30, 64, 69, 97, 27, 56, Annex XIV
    said-edps:
      facts:
        acts_as: [European Data Protection Supervisor]
      must: >-
        57
      must_not: >-
        10, 11, 17, 25, 27, 29, 43, 63, 69, 72, 97, Annex XIV
    said-nca:
      facts:
        acts_as: [national competent authority]
      must: >-
        57, 58, 70, 60a, 28, 77
      must_not: >-
        10, 17, 25, 27, 63, 72, 97, 4a
    exam-board:
      facts:
        ai_in_eu: true
        ai_exempt: false
        established_in_eu: true
        prohibited_practices: []
        rebrands_or_modifies_high_risk_ai: false
        high_risk_legacy_only: false
        ai_minor_task_only: false
        ai_roles: [provider, deployer]
        high_risk_areas: [education]
        high_risk_roles: [provider, deployer]
        regulated_product: not_regulated
        public_status: public_authority
        high_risk_for_public_authorities: true
      must: >-
        4, 4a, 5, 10, 25, 27, 42, 57, 60, 72, 77, 99, 111, 113
      must_not: >-
        28, 29, 30, 56, 64, 69, 97, Annex XIV
    privacy-regulator:
      facts:
        acts_as: [data protection authority]
      must: >-
        57, 58, 77
      must_not: >-
        11, 17, 28, 29, 30, 42, 43, 56, 63, 64, 72, 97, Annex XIV, Annex I
    toy-maker:
      facts:
        ai_in_eu: true
        ai_exempt: false
        established_in_eu: true
        prohibited_practices: []
        rebrands_or_modifies_high_risk_ai: false
        high_risk_legacy_only: false
        ai_minor_task_only: false
        ai_roles: [provider]
        high_risk_areas: []
        high_risk_roles: [provider]
        regulated_product: section_a
        third_party_safety_assessment: true
        public_status: private
      must: >-
        2, 3, 4, 4a, 5, 6, 10, 11, 17, 25, 40, 42, 43, 60, 63, 72, 96, 99, 111, 113
      must_not: >-
        27, 28, 30, 56, 64, 69, 97
- before: eu/eidas.oj.xhtml.gz
  after: eu/eidas.cons-2024-05-20.xhtml.gz
  regime: EIDAS
  customers:
    non-qualified:
      facts:
        acts_as: [non-qualified trust service provider]
      must: 13, 15, 16, 19a, 46b
      must_not: 46c, 46e, 47, 48a, 49, 5c, 5d, 5e, 7, 8, 9, 10, 11a, 12, 12a, 20, 24, 28, 29a, 31, 33, 34, 38, 39a,
        45j, 45l, 46a, Annex I, Annex II, Annex III, Annex IV, Annex V
    wallet-provider:
      facts:
        acts_as: [provider of European Digital Identity Wallets]
      must: 5a, 5c, 5e, 12b, 46a
      must_not: 19a, 20, 21, 28, 29a, 31, 33, 34, 38, 39a, 42, 44, 45, 45a, 45j, 45l, 47, 49, Annex I, Annex III,
        Annex IV
    relying-party:
      facts:
        acts_as: [relying party]
      must: 5a, 5b, 5f
      must_not: 46c, 46e, 47, 48a, 49, 7, 9, 12a, 17, 18, 19a, 20, 21, 29a, 30, 31, 39a, 45a, 46d, Annex II
    browser:
      facts:
        acts_as: [web-browser provider]
      must: 45, 45a
      must_not: 46c, 46e, 47, 48a, 49, 5a, 5c, 5d, 5e, 7, 8, 9, 10, 11a, 12, 12a, 19a, 20, 21, 24, 28, 29a, 31, 33,
        34, 38, 42, 44, 45d, 45e, 45f, 45g, 45h, 45j, 45l, 46a, Annex I, Annex II, Annex III, Annex V, Annex VI, Annex
        VII
    assessment-body:
      facts:
        acts_as: [conformity assessment body]
      must: 5c, 12a, 20, 21, 24, 45f
      must_not: 5, 5b, 5f, 7, 9, 11a, 12b, 25, 35, 41, 45a, 45b, 45c, 45g, 45h, 45i, 45k, 46c, 47, 48a, 49, Annex
        VI
    supervisory-body:
      facts:
        acts_as: [supervisory body]
      must: 17, 18, 20, 21, 45a, 46a, 46b, 46d
      must_not: 5, 12b, 25, 26, 27, 35, 36, 37, 41, 45b, 45c, 45i, 45k, 47, 49
    member-state:
      facts:
        acts_as: [Member State]
      must: 5a, 5c, 5d, 5e, 5f, 7, 11a, 12, 12a, 16, 45e, 46a, 46b, 46c, 46e, 48a
      must_not: 19a, 29a, 32a, 39a, 40a, 45g, 45h, 45j, 45l
    public-sector-body:
      facts:
        acts_as: [public sector body]
      must: 5f, 45b, 45c, 45f, Annex VII
      must_not: 46c, 46e, 47, 48a, 49, 17, 18, 19a, 20, 21, 28, 29a, 31, 33, 34, 38, 39a, 42, 44, 45a, 45j, 45l, Annex
        I, Annex II, Annex III
    plain-trust-provider:
      facts:
        acts_as: [trust service provider]
      must: 13, 15, 16, 19a, 21, 46b
      must_not: 46c, 46e, 47, 48a, 49, 5c, 5d, 5e, 7, 9, 10, 11a, 12, 12a, 46a, 46d
    short-wallet:
      facts:
        acts_as: [wallet provider]
      must: 5a, 5c, 5e, 12b, 46a
      must_not: 17, 19a, 20, 21, 28, 29a, 31, 33, 34, 38, 39a, 42, 44, 45, 45a, 45j, 45l, 47, 49, Annex I, Annex III,
        Annex IV
    gatekeeper:
      facts:
        acts_as: [gatekeeper]
      must: 12b
      must_not: 46c, 46e, 47, 48a, 49, 5c, 5d, 7, 9, 12, 17, 18, 19a, 20, 21, 24, 28, 29a, 33, 34, 38, 44, 45j, 46a,
        46b
    large-platform:
      facts:
        acts_as: [very large online platform]
      must: 5f
      must_not: 46c, 46e, 47, 48a, 49, 5c, 5d, 7, 9, 12, 17, 18, 19a, 20, 21, 24, 28, 29a, 33, 34, 38, 44, 45j, 46a,
        46b
    tax-office:
      facts:
        acts_as: [public sector body, relying party]
      must: >-
        5b, 5f, 45c, 45f, Annex VII, 45b, 45e, 27
      must_not: >-
        19a, 20, 21, 29a, 45a, 46c, 46d, 46e, 47, 48a, 49, 18, 31
    bank-relying:
      facts:
        acts_as: [private relying party]
      must: >-
        5b, 5f, 5a
      must_not: >-
        5d, 7, 9, 46c, 46d, 46e, 47, 48a, 49, 19a, 20, 21, 29a, 45a, 18, 31, 12, 12a
    said-wallet:
      facts:
        acts_as: [EUDI wallet provider]
      must: >-
        5a, 5c, 5e, 46a, 12b
      must_not: >-
        7, 9, 46c, 46d, 47, 49, 19a, 21, 29a, 45a, 33, 34, 42, 44, 45j, 45l, 18
    said-nqtsp:
      facts:
        acts_as: [non-qualified TSP]
      must: >-
        13, 15, 16, 19a, 46b, 45h
      must_not: >-
        5d, 7, 9, 46c, 46d, 46e, 47, 48a, 49, 20, 29a, 45a, 5b, 12, 12a, 33, 34, 44
    said-qtsp:
      facts:
        acts_as: [QTSP]
      must: >-
        13, 15, 16, 20, 21, 24, 24a, 28, 29, 29a, 33, 34, 38, 39a, 42, 44, 45, 45d, 45j, 45l, 46b, 51, Annex I,
        Annex II, Annex III, Annex IV, Annex V
      must_not: >-
        5d, 7, 9, 46c, 46d, 46e, 47, 48a, 49, 12, 12a, 11a
    browser-maker:
      facts:
        acts_as: [web browser provider]
      must: >-
        45, 45a
      must_not: >-
        5d, 7, 9, 46c, 46d, 46e, 47, 48a, 49, 19a, 20, 21, 24, 29a, 33, 34, 39a, 42, 44, 45j, 45l, 5b, 5c, 12, 12a,
        13, 11a, 45f
    trust-supervisor:
      facts:
        acts_as: [supervisory body]
      must: >-
        17, 18, 20, 21, 46a, 46b, 46d, 45a, 19a
      must_not: >-
        7, 9, 47, 49, 25, 35, 41, 45i, 45k, 11a
    said-vlop:
      facts:
        acts_as: [VLOP]
      must: >-
        5f
      must_not: >-
        5d, 7, 9, 46c, 46d, 46e, 47, 48a, 49, 19a, 20, 21, 24, 29a, 33, 34, 39a, 42, 44, 45j, 45l, 45a, 12, 12a, 13,
        45f
    said-cab:
      facts:
        acts_as: [CAB]
      must: >-
        5c, 20, 21, 12a
      must_not: >-
        7, 9, 46c, 46d, 47, 48a, 49, 45a, 5b, 11a, 25, 35, 41
    eid-issuer:
      facts:
        acts_as: [issuer of electronic identification means]
      must: >-
        12b, 15, 12a, 8
      must_not: >-
        19a, 20, 21, 24, 29a, 33, 34, 39a, 42, 44, 45j, 45l, 45a, 46c, 47, 49
    stamp-issuer:
      facts:
        acts_as: [qualified trust service provider, provider of electronic time stamps]
      must: >-
        13, 16, 20, 21, 24, 24a, 41, 42
      must_not: >-
        5d, 7, 9, 46c, 46d, 46e, 47, 48a, 49, 45a, 12, 12a, 11a
    attester:
      facts:
        acts_as: [provider of qualified electronic attestations of attributes]
      must: >-
        24, 45b, 45d, 45e, 45g, 45h, Annex V, Annex VI, 20, 16
      must_not: >-
        5d, 7, 9, 46c, 46d, 46e, 47, 48a, 49, 45a, 12, 12a
    registry:
      facts:
        acts_as: [public sector body responsible for an authentic source]
      must: >-
        45b, 45e, 45f, Annex VII, Annex VI
      must_not: >-
        19a, 20, 21, 29a, 45a, 46c, 46d, 47, 49, 18, 31, 33, 34
    wallet-relying:
      facts:
        acts_as: [wallet-relying party]
      must: >-
        5b, 5a, 5f
      must_not: >-
        5d, 7, 9, 46c, 46d, 46e, 47, 48a, 49, 19a, 20, 21, 29a, 45a, 18, 31
    wallet-and-seal:
      facts:
        acts_as: [provider of European Digital Identity Wallets, QTSP]
      must: >-
        5a, 5c, 5e, 12b, 46a, 20, 21, 24, 16
      must_not: >-
        7, 9, 46c, 46d, 47, 49, 45a, 18
    city-portal:
      facts:
        acts_as: [public authority, relying party]
      must: >-
        3, 5b, 5f, 24a, 27, 37, 45b, 45c, 32
      must_not: >-
        19a, 20, 21, 29a, 30, 31, 39a, 45a, 45h, 46c, 46d, 46e, 47, 48a, 49, 12b, Annex II
    wallet-supervisor:
      facts:
        acts_as: [supervisory body, single point of contact]
      must: >-
        17, 18, 19a, 20, 21, 24, 45a, 46a, 46b, 46c, 46d, 46e
      must_not: >-
        5, 12b, 25, 26, 35, 36, 41, 45k, 47, 49
    courier:
      facts:
        acts_as: [qualified trust service provider, provider of qualified electronic registered delivery services]
      must: >-
        3, 13, 14, 15, 16, 20, 21, 24, 24a, 44, 46b, 51
      must_not: >-
        5b, 5d, 7, 9, 11a, 12a, 19a, 46c, 47, 48a, 49
    telecom:
      facts:
        acts_as: [private relying party, user of European Digital Identity Wallets]
      must: >-
        3, 5a, 5b, 5e, 5f, 45b, 24a
      must_not: >-
        7, 9, 12a, 17, 18, 19a, 20, 21, 29a, 30, 31, 39a, 45a, 46c, 46d, 46e, 47, 49
- before: eu/whistleblower.cons-2021-11-10.xhtml
  after: eu/whistleblower.cons-2023-05-02.xhtml
  regime: OTHER
  customers:
    employer-wb:
      facts:
        acts_as: [legal entity in the private sector]
      must: Annex
      must_not: ''
- before: uk/transport-act-2000-s19_2014-04-01.xml
  after: uk/transport-act-2000-s19_2022-02-28.xml
  regime: OTHER
  customers:
    licence-holder:
      facts:
        acts_as: [licence holder]
      must: '19'
      must_not: ''
- before: uk/equality-act-2010_2024-01-01.akn.gz
  after: uk/equality-act-2010_2024-05-24.xhtml.gz
  regime: OTHER
  customers:
    equality-authority:
      facts:
        acts_as: [public authority]
      must: Schedule 19
      must_not: ''
    equality-employer:
      facts:
        acts_as: [employer]
      must: ''
      must_not: Schedule 19
- before: eu/gdpr.oj.xhtml.gz
  after: eu/gdpr.cons-2016-05-04.xhtml.gz
  regime: OTHER
  customers:
    gdpr-controller:
      facts:
        acts_as: [controller]
      must: 37, 42
      must_not: 57, 64, 69, 70
    gdpr-certifier:
      facts:
        acts_as: [certification body]
      must: 42, 43
      must_not: 37, 65, 69
    gdpr-authority:
      facts:
        acts_as: [supervisory authority]
      must: 41, 42, 43, 57, 64, 65
      must_not: '69'
