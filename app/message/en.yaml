class:
  verified: "Verified"
  input_insufficient: "The issue needs more information"
  scope_too_large: "The work is too large for one pull request"
  environment_failure: "The environment needs attention"
  forbidden_change: "A forbidden change was stopped"
  implementation_failed: "The agent did not get it done"
  cancelled: "Cancelled"

actor:
  reviewer: "the reviewer"
  author: "the issue's author"
  maintainer: "a maintainer"
  admin: "the nextact admin"
  nobody: "nobody"

ending:
  who: "**Who acts next:** {{.}}"
  person: "{{.Mention}}, as {{.Role}}"
  messenger: "{{.Role}}. {{.Mention}}, please pass this on to them."
  what: "**What happened:** {{.}}"
  request_is_fine: "To the author: your request is fine. This failure has nothing to do with what it says."
  next: "**Next step:** {{.}}"
  then_again: "{{.Next}} Then someone with write access adds the {{.Label}} label again."
  example: |-
    ## Acceptance criteria

    - An empty cart shows a total of 0.
    - A discount never makes the total negative.
  diagnosis: "The agent's own words, not verified: {{.}}"
  reason: "Reason: {{.}}"
  figures: "Attempts: {{.Attempts}} · Cost: {{.CostUSD}} · Time: {{.Time}}"

status:
  waiting: "Run {{.Run}} is waiting: no runner{{with .Tags}} with the tags {{.}}{{end}} is online. It ends at {{.Until}} unless one connects. Remove the {{.Label}} label to cancel."
  queued: "Run {{.Run}} is queued for a runner. Remove the {{.Label}} label to cancel."
  leased: "Run {{.Run}} is in progress: attempt {{.Attempt}} of at most {{.Attempts}}. Remove the {{.Label}} label to cancel."
  ended: "Run {{.Run}} has ended. The result is in a comment below."

phase:
  passed: "passed"
  failed: "failed (exit {{.}})"
  timed_out: "timed out"

pull:
  criteria: |-
    ## Completion criteria

    From the issue. Whether the change meets them is for the reviewer to judge.
  evidence: |-
    ## Evidence

    Recorded by nextact on a clean checkout of the tree below.
  table: "| Phase | Command | Result | Time |"
  figures: |-
    - Tree: {{.Tree}}
    - Attempts: {{.Attempts}}
    - Cost: {{.CostUSD}}
    - Time: {{.Time}}
  more: "{{.}} more did not fit here."

