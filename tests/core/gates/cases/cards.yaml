# Cards and listed files beyond the everyday ones.

# Sensitive names
- {name: backup of an env file, route: {files: [config/prod.env.bak]}, expect: blocked local_static}
- {name: editor's copy of a key, route: {files: ["id_ed25519~"]}, expect: blocked local_static}
- {name: public key, route: {files: [id_rsa.pub]}, expect: ready}
- {name: template named the other way, route: {files: [example.env, terraform.tfvars.example]}, expect: ready}
- {name: key of a domain called example, route: {files: [example.com.key]}, expect: blocked local_static}
- {name: template that the policy itself bans, route: {files: [.env.example]}, policy: {sensitive_files: [".env*"]}, expect: blocked local_static}
- {name: look-alikes, route: {files: [env.d.ts, secrets.py, tokenizer.json, app/config.json, HISTORY.md]}, expect: ready}
- {name: cloud credentials in any folder, route: {files: [home/.aws/credentials]}, expect: blocked local_static}
- {name: pasted no-break space, route: {files: [".env\u00a0"]}, expect: blocked local_static}
- {name: pattern with Windows slashes, route: {files: [ledger/2030/q1.txt]}, policy: {sensitive_files: ['ledger\2030\']}, expect: blocked local_static}
- {name: pattern in another script and case, route: {files: [ÜBERSICHT.txt]}, policy: {sensitive_files: ["übersicht.*"]}, expect: blocked local_static}
- {name: anchored pattern elsewhere, route: {files: [web/docs/a.md]}, policy: {sensitive_files: [docs/*.md]}, expect: ready}
- {name: pattern that takes back, route: {}, policy: {sensitive_files: ["!a.txt"]}, expect: error}

# Links and the root
- {name: chain of links through an env file, route: {files: [a.txt]}, files: {plain.txt: "x\n"}, links: {a.txt: .env, .env: plain.txt}, expect: blocked local_static}
- {name: dangling link to an env file, route: {files: [a.txt]}, links: {a.txt: .env}, expect: blocked local_static}
- {name: link out of the root, route: {files: [a.txt]}, links: {a.txt: ../elsewhere.txt}, expect: blocked local_static}
- {name: linked folder out of the root, route: {files: [up/a.txt]}, links: {up: ..}, expect: blocked local_static}
- {name: dots after a link, route: {files: [in/../../a.txt]}, links: {in: fixtures}, expect: blocked local_static}
- {name: dots through a folder that is not there, route: {files: [none/../n.txt]}, files: {n.txt: "DB_PASSWORD=$SECRET\n"}, expect: blocked local_static}
- {name: loop of links, route: {files: [a]}, links: {a: b, b: a}, expect: blocked local_static}
- {name: link inside the root, route: {files: [a.json]}, links: {a.json: fixtures/a.json}, expect: ready}
- {name: home folder, route: {files: [~/notes.txt]}, expect: blocked local_static}
- {name: Windows drive, route: {files: ['C:\work\a.py']}, expect: blocked local_static}
- {name: route file of a web framework, route: {files: [routes/$postId.tsx]}, expect: ready}
- {name: escape in a Windows path, text: "data_class: synthetic\nside_effect: none\nfiles: [\"src\\new.py\"]\n", expect: invalid}

# Staying home
- {name: kept local with an env file, route: {keep_local: true, files: [.env]}, expect: local local_static}
- {name: kept local in a sandbox, route: {keep_local: true, side_effect: external_effect, owned_sandbox: true}, expect: local owned_sandbox}
- {name: keep_local switched off, route: {keep_local: "no"}, expect: ready}
- {name: misspelt keep_local, route: {keep_locl: true}, expect: invalid}
- {name: plan kept local, plan: {keep_local: true, job_class: incident}, expect: local local_static}
- {name: restricted job's plan is passed over, route: {data_class: restricted}, plan: {retries: 30}, expect: local local_static}
- {name: sandbox job on a free host, route: {side_effect: external_effect, owned_sandbox: true}, host: {}, expect: blocked refuse}
- {name: restricted job on another host, route: {data_class: restricted}, host: {host_class: on_premises}, expect: local local_static}
- {name: env file in a sandbox job, route: {side_effect: external_effect, owned_sandbox: true, files: [.env]}, expect: blocked local_static}
- {name: none as the sandbox, route: {side_effect: external_effect, owned_sandbox: none}, expect: blocked refuse}
- {name: zero as the sandbox, route: {side_effect: external_effect, owned_sandbox: 0}, expect: invalid}
- {name: empty list of sandboxes, route: {side_effect: external_effect, owned_sandbox: true}, policy: {sandboxes: }, expect: blocked refuse}
- {name: invalid and restricted, route: {data_class: restricted, side_effect: push}, expect: invalid local_static}
- {name: unreadable and restricted, text: "data_class: restricted\nfiles: []\nfiles: []\n", expect: invalid local_static}
- {name: invalid with an env file, route: {side_effect: push, files: [.env]}, expect: invalid local_static}

# Host sections
- {name: data class from the route section, route: {}, host: {}, drop: [data_classes], expect: ready free_remote_sketch}
- {name: host's classes beside the route's, route: {}, host: {data_classes: [prod_logs]}, expect: blocked local_static}
- {name: coding agents' names, host: {allowed_tools: [Read, Grep, Glob, Edit, apply_patch, list_directory]}, expect: ready}
- {name: prefix grants nothing, host: {allowed_tools: [mcp__fs__read_file]}, expect: blocked}
- {name: ban behind Gemini's prefix, host: {allowed_tools: [mcp_my_ops_git_push]}, policy: {allowed_tools: [mcp_my_ops_git_push]}, expect: blocked}
- {name: ban under an agent's name, host: {allowed_tools: [Bash]}, policy: {allowed_tools: [bash], forbidden_tools: [run_shell_command]}, expect: blocked}
- {name: card's own ban under an agent's name, host: {forbidden_tools: [Read]}, expect: blocked}
- {name: sink that only shares a prefix, host: {output_sink: local_drafts_old/}, expect: blocked}
- {name: forbidden segment below the drafts, host: {output_sink: local_drafts/Production_DB/x}, expect: blocked}
- {name: sink that links out of the root, host: {}, links: {local_drafts: ..}, expect: blocked}
- {name: sink with a backslash, host: {output_sink: '.\local_drafts\a.md'}, expect: ready}
- {name: budget with a fraction of a unit, host: {max_wall_clock_s: 1.5 min, max_tool_calls: 12.0}, expect: ready}
- {name: budget that may be a thousand, host: {max_tool_calls: "1.000"}, expect: invalid}
- {name: budget past the largest, host: {max_tool_calls: 2147483648}, expect: invalid}
- {name: calls with a unit, host: {max_tool_calls: 3m}, expect: invalid}
- {name: blank service level, host: {sla: }, expect: invalid}
- {name: components that the policy wants, host: {}, policy: {components: [paging]}, expect: blocked}

# Keys
- {name: same key in two spellings, route: {dataClass: restricted}, expect: invalid}
- {name: keys of one's own, route: {x-budget: 3, sprint: 12, tags: [a], sha: abc}, expect: ready}
- {name: typo in a free key, route: {tickets: A-1}, expect: ready}
- {name: null for the files, route: {files: ~}, expect: invalid}
- {name: cited plan, route: {plan: agent/plans/p.json}, files: {agent/plans/p.json: '{"job_class": "lint", "working_directory": ".", "timezone": "UTC", "retries": 9}'}, expect: blocked refuse}
- {name: cited plan that is not there, route: {plan: agent/plans/p.json}, expect: invalid}
- {name: cited plan outside the root, route: {plan: ../p.json}, expect: invalid}
- {name: card that cites itself, route: {plan: cards/job.json}, expect: invalid}
