# The payments team's policy, on top of the organisation's. It only narrows.
sensitive_files:
  - {value: payments/settlements/, reason: Bank statements, ticket: PAY-301}
job_classes_blocked_on_free_host:
  - {value: chargeback, reason: Disputes quote the cardholder, ticket: PAY-356}
max_retries: 2
