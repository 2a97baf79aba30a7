package criteria

// The tables in this file hold regular expressions over folded text: lower
// case, half width and without accents.

// A line made of nothing but fillerWords, fillerSyllables, scenario keywords,
// numbers and blanks is a placeholder.
var fillerWords = []string{
	// Nothing, or nothing yet.
	`tbd|tba|tbc|tbw|todo|wip|fixme|na|none|nil|null|nothing|no|not|yet|response|applicable|empty|blank|unknown`,
	`pending|later|soon|coming|draft|idk|placeholder|etc|foo|bar|baz|asdf|xyz|abc|to|do|thanks|thank|you|cc`,
	`keine?|offen|folgt|noch|ninguno|ninguna|pendiente|nada|nenhuma?|pendente|aucune?|neant|rien|ras`,
	// What a template calls its blanks.
	criterionWords, `acceptance|conditions?|requirements|items?|task|step|point|thing|something|example|sample|text`,
	`first|second|third|fourth|one|two|three|four|another|more|other|additional|specific|measurable|testable`,
	`context|precondition|initial|action|event|expected|outcome|result|description|title|name|high|medium|low|started`,
	`an|the|some|as|so|that|want|user|system|can|should|must|shall|here|goes|your`,
	`akzeptanzkriterium|anforderung|bedingung|punkt|erstes|zweites|drittes`,
	`criterios|requisito|condicion|condicao|aceptacion|aceitacao|aceite|primer|primeiro|segundo|tercer|terceiro|de|que`,
	`criteres|exigence|acceptation|premier|deuxieme|second|troisieme`,
}

// fillerSyllables may also run together, in languages written without spaces.
var fillerSyllables = []string{
	`なし|無し|ない|ありません|特に|とくに|該当|未定|未記入|未記載|未設定|未確定|不明|保留|検討中|確認中|調整中|作成中|準備中`,
	`要検討|要相談|要確認|省略|同上|現時点|今のところ|まだ|です|は|で|の|その|ほげ|ふが|サンプル|ダミー|例|ここに|記入|記載|入力`,
	`受け?入れ?|完了|完成|条件|基準|要件|項目|タスク|内容|つ目|が|を|できる|される|する|である|こと`,
	`无|無|暂无|暫無|没有|待定|待补充|待補充|待确认|待填写|验收|驗收|标准|標準|條件|[一二三四五]`,
	`없음|없습니다|미정|해당|사항|추후|예정|작성|완료|인수|조건|기준|항목|내용|작업`,
}

// deferrals match whole statements that put the criteria off, point elsewhere
// or tell the author what to write. Each needs more than a keyword, because
// "TBD is shown when there is no date" is a criterion.
var deferrals = []string{
	`^(?:tb[dac]|todo|wip|n/a|none|none yet|未定|未定です|なし|検討中|待定|미정)[*_]*(?:\s*[:,.;(。、—–]| -)`,
	`^tb[dac] (?:after|by|with|once|when|pending|until|in|during|at|on|for|later)\b`,
	`^(?:(?:the |these |this )?(?:acceptance )?(?:criteria |details |section )?(?:is |are )?(?:still |yet )?)` +
		`(?:to|will) (?:be ` + writtenWords + `|follow|come)\b`,
	`^(?:(?:i|we)(?: will|['’]ll)|will|need to) (?:add|fill|write|define|decide|figure|update|discuss)\b.*` +
		`\b(?:later|soon|tomorrow|after|once|criteria|this in|these|next week)\b`,
	`^(?:not (?:yet )?(?:` + writtenWords + `|sure)|no (?:acceptance )?criteria|coming soon|lorem ipsum|work in progress)\b`,
	`^(?:fill|add|write|define)(?: this| me| it| these)?(?: in| out)?(?: later| here)?\W*$`,
	`^(?:see|same as|as) (?:the )?(?:above|below|title|description|summary)(?: above)?\W*$`,
	`^(?:please )?(?:describe|list|add|write|enter|insert|define|specify|provide|outline|fill in)` +
		`(?: (?:the|your|any|all|a|an|some|more|of|list|clear|specific|measurable|testable|acceptance|success))*,?` +
		` (?:criteria|criterion|conditions|requirements|what)(?:\W*$| (?:here|below|that|which|for this|must|needs|done)\b)`,
	`^what (?:must|needs to|has to|should) be (?:true|done|met)\b.*\?$`,
	`^(?:closes|fixes|resolves|refs?|related to|relates to|part of|depends on|blocked by):? #\d+\W*$`,
	`^replace this (?:text|line|with)\b`,
	`(?:あとで|後で|後ほど|のちほど|後日|追って|別途|これから|後に|次第|てから).{0,12}` +
		`(?:書く|書きます|決める|決めます|埋める|(?:記載|記入|追記|検討|相談|決定|定義)(?:する|します)?)(?:予定)?(?:です)?[。.]?$`,
	`^(?:あとで|後で|後日|後ほど|(?:追記|記載|記入)予定|(?:上記|タイトル|概要)(?:の通り|のとおり|参照))[。.]?$`,
	`^まだ(?:決ま|決め|考え)`,
	`^[^「]*(?:記入|記載|記述|書いて|列挙)(?:して)?(?:ください|下さい)[。.]?$`,
	`^ここに.*(?:書く|記入|記載|記述|入力)(?:する|します)?[。.]?$`,
	`^(?:稍后|稍後|后续|後續|以后|之后)再?(?:补充|補充|填写|确定)`, `^请在?(?:此|这里)?处?(?:填写|描述|列出)`,
	`^(?:추후|나중에|차후)에? ?(?:작성|추가|결정|정의|논의)`, `(?:작성해|적어) ?주세요\.?$`,
	`^(?:wird|werden) (?:noch|spater) (?:erganzt|definiert|festgelegt|nachgereicht)`, `^noch (?:zu (?:definieren|klaren)|nicht definiert)`,
	`^(?:por|a|sin|pendiente de) (?:definir|determinar|completar|confirmar|preencher|venir|preciser)\b`,
	`^a ser(?:em)? definid`, `^(?:no aplica|nao se aplica|sans objet|em breve)\W*$`,
}

const writtenWords = `(?:defined|determined|decided|discussed|added|written|filled|confirmed|specified|agreed|refined|provided|completed)`

// announcements match a sentence that only says that the criteria follow.
var announcements = []string{
	`^(?:all (?:of )?)?the following\b[^:]*:?$`,
	`\b(?:done|complete|completed|closed) (?:when|if|once)(?: all)?(?: of)?(?: the following\b[^:]*)?\W*$`,
	`^(?:以下|下記|次)[のを].{0,20}(?:満た|とおり|通り|完了)[^:]{0,20}:?$`,
}
