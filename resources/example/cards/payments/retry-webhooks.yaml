goal: Add jitter to the delays between webhook attempts
data_class: internal_code
side_efect: local_write
files:
  - payments/webhooks.py
