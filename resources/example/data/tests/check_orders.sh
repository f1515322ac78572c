#!/bin/sh
# Each sample order has five fields, a number of its own and a price.
awk -F, '
    NR > 1 && (NF != 5 || seen[$1]++ || $5 <= 0) { print "line " NR " is wrong"; bad = 1 }
    END { print NR - 1 " orders checked"; exit bad }
' data/fixtures/orders.csv
