# A fictional company. Questions that it cannot answer yet are left out, and give `unknown`.
name: TalentSieve Example B.V.
sector: Recruitment software
country: Netherlands
description: Sells a service that ranks job applicants and interviews them by chat, to employers in the EU and the UK.
employees: 85

# EU AI Act: scope and classification
ai_in_eu: yes
ai_exempt: no
ai_roles: [provider]
established_in_eu: yes
prohibited_practices: [emotions_at_work_or_school] # an add-on scores candidates' enthusiasm from video
provided_ai_features: [conversation, text_generation]
high_risk_areas: [employment, biometrics]
ai_minor_task_only: no
ai_profiles_people: yes
regulated_product: not_regulated
high_risk_roles: [provider]
rebrands_or_modifies_high_risk_ai: no
high_risk_legacy_only: no # the ranking model is redesigned every year
high_risk_for_public_authorities: no

# EU AI Act: duties that already apply
ai_inventory: yes
ai_literacy_measures: yes
bias_testing_uses_sensitive_data: yes
ai_interaction_disclosed: yes
newest_generator_released_on: 2025-10-06
editing_aid_only: no
synthetic_content_marked: no

# EU AI Act: readiness for the high-risk duties
annex_iii_classification_recorded: yes
risk_management_system: yes
training_data_governance: yes
bias_examined: yes
technical_documentation: no
automatic_logging: yes
instructions_for_use: yes
human_oversight_designed: yes
quality_management_system: no
controls_ai_logs: yes
log_retention_months: 3
uses_third_party_components: yes
supplier_agreements: no
conformity_assessed: no
declaration_of_conformity: no
ce_marking: no
high_risk_system_registered: no
others_make_your_ai_high_risk: no
ai_office_supervises: no

# UK data protection: its London office handles applicants' data for British employers
uk_data_roles: [processor]
established_in_uk: yes
uk_public_authority: no
occasional_low_risk_processing: no
large_scale_monitoring_or_sensitive_data: yes
dpo_appointed: yes
acts_only_on_instructions: yes
uses_processors: yes
processor_contracts: yes
processing_records: yes
security_measures: yes
clients_told_of_breaches: yes
transfers_data_abroad: yes
transfer_mechanism: yes
processes_for_law_enforcement: no
ico_report_required: no
uk_email_marketing: []
