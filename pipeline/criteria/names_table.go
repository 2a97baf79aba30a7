package criteria

// builtInNames lists section names, separated by commas. Letter case, accents,
// spaces and punctuation do not matter.
var builtInNames = map[topic][]string{
	criteriaTopic: {
		// English
		"acceptance criteria, acceptance criterion, acceptance criterias, acceptance critera, acceptence criteria",
		"acceptance, acceptance tests, acceptance test, acceptance conditions, acceptance checks, acceptance scenarios",
		"acceptance requirements, acceptance test criteria, AC, ACs, criteria, definition of done, DoD",
		"success criteria, success conditions, completion criteria, completion conditions, exit criteria, done criteria",
		"criteria for success, criteria for completion, criteria for acceptance, criteria of acceptance, criteria of done",
		"conditions of satisfaction, conditions of acceptance, conditions for completion, definition of success",
		"definition of complete, verification criteria, validation criteria, pass criteria, closing criteria",
		"done when, done means, done if, complete when, completed when, this is done when, this issue is done when",
		"this is complete when, we are done when, we're done when, what done looks like, what does done look like",
		"what success looks like, how will we know it's done, how do we know we're done, requirements, requirement",
		// Japanese
		"完成の条件, 完成条件, 完成の定義, 完成基準, 完了条件, 完了の条件, 完了の定義, 完了定義, 完了基準, 完了の基準",
		"完了要件, 完了判定, 完了判定基準, 終了条件, 終了の条件, 終了基準, 達成条件, 達成の条件, 達成基準, 成功条件, 成功基準",
		"受け入れ条件, 受入条件, 受入れ条件, 受け入れの条件, 受け入れ基準, 受入基準, 受入れ基準, 受け入れ要件, 受入要件",
		"受け入れテスト, 受入テスト, 検収条件, 検収基準, 合格条件, 合格基準, クローズ条件, クローズの条件, close条件",
		"ゴール条件, doneの定義, doneの条件, done条件, アクセプタンスクライテリア, 要件, 要求事項, 満たすべき条件, 満たすべきこと",
		// Chinese
		"验收标准, 验收条件, 验收准则, 验收要求, 完成标准, 完成定义, 完成的定义, 接受标准, 成功标准",
		"驗收標準, 驗收條件, 驗收準則, 完成標準, 完成條件, 完成定義, 功能需求, 功能要求",
		// Korean
		"인수 조건, 인수 기준, 완료 조건, 완료 기준, 완료 정의, 완료의 정의, 수용 기준, 수용 조건, 수락 기준, 수락 조건",
		"승인 기준, 승인 조건, 성공 기준, 요구 사항",
		// German
		"Akzeptanzkriterien, Akzeptanzkriterium, Abnahmekriterien, Erfolgskriterien, Anforderungen, fertig wenn",
		// Spanish
		"criterios de aceptación, criterio de aceptación, criterios de éxito, criterios de finalización",
		"condiciones de aceptación, definición de hecho, definición de terminado, requisitos, requisitos funcionales",
		// Portuguese
		"critérios de aceitação, critério de aceitação, critérios de aceite, critério de aceite, critérios de sucesso",
		"critérios de conclusão, definição de pronto, definição de feito, requisitos funcionais",
		// French
		"critères d'acceptation, critère d'acceptation, critères d'acceptance, critères de réussite, critères de succès",
		"critères de validation, conditions d'acceptation, définition de terminé, définition de fini, exigences",
	},
	nonGoalsTopic: {
		"non-goals, non-goal, not goals, anti-goals, out of scope, outside scope, not in scope, non-scope, non-requirements",
		"not included, exclusions, excluded, won't do, will not do, not doing, what not to do, not in this issue",
		"やらないこと, やらない事, しないこと, 対応しないこと, 実装しないこと, 含まないもの, 含めないこと, 対象外, 対応範囲外",
		"スコープ外, 範囲外, 非目標, 非ゴール, 非対象, 非スコープ, 対象外のこと, 対象外事項",
		"非目标, 范围外, 范围之外, 不在范围内, 超出范围, 不包含, 範圍外, 不在範圍內",
		"비목표, 범위 외, 범위 밖, 범위 제외, 제외 범위, 제외 사항, 하지 않을 것, 하지 않는 것",
		"Nicht-Ziele, nicht im Umfang, nicht im Scope, außerhalb des Umfangs, Abgrenzung",
		"fuera de alcance, fuera del alcance, no objetivos, fora de escopo, fora do escopo, não objetivos",
		"hors périmètre, hors du périmètre, hors champ, hors scope, non-objectifs",
	},
	// These end the criteria even when they are written as a lesser heading.
	otherTopic: {
		"notes, note, additional context, additional information, additional info, context, background, description",
		"summary, overview, motivation, problem, goal, goals, scope, in scope, user story, references, reference, links",
		"related, related issues, see also, resources, dependencies, blocked by, priority, estimate, estimation, story points",
		"assignee, owner, labels, deadline, due date, screenshots, attachments, environment, steps to reproduce, logs",
		"questions, open questions, risks, comments, tasks, implementation, implementation notes, technical details",
		"proposed solution, alternatives, alternatives considered, definition of ready, code of conduct, PS",
		"備考, 補足, 補足情報, 補足事項, 参考, 参考資料, 参考情報, 参考リンク, メモ, 背景, 概要, 目的, 内容, 詳細, 現象, やること",
		"やりたいこと, 対象, スコープ, 関連, 関連issue, 依存関係, 優先度, 期限, 担当, 担当者, 見積もり, 工数, 再現手順, 環境, その他",
		"备注, 備註, 参考资料, 描述, 目标, 优先级, 참고, 참고 사항, 참고 자료, 비고, 배경, 개요, 목표, 기타, 관련 이슈, 우선순위",
		"Hinweise, Notizen, Anmerkungen, Beschreibung, Kontext, Priorität, Ziele, notas, contexto, descripción, referencias",
		"prioridad, observações, descrição, prioridade, objetivos, remarques, contexte, références, priorité, objectifs",
	},
	// These divide the criteria even when they are written like the heading above them.
	groupTopic: {
		"functional, non-functional, functionality, behavior, behaviour, general, API, UI, UX, CLI, web, mobile, desktop",
		"frontend, backend, server, client, happy path, edge cases, error cases, errors, error handling, validation",
		"performance, security, accessibility, tests, testing, documentation, docs, must, should, must have, should have",
		"正常系, 異常系, 機能, 非機能, 機能面, 画面, 表示, 動作, 性能, テスト, 必須, 任意, 共通, フロントエンド, バックエンド",
	},
}

// Words that may stand before or after a name without changing what it means,
// as regular expressions over folded text.
var (
	namePrefixes = []string{
		`(?:the|my|our|proposed|suggested|draft|updated|revised|final|additional|other|minimum|key|core|detailed) `,
		`(?:functional|non ?functional|technical|business|user|feature|product|implementation|explicit|explicitly|mvp) `,
		`.{1,20}の ?`, `今回は?`, `非?機能`, `必須`, `実装`, `기능 ?`,
	}
	nameSuffixes = []string{
		` (?:checklist|list|summary|required|optional|draft|v \d+)`, ` for .+`,
		` ?(?:一覧|リスト|チェックリスト|案|について)`,
	}
)
