data_class: synthetic
side_effect: none
files:
  - data/fixtures/cohorts.csv
  - data/fixtures/orders.csv
