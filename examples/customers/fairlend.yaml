# A fictional company with two AI systems. It provides one and deploys the other, so their duties differ.
name: Fairlend Example GmbH
sector: Financial software
country: Germany
description: Sells a credit-scoring service to lenders in the EU, and uses a bought-in tool to screen job applications.
employees: 140

# The organisation's facts, which its systems share
ai_in_eu: yes
ai_exempt: no
established_in_eu: yes
public_status: private
ai_inventory: yes
ai_literacy_measures: no
quality_management_system: yes

every_system:
  prohibited_practices: none
  ai_minor_task_only: no
  ai_profiles_people: yes
  regulated_product: not_regulated
  rebrands_or_modifies_high_risk_ai: no
  high_risk_legacy_only: no
  bias_testing_uses_sensitive_data: no

systems:
  credit-scoring:
    name: Credit scoring service
    ai_roles: provider
    high_risk_areas: credit_scoring
    provided_ai_features: none
    annex_iii_classification_recorded: yes
    risk_management_system: yes
    technical_documentation: no
    automatic_logging: yes
    controls_ai_logs: yes
    log_retention_months: 12
    conformity_assessed: no
  cv-screener:
    name: CV screener
    ai_roles: deployer
    high_risk_areas: employment
    deployed_ai_uses: none
    annex_iii_classification_recorded: yes
    follows_instructions_for_use: yes
    human_overseers_assigned: yes
    controls_ai_logs: yes
    log_retention_months: 3
    ai_decides_about_people: yes
    affected_people_informed: no
