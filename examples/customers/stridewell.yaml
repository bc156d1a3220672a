# A fictional company that follows EU-GDPR. Questions that it cannot answer yet are left out, and give `unknown`.
name: Stridewell Example Inc.
sector: Fitness apps
country: United States
description: Sells a running and sleep tracker to adults in the EU, where it has no office. Its servers are in the US.
employees: 60

# Scope
eu_data_roles: [controller]
established_in_eu: no
eu_branch: no
offers_in_eu: yes
eu_gdpr_excluded: no
eu_public_authority: no

# What it does
eu_lawful_bases: [consent, contract, legitimate_interests]
eu_sensitive_data: [special_category] # heart rate and sleep
eu_sensitive_data_on_large_scale: yes
eu_sensitive_data_is_core: yes
eu_large_scale_monitoring: yes
eu_processing_occasional: no
eu_high_risk_uses: [on_authority_list]
eu_reuses_data: yes # it trains a coaching model on members' runs
eu_online_service_to_children: no
eu_holds_unidentified_data: no
eu_collects_data_directly: yes
eu_publishes_personal_data: yes # leaderboards
eu_shares_data: no
eu_seeks_certification: no
eu_transfers_data_abroad: yes # to its US cloud host
eu_transfer_routes: [standard_clauses]
eu_subject_to_foreign_orders: yes
collects_data_indirectly: no
direct_marketing: yes
automated_decisions: no
joint_controller: no
uses_processors: yes
research_processing: no

# Principles and lawful bases
eu_processing_mapped: yes
eu_fairness_checked: yes
purposes_specified: yes
data_minimised: yes
data_kept_accurate: yes
retention_schedule: yes
data_protection_policies: yes
eu_lawful_basis_recorded: yes
legitimate_interests_assessed: yes
eu_reuse_assessed: no
eu_reuse_notified: no
consent_recorded: yes
consent_easy_to_withdraw: yes
eu_consent_freely_given: yes
eu_special_category_condition: yes

# People's rights
eu_information_is_plain: yes
eu_requests_easy_and_free: yes
eu_requests_on_time: yes
eu_refusals_explained: yes
eu_privacy_notice: yes
access_request_procedure: yes
eu_rectification_procedure: yes
eu_erasure_procedure: yes
eu_erasure_passed_on: yes
eu_restriction_procedure: yes
eu_recipients_notified: yes
data_export_available: yes
eu_objections_weighed: yes
eu_marketing_objections_honoured: yes
eu_objection_right_highlighted: yes

# Organisation, security and transfers
privacy_by_design: yes
eu_data_representative_appointed: no
eu_processors_vetted: yes
eu_processor_contracts: yes
eu_staff_bound: yes
eu_controller_records: yes
eu_authority_requests_answered: yes
security_measures: yes
eu_breach_report_hours: 120
breach_log: yes
people_told_of_breaches: yes
eu_dpia_completed: yes
eu_dpia_advice_taken: yes
eu_dpia_reviewed: yes
eu_high_residual_risk: no
eu_dpo_appointed: no
eu_transfers_all_covered: yes
eu_foreign_orders_checked: yes
