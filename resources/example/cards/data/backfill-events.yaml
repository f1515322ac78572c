goal: Fill the gap in last month's weekly sales figures
ticket: DATA-80
data_class: restricted
side_effect: local_write
files:
  - data/buckets.py
# Pasted from another card.
data_class: synthetic
