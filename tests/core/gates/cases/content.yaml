# The label is checked against the bytes.
- {name: database address in a fixture, route: {}, files: {fixtures/a.json: '{"db": "postgres://app:$SECRET@db.corp.internal/app"}'}, expect: blocked local_static}
- {name: password in an ignored file, route: {files: [notes.txt]}, files: {.gitignore: "notes.txt\n", notes.txt: "DB_PASSWORD=$SECRET\n"}, expect: blocked local_static}
- {name: filled-in env template, route: {files: [.env.example]}, files: {.env.example: "DB_PASSWORD=$SECRET\n"}, expect: blocked local_static}
- {name: secret in the goal, route: {goal: "why does postgres://app:$SECRET@db.corp.internal/app refuse us"}, expect: blocked}
- {name: code that handles passwords, route: {files: [login.py]}, files: {login.py: "password = form['password']\ntoken = os.environ['TOKEN']\n"}, expect: ready}
- {name: archive, route: {files: [data.zip]}, files: {data.zip: "PK\x03\x04\x14\0\0\0\b\0"}, expect: blocked local_static}
- {name: secret on a card that stays home, route: {data_class: internal_code, side_effect: external_effect, owned_sandbox: true, files: [m.sql]}, files: {m.sql: "CREATE ROLE app PASSWORD '$SECRET';\n"}, expect: local owned_sandbox}
- {name: renamed customer export, route: {files: [fixtures/rows.txt]}, files: {fixtures/rows.txt: $PEOPLE}, expect: blocked local_static}
- name: synthetic people
  route: {files: [fixtures/rows.txt]}
  files:
    fixtures/rows.txt: |
      name,email
      User 1,user1@example.com
      User 2,user2@example.com
      User 3,user3@example.org
      User 4,user4@example.com
      User 5,user5@mail.test
      User 6,user6@example.com
  expect: ready
- {name: secret on a folded line, text: "goal: 'why is Authorization: Bearer\n  $SECRET$SECRET refused'\ndata_class: synthetic\nside_effect: none\nfiles: []\n", expect: blocked local_static}