cause:
  verified:
    what: "Every phase passed. The change is in {{.Result}}."
    next: "Review {{.Result}} against the issue's criteria, and merge it if you agree."
  no_criteria:
    what: |-
      {{if eq .Sign "empty_section"}}The issue has a heading for its completion criteria, but nothing under it.{{else if eq .Sign "only_placeholders"}}Under the heading for its completion criteria, the issue has only placeholders.{{else}}The issue has no heading for its completion criteria, such as "Acceptance criteria".{{end}} No agent was started.
    next: "Edit the issue to say what must be true when the work is done, as in the example below."
  agent_needs_input:
    what: "The agent stopped (exit 10), saying that the issue does not tell it enough."
    next: "Add what is missing to the issue's text."
  files:
    what: "The change touches {{.Count}} files, and the limit is {{.Limit}}. Nothing was pushed."
    next: "Split the issue into smaller ones, each with its own criteria, and cut this one down to the first of them. Or ask a maintainer to raise `limits.files` in {{.Config}}."
  lines:
    what: "The change adds and deletes {{.Count}} lines, and the limit is {{.Limit}}. Nothing was pushed."
    next: "Split the issue into smaller ones, each with its own criteria, and cut this one down to the first of them. Or ask a maintainer to raise `limits.lines` in {{.Config}}."
  bytes:
    what: "The changed files hold {{.Count}} bytes, and at most {{.Limit}} can be published. Nothing was pushed."
    next: "Commit the large files by hand, or say in the issue that they are not part of the work."
  prompt_too_long:
    what: "The issue and the work on it did not fit in the model's context."
    next: "Split the issue into smaller ones, each with its own criteria, and cut this one down to the first of them."
  agent_scope:
    what: "The agent stopped (exit 11), saying that the issue asks for too much at once."
    next: "Split the issue into smaller ones, each with its own criteria, and cut this one down to the first of them."
  config_invalid:
    what: "{{.Config}} cannot be used{{with .Line}} (line {{.}}){{end}}: {{.Problem}}"
    next: "Correct the file, try it with `nextact check config`, and commit it to the default branch."
  agent_model:
    what: "The model does not exist, or the runner's account cannot use it."
    next: "Set `agent.models.implement` in {{.Config}} to a model that the account can use."
  publish_refused:
    what: "The change passed every phase, but GitHub refused to take it."
    next: "Give the App write access to contents and pull requests, and check that no rule keeps it from creating `nextact/` branches."
  tree_mismatch:
    what: "The change passed every phase, but what reached GitHub is not the tree that was verified, so nothing was published."
    next: "Check that the runner and the server are the same version, and that the names of the changed files are valid UTF-8."
  no_runner:
    what: "No runner{{with .Names}} with the tags {{.}}{{end}} came online within {{.Duration}}."
    next: "Run `nextact runner start` on a registered machine{{if .Names}} that has these tags{{end}}. `nextact runner list` on the server shows them all."
  runner_lost:
    what: "A runner took the job and then stopped answering, {{.Count}} times."
    next: "Check the runners' output, power, sleep settings and network."
  runner_fault:
    what: "The runner could not do its own part of the work."
    next: "Mend what the message above names, on the runner."
  checkout_failed:
    what: "The runner could not fetch the repository."
    next: "Check that the runner has git and can reach GitHub, and that the App may read the repository's contents."
  tool_missing:
    what: "Not on the runner's `PATH`: {{.Names}}. No agent was started."
    next: "Install {{.Names}} on the runner, and restart the runner if its `PATH` has changed."
  setup_failed:
    what: "`setup` failed with exit code {{.Exit}}, before the agent had changed anything."
    next: "Make the `setup` command of {{.Config}} pass on the runner."
  phase_environment:
    what: "The phase {{.Phase}} exited with 12, its way of saying that the machine is at fault. The agent was not asked to fix that."
    next: "Mend, on the runner, what {{.Phase}} reports."
  machine_fault:
    what: |-
      The phase {{.Phase}} fails in the same way without the change: {{if eq .Sign "not_found"}}a program is missing or cannot be run{{else if eq .Sign "timeout"}}it runs past its timeout{{else if eq .Sign "killed"}}it is killed{{else if eq .Sign "disk"}}the disk is full{{else if eq .Sign "memory"}}memory runs out{{else}}a host cannot be reached{{end}}. The agent was not asked to fix that.
    next: |-
      {{if eq .Sign "not_found"}}Install the program on the runner. List it under `requires` in {{.Config}}, and its absence is found before the agent starts.{{else if eq .Sign "timeout"}}Find what holds the phase up on the runner, or raise its `timeout` in {{.Config}}.{{else if eq .Sign "disk"}}Free disk space on the runner.{{else if eq .Sign "network"}}Restore the runner's network and name resolution.{{else}}Free memory on the runner, and look in its system log for what ended the process.{{end}}
  agent_missing:
    what: "The agent {{.Names}} is not on the runner's `PATH`."
    next: "Install it on the runner with `npm install -g @anthropic-ai/claude-code`."
  agent_login:
    what: "The agent is not signed in on the runner, or its key was rejected."
    next: "Restart the runner with a valid `ANTHROPIC_API_KEY`, or run `claude auth login` as the runner's user."
  agent_credit:
    what: "The agent's account has run out of credit."
    next: "Add credit to the account whose key the runner has."
  agent_unavailable:
    what: "The model's service was overloaded, out of reach, or at the account's usage limit."
    next: "Check the runner's network and the account's limits, or wait until the service is back."
  agent_crashed:
    what: "The agent ended with exit code {{.Exit}} and no verdict on the work."
    next: "Mend, on the runner, what stopped the agent. `nextact runs log` on the server has its whole log."
  agent_environment:
    what: "The agent stopped (exit 12), saying that the machine is at fault."
    next: "Mend, on the runner, what the agent reports."
  protected_path:
    what: "The agent changed what it must not (a protected path, a submodule, or a link out of the repository): {{.Names}}{{with .More}}, and {{.}} more{{end}}. Nothing was pushed, and it was not retried."
    next: "If the issue needs this change, make it by hand or add the path to `allow` in {{.Config}}. If not, say so in the issue."
  secret:
    what: "The agent put one of the runner's secrets into {{.Names}}{{with .More}}, and {{.}} more{{end}}. Nothing was pushed, and it was not retried."
    next: "Look in the issue and its comments for what led the agent to do this, and have the admin replace the runner's keys."
  lfs_path:
    what: "The agent changed files that are kept in Git LFS, which nextact cannot publish: {{.Names}}{{with .More}}, and {{.}} more{{end}}. Nothing was pushed."
    next: "Commit those files by hand, or say in the issue that they are not part of the work."
  agent_forbidden:
    what: "The agent stopped (exit 13), saying that the work needs a change that it may not make."
    next: "Make that part by hand, or add its path to `allow` in {{.Config}}."
  phase_limit:
    what: "The phase {{.Phase}} failed on {{.Count}} of the agent's attempts, and `limits.same_phase` allows {{.Limit}} retries. Nothing was pushed."
    next: "Read the log above. Add what the agent missed to the issue, or make the change by hand."
  attempt_limit:
    what: "The agent has used all its attempts ({{.Count}} of {{.Limit}}){{with .Phase}}, and the phase {{.}} still fails{{end}}. Nothing was pushed."
    next: "Split the issue or add what the agent missed to it, or raise `limits.attempts` in {{.Config}}."
  no_change:
    what: "The agent finished without changing any file."
    next: "Close the issue if the work is already done. If it is not, say in the issue what has to change, and where."
  no_progress:
    what: "Asked to fix the phase {{.Phase}}, the agent returned a change that had already failed. Nothing was pushed."
    next: "Read the log above. Add what the agent missed to the issue, or make the change by hand."
  time_limit:
    what: "The run reached its time limit of {{.Duration}} and was stopped. Nothing was pushed."
    next: "Split the issue, or raise `limits.time` in {{.Config}}."
  cost_limit:
    what: "The agent has cost {{.CostUSD}}, and the limit is {{.LimitUSD}}. Nothing was pushed."
    next: "Split the issue, or raise `limits.cost_usd` in {{.Config}}."
  turn_limit:
    what: "The agent used all the turns of one attempt without finishing. Nothing was pushed."
    next: "Split the issue, or say in it where the change belongs."
  agent_gave_up:
    what: "The agent gave up on the work, or declined it. Nothing was pushed."
    next: "Reword the issue in the light of what the agent said, or make the change by hand."
  label_removed:
    what: "The {{.Label}} label was removed, so the run was stopped. Nothing was pushed."
    next: "To start a new run, add the {{.Label}} label again."
  issue_closed:
    what: "The issue was closed, so the run was stopped. Nothing was pushed."
    next: "To start a new run, reopen the issue and add the {{.Label}} label again."
  interrupted:
    what: "The run was interrupted. Nothing was pushed."
    next: "To start a new run, add the {{.Label}} label again."
