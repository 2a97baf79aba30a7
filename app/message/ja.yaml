class:
  verified: "検証に合格しました"
  input_insufficient: "Issue の情報が足りません"
  scope_too_large: "1 つのプルリクエストには大きすぎます"
  environment_failure: "実行環境に問題があります"
  forbidden_change: "禁止されている変更を止めました"
  implementation_failed: "エージェントは実装を完了できませんでした"
  cancelled: "キャンセルされました"

actor:
  reviewer: "レビュー担当者"
  author: "Issue の作成者"
  maintainer: "メンテナー"
  admin: "nextact の管理者"
  nobody: "なし"

ending:
  who: "**次に対応する人:** {{.}}"
  person: "{{.Mention}} ({{.Role}})"
  messenger: "{{.Role}}。 {{.Mention}} さん、管理者に伝えてください。"
  what: "**起きたこと:** {{.}}"
  request_is_fine: "作成者の方へ: 依頼の内容に問題はありません。この失敗は Issue の書き方とは関係ありません。"
  next: "**次にすること:** {{.}}"
  then_again: "{{.Next}}その後、書き込み権限のある人が {{.Label}} ラベルをもう一度付けてください。"
  example: |-
    ## 完成の条件

    - カートが空のとき、合計は 0 と表示される
    - 割引を適用しても合計がマイナスにならない
  diagnosis: "エージェント自身の説明 (未検証): {{.}}"
  reason: "理由: {{.}}"
  figures: "試行回数: {{.Attempts}} · 費用: {{.CostUSD}} · 時間: {{.Time}}"

status:
  waiting: "実行 {{.Run}} は待機中です。{{with .Tags}}タグ {{.}} を持つ{{end}}ランナーがオンラインではありません。{{.Until}} までに接続されなければ終了します。キャンセルするには {{.Label}} ラベルを外してください。"
  queued: "実行 {{.Run}} はランナーの空きを待っています。キャンセルするには {{.Label}} ラベルを外してください。"
  leased: "実行 {{.Run}} は作業中です (試行 {{.Attempt}} 回目、最大 {{.Attempts}} 回)。キャンセルするには {{.Label}} ラベルを外してください。"
  ended: "実行 {{.Run}} は終了しました。結果は下のコメントにあります。"

phase:
  passed: "成功"
  failed: "失敗 (終了コード {{.}})"
  timed_out: "タイムアウト"

pull:
  criteria: |-
    ## 完成の条件

    Issue に書かれた条件です。満たしているかどうかはレビュー担当者が判断してください。
  evidence: |-
    ## 検証の記録

    下記のツリーをクリーンにチェックアウトして nextact が記録したものです。
  table: "| フェーズ | コマンド | 結果 | 時間 |"
  figures: |-
    - ツリー: {{.Tree}}
    - 試行回数: {{.Attempts}}
    - 費用: {{.CostUSD}}
    - 時間: {{.Time}}
  more: "ほか {{.}} 件は載せきれませんでした。"

