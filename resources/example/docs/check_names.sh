#!/bin/sh
# Each function that a page names is in the source file given after it.
grep -o '[a-z_]*()' "$1" | tr -d '()' | while read -r name; do
    grep -q "^def $name(" "$2" || { echo "$name is not in $2"; exit 1; }
    echo "$name is in $2"
done
