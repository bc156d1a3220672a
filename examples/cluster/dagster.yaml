# DocuClear on several machines. Copy this to data/dagster/dagster.yaml in the shared home.
# docs/how-to/scale-out.md has the steps.
# Every address comes from the environment, so no password is stored here.
storage:
  postgres:
    postgres_url:
      env: DAGSTER_POSTGRES_URL  # postgresql+psycopg2://USER:PASSWORD@HOST/DATABASE

run_launcher:
  module: dagster_celery.launcher
  class: CeleryRunLauncher
  config:
    # The workers read the same two variables.
    broker:
      env: CELERY_BROKER_URL
    backend:
      env: CELERY_RESULT_BACKEND
    default_queue: dagster

concurrency:
  runs:
    # The workers' slots, in all. Half of it is the number of check lanes, and of ingest batches at a time.
    max_concurrent_runs: 8
    tag_concurrency_limits:
      # However many hosts are slow, some slots stay free for other work.
      - key: dagster/schedule_name
        value: due_checks
        limit: 6

run_monitoring:
  enabled: true
  poll_interval_seconds: 30
  # How long a run may wait in Redis for a free worker. Then it fails, and its work is asked for again.
  start_timeout_seconds: 120
  max_runtime_seconds: 21600
  max_resume_run_attempts: 0  # the sensors finish a killed run's work

telemetry:
  enabled: false

nux:
  enabled: false

python_logs:
  python_log_level: WARNING

retention:
  schedule:
    purge_after_days:
      skipped: 1
  sensor:
    purge_after_days:
      skipped: 1