cause:
  verified:
    what: "すべてのフェーズに合格しました。変更は {{.Result}} にあります。"
    next: "{{.Result}} を完成の条件に照らしてレビューし、問題がなければマージしてください。"
  no_criteria:
    what: |-
      {{if eq .Sign "empty_section"}}完成の条件の見出しはありますが、その下に内容がありません。{{else if eq .Sign "only_placeholders"}}完成の条件の見出しの下に、「未定」などの仮の記述しかありません。{{else}}Issue に「完成の条件」などの見出しがありません。{{end}}エージェントは起動していません。
    next: "下の例のように、何ができていれば完成なのかを Issue の本文に書いてください。"
  agent_needs_input:
    what: "エージェントは、Issue の情報が足りないとして終了しました (終了コード 10)。"
    next: "足りない情報を Issue の本文に書き足してください。"
  files:
    what: "変更は {{.Count}} ファイルに及び、上限の {{.Limit}} ファイルを超えました。何もプッシュしていません。"
    next: "Issue を小さく分けてそれぞれに完成の条件を書き、この Issue は最初の 1 つに絞ってください。または、{{.Config}} の `limits.files` を上げるようメンテナーに依頼してください。"
  lines:
    what: "追加と削除を合わせて {{.Count}} 行の変更になり、上限の {{.Limit}} 行を超えました。何もプッシュしていません。"
    next: "Issue を小さく分けてそれぞれに完成の条件を書き、この Issue は最初の 1 つに絞ってください。または、{{.Config}} の `limits.lines` を上げるようメンテナーに依頼してください。"
  bytes:
    what: "変更されたファイルは合計 {{.Count}} バイトで、公開できる上限の {{.Limit}} バイトを超えました。何もプッシュしていません。"
    next: "大きなファイルは手作業でコミットするか、作業の対象外であることを Issue に書いてください。"
  prompt_too_long:
    what: "Issue と作業内容がモデルのコンテキストに収まりませんでした。"
    next: "Issue を小さく分けてそれぞれに完成の条件を書き、この Issue は最初の 1 つに絞ってください。"
  agent_scope:
    what: "エージェントは、一度に行うには範囲が広すぎるとして終了しました (終了コード 11)。"
    next: "Issue を小さく分けてそれぞれに完成の条件を書き、この Issue は最初の 1 つに絞ってください。"
  config_invalid:
    what: "{{.Config}} を使えません{{with .Line}} ({{.}} 行目){{end}}: {{.Problem}}"
    next: "ファイルを修正して `nextact check config` で確認し、デフォルトブランチにコミットしてください。"
  agent_model:
    what: "指定されたモデルが存在しないか、ランナーのアカウントでは使えません。"
    next: "{{.Config}} の `agent.models.implement` に、そのアカウントで使えるモデルを指定してください。"
  publish_refused:
    what: "変更はすべてのフェーズに合格しましたが、GitHub に拒否されました。"
    next: "App に Contents と Pull requests の書き込み権限を与え、`nextact/` ブランチの作成を妨げるルールがないか確認してください。"
  tree_mismatch:
    what: "変更はすべてのフェーズに合格しましたが、GitHub に届いた内容が検証済みのツリーと一致しないため、公開しませんでした。"
    next: "ランナーとサーバーのバージョンが同じであること、変更されたファイルの名前が正しい UTF-8 であることを確認してください。"
  no_runner:
    what: "{{.Duration}} 待ちましたが、{{with .Names}}タグ {{.}} を持つ{{end}}ランナーがオンラインになりませんでした。"
    next: "{{if .Names}}これらのタグを持つ{{end}}登録済みのマシンで `nextact runner start` を実行してください。一覧はサーバーの `nextact runner list` で確認できます。"
  runner_lost:
    what: "ジョブを受け取ったランナーが応答しなくなることが {{.Count}} 回続きました。"
    next: "ランナーの出力、電源、スリープ設定、ネットワークを確認してください。"
  runner_fault:
    what: "ランナー自身の処理が失敗しました。"
    next: "上のメッセージが示す問題をランナーで解消してください。"
  checkout_failed:
    what: "ランナーがリポジトリを取得できませんでした。"
    next: "ランナーに git があり GitHub に接続できること、App に Contents の読み取り権限があることを確認してください。"
  tool_missing:
    what: "ランナーの `PATH` に {{.Names}} がありません。エージェントは起動していません。"
    next: "ランナーに {{.Names}} をインストールし、`PATH` を変えた場合はランナーを再起動してください。"
  setup_failed:
    what: "エージェントが何も変更していない段階で、`setup` が終了コード {{.Exit}} で失敗しました。"
    next: "{{.Config}} の `setup` コマンドがランナーで成功するようにしてください。"
  phase_environment:
    what: "フェーズ {{.Phase}} が終了コード 12 (マシン側の問題) で終了しました。エージェントには修正させていません。"
    next: "{{.Phase}} が報告した問題をランナーで解消してください。"
  machine_fault:
    what: |-
      フェーズ {{.Phase}} は変更がなくても同じように失敗します ({{if eq .Sign "not_found"}}プログラムが見つからないか実行できない{{else if eq .Sign "timeout"}}タイムアウト{{else if eq .Sign "killed"}}強制終了{{else if eq .Sign "disk"}}ディスクの空きがない{{else if eq .Sign "memory"}}メモリ不足{{else}}ホストに接続できない{{end}})。エージェントには修正させていません。
    next: |-
      {{if eq .Sign "not_found"}}ランナーにプログラムをインストールしてください。{{.Config}} の `requires` に書いておくと、エージェントの起動前に検出できます。{{else if eq .Sign "timeout"}}ランナーでフェーズが止まる原因を調べるか、{{.Config}} の `timeout` を延ばしてください。{{else if eq .Sign "disk"}}ランナーのディスクに空きを作ってください。{{else if eq .Sign "network"}}ランナーのネットワークと名前解決を復旧してください。{{else}}ランナーのメモリに空きを作り、プロセスが終了した原因をシステムログで確認してください。{{end}}
  agent_missing:
    what: "エージェント {{.Names}} がランナーの `PATH` にありません。"
    next: "ランナーで `npm install -g @anthropic-ai/claude-code` を実行してください。"
  agent_login:
    what: "ランナーのエージェントがログインしていないか、キーが拒否されました。"
    next: "有効な `ANTHROPIC_API_KEY` を設定してランナーを再起動するか、ランナーのユーザーで `claude auth login` を実行してください。"
  agent_credit:
    what: "エージェントのアカウントのクレジットが不足しています。"
    next: "ランナーが使っているキーのアカウントにクレジットを追加してください。"
  agent_unavailable:
    what: "モデルのサービスが混雑しているか、接続できないか、アカウントの利用上限に達しています。"
    next: "ランナーのネットワークとアカウントの上限を確認するか、サービスの復旧を待ってください。"
  agent_crashed:
    what: "エージェントが作業の結果を返さないまま、終了コード {{.Exit}} で終了しました。"
    next: "エージェントが止まった原因をランナーで解消してください。ログ全体はサーバーの `nextact runs log` で確認できます。"
  agent_environment:
    what: "エージェントは、マシン側に問題があるとして終了しました (終了コード 12)。"
    next: "エージェントが報告した問題をランナーで解消してください。"
  protected_path:
    what: "エージェントが変更してはいけないもの (保護されたパス、サブモジュール、リポジトリの外へのリンク) を変更しました: {{.Names}}{{with .More}} ほか {{.}} 件{{end}}。何もプッシュせず、再試行もしていません。"
    next: "必要な変更であれば、手作業で行うか {{.Config}} の `allow` にパスを追加してください。不要であれば、その旨を Issue に書いてください。"
  secret:
    what: "エージェントがランナーの秘密情報を {{.Names}}{{with .More}} ほか {{.}} 件{{end}} に書き込みました。何もプッシュせず、再試行もしていません。"
    next: "その原因になった記述が Issue やコメントにないか確認し、管理者にランナーのキーを交換してもらってください。"
  lfs_path:
    what: "エージェントが Git LFS で管理されているファイルを変更しましたが、nextact はこれを公開できません: {{.Names}}{{with .More}} ほか {{.}} 件{{end}}。何もプッシュしていません。"
    next: "これらのファイルは手作業でコミットするか、作業の対象外であることを Issue に書いてください。"
  agent_forbidden:
    what: "エージェントは、許可されていない変更が必要だとして終了しました (終了コード 13)。"
    next: "その部分を手作業で変更するか、{{.Config}} の `allow` にパスを追加してください。"
  phase_limit:
    what: "フェーズ {{.Phase}} が {{.Count}} 回失敗しました (`limits.same_phase` による再試行は {{.Limit}} 回まで)。何もプッシュしていません。"
    next: "上のログを確認し、エージェントが見落とした点を Issue に書き足すか、手作業で変更してください。"
  attempt_limit:
    what: "試行回数が上限に達しました ({{.Count}} / {{.Limit}} 回)。{{with .Phase}}フェーズ {{.}} はまだ失敗しています。{{end}}何もプッシュしていません。"
    next: "Issue を分割するか、エージェントが見落とした点を書き足すか、{{.Config}} の `limits.attempts` を上げてください。"
  no_change:
    what: "エージェントはどのファイルも変更せずに終了しました。"
    next: "すでに完了している場合は Issue を閉じてください。そうでなければ、どこをどう変えるのかを Issue に書いてください。"
  no_progress:
    what: "フェーズ {{.Phase}} の修正を求めたところ、エージェントはすでに失敗した変更と同じものを返しました。何もプッシュしていません。"
    next: "上のログを確認し、エージェントが見落とした点を Issue に書き足すか、手作業で変更してください。"
  time_limit:
    what: "実行時間が上限の {{.Duration}} に達したため停止しました。何もプッシュしていません。"
    next: "Issue を分割するか、{{.Config}} の `limits.time` を延ばしてください。"
  cost_limit:
    what: "エージェントの費用が {{.CostUSD}} になり、上限の {{.LimitUSD}} に達しました。何もプッシュしていません。"
    next: "Issue を分割するか、{{.Config}} の `limits.cost_usd` を上げてください。"
  turn_limit:
    what: "エージェントは 1 回の試行のターン数を使い切っても完了しませんでした。何もプッシュしていません。"
    next: "Issue を分割するか、変更すべき場所を Issue に書いてください。"
  agent_gave_up:
    what: "エージェントは作業を断念したか、引き受けませんでした。何もプッシュしていません。"
    next: "エージェントの説明を踏まえて Issue を書き直すか、手作業で変更してください。"
  label_removed:
    what: "{{.Label}} ラベルが外されたため、実行を停止しました。何もプッシュしていません。"
    next: "新しく実行するには、{{.Label}} ラベルをもう一度付けてください。"
  issue_closed:
    what: "Issue が閉じられたため、実行を停止しました。何もプッシュしていません。"
    next: "新しく実行するには、Issue を再オープンして {{.Label}} ラベルをもう一度付けてください。"
  interrupted:
    what: "実行が中断されました。何もプッシュしていません。"
    next: "新しく実行するには、{{.Label}} ラベルをもう一度付けてください。"
