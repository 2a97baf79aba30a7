version: "2"

linters:
  default: standard
  enable: [bodyclose, depguard, errorlint, modernize, nilerr, revive, unconvert, unparam, usetesting]
  settings:
    errcheck:
      exclude-functions: [fmt.Fprint, fmt.Fprintf, fmt.Fprintln]
    # Who may import whom. docs/architecture.md gives the reasons.
    depguard:
      rules:
        job:
          files: ["${base-path}/pipeline/job/*.go", "!$test"]
          allow: [$gostd]
        pipeline:
          list-mode: lax
          files: ["${base-path}/pipeline/**", "!$test"]
          allow: [nextact/pipeline]
          deny: [{pkg: nextact/, desc: pipeline imports no other top-level folder}]
        github:
          list-mode: lax
          files: ["${base-path}/github/**", "!$test"]
          allow: [nextact/github, nextact/pipeline/job, nextact/pipeline/run]
          deny: [{pkg: nextact/, desc: github imports only pipeline/job and pipeline/run}]
        storage:
          list-mode: lax
          files: ["${base-path}/storage/**", "!$test"]
          allow: [nextact/storage, nextact/migrations, nextact/pipeline/job, nextact/pipeline/run]
          deny: [{pkg: nextact/, desc: "storage imports only pipeline/job, pipeline/run and migrations"}]
        runner:
          list-mode: lax
          files: ["${base-path}/app/runner/**", "${base-path}/app/protocol/**"]
          deny:
            - {pkg: nextact/github, desc: a runner never talks to GitHub's API}
            - {pkg: nextact/storage, desc: a runner never talks to Postgres}
            - {pkg: nextact/app/server, desc: a runner knows the server only through app/protocol}
  exclusions:
    rules:
      # A deferred clean-up has nobody to report to.
      - {linters: [errcheck], source: '^\s*defer .*(Close|Remove|RemoveAll)\('}

formatters:
  enable: [gofmt]
