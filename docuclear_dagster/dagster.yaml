# DocuClear writes this file once. It is yours to edit.
telemetry:
  enabled: false

nux:  # the sign-up dialogue
  enabled: false

python_logs:  # keeps the terminal quiet; the UI still shows every event
  python_log_level: WARNING

run_monitoring:
  enabled: true
  poll_interval_seconds: 30
  # Clears runs whose process was killed. The sensors finish their work without waiting for this.
  max_runtime_seconds: 21600

retention:
  schedule:
    purge_after_days:
      skipped: 1
  sensor:
    purge_after_days:
      skipped: 1
