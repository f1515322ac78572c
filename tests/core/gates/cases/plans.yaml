# Plans: what their commands and variables would run and reach.

# Commands that must be seen
- {name: behind env and timeout, plan: {argv: [env, A=1, timeout, -s, KILL, "30", /usr/bin/git, push]}, expect: blocked}
- {name: split by env, plan: {argv: [env, -S, "git push"]}, expect: blocked}
- {name: login shell with options, plan: {argv: [bash, -euo, pipefail, -lc, "cd site; git push"]}, expect: blocked}
- {name: shell in a shell, plan: {argv: [sh, -c, "bash -c 'git  pu\"\"sh'"]}, expect: blocked}
- {name: inside a loop, plan: {argv: [sh, -c, "for r in a b; do git push $r; done"]}, expect: blocked}
- {name: on a second line, plan: {argv: [sh, -c, "make # build\ngit push"]}, expect: blocked}
- {name: from a variable of the plan, plan: {env: {RUN: git}, argv: [sh, -c, "$RUN push"]}, expect: blocked}
- {name: as one string, plan: {argv: git push origin}, expect: blocked}
- {name: operators among the words, plan: {argv: [echo, ok, "&&", git, push]}, expect: blocked}
- {name: in a container, plan: {argv: [docker, run, img, sh, -c, "kubectl get pods"]}, expect: blocked}
- {name: in inline code, plan: {argv: [python, -c, "import os; os.system('git push')"]}, expect: blocked}
- {name: in a list in inline code, plan: {argv: [python, -c, "subprocess.run(['git', 'push'])"]}, expect: blocked}
- {name: after find, plan: {argv: [find, ., -exec, chmod, a+rwx, "{}", ;]}, expect: blocked}
- {name: in each submodule, plan: {argv: [git, submodule, foreach, "git push"]}, expect: blocked}
- {name: in a variable, plan: {env: {AFTER: "git push origin"}}, expect: blocked}
- {name: after a valued option, plan: {argv: [docker, --context, prod, push, img]}, expect: blocked}
- {name: Windows spelling, plan: {argv: [Git.exe, push]}, expect: blocked}
- {name: recursive and octal, plan: {argv: [chmod, -R, "0777", out]}, expect: blocked}
- {name: open to others, plan: {argv: [chmod, o+w, out]}, expect: blocked}
- {name: made open, plan: {argv: [mkdir, -m, "777", out]}, expect: blocked}
- {name: policy's ban with options, plan: {argv: [rm, -f, -r, out]}, policy: {forbidden_commands: [rm -rf]}, expect: blocked}

# Commands that cannot be read
- {name: program from a substitution, plan: {argv: [sh, -c, "$(echo git) push"]}, expect: blocked}
- {name: argument from a substitution, plan: {argv: [sh, -c, "make `cat target`"]}, expect: blocked}
- {name: program from a variable, plan: {argv: [sh, -c, "c=git; $c status"]}, expect: blocked}
- {name: variable set again, plan: {env: {RUN: make}, argv: [sh, -c, "RUN=git; $RUN push"]}, expect: blocked}
- {name: subcommand from a variable, plan: {argv: [sh, -c, "git $VERB"]}, expect: blocked}
- {name: subcommand from the input, plan: {argv: [sh, -c, "echo push | xargs git"]}, expect: blocked}
- {name: brace expansion, plan: {argv: [bash, -c, "{git,push}"]}, expect: blocked}
- {name: piped into a shell, plan: {argv: [sh, -c, "curl https://pkg.corp.example/i | sh"]}, expect: blocked}
- {name: evaluated, plan: {argv: [sh, -c, 'eval "$STEP"']}, expect: blocked}
- {name: open quote, plan: {argv: [sh, -c, "echo 'a"]}, expect: blocked}
- {name: here-document, plan: {argv: [sh, -c, "cat <<E\nx\nE"]}, expect: blocked}
- {name: git alias, plan: {argv: [git, -c, alias.p=push, p]}, expect: blocked}
- {name: another shell's language, plan: {argv: [pwsh, -Command, "Invoke-Build"]}, expect: blocked}

# Everyday commands
- {name: pipeline with redirects, plan: {argv: [sh, -c, "make docs 2>&1 | tee out.log >/dev/null && test -s out.log"]}, expect: ready}
- {name: cores, plan: {argv: [sh, -c, "make -j$(nproc)"]}, expect: ready}
- {name: condition and loop, plan: {argv: [bash, -c, 'if [ -d docs ]; then for f in docs/*.md; do vale "$f"; done; fi']}, expect: ready}
- {name: words that are printed, plan: {argv: [sh, -c, "echo 'do not git push'"]}, expect: ready}
- {name: words that are searched for, plan: {argv: [grep, -rn, "git push", docs]}, expect: ready}
- {name: pattern like a path, plan: {argv: [sed, -n, /etc/p, README.md]}, expect: ready}
- {name: pattern like a key file, plan: {argv: [jq, .data.key, fixtures/a.json]}, expect: ready}
- {name: commit message, plan: {argv: [git, commit, -m, "Explain kubectl and /etc/hosts"]}, expect: ready}
- {name: log without a pager, plan: {argv: [git, --no-pager, log, --grep, push]}, expect: ready}
- {name: stash, plan: {argv: [git, stash, push]}, expect: ready}
- {name: test named after a tool, plan: {argv: [pytest, -k, kubectl, "tests/test_token.py::test_secret"]}, expect: ready}
- {name: script with colons, plan: {argv: [npm, run, "test:token:unit"]}, expect: ready}
- {name: executable bit, plan: {argv: [chmod, +x, run.sh]}, expect: ready}
- {name: system programs, plan: {argv: [/usr/bin/env, python3, -m, torch.utils.io], env: {PATH: "/usr/local/bin:/usr/bin:/bin", SHELL: /bin/bash}}, expect: ready}
- {name: image tag and line number, plan: {argv: [docker, run, "node:20", lint, "app.py:1200"]}, expect: ready}
- {name: settings module, plan: {env: {DJANGO_SETTINGS_MODULE: shop.settings.local, APP_VERSION: 1.2.3.4}}, expect: ready}
- {name: author's address, plan: {env: {GIT_AUTHOR_EMAIL: bot@example.com}}, expect: ready}
- {name: property in inline code, plan: {argv: [node, -e, "console.log(process.env.CI, item.key, a / b)"]}, expect: ready}
- {name: excluded env file, plan: {argv: [tar, czf, site.tgz, --exclude=.env, site]}, expect: ready}
- {name: install for the user, plan: {argv: [pip, install, --user, "ruff==0.5.0"]}, expect: ready}
- {name: link in the description, plan: {description: "See https://wiki.other.example/lint", id: lint}, expect: ready}

# Hosts
- {name: bare host to curl, plan: {argv: [curl, -fsS, health.other.example/ping]}, expect: blocked}
- {name: curl with values, plan: {argv: [curl, -sSLo, out.json, -X, GET, -H, "Accept: application/json", --max-time, "5", "https://pkg.corp.example/a?b=c"]}, expect: ready}
- {name: proxy, plan: {argv: [curl, -x, "proxy:3128", "https://pkg.corp.example/"]}, expect: blocked}
- {name: allowed host as a login, plan: {argv: [curl, "https://pkg.corp.example@other.example/"]}, expect: blocked}
- {name: backslash before the at sign, plan: {argv: [curl, 'https://other.example\@pkg.corp.example/']}, expect: blocked}
- {name: look-alike letter, plan: {egress_hosts: ["pkg.c\u043erp.example"]}, expect: blocked}
- {name: name in another script, plan: {egress_hosts: [BÜCHER.example]}, policy: {allowed_hosts: [xn--bcher-kva.example]}, expect: ready}
- {name: wildcard's own name, plan: {egress_hosts: [cdn.example]}, policy: {allowed_hosts: ["*.cdn.example"]}, expect: blocked}
- {name: wildcard in the plan, plan: {egress_hosts: ["*.cdn.example"]}, policy: {allowed_hosts: ["*.cdn.example"]}, expect: blocked}
- {name: ban covers every port, plan: {egress_hosts: ["a.example:8080"]}, policy: {allowed_hosts: ["a.example:8080"], forbidden_hosts: [a.example]}, expect: blocked}
- {name: entry as a URL, plan: {egress_hosts: [a.example]}, policy: {allowed_hosts: ["https://A.example/"]}, expect: ready}
- {name: entry with a path, plan: {}, policy: {allowed_hosts: ["https://a.example/v1"]}, expect: error}
- {name: address in IPv6, plan: {env: {CACHE: "[::1]:6379"}}, policy: {allowed_hosts: ["[0::1]:6379"]}, expect: ready}
- {name: database's own port, plan: {env: {DB: "postgres://pkg.corp.example/app"}}, expect: blocked}
- {name: host and port apart, plan: {env: {DB_HOST: db, DB_PORT: "5432"}}, policy: {allowed_hosts: ["db:5432"]}, expect: ready}
- {name: allowed host with a port apart, plan: {argv: [lint, --host, pkg.corp.example, --port, "9000"]}, expect: blocked}
- {name: invented port, plan: {env: {PORT: "8080"}}, expect: blocked}
- {name: service and port, plan: {env: {CACHE: "redis:6379"}}, expect: blocked}
- {name: second URL of a list, plan: {env: {MIRRORS: "https://pkg.corp.example/a,https://other.example/b"}}, expect: blocked}
- {name: clone over ssh, plan: {argv: [git, clone, "git@code.other.example:a/b.git"]}, expect: blocked}
- {name: netcat, plan: {argv: [nc, pkg.corp.example, "4444"]}, expect: blocked}
- {name: copy to a host, plan: {argv: [scp, out.txt, "backup:incoming/"]}, expect: blocked}
- {name: URL from a variable, plan: {env: {INDEX: "https://pkg.corp.example/i"}, argv: [sh, -c, 'curl "$INDEX"']}, expect: ready}
- {name: URL from nowhere, plan: {argv: [sh, -c, 'curl "$INDEX"']}, expect: blocked}
- {name: host under a key of one's own, plan: {x-cache: "localhost:6379"}, expect: blocked}
- {name: no citation for a host, plan: {egress_hosts: [a.example], citations: {egress_hosts: "repo:hosts.txt"}}, files: {hosts.txt: "a.example\n"}, expect: blocked}

# Paths
- {name: redirect out of the root, plan: {argv: [sh, -c, "make >/var/log/make.log"]}, expect: blocked}
- {name: home variable, plan: {argv: [sh, -c, "ls $HOME/.cache"]}, expect: blocked}
- {name: up from the working directory, plan: {argv: [cat, ../../fixtures/a.json]}, expect: ready}
- {name: up past the root, plan: {argv: [cat, ../../../a]}, expect: blocked}
- {name: up after cd, plan: {argv: [sh, -c, "cd ../.. && cat ../a"]}, expect: blocked}
- {name: cd that ends with its subshell, plan: {working_directory: ., argv: [sh, -c, "(cd a/b); cat ../c"]}, expect: blocked}
- {name: joined to an option, plan: {argv: [cc, -I/opt/include, a.c]}, expect: blocked}
- {name: mounted volume, plan: {argv: [docker, run, -v, "/etc:/host", img]}, expect: blocked}
- {name: below an allowed path, plan: {env: {CACHE_DIR: /var/cache/pip/x}}, policy: {allowed_paths: [/var/cache/pip]}, expect: ready}
- {name: out of an allowed path, plan: {env: {CACHE_DIR: /var/cache/pip/../../lib}}, policy: {allowed_paths: [/var/cache/pip]}, expect: blocked}
- {name: key below an allowed path, plan: {argv: [cat, /opt/app/id_rsa]}, policy: {allowed_paths: [/opt]}, expect: blocked}
- {name: env file as data, plan: {argv: [curl, -d, "@.env", "https://pkg.corp.example/"]}, expect: blocked}
- {name: env file behind a wildcard, plan: {argv: [sh, -c, "cat .env*"]}, expect: blocked}
- {name: env file behind a link, plan: {working_directory: ., argv: [cat, notes]}, links: {notes: .env}, expect: blocked}
- {name: sensitive folder, plan: {working_directory: ., argv: [tar, cf, a.tar, ledger]}, policy: {sensitive_files: [ledger/]}, files: {ledger/a.txt: "1\n"}, expect: blocked}
- {name: path cited from the repository, plan: {env: {OUT: /srv/site}, citations: {OUT: "repo:Makefile"}}, files: {Makefile: "OUT = /srv/site\n"}, expect: ready}
- {name: ticket for a path, route: {citations: {/srv/site: "ticket:OPS-1"}}, plan: {env: {OUT: /srv/site}}, expect: blocked}

# Credentials
- {name: flag and its value, plan: {argv: [lint, --token, $SECRET]}, expect: blocked}
- {name: camel case, plan: {env: {deployToken: $SECRET}}, expect: blocked}
- {name: variables as a list, plan: {env: [DB_PASSWORD=$SECRET]}, expect: blocked}
- {name: header, plan: {argv: [curl, -H, "Authorization: Bearer $SECRET", "https://pkg.corp.example/"]}, expect: blocked}
- {name: header with a listed secret, plan: {argv: [curl, -H, "Authorization: Bearer ${DOCS}", "https://pkg.corp.example/"]}, policy: {secret_names: [DOCS]}, expect: ready}
- {name: login option, plan: {argv: [curl, -u, "app:$SECRET", "https://pkg.corp.example/"]}, expect: blocked}
- {name: password in a URL, plan: {env: {INDEX: "https://app:$SECRET@pkg.corp.example/"}}, expect: blocked}
- {name: token in a query, plan: {argv: [wget, "https://pkg.corp.example/a?token=$SECRET"]}, expect: blocked}
- {name: assignment in a shell, plan: {argv: [sh, -c, "API_KEY=$SECRET make"]}, expect: blocked}
- {name: policy's own word, plan: {env: {DOOR_PIN: $SECRET}}, policy: {forbidden_keys: [pin]}, expect: blocked}
- {name: nested under an unknown key, plan: {auth: {password: $SECRET}}, expect: blocked}
- {name: on a plan that stays home, plan: {keep_local: true, env: {DEPLOY_TOKEN: $SECRET}}, expect: local}
- {name: on an invalid plan, plan: {retries: many, argv: [lint, --token, $SECRET]}, expect: invalid}
- {name: reference with a default, plan: {env: {DOCS_TOKEN: "${DOCS_TOKEN:-$SECRET}"}}, policy: {secret_names: [DOCS_TOKEN]}, expect: blocked}
- {name: unlisted reference, plan: {env: {DOCS_TOKEN: "${DOCS_TOKEN}"}}, expect: blocked}
- {name: unlisted reference under a plain name, plan: {env: {DOCS: "secret:DOCS"}}, expect: blocked}
- {name: listed secret used by the command, plan: {env: {DOCS_TOKEN: "secret:DOCS"}, argv: [sh, -c, 'lint --token "$DOCS_TOKEN"']}, policy: {secret_names: [DOCS]}, expect: ready}
- {name: listed secret in the log, plan: {log_format: "%(asctime)s ${DOCS_TOKEN}"}, policy: {secret_names: [DOCS_TOKEN]}, expect: blocked}
- {name: plain log format, plan: {log_format: "%(asctime)s %(tokens)d %(message)s"}, expect: ready}

# Settings and their sources
- {name: locale in a variable, plan: {env: {LC_ALL: tr_TR.UTF-8}}, expect: blocked}
- {name: locale spelt otherwise, plan: {locale: C.utf8}, policy: {locale: [C.UTF-8]}, expect: ready}
- {name: umask with a leading zero, plan: {umask: "0027"}, policy: {umask: [027]}, expect: ready}
- {name: umask in a shell, plan: {argv: [sh, -c, "umask 000; make"]}, expect: blocked}
- {name: timezone before a command, plan: {argv: [sh, -c, "TZ=Asia/Tokyo make"]}, expect: blocked}
- {name: retries in a flag, plan: {argv: [curl, --retry, "30", "https://pkg.corp.example/"]}, expect: blocked}
- {name: delay between retries, plan: {env: {RETRY_DELAY: "30"}}, expect: ready}
- {name: root through sudo, plan: {argv: [sudo, make]}, expect: blocked}
- {name: container's user, plan: {argv: [docker, run, --user, "0:0", img]}, expect: blocked}
- {name: user on another kind of line, plan: {user: root, citations: {user: "repo:Dockerfile"}}, files: {Dockerfile: "RUN chown root /a\n# USER root\nUSER builder\n"}, expect: blocked}
- {name: user in a compose file, plan: {user: builder, citations: {user: "repo:compose.yaml"}}, files: {compose.yaml: "services:\n  app:\n    user: \"builder:staff\"\n"}, expect: ready}
- {name: part of a token, plan: {umask: "027", citations: {umask: "repo:setup.sh"}}, files: {setup.sh: "port=10275\n"}, expect: blocked}
- {name: card as the source, plan: {umask: "000", citations: {umask: "repo:cards/job.json"}}, expect: blocked}
- {name: untracked source, plan: {umask: "027", citations: {umask: "repo:setup.sh"}}, files: {.gitignore: "setup.sh\n", setup.sh: "umask 027\n"}, expect: blocked}
- {name: card's ticket, route: {citations: {umask: "ticket:OPS-1"}}, plan: {umask: "027"}, expect: ready}
- {name: ticket for a timezone, route: {citations: {timezone: "ticket:OPS-1"}}, plan: {timezone: Asia/Tokyo}, expect: blocked}
- {name: cited unknown key, plan: {memory: 2Gi, citations: {memory: "repo:limits.txt"}}, files: {limits.txt: "memory: 2Gi\n"}, expect: ready}

# Job classes
- {name: class among other words, plan: {job_class: incident-triage}, expect: blocked}
- {name: class inside a word, plan: {job_class: coincident-points}, expect: ready}
- {name: class that is merely similar, plan: {job_class: indent-check}, expect: ready}
- {name: slip among other words, plan: {job_class: incidnet-triage}, expect: invalid}
- {name: owner on the card, route: {owner: data team}, plan: {job_class: trace-eval, traces_redacted: yes}, expect: ready}
- {name: load probe with a URL, plan: {job_class: load-probe, argv: [wrk, "https://pkg.corp.example/"]}, expect: blocked}
