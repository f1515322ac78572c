#pragma once

#include <string>

namespace jobgate::test {

/// Makes and enters the repository `shop`, which has one ready job, and defines `card NAME HOST [RETRIES]`, which
/// writes another, and `commit`.
inline const std::string openShop = R"sh(
card() {
    mkdir -p cards
    cat >"cards/$1.yaml" <<END
goal: Check the links
data_class: public_repo
side_effect: none
files: [links.txt]
plan: {job_class: docs-lint, working_directory: ., timezone: UTC, retries: ${3:-0}, egress_hosts: [$2]}
END
}
commit() { git add --all; git commit --quiet --allow-empty --message=Change; }

git init --quiet shop
cd shop
printf '%s\n' 'working_directory: [.]' 'timezone: [UTC]' 'allowed_hosts: [docs.example]' 'max_retries: 3' >jobgate.yaml
echo index.html >links.txt
commit
card links docs.example
commit
)sh";

} // namespace jobgate::test
